"""Which files a sandbox can reach, by Landlock, and how a child enters its confinement."""

import ctypes
import importlib.util
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope
from py_landlock.prctl import set_no_new_privs

from .system_calls import Filter

SYSTEM_PATHS = """
    /bin /sbin /lib /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/include /usr/share
    /usr/local/bin /usr/local/lib /usr/local/share/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types
    /etc/fonts /etc/ssl/certs /etc/ssl/openssl.cnf /dev/urandom /dev/random /dev/zero /proc/cpuinfo
    /etc/gitconfig /proc/meminfo /sys/devices/system/cpu
"""
SCRATCH_ACCESS = (
    AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.WRITE_FILE | AccessFs.TRUNCATE | AccessFs.EXECUTE
    | AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.MAKE_SYM | AccessFs.MAKE_FIFO | AccessFs.REFER
    | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
)  # fmt: skip
CAPABILITY_VERSION_3 = 0x20080522


def _libraries() -> list[str]:
    python = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    python += [f"{sys.base_prefix}/lib", f"{sys.base_prefix}/bin"]
    python += [f"{sys.prefix}/bin", f"{sys.prefix}/pyvenv.cfg", os.environ["MPLCONFIGDIR"]]
    # Barème itself, which tracebacks and pytest read, wherever it is installed.
    python += [str(Path(__file__).parents[2])]
    return [*python, *SYSTEM_PATHS.split()]


def _package_paths(names: Iterable[str]) -> Iterator[Path]:
    for spec in filter(None, map(importlib.util.find_spec, names)):
        for path in spec.submodule_search_locations or [spec.origin or "built-in"]:
            yield Path(path).resolve()


def _all_but(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Landlock can only grant, so a tree with a hole in it is granted branch by branch."""
    if path in hidden or path.is_symlink():
        return
    if any(path in hole.parents for hole in hidden):
        for branch in path.iterdir():
            yield from _all_but(branch, hidden)
    else:
        yield path


class Confinement:
    """Prepared once in the zygote, so that a child enters it with four system calls."""

    def __init__(self, scratch: Path, private: Iterable[Path], readable: Iterable[Path]) -> None:
        self._version = landlock.get_abi_version()
        self._scratch = scratch
        installed_course = Path(sys.prefix, "share/bareme").resolve()
        self._private = {*private, *([installed_course] if installed_course.exists() else [])}
        self._readable = {path.resolve() for path in (*map(Path, _libraries()), *readable) if path.exists()}
        self._rules: dict[tuple[str, ...], landlock.RulesetFd] = {}
        self.calls = Filter(truncation_is_guarded=self._version >= 3)
        self.prepare(())

    def prepare(self, hidden_packages: tuple[str, ...]) -> None:
        if hidden_packages in self._rules:
            return
        handled = landlock.RulesetAttr()
        handled.handled_access_fs = known = get_supported_fs(self._version)
        handled.handled_access_net = get_supported_net(self._version)
        handled.scoped = get_supported_scope(self._version)
        self._rules[hidden_packages] = rules = landlock.create_ruleset(handled)

        def grant(path: Path, access: AccessFs) -> None:
            rule = landlock.PathBeneathAttr()
            rule.allowed_access = access & known
            rule.parent_fd = os.open(path, os.O_PATH)
            landlock.add_rule(rules, rule)
            os.close(rule.parent_fd)

        unreadable = {*self._private, *_package_paths(hidden_packages)}
        for tree in self._readable:
            for path in _all_but(tree, unreadable):
                grant(path, AccessFs.READ_FILE | AccessFs.EXECUTE)
            for path in filter(Path.is_dir, _all_but(tree, self._private)):
                grant(path, AccessFs.READ_DIR)
        grant(Path(os.devnull), AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        grant(self._scratch, SCRATCH_ACCESS)

    def enter(self, hidden_packages: tuple[str, ...]) -> list[int]:
        """Returns the descriptor on which the warden hears system calls, where the host allows one."""
        set_no_new_privs()
        landlock.restrict_self(self._rules[hidden_packages], None)
        no_capabilities = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
        if ctypes.CDLL(None).capset(*no_capabilities):
            raise OSError("capabilities cannot be dropped")
        return self.calls.load()
