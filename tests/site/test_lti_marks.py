"""Marks on their way to the platform's gradebook."""

import queue
import shutil
import time
from types import SimpleNamespace

import pytest

from bareme.course.current import CurrentCourse
from bareme.course.folders import Course
from bareme.pipeline.executor import Executor
from bareme.records.access.lti import Activity, Delivery
from bareme.records.access.returning import return_assignment, take_back
from bareme.web.lti import sending
from bareme.web.lti.sending import Sender
from tests.site.live import LiveSite
from tests.site.lms import ADA, CLAIM, GRADES, LUC, PAGE, SCORE, ZOE, Connected, Lms, new_key
from tests.site.support import enrol

BOTH = {("a-tp", "7"): (22, 22), ("a-tp", "8"): (21, 22)}

pytestmark = pytest.mark.filterwarnings("ignore:Passing a key that is not a jwt.Key")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Zoé has 22 out of 22, and Luc 21."""
    with Executor(1) as executor, Lms() as lms:
        site = LiveSite(tmp_path_factory.mktemp("marks") / "course", executor)
        site.set(question_feedback="at_once")
        enrol(course := site.course)
        lti = Connected(site, lms)
        for student in ("zoe", "luc"):
            course.submit(student, site.notebook(), timestamp="2020-01-02 12:00:00 UTC")
        site.grade()
        course.mark_by_hand("zoe", 2)
        course.mark_by_hand("luc", 1)
        yield lti


@pytest.fixture
def lti(shared):
    """One course serves all tests, since each new one needs new sandboxes."""
    root = shared.site.course.root
    paths = (root / "nbgrader_config.py", root / "gradebook.db", root / ".bareme/lti.db")
    before = {path: path.read_bytes() for path in (*paths, *root.glob("submitted/*/stats/*"))}
    shared.lms.reset()
    shared.sender = Sender(CurrentCourse(root), print)
    shared.click(ZOE)
    yield shared
    shutil.rmtree(root / "collected", ignore_errors=True)
    for path, content in before.items():
        path.write_bytes(content)


def after_a_round(lti):
    lti.sender.go_round()
    return lti.lms.marks


def test_a_final_mark_goes_once_and_again_at_each_change(lti):
    course, zoe = lti.site.course, ("a-tp", "7")
    lti.click(ADA)
    assert after_a_round(lti) == after_a_round(lti) == {zoe: (22, 22)} and lti.lms.posts == 1
    assert "before their first click: luc" in lti.teacher.get(PAGE).text
    lti.click(LUC | {f"{CLAIM}resource_link": {"id": "home"}, f"{CLAIM}custom": None})
    assert after_a_round(lti) == BOTH
    lti.click(ZOE | {GRADES: {"scope": [SCORE], "lineitem": f"{lti.lms.address}/a/anew?type_id=1"}})
    assert after_a_round(lti)["anew", "8"] == (21, 22)
    lti.click(ZOE)
    course.mark_by_hand("zoe", None)
    assert after_a_round(lti)[zoe] is None
    course.mark_by_hand("zoe", 0.5)
    assert after_a_round(lti)[zoe] == (20.5, 22)

    course.submit("zoe", lti.site.notebook(etendue=None))
    lti.sender = Sender(CurrentCourse(course.root), print)
    assert after_a_round(lti)[zoe] == (20.5, 22) and "make grade" in lti.teacher.get(PAGE).text
    lti.site.grade()
    assert after_a_round(lti)[zoe] == (14.5, 22) and "make grade" not in lti.teacher.get(PAGE).text
    course.configure("c.Bareme.deadline = '2020-01-01 23:00'", "c.Bareme.late_penalty_per_day = 20")
    assert after_a_round(lti)[zoe] == (0, 22)


def test_a_mark_is_there_only_while_its_student_may_see_it(lti):
    course = lti.site.course
    lti.click(LUC)
    lti.site.set()
    assert after_a_round(lti) == {}, "the verdicts on the short questions still wait"
    lti.site.set(feedback="on_return", question_feedback="at_once")
    assert after_a_round(lti) == {} and "Not updated" not in lti.command("status").output
    return_assignment(Course(course.root), "stats")
    assert after_a_round(lti) == BOTH
    take_back(Course(course.root), "stats")
    assert after_a_round(lti) == dict.fromkeys(BOTH)
    course.configure(
        "c.Bareme.feedback = 'after_deadline'",
        "c.Bareme.deadline = '2020-02-01 23:00'",
        "c.Bareme.extensions = {'luc': '2999-01-01 23:00'}",
    )
    assert after_a_round(lti) == BOTH | {("a-tp", "8"): None}
    course.configure("c.Bareme.feedback = 'a slip'")
    assert after_a_round(lti) == BOTH | {("a-tp", "8"): None}


def test_a_failure_is_shown_and_tried_again_after_a_restart(lti, monkeypatch):
    lti.click(LUC)
    for lti.lms.outage, posts in ((503, 1), (303, 1), (404, 2)):
        before, sent = lti.lms.posts, lti.command("send")
        assert (sent.exit_code, lti.lms.posts - before) == (1, posts)
        shown = sent.output + lti.teacher.get(PAGE).text
        assert shown.count(f"HTTP {lti.lms.outage}") == 2 and not any(t in shown for t in lti.lms.tokens)
    lti.lms.outage = None
    with monkeypatch.context() as patch:
        patch.setattr(lti.lms, "tool_key", new_key().public_key())
        said = lti.command("send").output
        assert "gives no access" in said and "eyJ" not in said
    assert after_a_round(lti) == {}

    later = time.time() + sending.LONGEST_RETRY
    monkeypatch.setattr(sending, "time", SimpleNamespace(time=lambda: later))
    lti.sender = Sender(CurrentCourse(lti.site.course.root), print)
    assert after_a_round(lti) == BOTH and lti.command("send").exit_code == 0


def test_the_background_sender_tells_of_a_failure_and_the_teacher_tries_again(lti):
    said, lti.lms.outage = queue.SimpleQueue(), 500
    with Sender(CurrentCourse(lti.site.course.root), said.put):
        assert "1 mark(s) did not reach" in said.get(timeout=90)
    lti.lms.outage = None
    lti.teacher.post(f"{PAGE}retry")
    assert after_a_round(lti) == {("a-tp", "7"): (22, 22)}
    lti.teacher.post(f"{PAGE}activity", id=lti.rows(Activity)[0].id)
    assert lti.rows(Delivery) == []


def test_each_registration_gets_its_own_students_marks_and_a_wrong_tie_is_undone(lti):
    lti.register("b")
    lti.click(LUC, "b")
    assert after_a_round(lti) == {("a-tp", "7"): (22, 22), ("b-tp", "8"): (21, 22)}
    lti.decide(ZOE, "bar")
    lti.decide(LUC, "tie", student="zoe")
    assert after_a_round(lti) == {("a-tp", "7"): None, ("b-tp", "8"): (22, 22)}
