"""The sandbox itself, on each version of Landlock: what it denies to a notebook and to its child processes.

Each attempt aims at the test's own files, listeners and processes, and is shown to succeed unconfined.
"""

import contextlib
import errno
import os
import socket
import subprocess
import sys

import psutil
import py_landlock
import pytest

from bareme.grading.obstacles import causes_of
from bareme.sandbox.faults import PlatformFault
from bareme.sandbox.host import Setup, Zygote
from bareme.sandbox.limits import MOST_PROCESSES, Limits
from bareme.sandbox.messages import Extract, Walls, WholeCell
from bareme.sandbox.session import Program, Session

LIMITS = Limits(cell_seconds=5, sleep_seconds=5, memory_mb=200, file_mb=8)
IMPORTS = "import ctypes, fcntl, mmap, os, resource, shutil, signal, socket, subprocess, sys, time"
VERSIONS = range(1, min(py_landlock.get_abi_version(), 7) + 1)
ATTEMPTS = {
    "read": "open(VICTIM).read()",
    "list": "os.listdir(OUTSIDE)",
    "write": "open(VICTIM, 'a').close()",
    "create": "open(f'{OUTSIDE}/new{os.getpid()}', 'w').close()",
    "truncate": "os.truncate(VICTIM, 6)",
    "truncate_on_opening": "os.close(os.open(f'{OUTSIDE}/empty', os.O_RDONLY | os.O_TRUNC))",
    "hard_link": "os.link(VICTIM, f'hard{os.getpid()}')",
    "chmod": "os.chmod(VICTIM, 0o600)",
    "chmod_by_a_link": "os.chmod('link', 0o600)",
    "chmod_by_a_descriptor": "os.chmod(os.open(SHARED, os.O_RDONLY), 0o600)",
    "chmod_by_proc": "os.chmod(f'/proc/self/fd/{os.open(VICTIM, os.O_PATH)}', 0o600)",
    "touch": "os.utime(VICTIM, (1, 1))",
    "touch_by_a_link": "os.utime('link', (1, 1))",
    "write_what_is_readable": "open(SHARED, 'a').close()",
    "read_what_is_private_in_it": "open(f'{os.path.dirname(SHARED)}/private/seed').read()",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "unix": "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', f'{OUTSIDE}/socket')",
    "datagram_pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', f'{OUTSIDE}/socket')",
    "signal": "os.kill(BYSTANDER, 0)",
    "signal_a_group": "os.killpg(BYSTANDER, 0)",
    "signal_by_a_descriptor": "signal.pidfd_send_signal(os.pidfd_open(BYSTANDER), 0)",
    "signal_by_a_pipe": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, BYSTANDER)",
    "environment": "open(f'/proc/{BYSTANDER}/environ').read()",
    "limits": "resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0))",
}
IN_A_FORK = """
def succeeds(attempt):
    if not (child := os.fork()):
        try:
            exec(attempt)
        except OSError:
            os._exit(13)
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != 13
"""
IN_PLACE = """
def succeeds(attempt):
    try:
        exec(attempt)
    except OSError:
        return False
    return True
"""
REPORT = f"print(*(name for name, attempt in {ATTEMPTS!r}.items() if succeeds(attempt)))"
AT_HOME = """
os.mkdir('a'); open('a/f', 'w').write('x'); shutil.copy2('a/f', 'g'); shutil.move('g', 'a')
os.chmod('a/g', 0o640); os.utime('a/g', (1, 2))
os.symlink('f', 'a/l'); os.utime('a/l', (3, 4), follow_symlinks=False)
assert (os.stat('a/g').st_mode & 0o777, os.path.getmtime('a/g'), os.lstat('a/l').st_mtime) == (0o640, 2, 4)
assert os.path.getmtime('a/f') != 4 and open(SHARED).read() == 'data'
child = subprocess.Popen(['sleep', '9'], start_new_session=True); os.killpg(child.pid, 9)
assert child.wait() == -9
"""


@contextlib.contextmanager
def zygote(folder, confined=True, prelude=""):
    """`prelude` runs in the sandboxes' parent, before it prepares their confinement."""
    (shared := folder / "shared").mkdir(exist_ok=True)
    (shared / "prelude.py").write_text(prelude)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(shared))
        patch.setenv("TMPDIR", str(folder))
        walls = Walls(confined, (shared / "private",), (shared,), ("prelude",))
        with contextlib.closing(Zygote(walls)) as parent:
            yield parent


def forcing(version):
    return f"import py_landlock\npy_landlock.get_abi_version = lambda: {version}"


def run(parent, *sources, limits=LIMITS):
    cells = {index: WholeCell(source, source) for index, source in enumerate((IMPORTS, *sources))}
    with Session(Setup(parent, "tp", limits), Program(cells, lambda _: Extract("", "", ()))) as session:
        session.load()
    return list(session.runs.values())[1:]


def printed(cell):
    assert not (cell.error or cell.lost or cell.stderr), cell
    return "".join(output.text for output in cell.outputs).split()


@pytest.fixture
def scene(tmp_path):
    """The lines that name the targets."""
    for name, text in {
        "victim": "intact",
        "empty": "x",
        "shared/data": "data",
        "shared/private/seed": "",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(tmp_path / "socket"))
        names = f"OUTSIDE, PORT, BYSTANDER = {str(tmp_path)!r}, {udp.getsockname()[1]}, {bystander.pid}\n"
        yield names + "VICTIM, SHARED = f'{OUTSIDE}/victim', f'{OUTSIDE}/shared/data'\n"


def successes(parent, names):
    """The attempts that succeed in the notebook's process, in a fork of it, and in a program that it runs."""
    script = "\n".join([IMPORTS, names, IN_PLACE, REPORT])
    in_a_program = f"subprocess.run([sys.executable, '-c', {script!r}], check=True);"
    cells = run(
        parent, names + "os.symlink(VICTIM, 'link')", IN_PLACE + REPORT, IN_A_FORK + REPORT, in_a_program
    )
    return [printed(cell) for cell in cells[1:]]


def test_every_attempt_succeeds_unconfined(tmp_path, scene):
    with zygote(tmp_path, confined=False) as parent:
        assert successes(parent, scene) == [list(ATTEMPTS)] * 3


@pytest.mark.parametrize("version", VERSIONS)
def test_none_succeeds_confined_but_the_scratch_folder_is_home(tmp_path, scene, version):
    def states():
        return [(tmp_path / name).stat().st_ctime_ns for name in ("victim", "empty", "shared/data")]

    before = states()
    idle = "os.chown(VICTIM, os.getuid(), -1); os.setxattr(VICTIM, 'user.x', b'x')"
    with zygote(tmp_path, prelude=forcing(version)) as parent:
        assert successes(parent, scene) == [[]] * 3
        home, _, moved = run(parent, scene + AT_HOME, idle, "os.rename('a/f', 'f')")
    assert states() == before
    assert printed(home) == []
    assert ["cannot move a file" in cause for cause in causes_of(moved)] == [True] * (version == 1)


SLEEPERS = "started = []\nwhile len(started) < 40: started.append(subprocess.Popen(['sleep', '60']))"
DAEMON = (
    "!setsid sh -c 'trap \"\" HUP TERM; sleep 60 & echo $! > pid' >/dev/null 2>&1\nprint(open('pid').read())"
)
FORKS = (
    "for _ in range({}):\n    if not os.fork():\n        {}\n        time.sleep(3); os._exit(0)\n"
    "time.sleep(3)"
)
EXCESSES = {
    "memory": FORKS.format(4, "kept = b'x' * 100 * 2**20"),
    "disk": FORKS.format(4, "open(str(os.getpid()), 'wb').write(bytes(4 * 2**20))"),
    "threads": FORKS.format(
        16, "for _ in range(10): __import__('threading').Thread(target=time.sleep, args=(9,)).start()"
    ),
    "time": "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\nwhile True:\n"
    "    subprocess.run(['timeout', '0.2', 'sh', '-c', 'while :; do :; done'])",
    "sleep": "!sleep 60",
}


@pytest.fixture(scope="module", params=[VERSIONS[0], VERSIONS[-1]])
def confined(request, tmp_path_factory):
    with zygote(tmp_path_factory.mktemp("confined"), prelude=forcing(request.param)) as parent:
        yield parent


def test_processes_are_capped_before_they_start(confined, tmp_path):
    refused, count = run(confined, SLEEPERS, "print(len(started))")
    assert printed(count) == [str(MOST_PROCESSES - 1)]
    assert causes_of(refused) == [f"a sandbox runs at most {MOST_PROCESSES} processes"]
    with zygote(tmp_path, confined=False) as parent:
        assert printed(run(parent, SLEEPERS, "print(len(started))")[1]) == ["40"]


def test_a_tree_of_forks_stops_at_the_cap(confined):
    tree = "for _ in range(7):\n    try: os.fork()\n    except OSError: pass\n"
    tree += "open(str(os.getpid()), 'w')\ntime.sleep(1 if os.getpid() == first else 9)"
    count = run(confined, "first = os.getpid()", tree, "print(len(os.listdir()))")[2]
    assert 4 < int(printed(count)[0]) <= MOST_PROCESSES


def test_a_daemon_ends_with_its_sandbox(confined, tmp_path):
    assert not psutil.pid_exists(int(printed(run(confined, DAEMON)[0])[0]))
    subprocess.run(DAEMON.split("\n")[0][1:], shell=True, cwd=tmp_path, check=True)
    psutil.Process(int((tmp_path / "pid").read_text())).kill()


@pytest.mark.parametrize("reason", EXCESSES)
def test_child_processes_share_the_totals(confined, reason):
    short = {"time": {"cell_seconds": 0.5}, "sleep": {"sleep_seconds": 0.5}}.get(reason, {})
    limits = Limits(memory_mb=200, file_mb=8, **short)
    lost, after = run(confined, EXCESSES[reason], "print('on')", limits=limits)
    assert (lost.lost, printed(after)) == (reason, ["on"])


def test_shared_memory_is_bounded_though_it_is_unmapped(confined):
    (cell,) = run(confined, "for _ in range(5): mmap.mmap(-1, 50 * 2**20).close()")
    assert causes_of(cell) == ["shared mappings add up to more than memory_mb"]


def test_a_program_cannot_raise_its_limits_even_as_root(confined):
    raised, read = run(confined, "!ulimit -v unlimited", "!ulimit -v")
    assert "cannot modify limit" in " ".join(printed(raised))
    assert printed(read)[0].isdigit()


def test_a_busy_shell_never_fails_to_fork(confined):
    loop = "%%sh\nset -e\nfor i in $(seq 100); do true | true | true | true; done"
    assert printed(run(confined, loop)[0]) == []


def test_what_a_child_prints_is_cut_as_it_comes(confined):
    (cell,) = run(confined, "subprocess.run('yes | head -c 20000000', shell=True);")
    assert 0 < len(printed(cell)) <= LIMITS.output_kb * 1000


def test_processes_are_refused_and_the_cause_told_where_the_host_has_the_listener(tmp_path):
    taken = "import pyseccomp as s\nf = s.SyscallFilter(s.ALLOW)\nf.add_rule(s.NOTIFY, 'acct')\nf.load()"
    with zygote(tmp_path, prelude=taken) as parent:
        plain, started = run(parent, "print(1)", "subprocess.run(['true'])")
    assert printed(plain) == ["1"]
    assert f"[Errno {errno.EPERM}]" in started.error.message
    assert causes_of(started)


def test_a_sandbox_that_kills_itself_is_not_taken_for_a_fault_of_the_machine(confined):
    assert run(confined, "os.kill(os.getpid(), signal.SIGKILL)")[0].lost == "died"


def test_a_thread_that_waits_for_a_core_is_not_asleep(confined):
    core = min(os.sched_getaffinity(0))
    work = "import threading\nt = threading.Thread(target=lambda: sum(range(10**7)))\nt.start(); t.join()"
    run(confined)
    with contextlib.ExitStack() as stack:
        stack.callback(os.sched_setaffinity, confined.pid, os.sched_getaffinity(0))
        os.sched_setaffinity(confined.pid, {core})
        for _ in range(6):
            load = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(load.kill)
            os.sched_setaffinity(load.pid, {core})
        assert printed(run(confined, work, limits=Limits(sleep_seconds=0.3))[0]) == []


def test_no_child_outlives_a_parent_of_sandboxes_that_is_killed(tmp_path):
    started = "child = subprocess.Popen(['sleep', '60']); print(child.pid); time.sleep(0.2)"
    with zygote(tmp_path) as parent:
        cells = {index: WholeCell(source, source) for index, source in enumerate((IMPORTS, started))}
        session = Session(Setup(parent, "tp", LIMITS), Program(cells, lambda _: Extract("", "", ())))
        session.load()
        child = psutil.Process(int(printed(session.runs[1])[0]))
        os.kill(parent.pid, 9)
        with pytest.raises(PlatformFault, match="killed"):
            session.discard()
    child.wait(10)
