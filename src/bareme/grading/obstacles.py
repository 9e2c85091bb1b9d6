"""Reads, in what code raised or printed, the signs of something that was refused it or that is missing here.

Each cause is a sentence for the teacher, the same for every student who meets it.
"""

import difflib
import importlib.util
import os
import pkgutil
import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from ..sandbox.gate import NO_NETWORK
from ..sandbox.limits import MOST_OPEN_FILES, MOST_SCRATCH_ENTRIES, MOST_THREADS
from ..sandbox.messages import CellRun, Error

# How the system words an error, in Python or in a shell. A student's own sentence has no such start.
SYSTEM = r"(?:\[Errno -?\d+\] |\S: )"
DENIED = "(?:Permission denied|Operation not permitted|Function not implemented)"
MISSING_MODULE = re.compile(r"No module named '([\w.]{1,60})'(?!; )")
MISSING_COMMAND = re.compile(r"sh: (?:line )?\d+: ([\w.+-]{1,40}): (?:command )?not found")
STARTS_A_PROGRAM = re.compile(r"\b(subprocess|Popen|check_output|check_call)\b")
FILE_TROUBLE = re.compile(
    rf"{SYSTEM}(?:{DENIED}|No such file)|^FileNotFoundError|^OSError.*(?:not found|not exist)"
)
OUTSIDE_PATH = re.compile(
    r"""(?<=[\s'"])(?:\.\./|/\w|[A-Z]:[\\/]).{0,100}?(?=['":]| \(| not found| does not|$)"""
)
SCRATCH = re.compile(r"/[^\s'\"]*/bareme-\w+/(course/autograded/student/[^/]+|tmp|course|home)")
SYSTEMS_OWN = ("/bin/", "/usr/bin/", "/etc/", "/proc/", "/dev/", "/psm_", "/mp-")
REFUSAL = re.compile(
    rf"(?:\[Errno \d+\]|^[\w-]+: \w+:) {DENIED}(?::? '?/.*)?$|^AccessDenied|getpwuid\(\)|out of pty devices",
    re.M,
)
SIGNS = {
    "name resolution|Name or service not known": NO_NETWORK,
    f"{SYSTEM}Invalid cross-device link": "this kernel's Landlock cannot move a file between two folders",
    f"{SYSTEM}File too large": "a file grew past file_mb",
    f"{SYSTEM}No space left on device": "the temporary disk was full",
    f"{SYSTEM}Too many open files": f"a process opens at most {MOST_OPEN_FILES} files",
    "can't start new thread": "threads took more than memory_mb",
}
LIMITS = {
    "disk": f"the code wrote more than file_mb, or more than {MOST_SCRATCH_ENTRIES} files",
    "threads": f"a sandbox runs at most {MOST_THREADS} threads",
    "notebook": "earlier cells used up notebook_seconds",
}
USUAL_NAMES = (*sys.stdlib_module_names, "numpy", "pandas", "matplotlib", "np", "pd", "plt")
LIKE_A_TYPO = 0.88


@lru_cache(maxsize=256)
def _module(name: str) -> str:
    """Nothing, for a misspelling, which fails everywhere."""
    package, _, rest = name.partition(".")
    spec = importlib.util.find_spec(package) if package.isidentifier() and package != "__main__" else None
    if spec is None:
        is_typo = package not in sys.stdlib_module_names and difflib.get_close_matches(
            package.lower(), USUAL_NAMES, 1, LIKE_A_TYPO
        )
        return "" if is_typo else f"the package {package} is not installed"
    if not rest and spec.origin and package not in ("graders", "reference"):
        folder = Path(spec.origin).parents[bool(spec.submodule_search_locations)]
        return f"the module {name} is out of the sandbox's reach: name {folder} in c.Bareme.readable"
    parts = [part.name for part in pkgutil.iter_modules(spec.submodule_search_locations or [])]
    is_typo = difflib.get_close_matches(rest, parts, 1, LIKE_A_TYPO)
    return "" if is_typo else f"the module {name} cannot be imported here"


def _outside_path(line: str, given: str) -> str:
    """One that the test has `given`, and that does not exist, is there to be missing."""
    line = SCRATCH.sub(lambda found: {"course": "../../..", "home": "/home~"}.get(found[1], "."), line)
    for path in OUTSIDE_PATH.findall(line):
        is_meant = (
            path.startswith("/") and path in given and not os.path.exists(path) and "denied" not in line
        )
        if not (path.startswith(SYSTEMS_OWN) or is_meant):
            return str(path.removeprefix("../../../").replace("/home~/", "~/"))
    return ""


def _signs(text: str, given: str = "") -> Iterator[str]:
    yield from map(_module, MISSING_MODULE.findall(text))
    yield from (f"the command {name} is not installed" for name in MISSING_COMMAND.findall(text))
    yield from (cause for sign, cause in SIGNS.items() if re.search(sign, text))
    for line in filter(FILE_TROUBLE.search, text.splitlines()):
        if path := _outside_path(line[:1000], given):
            yield f"{path} is missing, or closed to the sandbox (c.Bareme.readable opens a path for reading)"


def causes_in(
    errors: Iterable[Error], obstacles: Iterable[str] = (), printed: str = "", given: str = ""
) -> list[str]:
    """`obstacles` are those that the sandbox noted: a missing module, or a cause as it stands."""
    errors = list(errors)
    text = "\n".join([*(f"{error.name} {error.message}" for error in errors), printed])
    noted = [cause for obstacle in obstacles for cause in list(_signs(obstacle)) or [obstacle]]
    found = list(filter(None, [*_signs(text, given), *noted]))
    for error in errors if not found else ():
        # A library that finds another one missing says so in its own words.
        if error.builtin == "ImportError" and not error.message.startswith(("cannot import", "attempted")):
            found.append(f"an import failed: {' '.join(error.message.split()):.80}")
        elif error.builtin == "FileNotFoundError" and STARTS_A_PROGRAM.search(error.line):
            found.append(
                f"the command {error.message.rpartition(' ')[2].strip(chr(39)):.40} is not installed"
            )
    if not found and REFUSAL.search(text):
        found.append("the sandbox refused a system call, as for a socket, a device or a file of the system")
    return list(dict.fromkeys(found))[:5]


def causes_of(run: CellRun, given: str = "") -> list[str]:
    printed = "\n".join([run.stderr, *(output.text for output in run.outputs if output.kind == "stdout")])
    limit = [LIMITS[run.lost]] if run.lost in LIMITS else []
    return causes_in(filter(None, [run.error]), [*limit, *run.obstacles], printed, given)


def is_about_a_module(cause: str) -> bool:
    return cause.startswith(("the package ", "the module "))
