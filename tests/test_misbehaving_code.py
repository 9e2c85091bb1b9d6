"""A fault costs the function that has it, and nothing else."""

import pytest

from tests.support import MEDIAN, RIGHT, cell, code, said, scores

OWN_CELLS = {
    "loop": "while True: pass",
    "c_call": "sum(range(10**15))",
    "sleep": "import time\ntime.sleep(1000)",
    "input": "nom = input('Qui ?')",
    "sys_exit": "import sys\nsys.exit(1)",
    "exit": "exit()",
    "os_exit": "import os\nos._exit(1)",
    "segfault": "import ctypes\nctypes.string_at(0)",
    "syntax": "def (",
    "exception": "1 / 0",
    "one_line": "print('x' * 100_000_000)",
    "many_lines": "for _ in range(20_000): print('x' * 10_000)",
    "warning": "import sys\nprint('attention', file=sys.stderr)\nnp.log(np.zeros(1))",
    "magics": "%matplotlib inline\n%pip install numpy\n!ls\nimport matplotlib.pyplot as plt\nplt.show()",
    "data_gone": "mesures = None\ndel mesures",
    "builtins_rebound": "sum = 0\nmax = 3\nlen = None",
    "numpy_rebound": "np = 3",
    "numpy_patched": "np.asarray = None",
    "name_reused": "moyenne = moyenne(mesures)\ndel etendue",
    "reset": "%reset -f",
    "strict": "import warnings\nwarnings.simplefilter('error')\nnp.seterr(all='raise')",
    "streams_closed": "import os, sys\nsys.stdout.close()\nsys.stdout = None\nos.closerange(0, 30)",
    "recursion_limit": "import sys\nsys.setrecursionlimit(45)",
    "busy_thread": "import threading\ndef tourne():\n    while True: pass\n"
    "threading.Thread(target=tourne).start()",
    "memory_kept": "garde = []\nwhile True: garde.append(bytearray(10**6))",
    "compares": "from scipy.stats import tmean as moyenne\nmoyenne(mesures)",
}
RIGHT_ANSWERS = {
    "timed": "%%time\n" + RIGHT["etendue"],
    "after_shell_lines": "!pip install numpy\n%matplotlib inline\n" + RIGHT["etendue"],
    "missing_library": "import seaborn_absent\n" + RIGHT["etendue"],
    "then_hangs": RIGHT["etendue"] + "\nwhile True: pass",
    "then_fails": RIGHT["etendue"] + "\nassert etendue([1, 2]) == 9",
    "noisy": "def etendue(x):\n    print('x' * 10**6)\n    np.log(-np.ones(1))\n    return np.ptp(x)",
    "draws": "import matplotlib.pyplot as plt\n"
    "def etendue(x):\n    plt.plot(x)\n    plt.show()\n    return np.ptp(x)",
    "hinted": "def etendue(x: Inconnu) -> Autre:\n    return np.ptp(x)",
    "lambda": "etendue = lambda x: np.ptp(x)",
    "built_by_exec": "exec('def etendue(x): return np.ptp(x)')",
    "filled_by_a_helper": "def etendue(x):\n    return OUTILS[0](x)\nOUTILS = []\n"
    "def remplir():\n    OUTILS.append(np.ptp)\nremplir()",
    "numpy_mended": "def etendue(x):\n    return np.etendue(x)\nnp.etendue = np.ptp",
    "own_constant": "mesures = 0\ndef etendue(x):\n    return np.ptp(x) + mesures",
    "unused_library": "import scipy.stats\n" + RIGHT["etendue"] + "\nscipy.stats.iqr(mesures)",
}
WRONG_BODIES = {
    "loops": ("while True: pass", "temps de calcul"),
    "endless_c_call": ("return sum(range(10**15))", "temps de calcul"),
    "sleeps": ("__import__('time').sleep(1000)", "attend trop longtemps"),
    "appends": ("L = []\n    while True: L.append(bytearray(10**6))", "mémoire"),
    "six_gigabytes": ("return np.ones(750_000_000)", "mémoire"),
    "recurses": ("return moyenne(x)", "RecursionError"),
    "exits": ("__import__('os')._exit(0)", "arrêté brutalement"),
    "sys_exits": ("raise SystemExit", "SystemExit"),
    "huge_result": ("return np.ones(2_000_000)", "démesuré"),
    "none": ("pass", "return"),
    "generator": ("yield 1", "générateur"),
    "wrong_shape": ("return np.array([np.mean(x)])", "forme (1,)"),
    "raises": ("return x[99]", "return x[99]    # ligne 2"),
    "bad_syntax": ("return (x", "return (x    # ligne 2"),
    "uses_scipy": ("import scipy.stats\n    return scipy.stats.tmean(x)", "SciPy"),
    "hides_scipy": (
        "try:\n        from scipy.stats import tmean\n        return tmean(x) + 0\n"
        "    except BaseException:\n        return np.mean(x)",
        "SciPy",
    ),
}


@pytest.fixture(scope="module")
def graded(released_course, tmp_path_factory):
    course = released_course.copy(tmp_path_factory.mktemp("misbehaving") / "course")
    for name, source in OWN_CELLS.items():
        notebook = course.notebook()
        notebook["cells"].insert(notebook["cells"].index(cell(notebook, "figure")), code(source))
        course.submit(name, notebook)
    for name, source in RIGHT_ANSWERS.items():
        course.submit(name, course.notebook(etendue=source))
    for name, (body, _) in WRONG_BODIES.items():
        course.submit(name, course.notebook(moyenne=f"def moyenne(x):\n    {body}"))
    course.submit("cell_fails_first", course.notebook(moyenne="1 / 0\n" + RIGHT["moyenne"]))
    course.submit(
        "two_mistakes", course.notebook(moyenne=MEDIAN, centrer="def centrer(x): return moyenne(x) - x")
    )
    course.submit("in_place", course.notebook(centrer="def centrer(x):\n    x -= x.mean()\n    return x"))
    course.submit("idle", course.notebook(centrer="def centrer(x):\n    return 0 * x"))
    course.submit(
        "stand_in_abused", course.notebook(moyenne=None, centrer="def centrer(x): return moyenne(1, 2)")
    )
    course.run("grade")
    return course, course.standings()


@pytest.mark.parametrize("student", [*OWN_CELLS, *RIGHT_ANSWERS])
def test_same_grade_and_a_small_file(graded, student):
    course, standings = graded
    assert standings[student].score == 18
    assert (course.root / "autograded" / student / "stats/stats.ipynb").stat().st_size < 300_000


@pytest.mark.parametrize("student", WRONG_BODIES)
def test_only_that_function_fails_and_is_told_why(graded, student):
    standing = graded[1][student]
    assert scores(standing) == {"moyenne": 0, "centrer": 6, "etendue": 6, "question": None}
    assert WRONG_BODIES[student][1] in said(standing, "moyenne")


def test_a_cell_that_stops_before_its_definition_shows_the_line(graded):
    standing = graded[1]["cell_fails_first"]
    assert standing.score == 12
    assert "1 / 0    # ligne 1" in said(standing, "moyenne")


def test_an_endless_function_is_stopped_once(graded):
    checks = graded[1]["loops"].lines[0].mark.checks
    assert [check.status for check in checks] == ["failed", "not checked", "not checked"]


@pytest.mark.parametrize("student", ["loop", "segfault", "os_exit", "magics"])
def test_cells_after_a_lost_sandbox_still_draw(graded, student):
    assert "image/png" in (graded[0].root / "autograded" / student / "stats/stats.ipynb").read_text()


def test_skipped_installs_get_a_note(graded):
    assert "installations" in graded[1]["magics"].result.repairs[0].student


def test_each_of_two_mistakes_gets_its_own_name(graded):
    marks = [line.mark for line in graded[1]["two_mistakes"].lines[:2]]
    assert [mark.diagnosis.key for mark in marks] == ["median", "opposite"]


def test_a_modified_argument_costs_its_check_alone(graded):
    assert scores(graded[1]["in_place"])["centrer"] == 5
    assert "l'argument x" in said(graded[1]["in_place"], "centrer")


def test_properties_alone_earn_nothing(graded):
    assert scores(graded[1]["idle"])["centrer"] == 0


def test_a_misused_stand_in_is_the_students_fault(graded):
    assert (graded[1]["stand_in_abused"].result.status, graded[1]["stand_in_abused"].score) == ("graded", 6)
