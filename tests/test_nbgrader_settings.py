"""nbgrader's own settings and options are honoured, or refused by name."""

import contextlib
import json
import re
import sys

import pytest
from nbgrader.apps import AutogradeApp, NbGraderApp
from nbgrader.converters import Autograde, GenerateFeedback

from bareme.bridge.overrides import refuse_overrides
from bareme.course import nbgrader_settings
from bareme.course.folders import Course
from bareme.course.hooks import Hook
from bareme.course.nbgrader_settings import named, refuse_unsupported
from bareme.errors import Problem
from bareme.intake import exchange
from bareme.records.registering import late_plugin
from tests.support import SmallCourse

ACTIONS = ("collect", "release_assignment", "release_feedback")


@pytest.fixture
def configured(tmp_path):
    def configure(*lines):
        (tmp_path / "source").mkdir()
        SmallCourse(tmp_path).configure("c = get_config()", *lines)
        return Course(tmp_path)

    return configure


@pytest.mark.parametrize(
    ("lines", "seconds"),
    [
        (["c.Execute.timeout = 30"], (30, 30, 300)),
        (["c.Execute.timeout = 5"], (5, 5, 300)),
        (["c.ExecutePreprocessor.timeout = 120"], (120, 120, 1200)),
        (["c.ExecutePreprocessor.timeout = 120", "c.Execute.timeout = 60"], (60, 60, 600)),
        (["c.Autograde.Execute.timeout = 120", "c.Execute.timeout = 60"], (120, 120, 1200)),
        (["c.Execute.timeout = None"], (3600, 3600, 36000)),
        (["c.Execute.timeout = -1"], (3600, 3600, 36000)),
        (["c.Execute.timeout = 120", "c.Bareme.cell_seconds = 2"], (2, 120, 1200)),
    ],
)
def test_the_timeout_is_the_default_of_the_limits(configured, lines, seconds):
    limits = configured(*lines).settings("stats").limits
    assert (limits.cell_seconds, limits.sleep_seconds, limits.notebook_seconds) == seconds


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ("grade", "c.Autograde.sanitize_preprocessors.append('mine.ClearOutput')"),
        ("grade", "c.Autograde.autograde_preprocessors = ['nbgrader.preprocessors.SaveAutoGrades']"),
        ("grade", "c.ExecutePreprocessor.kernel_name = 'conda-env-ml'"),
        ("grade", "c.Execute.extra_arguments = ['--IPKernelApp.exec_lines=x=1']"),
        ("grade", "c.Execute.enabled = False"),
        ("grade", "c.NotebookClient.on_cell_start = print"),
        ("grade", "c.CourseDirectory.notebook_id = 'problem1'"),
        ("feedback", "c.BaseConverter.post_convert_hook = print"),
        ("feedback", "c.GenerateFeedback.preprocessors.append('mine.Watermark')"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(configured, step, line):
    name = re.match(r"c\.(\w+\.\w+)", line)[1]
    with pytest.raises(Problem, match=f"^{name} is not supported"):
        refuse_unsupported(configured(line).config, step)


def test_a_generated_file_with_its_defaults_spelt_out_changes_nothing(configured, tmp_path):
    lines = []
    for line in re.findall(r"^# (c\.\w+\.\w+ = .*)", NbGraderApp().generate_config_file(), re.MULTILINE):
        with contextlib.suppress(SyntaxError, NameError):
            eval((line := re.sub(r"<class ('[\w.]+')>", r"\1", line)).partition(" = ")[2], {})
            lines.append(line)
    assert "c.Execute.timeout = 30" in lines
    course = configured(*lines)
    refuse_unsupported(course.config, "grade")
    refuse_unsupported(course.config, "feedback")
    assert course.settings("stats").limits.cell_seconds == 30
    assert course.gradebook == tmp_path / "gradebook.db"
    assert course.settings("stats").ignored_stderr == ""
    assert not any(nbgrader_settings.is_foreign(course.config, action) for action in ACTIONS)


def test_a_kernel_that_is_this_python_is_accepted(configured, tmp_path, monkeypatch):
    kernel = tmp_path / "kernels/cours/kernel.json"
    kernel.parent.mkdir(parents=True)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    config = configured("c.Execute.kernel_name = 'cours'").config
    kernel.write_text(json.dumps({"argv": [sys.executable]}))
    refuse_unsupported(config, "grade")
    kernel.write_text(json.dumps({"argv": ["/opt/conda/bin/python"]}))
    with pytest.raises(Problem, match="kernel_name is not supported"):
        refuse_unsupported(config, "grade")


def test_hooks_and_plugins_may_be_modules_of_the_course(configured, tmp_path):
    (tmp_path / "my_hook.py").write_text("def after(student, **_):\n    open(student, 'w').close()")
    (tmp_path / "my_late.py").write_text("from nbgrader.plugins import BasePlugin\nclass Late(BasePlugin): 0")
    course = configured(
        "c.Autograde.post_convert_hook = 'my_hook.after'",
        "c.Autograde.pre_convert_hook = 'my_hook.before'",
        "c.AssignLatePenalties.plugin_class = 'my_late.Late'",
    )
    assert Hook(course, "post_convert_hook").run("stats", "zoe", tmp_path) == []
    assert (tmp_path / "zoe").exists()
    assert type(late_plugin(course)).__name__ == "Late"
    assert str(tmp_path) not in sys.path
    with pytest.raises(Problem, match="pre_convert_hook cannot be imported"):
        Hook(course, "pre_convert_hook")


def test_the_stock_steps_are_this_nbgraders():
    assert named(Autograde.sanitize_preprocessors.default()) == nbgrader_settings.SANITIZE.split()
    assert named(Autograde.autograde_preprocessors.default()) == nbgrader_settings.AUTOGRADE.split()
    assert named(GenerateFeedback.preprocessors.default()) == nbgrader_settings.FEEDBACK.split()


def test_other_spellings_are_read(configured, tmp_path):
    (tmp_path / "nbgrader_config.json").write_text('{"IgnorePattern": {"enabled": true, "pattern": "cuda"}}')
    course = configured(
        "c.Exchange.course_id = 'ancien'",
        "c.NbGrader.db_url = 'sqlite+pysqlite:///notes.db?timeout=30'",
        "c.AutogradeApp.exclude_overwriting.update({'stats': ['aide.py']})",
        "c.AssignLatePenalties.enabled = False",
    )
    assert (course.course_id, course.gradebook) == ("ancien", tmp_path / "notes.db")
    assert course.config.Autograde.exclude_overwriting == {"stats": ["aide.py"]}
    assert course.settings("stats").ignored_stderr == "cuda"
    assert late_plugin(course) is None


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["--db=sqlite:///other.db"], "--db"),
        (["--notebook=stats"], "--notebook is not supported"),
        (["--no-execute"], "--no-execute is not supported"),
        (["--course-dir=/"], "--course-dir"),
        (["--Execute.timeout=99"], "Execute.timeout differs"),
        (["--ExecutePreprocessor.timeout=99"], "ExecutePreprocessor.timeout differs"),
        (["--CourseDirectory.submitted_directory=late"], "submitted_directory differs"),
        (["--CourseDirectory.student_id_exclude=zoe"], "student_id_exclude differs"),
        (["--Bareme.cell_seconds=9"], "Bareme.cell_seconds differs"),
        (["--force", "--create", "--student=zoe", "--course-dir=.", "--db=sqlite:///gradebook.db"], None),
        (["--Execute.timeout=30", "--Execute.kernel_name=python3", "--quiet"], None),
    ],
)
def test_no_option_is_lost_in_the_hand_over(configured, monkeypatch, words, refusal):
    course = configured(
        "c.Autograde.post_convert_hook = lambda **_: 0", "c.CourseDirectory.ignore.append('x')"
    )
    monkeypatch.chdir(course.root)
    monkeypatch.setattr("sys.excepthook", print)
    monkeypatch.setattr("sys.path", sys.path.copy())
    app = AutogradeApp()
    app.initialize(["stats", *words])
    with pytest.raises(Problem, match=refusal) if refusal else contextlib.nullcontext():
        refuse_overrides(Autograde(coursedir=app.coursedir, parent=app), course, "grade")


def test_the_gradebook_of_jupyters_folders_is_passed_over(course, tmp_path, monkeypatch):
    (tmp_path / "nbgrader_config.py").write_text(f"c.CourseDirectory.db_url = 'sqlite:///{tmp_path}/all.db'")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    course.submit("zoe")
    course.run("autograde", "stats", program="nbgrader")
    assert course.standings()["zoe"].state == "waiting"
    assert not (tmp_path / "all.db").exists()


HOOKS = """
def before(assignment, student, notebooks):
    raise KeyError(student)
def after(assignment, student, notebooks):
    import shutil
    shutil.copy(f"autograded/{student}/{assignment}/stats.ipynb", f"{student}-{len(notebooks)}.copy")
c.BaseConverter.pre_convert_hook, c.Autograde.post_convert_hook = before, after
"""


def test_hooks_run_and_strangers_are_left_out(course):
    url = "c.CourseDirectory.db_url = 'sqlite:///gradebook.db?timeout=30'"
    course.configure(HOOKS, "c.Autograde.create_student = False", url)
    with course.gradebook() as gradebook:
        gradebook.add_student("zoe")
    course.submit("zoe")
    course.submit("stranger")
    said = course.run("autograde", "stats", program="nbgrader", status=1).stderr
    assert "stats: 1 graded" in said
    assert "zoe: BaseConverter.pre_convert_hook failed (KeyError: 'zoe')" in said
    assert "not graded for 'stranger', since Autograde.create_student is off" in said
    assert [path.name for path in course.root.glob("*.copy")] == ["zoe-1.copy"]
    assert {name: s.state for name, s in course.standings().items()} == {
        "stranger": "ungraded",
        "zoe": "waiting",
    }


def test_another_exchange_is_left_to_nbgrader(configured, capsys):
    lines = [f"c.ExchangeFactory.{action} = 'hub.Plugin'" for action in ACTIONS]
    course = configured(*lines, "__import__('bareme').plug_in(c)")
    assert course.config.ExchangeFactory.collect == "hub.Plugin"
    with pytest.raises(Problem, match="run `nbgrader collect stats`"):
        exchange.collect(course, "stats")
    (course.release / "stats").mkdir(parents=True)
    (course.release / "stats/stats.ipynb").touch()
    exchange.publish(course, "stats")
    assert exchange.return_feedback(course, "stats", ["zoe"]) == 0
    assert re.findall("`nbgrader (.*) stats`", capsys.readouterr().err) == list(ACTIONS[1:])
    assert not exchange.place_of(course).exists()


def test_only_included_files_are_published(configured):
    course = configured("c.CourseDirectory.include = ['*.csv']", "c.CourseDirectory.max_file_size = 1")
    (course.release / "stats").mkdir(parents=True)
    for name, size in (("small.csv", 1000), ("large.csv", 1001), ("answers.txt", 1)):
        (course.release / "stats" / name).write_bytes(bytes(size))
    exchange.publish(course, "stats")
    assert [path.name for path in (exchange.place_of(course) / "outbound/stats").iterdir()] == ["small.csv"]
