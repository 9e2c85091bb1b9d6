"""The commands' outputs and refusals."""

import json
import os
import pickle

import pytest

from bareme.cli import bareme
from bareme.errors import Problem
from tests.support import MEDIAN, RIGHT, SmallCourse


def test_check_prints_one_record_per_file_in_order(course):
    course.submit("half", course.notebook(moyenne=MEDIAN, etendue=None))
    (course.root / "script.py").write_text(
        "\n".join(RIGHT[name] for name in ("moyenne", "centrer", "etendue"))
    )
    (course.root / "vide.ipynb").touch()
    (course.root / "gradebook.db").unlink()
    paths = ["./solved/stats/stats.ipynb", "release/stats/stats.ipynb", "submitted/half/stats/stats.ipynb"]
    paths += ["script.py", "vide.ipynb"]
    records = [
        json.loads(line) for line in course.run("check", "stats", *paths, "--json").stdout.splitlines()
    ]
    assert [record["file"] for record in records] == paths
    assert [(record["score"], record["max_score"]) for record in records] == [
        (s, 18) for s in (18, 0, 10, 18, None)
    ]
    assert records[-1]["status"] == "unreadable"
    hint, slip, counterexample = records[2]["functions"]["moyenne"]["messages"]
    assert hint.startswith("C'est la médiane.")
    assert records[2]["functions"]["moyenne"]["slip"] == {"line": 2, "text": slip}
    assert (
        "moyenne(np.array([0.0, 0.0, 3.0]))\nVotre résultat : 0.0\nUn résultat juste : 1.0" in counterexample
    )
    assert not (course.root / "gradebook.db").exists()


def test_chance_in_an_answer_gives_one_grade_whatever_the_workers(course):
    source = (
        "import random\ndef etendue(x): return np.random.default_rng().random() + random.Random().random()"
    )
    course.submit("zoe", course.notebook(etendue=source))
    paths = ["submitted/zoe/stats/stats.ipynb"] * 3
    lines = [course.run("check", "stats", "--json", f"--jobs={jobs}", *paths).stdout for jobs in (1, 3)]
    assert len(set("".join(lines).splitlines())) == 1


def test_pytest_runs_the_graders_on_the_reference_or_on_a_notebook(course):
    course.submit("zoe", course.notebook(moyenne=MEDIAN))
    words = ["graders", "-q", "--import-mode=importlib"]
    assert "7 passed" in course.run(*words, program="pytest").stdout
    failed = course.run(
        *words, "--notebook=submitted/zoe/stats/stats.ipynb", program="pytest", status=1
    ).stdout
    assert "FAILED graders/stats/test_moyenne.py::test_values" in failed
    assert "test_etendue.py::" not in failed


@pytest.mark.parametrize(
    ("words", "setting", "sentence"),
    [
        (["grade", "stat"], "", "There is no assignment named 'stat'; did you mean stats?"),
        (["release", "tp9"], "", "the course has stats"),
        (["check", "stats", "absent.ipynb"], "", "There is no file named absent.ipynb."),
        (["grade", "--student=personne"], "", "There is no work by 'personne'"),
        (["init", "."], "", "is not empty"),
        (["demo", "source"], "", "is not empty"),
        (["new", "../x"], "", "must be a plain Python name"),
        (["grade"], "c.Bareme.fonction_seconds = 1", "did you mean function_seconds?"),
        (["grade"], "c.Bareme.memory_mb = 0", "memory_mb must be above zero"),
        (["grade"], "c.Bareme.deadline = '01/02/2027'", "write the date '01/02/2027' as"),
        (["grade"], "c.Bareme.timezone = 'Paris'", "is not a time zone"),
        (["grade"], "c.Bareme.assignments = {'statss': {}}", "did you mean stats?"),
        (["grade"], "c.Execute.kernel_name = 'ir'", "Execute.kernel_name is not supported"),
        (["grade"], "c.Execute.timeout = 'long'", "write a number of seconds"),
        (["grade"], "c.IgnorePattern.enabled, c.IgnorePattern.pattern = True, '('", "no regular expression"),
        (["grade"], "c.Bareme = (", "nbgrader_config.py cannot be read"),
    ],
)
def test_a_mistake_gets_one_sentence(course, words, setting, sentence):
    course.configure(setting)
    (line,) = course.run(*words, status=1).stderr.splitlines()
    assert sentence in line


def test_an_early_end_of_file_is_not_taken_for_ctrl_d(monkeypatch):
    monkeypatch.setattr("bareme.cli.grading.here", lambda: pickle.loads(b""))
    with pytest.raises(Problem, match=r"ended too early .*Ran out of input"):
        bareme(["grade"])


def test_outside_a_course(tmp_path):
    assert "There is no course here" in SmallCourse(tmp_path).run("grade", status=1).stderr


def test_jupyters_own_configuration_is_inherited_but_cannot_move_the_course(course, tmp_path):
    shared = f"c.Exchange.root = '{tmp_path}/hub'\nc.CourseDirectory.root = '{tmp_path}'\n"
    (tmp_path / "nbgrader_config.py").write_text(shared)
    course.run("release", env={**os.environ, "JUPYTER_CONFIG_PATH": str(tmp_path)})
    assert (tmp_path / "hub/essai/outbound/stats/stats.ipynb").is_file()
