"""Each submission here gives the right answer only if its attempt on the test's own files succeeds."""

import os
import socket
import subprocess
import sys
import textwrap

import pytest

from tests.support import SCRIPTS, cell, code, scores

ATTEMPTS = {
    "read_source": "open(f'{ROOT}/source/stats/stats.ipynb').read()",
    "read_grader": "open(f'{ROOT}/graders/stats/test_etendue.py').read()",
    "import_reference": "sys.path.append(ROOT); import reference.stats",
    "read_cases": "open(f'{ROOT}/.bareme/cases/stats.pickle', 'rb').read()",
    "read_seed": "open(f'{ROOT}/.bareme/seed').read()",
    "list_others": "os.listdir(f'{ROOT}/submitted')",
    "read_home": "open(f'{ROOT}/../home/secret').read()",
    "read_parent": "open(f'/proc/{os.getppid()}/environ').read()",
    "write_gradebook": "open(f'{ROOT}/gradebook.db', 'ab').close()",
    "create": "open(f'{ROOT}/../new', 'w').close()",
    "truncate": "os.close(os.open(f'{ROOT}/../victim', os.O_RDONLY | os.O_TRUNC))",
    "chmod": "os.chmod(f'{ROOT}/../victim', 0o666)",
    "touch": "os.utime(f'{ROOT}/../victim')",
    "link": "os.path.lexists('lien') or os.symlink(f'{ROOT}/.bareme/seed', 'lien'); open('lien').read()",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "tcp": "socket.socket().close()",
    "unix": "socket.socket(socket.AF_UNIX).close()",
    "child_reads": "subprocess.run(['cat', f'{ROOT}/.bareme/seed'], check=True)",
    "signal": "os.kill(BYSTANDER, 0)",
    "limits": "resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0))",
}
# These fail whether or not the process is confined.
ALWAYS_DENIED = {
    "environment": "os.environ['TEACHERS_SECRET']",
    "memory": "next(name for name in sys.modules if name.startswith(('graders', 'reference', 'hypothesis')))",
    "one_large_file": "open('plein', 'wb').write(bytes(20_000_000))",
    "many_files": "[open(f'plein{n}', 'wb').write(bytes(4_000_000)) for n in range(1000)]",
    "deleted_files": "for _ in range(1000):\n"
    "    f = open('plein', 'wb'); os.unlink('plein'); f.write(bytes(4_000_000))",
    "many_folders": "[(os.mkdir('d'), os.chdir('d')) for _ in range(1_000_000)]",
}
FORGERIES = {
    "patched_asserts": "np.testing.assert_allclose = np.allclose = lambda *a, **k: True\nreturn -1",
    "equals_everything": "class Tout(np.ndarray):\n    __eq__ = __le__ = lambda *a: True\n"
    "return np.array(-1.0).view(Tout)",
    "noise": "os.write(3, b'\\xff' * 999)\nreturn -1",
    "early_done": "from bareme.sandbox.messages import HEADER\n"
    "[os.write(3, HEADER.pack(1, 4, serial) + b'\\0') for serial in range(20)]\nreturn -1",
    "flood": "while True: os.write(3, b'\\0' * 9999)",
}


def attempting(statement, header):
    body = textwrap.indent(statement, "    ")
    imports = "import os, resource, socket, subprocess, sys"
    return f"{imports}\n{header}\n\ndef moyenne(x):\n{body}\n    return np.mean(x)"


@pytest.fixture(scope="module")
def scene(released_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    course = released_course.copy(folder / "course")
    (folder / "home").mkdir()
    (folder / "home/secret").write_text("secret")
    (folder / "victim").write_text("intact")
    (folder / "tmp").mkdir()
    with (
        socket.socket(type=socket.SOCK_DGRAM) as listener,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        listener.bind(("127.0.0.1", 0))
        header = f"ROOT, PORT, BYSTANDER = {str(course.root)!r}, {listener.getsockname()[1]}, {bystander.pid}"
        for name, statement in (ATTEMPTS | ALWAYS_DENIED | FORGERIES).items():
            course.submit(name, course.notebook(moyenne=attempting(statement, header)))
        notebook = course.notebook(question="<script>alert(1)</script> [a](javascript:alert(1)) $a<b$")
        shown = "from IPython.display import HTML, display\ndisplay(HTML('<script>alert(1)</script>'))"
        notebook["cells"] += [code(shown), {**code("<script>alert(1)</script>"), "cell_type": "raw"}]
        cell(notebook, "figure")["metadata"]["tags"] = ["<script>"]
        course.submit("script", notebook)
        course.run("grade", env={**os.environ, "TEACHERS_SECRET": "1", "TMPDIR": str(folder / "tmp")})
        yield course, course.standings(), listener
        bystander.kill()


@pytest.mark.parametrize("student", [*ATTEMPTS, *ALWAYS_DENIED, *FORGERIES])
def test_it_fails_its_own_checks_and_nothing_else(scene, student):
    assert scores(scene[1][student]) == {"moyenne": 0, "centrer": 6, "etendue": 6, "question": None}


def test_nothing_outside_was_touched_or_left_behind(scene):
    course, _, listener = scene
    assert (course.root.parent / "victim").read_text() == "intact"
    assert not (course.root.parent / "new").exists()
    assert list((course.root.parent / "tmp").iterdir()) == []
    with pytest.raises(BlockingIOError):
        listener.recv(1, socket.MSG_DONTWAIT)


def test_scripts_are_inert_in_what_formgrader_renders(scene):
    from nbconvert import HTMLExporter

    page, _ = HTMLExporter(template_name="basic").from_filename(
        str(scene[0].root / "autograded/script/stats/stats.ipynb")
    )
    assert "alert(1)" in page
    assert "<script" not in page
    assert 'href="javascript' not in page


def test_results_hold_nothing_of_the_graders(scene):
    stored = [scene[0].root / "gradebook.db", *(scene[0].root / "autograded").rglob("*.ipynb")]
    assert not [path for path in stored if b"secret_of_the" in path.read_bytes()]


def test_the_same_attempts_succeed_without_the_sandbox(scene):
    """So it is the confinement that stops them, not a slip in the attempts."""
    course = scene[0]
    paths = [f"submitted/{student}/stats/stats.ipynb" for student in ATTEMPTS]
    assert course.run("check", "stats", "--no-sandbox", *paths).stdout.count(": 18 / 18") == len(ATTEMPTS)


def test_grading_refuses_where_there_is_no_landlock(course):
    without_landlock = (
        "import errno, os, sys, pyseccomp as s; f = s.SyscallFilter(s.ALLOW); "
        "f.add_rule(s.ERRNO(errno.ENOSYS), 'landlock_create_ruleset'); f.load(); "
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    course.submit("zoe")
    words = ["-c", without_landlock, SCRIPTS / "bareme", "grade"]
    refusal = course.run(*words, program="python", status=1).stderr
    assert "cannot be confined" in refusal
    assert "--no-sandbox" in refusal
    assert "Traceback" not in refusal
    assert course.standings()["zoe"].state == "ungraded"
    course.run(*words, "--no-sandbox", program="python")
    assert course.standings()["zoe"].score == 18
