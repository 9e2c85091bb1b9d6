"""Formgrader's pages, on one server: Ada is a day late, Bob is on time, and Cyd's notebook is cut off."""

import getpass
import json
import re
import shutil
from datetime import datetime

import pytest
from playwright.sync_api import expect

from bareme.bridge.manual_marks import points
from bareme.errors import Problem
from tests.browsing import chromium, enter, lab, press
from tests.test_review import TQDM, is_flagged, regrade


@pytest.fixture(scope="module")
def term(released_course, tmp_path_factory):
    course = released_course.copy(tmp_path_factory.mktemp("formgrader") / "course")
    course.configure("c.Bareme.late_penalty_per_day = 2")
    course.submit("ada", timestamp="2027-07-01 17:00:00 UTC")
    course.submit("bob", timestamp="2027-07-01 16:00:00 UTC")
    course.submit("cyd", json.dumps(course.notebook()).encode()[:40], timestamp="2027-07-01 16:00:00 UTC")
    with lab(course) as server, chromium() as browser:
        course.run("grade")
        course.mark_by_hand("ada", 1)
        with course.gradebook() as gradebook:
            gradebook.update_or_create_assignment("stats", duedate="2027-07-01 16:30:00 UTC")
        shutil.copy(course.root / "gradebook.db", course.root / "first.db")
        yield course, browser, enter(browser, server, "/formgrader/gradebook")


@pytest.fixture
def course(term):
    """Each test starts from the same gradebook and settings."""
    course, config = term[0], term[0].root / "nbgrader_config.py"
    settings = config.read_text()
    yield course
    config.write_text(settings)
    shutil.copy(course.root / "first.db", course.root / "gradebook.db")


@pytest.fixture
def tab(term, course):
    _, browser, tab = term
    yield tab
    tab.wait_for_function("!window.jQuery?.active")
    faults, browser.faults = browser.faults, []
    assert faults == []


def copy_of(course, student):
    with course.gradebook() as gradebook:
        return f"/formgrader/submissions/{gradebook.find_submission_notebook('stats', 'stats', student).id}/"


def open_copy(tab, address):
    tab.goto(address)
    tab.wait_for_function("formgrader.grades?.loaded && formgrader.comments.loaded && MathJax.loaded")


def stored(course, student):
    with course.gradebook() as gradebook:
        grade = gradebook.find_grade("question", "stats", "stats", student)
        return grade.manual_score, grade.needs_manual_grade


def xsrf(tab):
    return {"X-CSRFToken": tab.evaluate("getCookie('_xsrf')")}


def type_mark(tab, text, field="#question"):
    tab.locator(field).fill(text)
    tab.keyboard.press("Escape")
    tab.wait_for_function("!jQuery.active")


def test_shortcuts_help_and_the_jump_to_the_answer(course, tab):
    first, second = sorted(copy_of(course, student) for student in ("ada", "bob"))
    open_copy(tab, first)
    tab.locator("#question").focus()
    tab.keyboard.press("Control+.")
    tab.wait_for_url(re.compile(second))
    expect(tab.locator("#question")).to_be_focused()
    expect(tab.locator("#question")).to_be_in_viewport()
    tab.keyboard.press("Tab")
    expect(tab.locator("#question_extra_credit")).to_be_focused()
    tab.keyboard.press("Control+Shift+f")
    expect(tab.locator("#statusmessage")).to_have_text("Submission flagged")
    tab.locator(".help").click()
    expect(tab.locator("#help-dialog")).to_contain_text("Move to the next score")


def test_every_list_shows_the_exported_mark(course, tab):
    assert {name: each.scaled() for name, each in course.standings().items()} == {
        "ada": 17,
        "bob": 18,
        "cyd": None,
    }
    late, waiting = "17 / 20after a late penalty of 2", "18 / 20provisional: a manual mark is missing"
    for page, cells in {
        "manage_submissions/stats": [late, waiting, "no markunreadable: stats.ipynb"],
        "gradebook/stats/stats": [late, waiting],
        "manage_students": ["17 / 20", "18 / 20stats: waiting", "0 / 20stats: unreadable"],
        "manage_students/ada": [late],
        "manage_students/ada/stats": [late],
        "manage_students/cyd/stats": ["no markunreadable"],
        "gradebook": ["17.5 / 20"],
        "gradebook/stats": ["17.5 / 20"],
    }.items():
        tab.goto(f"/formgrader/{page}")
        tab.wait_for_function("models?.loaded")
        shown = sorted(tab.locator("td.score, td.avg-score").all_text_contents())
        assert len(shown) == len(cells) and all(map(str.startswith, shown, sorted(cells))), (page, shown)


def test_a_mark_may_have_a_comma_and_a_slip_is_not_saved(course, tab):
    open_copy(tab, copy_of(course, "bob"))
    tab.locator("#question").press_sequentially("1,5")
    tab.keyboard.press("Tab")
    tab.keyboard.type("0,2")
    expect(tab.locator("#question")).to_have_value("1.5")
    expect(tab.locator("#question_extra_credit")).to_have_value("0,2")
    for text, said in (("bien", "not a number"), ("1,5,", "not a number"), ("15", "above"), ("-1", "below")):
        type_mark(tab, text)
        expect(tab.get_by_role("alert")).to_contain_text(re.compile(f"Not saved.*{said}"))
        assert stored(course, "bob") == (1.5, False)
    type_mark(tab, "")
    expect(tab.get_by_role("alert")).to_have_count(0)
    assert stored(course, "bob") == (None, True)
    tab.locator(".nbgrader_cell:has(#question) .full-credit").click()
    tab.wait_for_function("!jQuery.active")
    assert course.standings()["bob"].score == 20.2
    assert f"of extra credit ({getpass.getuser()})" in course.run("history", "bob").stdout
    address = tab.evaluate("formgrader.grades.findWhere({name: 'question'}).url()")
    refused = tab.request.put(address, data={"manual_score": "nan"}, headers=xsrf(tab))
    assert (refused.status, refused.json()["message"]) == (400, "“nan” is not a number.")
    assert tab.request.put(address, data={"manual_score": 0}).status == 403
    assert stored(course, "bob") == (2, False)


@pytest.mark.parametrize("typed", ["nan", "inf", "1e1", "1 5", "1/2", "3", -1, True, [1], float("nan")])
def test_the_server_refuses_what_is_no_mark(typed):
    assert [points(each, 2) for each in (" 1,5 ", ",5", "2.", 1e-7, 0, "", None)] == [
        1.5,
        0.5,
        2,
        1e-7,
        0,
        None,
        None,
    ]
    with pytest.raises(Problem):
        points(typed, 2)


def test_a_mark_under_a_changed_answer_stands_once_confirmed(course, tab):
    # The server has read the row before the regrade flags it.
    open_copy(tab, copy_of(course, "ada"))
    regrade(course, "ada", "question", answer_digest="another answer")
    open_copy(tab, copy_of(course, "ada"))
    tab.locator("#question").focus()
    with tab.expect_navigation():
        tab.keyboard.press("Control+.")
    assert stored(course, "ada") == (1, True)
    open_copy(tab, copy_of(course, "ada"))
    tab.get_by_role("button", name="Confirm").click()
    expect(tab.get_by_role("button", name="Confirm")).to_have_count(0)
    assert stored(course, "ada") == (1, False)


def test_a_held_cell_stays_flagged_until_it_has_a_mark(course, tab):
    regrade(course, "ada", "moyenne", score=1.0, review=[TQDM])
    open_copy(tab, copy_of(course, "ada"))
    for text in ("4", ""):
        type_mark(tab, text, "#test_moyenne")
        assert is_flagged(course, "ada") == (text == "")


def set_due_date(tab, typed, zone=None):
    tab.goto("/formgrader/manage_assignments")
    tab.locator("tbody .glyphicon-pencil").click()
    expect(tab.locator(".modal-timezone")).to_have_value("Europe/Paris")
    tab.locator(".modal-duedate").fill(typed)
    if zone is not None:
        tab.locator(".modal-timezone").fill(zone)
    tab.get_by_role("button", name="Save").click()


@pytest.mark.parametrize(
    ("typed", "zone", "shown", "utc", "penalty"),
    [
        ("2027-06-30T18:30", None, "2027-06-30 18:30:00 CEST", "2027-06-30 16:30", 4),
        ("2027-12-01T18:30", "", "2027-12-01 18:30:00 CET", "2027-12-01 17:30", None),
        ("2027-07-01T18:30", "+0000", "2027-07-01 20:30:00 CEST", "2027-07-01 18:30", None),
    ],
)
def test_a_due_date_is_in_the_courses_zone(course, tab, typed, zone, shown, utc, penalty):
    set_due_date(tab, typed, zone)
    expect(tab.locator("td.duedate")).to_have_text(shown)
    with course.gradebook() as gradebook:
        assert gradebook.find_assignment("stats").duedate == datetime.fromisoformat(utc)
        assert gradebook.find_submission_notebook("stats", "stats", "ada").late_submission_penalty == penalty


def test_a_due_date_that_would_not_count_is_refused(course, tab):
    set_due_date(tab, "2027-06-30T18:30", "Mars")
    expect(tab.get_by_role("alert")).to_contain_text("'Mars' is not a time zone")
    course.configure("c.Bareme.deadline = '2027-08-01 12:00'")
    set_due_date(tab, "2027-06-30T18:30")
    expect(tab.get_by_role("alert")).to_contain_text("set in nbgrader_config.py")
    expect(tab.locator("td.duedate")).to_have_text("2027-08-01 12:00:59 CEST")
    tab.reload()
    tab.locator("tfoot a").click()
    expect(tab.locator("input.timezone")).to_have_value("Europe/Paris")
    tab.locator("input.name").fill("neuf")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator("tr", has_text="neuf")).to_contain_text("2027-08-01 12:00:59 CEST")
    (course.root / "source/neuf").rmdir()


def test_a_button_that_fails_gives_the_cause(course, tab):
    cause = course.standings()["cyd"].result.cause.teacher
    course.submit("dan")
    try:
        for icon, student, said in (
            ("flash", "cyd", cause),
            ("comment", "dan", "run `make grade` first"),
            ("envelope", "dan", "no page to return"),
        ):
            tab.goto("/formgrader/manage_submissions/stats")
            expect(tab.locator("tr", has_text="penalty")).to_contain_text("2027-07-01 19:00:00 CEST")
            dialog = press(tab, icon, "error", student)
            assert said in dialog and "Traceback" not in dialog and "DEBUG" not in dialog
            expect(tab.locator("tr", has_text=student)).to_contain_text("no mark")
    finally:
        shutil.rmtree(course.root / "submitted/dan")
    assert tab.goto(copy_of(course, "cyd")).status == 404
    expect(tab.locator(".alert")).to_contain_text(cause)


def test_a_wrong_setting_is_named_in_the_lists(course, tab):
    course.configure("c.Bareme.timezone = 'Mars'")
    tab.goto("/formgrader/gradebook")
    expect(tab.locator("td.score")).to_contain_text("'Mars' is not a time zone")
