"""A function gets the marks that it would get in Jupyter, or else its mark is held and the cause named."""

import json
import os

import pytest

from tests.support import MEDIAN, RIGHT, cell, code, said, scores
from tests.test_misbehaving_code import OWN_CELLS

FULL = {"moyenne": 6, "centrer": 6, "etendue": 6, "question": None}


def etendue(*lines, above=""):
    return "\n    ".join([f"{above}\ndef etendue(x):", *lines])


# The cell above the answer, the answer, and the notebook's last cell.
RIGHT_IN_JUPYTER = {
    "beside_a_forbidden_experiment": (
        "from scipy import stats\nstats.iqr([1]) * 2\nk = 1",
        etendue("return k * np.ptp(x)"),
        "k = 5",
    ),
    "kernels_own": (
        "%store -r\nget_ipython().kernel\nbreakpoint()\n!printf 'k:\\n\\techo 1 > k' | make -f -",
        etendue("return np.ptp(x) * int(open('k').read())"),
        "",
    ),
    "constant_reused_below": (
        "k = 1",
        etendue("return k * np.ptp(x)"),
        "for k in [5, 50]:\n    etendue([k])",
    ),
    "constant_set_twice": ("k = 3\nif True:\n    k = 1", etendue("return k * np.ptp(x)"), "k = 0\ndel k"),
    "helper_reused_below": (
        "def aide(x): return max(x)",
        etendue("return aide(x) - min(x)"),
        "def aide(): ...",
    ),
    "table_filled_by_a_call": ("T = []\nlist.append(T, np.ptp)", etendue("return T[0](x)"), "T = []"),
    "table_filled_at_the_end": ("T = {}", etendue("return T.get(0, len)(x)"), "dict.update(T, {0: np.ptp})"),
    "written_module": (
        "%%writefile m.py\nfrom numpy import ptp",
        etendue("return ptp(x)", above="from m import ptp"),
        "",
    ),
    "shell_made_its_file": ("!echo 1 > k.txt", etendue("return np.ptp(x) * int(open('k.txt').read())"), ""),
    "awaited": ("import asyncio\nk = await asyncio.sleep(0, 1)", etendue("return k * np.ptp(x)"), ""),
    "pylab": ("%pylab inline", etendue("return ptp(x)"), ""),
    "sqlite": (
        "import sqlite3",
        etendue("sqlite3.connect('b.db').execute('vacuum')", "return np.ptp(x)"),
        "",
    ),
    "pool": ("from multiprocessing import Pool\np = Pool(2)", etendue("return p.apply(np.ptp, [x])"), ""),
    "asks_a_forbidden_type": (
        "from scipy import sparse",
        etendue("return 0 if isinstance(x, sparse.csr_array | sparse.coo_array) else np.ptp(x)"),
        "",
    ),
    "warnings_as_errors": (
        "import warnings\nwarnings.simplefilter('error')",
        etendue("try:", "    return np.log(np.zeros(1))", "except RuntimeWarning:", "    return np.ptp(x)"),
        "",
    ),
    "too_deep_to_parse": ("1" + "+1" * 4000, RIGHT["etendue"], ""),
    "redefined_for_an_experiment": ("", RIGHT["etendue"], "def etendue(x): return 0"),
    "does_without_a_package": (
        "try:\n    import absent\nexcept ImportError:\n    pass",
        RIGHT["etendue"],
        "",
    ),
}
WRONG = etendue("return max(x)")
HELD = {
    "own_process": ("import psutil", etendue("return psutil.Process().memory_info()"), "system call"),
    "package": (
        "from tqdm_absent import tqdm",
        etendue("return np.ptp([v for v in tqdm(x)])"),
        "package tqdm_absent",
    ),
    "package_inside": ("", etendue("import absent", "return absent.ptp(x)"), "package absent"),
    "package_caught": (
        "try:\n    import absent\nexcept ImportError:\n    pass",
        etendue("return absent.f(x)"),
        "absent",
    ),
    "command": ("!wget_absent k.txt", etendue("return np.loadtxt('k.txt')"), "command wget_absent"),
    "network": ("import socket", etendue("try: socket.socket()", "except OSError: return 0"), "no network"),
    "own_machine": ("", etendue("return open('/Users/zoe/k.txt')"), "/Users/zoe/k.txt"),
}
NOT_HELD = {
    "typo_beside_an_unused_package": ("", etendue("return inconnu", above="import absent"), ""),
    "header_from_colab": (
        "import numpy as np\nfrom google.colab import drive",
        etendue("return np.max(x)"),
        "np.save('/content/w', 1)",
    ),
    "typo_beside_a_fallback": (
        "",
        etendue("return inconnu", above="try:\n    import absent\nexcept ImportError:\n    absent = 0"),
        "",
    ),
    "misspelt_module": ("import maths", etendue("return maths.fsum(x)"), ""),
    "own_words": ("", etendue("raise PermissionError('Permission denied: not found in a /b')"), ""),
    "unused_package": ("", "import absent\n" + WRONG, ""),
    "unrelated_package": ("import absent", etendue("return inconnu"), ""),
    "unrelated_refusal": ("import socket\nsocket.socket()", WRONG, "!wget_absent"),
    "misspelt_file": ("import absent", etendue("return open('dnnees.txt')"), ""),
    "stub": ("import absent\n!wget_absent", None, ""),
}
# These take a time limit each, and are tried further down by the tests of misbehaving code.
SLOW = ("loop", "c_call", "sleep", "one_line", "many_lines", "busy_thread")


def surrounded(course, above, answer, last):
    notebook = course.notebook(etendue=answer)
    notebook["cells"].insert(notebook["cells"].index(cell(notebook, "etendue")), code(above))
    notebook["cells"].append(code(last))
    return notebook


@pytest.fixture(scope="module")
def graded(released_course, tmp_path_factory):
    course = released_course.copy(tmp_path_factory.mktemp("fidelity") / "course")
    for name, cells in (RIGHT_IN_JUPYTER | NOT_HELD).items():
        course.submit(name, surrounded(course, *cells))
    for name, (above, answer, _) in HELD.items():
        course.submit(name, surrounded(course, above, answer, ""))
    for name in OWN_CELLS.keys() - SLOW:
        course.submit(f"above_{name}", surrounded(course, OWN_CELLS[name], RIGHT["etendue"], ""))
    course.submit(
        "star", course.notebook(etendue=etendue("return iqr(x)", above="from scipy.stats import *"))
    )
    commented = course.notebook(question=None)
    course.submit("blank", commented)
    commented["cells"].append(code("# Elle suit les valeurs extrêmes."))
    course.submit("commented", commented)
    script = "\n\n".join(["import numpy as np", RIGHT["moyenne"], RIGHT["centrer"], RIGHT["etendue"]])
    course.submit("script", course.notebook(**dict.fromkeys(RIGHT)))
    course.submit("script", script.encode(), "travail.py")
    course.submit("misnamed", b"def mean(x):\n    return sum(x) / len(x)", "travail.py")
    course.summary = course.run("grade").stdout
    return course, course.standings()


@pytest.mark.parametrize("student", [*RIGHT_IN_JUPYTER, *(f"above_{n}" for n in OWN_CELLS if n not in SLOW)])
def test_full_marks(graded, student):
    standing = graded[1][student]
    assert (scores(standing), standing.state) == (FULL, "waiting"), said(standing, "etendue")


@pytest.mark.parametrize("student", RIGHT_IN_JUPYTER)
def test_an_undamaged_notebook_is_left_as_it_is(graded, student):
    def sources(step):
        cells = json.loads((graded[0].root / step / student / "stats/stats.ipynb").read_text())["cells"]
        return [text for each in cells if (text := "".join(each["source"]))]

    assert sources("autograded") == sources("submitted")
    assert graded[1][student].result.repairs == []


@pytest.mark.parametrize("student", HELD)
def test_a_loss_after_an_obstacle_is_held_and_its_cause_named(graded, student):
    course, standings = graded
    (cause,) = standings[student].held_by
    assert (standings[student].state, standings[student].score) == ("review", 12)
    assert HELD[student][2] in cause
    assert cause in course.summary
    assert cause in (course.root / "autograded" / student / "stats/stats.ipynb").read_text()


@pytest.mark.parametrize("student", NOT_HELD)
def test_an_ordinary_wrong_answer_is_not_held(graded, student):
    assert graded[1][student].held_by == []
    assert graded[1][student].score < 18


def test_check_gives_the_same_marks_and_causes(graded):
    course, standings = graded
    students = [*RIGHT_IN_JUPYTER, *HELD, *NOT_HELD]
    printed = course.run("check", "stats", "--json", *(f"submitted/{s}/stats/stats.ipynb" for s in students))
    found = [(row["score"], row["review"]) for row in map(json.loads, printed.stdout.splitlines())]
    assert found == [(standings[student].score, standings[student].held_by) for student in students]


def test_a_star_import_of_a_forbidden_library_is_explained(graded):
    assert "SciPy, qui est interdit" in said(graded[1]["star"], "etendue")


def test_a_written_answer_typed_as_a_comment_waits_for_the_teacher(graded):
    assert [scores(graded[1][student])["question"] for student in ("blank", "commented")] == [0, None]


def test_a_script_is_graded_beside_an_untouched_stub_or_with_a_misnamed_function(graded):
    assert graded[1]["script"].score == 18
    assert "moyenne n'est pas défini" in said(graded[1]["misnamed"], "moyenne")


def test_a_loaded_library_is_forbidden_by_any_path(course):
    course.configure("c.Bareme.forbidden = ['numpy']")
    (course.root / "reference/stats.py").write_text(
        "\n\n".join(
            [RIGHT["moyenne"], RIGHT["etendue"], "def centrer(x):\n    return [v - moyenne(x) for v in x]"]
        )
    )
    answers = {
        "through_pyplot": etendue("return plt.np.ptp(x)", above="import matplotlib.pyplot as plt"),
        "kept_aside": etendue("return f(x)", above="import sys\nf = sys.modules['numpy'].ptp"),
        "through_pylab": etendue("return ptp(x)", above="from pylab import *"),
        "star": etendue("return ptp(x)", above="from numpy import *"),
        "constant": etendue("return min(max(x) - min(x), np.inf)"),
    }
    for student, answer in answers.items():
        course.submit(student, course.notebook(etendue=answer))
    course.run("grade")
    standings = course.standings()
    assert scores(standings.pop("constant"))["etendue"] == 6
    for standing in standings.values():
        assert (scores(standing)["etendue"], "NumPy" in said(standing, "etendue")) == (0, True)


def test_a_helper_outside_the_sandbox_is_held_until_the_setting_opens_it(course, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/outils.py").write_text("from numpy import ptp")
    course.submit("zoe", course.notebook(etendue=etendue("return ptp(x)", above="from outils import ptp")))
    options = {"env": os.environ | {"PYTHONPATH": str(tmp_path / "lib")}}
    assert f"name {tmp_path}/lib in c.Bareme.readable" in course.run("grade", **options).stdout
    course.configure(f"c.Bareme.readable = ['{tmp_path}/lib']")
    course.run("grade", **options)
    assert (course.standings()["zoe"].state, course.standings()["zoe"].score) == ("waiting", 18)


@pytest.mark.parametrize("path", [".", "..", "source", "graders/stats", "nowhere"])
def test_the_setting_opens_nothing_private(course, path):
    course.submit("zoe")
    course.configure(f"c.Bareme.readable = ['{path}']")
    assert "c.Bareme.readable" in course.run("grade", status=1).stderr


GRADER = '''
import pytest

from bareme.checks import check


@check(3)
def test_refuses(answer):
    """Une liste vide est refusée."""
    with pytest.raises(Exception):
        answer([])


@check(3)
def test_watched(answer):
    """La moyenne est appelée."""
    assert answer.using(moyenne=lambda x: x[0] if len(x) == 2 else x.bug)([1.0, 2.0]) == 1
'''


def test_points_come_only_from_checks_seen_to_pass_and_a_graders_fault_is_not_the_students(course):
    (course.root / "graders/stats/test_etendue.py").write_text(GRADER)
    course.submit("loops", course.notebook(etendue=etendue("while True: pass")))
    course.submit("meets_the_bug", course.notebook(etendue=etendue("return np.ptp(x) + 0 * moyenne(x * 2)")))
    course.submit("wrong", course.notebook(moyenne=MEDIAN, etendue=etendue("return moyenne(1, 2)")))
    assert "crashes" in course.run("grade", status=1).stdout
    found = {student: scores(standing)["etendue"] for student, standing in course.standings().items()}
    assert found == {"loops": 0, "meets_the_bug": None, "wrong": 3}


def test_a_damaged_cache_is_made_again(course):
    course.submit("zoe")
    course.run("grade")
    for path in (course.root / ".bareme/cases").iterdir():
        path.write_bytes(b"")
    course.run("grade", "--force")
    assert course.standings()["zoe"].score == 18


def test_what_is_needed_may_stand_below_the_test_or_in_a_given_cell(course):
    below = course.notebook(etendue=etendue("return k * np.ptp(x)"))
    below["cells"] += [code("k = 1"), code("for k in [5, 50]: pass")]
    course.submit("below", below)
    versions = course.notebook(etendue=None)
    versions["cells"] += [code(RIGHT["etendue"]), code(WRONG)]
    course.submit("versions", versions)
    given = course.notebook(etendue=etendue("return T['k'] * np.ptp(x)"))
    cell(given, "imports")["source"] = (
        "".join(cell(given, "imports")["source"]) + "\nT = {}\nT['k'] = np.ones(1)[0]"
    )
    course.submit("given", given)
    course.run("grade")
    assert {standing.score for standing in course.standings().values()} == {18}


def test_a_graded_variable_has_one_value_so_that_guessing_earns_nothing(course):
    with open(course.root / "reference/stats.py", "a") as reference:
        reference.write("\netendue = 'B'\n")
    grader = "from bareme.checks import check\n"
    grader += "@check(6)\ndef test_it(answer):\n    'Juste.'\n    assert answer.value() == 'B'"
    (course.root / "graders/stats/test_etendue.py").write_text(grader)
    for values in ("BAA", "ABA", "AAB", "BBA"):
        notebook = course.notebook(etendue=f"etendue = {values[0]!r}")
        notebook["cells"].insert(
            notebook["cells"].index(cell(notebook, "test_etendue")), code(f"etendue = {values[1]!r}")
        )
        notebook["cells"].append(code(f"etendue = {values[2]!r}"))
        course.submit(values, notebook)
    course.run("grade")
    assert [name for name, s in course.standings().items() if scores(s)["etendue"]] == ["ABA", "BBA"]
