"""A regrade is exact, and a crash loses nothing."""

import os
import resource
import signal
import sqlite3
import subprocess
import time

import psutil
import pytest

from tests.support import MEDIAN, SCRIPTS, code, scores


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def graded(course):
    course.submit("zoe", timestamp="2027-01-31 23:30:00.000000 UTC")
    course.submit("awa", course.notebook(moyenne=MEDIAN), timestamp="2027-01-31 12:00:00 UTC")
    assert "2 graded" in course.run("grade").stdout
    return course


def test_only_what_changed_is_graded_again(graded):
    assert "stats: 2 unchanged" in graded.run("grade").stdout
    graded.submit("awa")
    assert graded.standings()["awa"].state == "ungraded"
    assert "1 graded, 1 unchanged" in graded.run("grade").stdout
    with graded.gradebook() as gradebook:
        assert [submission.score for submission in gradebook.assignment_submissions("stats")] == [18, 18]


def test_a_changed_reference_or_limit_regrades_but_another_assignment_does_not(graded):
    graded.run("new", "autre")
    assert "stats: 2 unchanged" in graded.run("grade").stdout
    graded.configure("c.Bareme.function_seconds = 3")
    assert "2 graded" in graded.run("grade").stdout
    edit(graded.root / "reference/stats.py", "np.max(x) - np.min(x)", "np.max(x) + np.min(x)")
    graded.run("grade")
    assert scores(graded.standings()["zoe"])["etendue"] == 0


def test_manual_marks_stay_and_a_changed_answer_is_flagged(graded):
    for student in ("zoe", "awa"):
        graded.mark_by_hand(student, 1.5, "Bien vu.")
    graded.submit("zoe", graded.notebook(question="Tout autre chose."))
    graded.submit("awa")
    for _ in range(2):
        summary = graded.run("grade", "--force").stdout
        assert "question: the answer changed after it was marked by hand (zoe)" in summary
    assert [standing.state for standing in graded.standings().values()] == ["final", "review"]
    for standing in graded.standings().values():
        assert (standing.score, list(standing.comments.values())) == (19.5, ["Bien vu."])
    graded.mark_by_hand("zoe", 1)
    assert "changed after" not in graded.run("grade").stdout


def test_an_answer_that_goes_on_in_an_added_cell_has_changed(graded):
    for student, kind in (("zoe", "markdown"), ("awa", "code")):
        graded.mark_by_hand(student, 1.5)
        notebook = graded.notebook()
        notebook["cells"].append({**code("1"), "cell_type": kind})
        graded.submit(student, notebook)
    graded.run("grade")
    assert [standing.state for standing in graded.standings().values()] == ["final", "review"]


def test_an_unreadable_resubmission_leaves_no_stale_mark(graded):
    graded.submit("zoe", b"")
    graded.run("grade")
    assert set(scores(graded.standings()["zoe"]).values()) == {None}
    assert not (graded.root / "autograded/zoe/stats/stats.ipynb").exists()


def test_deadlines_follow_the_courses_clock_and_need_no_regrade(graded):
    def penalties(*settings):
        graded.configure(*settings)
        assert "stats: 2 unchanged" in graded.run("grade").stdout
        with graded.gradebook() as gradebook:
            return [gradebook.find_submission("stats", s).late_submission_penalty for s in ("zoe", "awa")]

    assert penalties("c.Bareme.deadline = '2027-01-31'", "c.Bareme.late_penalty_per_day = 2") == [2, 0]
    assert graded.standings()["zoe"].score == 16
    assert penalties("c.Bareme.deadline = '2027-01-01 12:00'") == [18, 16]
    assert penalties("c.Bareme.extensions = {'zoe': '2027-02-01 00:30', 'awa': 30}") == [0, 2]


def test_nbgraders_own_due_date_and_extension_count(graded):
    with graded.gradebook() as gradebook:
        gradebook.update_or_create_assignment("stats", duedate="2027-01-30 00:00:00 UTC")
        gradebook.grant_extension("stats", "awa", days=2)
    graded.configure("c.LateSubmissionPlugin.penalty_method = 'zero'")
    assert {name: standing.score for name, standing in graded.standings().items()} == {"zoe": 0, "awa": 16}


def test_a_broken_grader_leaves_its_marks_open(graded):
    grader = graded.root / "graders/stats/test_etendue.py"
    edit(grader, "reference.etendue(x)", "reference.absent(x)")
    assert "test_etendue.py::test_values" in graded.run("grade", status=1).stderr
    standing = graded.standings()["zoe"]
    assert (standing.state, standing.score) == ("open", None)
    assert scores(standing) == {"moyenne": 6, "centrer": 6, "etendue": None, "question": None}
    edit(grader, "reference.absent(x)", "reference.etendue(x)")
    graded.run("grade")
    assert graded.standings()["zoe"].score == 18


def test_an_answer_that_crashes_a_check_is_not_a_broken_grader(course):
    edit(course.root / "graders/stats/test_etendue.py", "expect(answer(x),", "expect(answer(x) + 0,")
    course.submit("zoe", course.notebook(etendue="def etendue(x): return 'rien'"))
    assert "test_values could not read the answer" in course.run("grade").stdout
    assert course.standings()["zoe"].score == 12


@pytest.fixture
def crowd(course):
    for number in range(12):
        course.submit(f"s{number:02}")
    return course


def start(course, **variables):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    return subprocess.Popen(
        [SCRIPTS / "bareme", "grade"], cwd=course.root, env=os.environ | variables, **pipes
    )


def assert_finishes(course):
    course.run("grade")
    assert {standing.score for standing in course.standings().values()} == {18}


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)])
def test_an_interrupted_run_leaves_whole_results_and_no_process(crowd, send, number):
    notebook = crowd.notebook()
    notebook["cells"].append(code("import time\ntime.sleep(1.5)"))
    crowd.submit("s11", notebook)
    with start(crowd) as run:
        assert run.stderr.readline().startswith("Graded")
        family = psutil.Process(run.pid).children(recursive=True)
        send(run.pid, number)
        assert "Traceback" not in run.communicate()[1]
    deadline = time.monotonic() + 30
    while alive := [p for p in family if p.is_running() and not is_zombie(p)]:
        assert time.monotonic() < deadline, alive
        time.sleep(0.05)
    assert {standing.score for standing in crowd.standings().values()} == {18, None}
    assert_finishes(crowd)


def is_zombie(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_two_runs_at_once_grade_each_submission_once(crowd):
    runs = [start(crowd), start(crowd)]
    summaries = sorted(run.communicate()[0].split(",")[0] for run in runs)
    assert summaries == ["stats: 12 graded", "stats: 12 unchanged"]


def test_a_locked_gradebook_is_one_sentence(graded):
    graded.submit("awa")
    database = sqlite3.connect(graded.root / "gradebook.db")
    database.execute("BEGIN EXCLUSIVE")
    refusal = graded.run("grade", status=1).stderr
    database.close()
    assert refusal.startswith("The gradebook cannot be used (database is locked)")
    assert_finishes(graded)


def test_writes_that_fail_lose_nothing(graded):
    graded.submit("awa")

    def refuse_to_write():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, resource.RLIM_INFINITY))

    assert "Traceback" not in graded.run("grade", status=1, preexec_fn=refuse_to_write).stderr
    assert graded.standings()["zoe"].score == 18
    assert_finishes(graded)


def kill_when_asleep(run, victim):
    while not (
        found := [p for p in psutil.Process(run.pid).children(recursive=True) if is_asleep_in_its_folder(p)]
    ):
        assert run.poll() is None
        time.sleep(0.05)
    victim(found[0]).kill()
    found[0].wait(20)


@pytest.mark.parametrize(
    "victim", [lambda sandbox: sandbox, psutil.Process.parent], ids=["sandbox", "parent"]
)
@pytest.mark.parametrize(("kills", "state", "score"), [(1, "waiting", 18), (2, "open", None)])
def test_a_sandbox_killed_from_outside_is_tried_again_and_else_left_open(course, victim, kills, state, score):
    course.configure("c.Bareme.sleep_seconds = 60")
    mended = course.root.parent / "mended"
    waits = f"import os, time\nopen('here', 'w')\nwhile not os.path.exists({str(mended)!r}): time.sleep(0.01)"
    notebook = course.notebook()
    notebook["cells"].append(code(waits))
    course.submit("zoe", notebook)
    (temporary := course.root.parent / "tmp").mkdir()
    with start(course, TMPDIR=str(temporary)) as run:
        for _ in range(kills):
            kill_when_asleep(run, victim)
        mended.touch()
        said = "".join(run.communicate())
    assert (course.standings()["zoe"].state, course.standings()["zoe"].score) == (state, score)
    assert ("killed" in said) == (state == "open")
    assert os.listdir(temporary) == []


def is_asleep_in_its_folder(process):
    try:
        return os.path.exists(f"{process.cwd()}/here")
    except psutil.Error:
        return False
