"""The whole round in JupyterLab, by a student and a teacher, in Chromium and with no network."""

import contextlib
import re
import signal

import pytest
from playwright.sync_api import expect

from bareme.course.folders import Course
from bareme.records.gradebook import Gradebook
from bareme.records.rows import Student
from tests.browsing import chromium, enter, lab, press
from tests.support import RIGHT

SCRIPT = "<script>window.hacked = 1</script><img src=x onerror='window.hacked = 1'>"


@pytest.fixture
def start_lab(course):
    with contextlib.ExitStack() as stack:
        yield lambda *words: stack.enter_context(lab(course, *words))


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser
        assert browser.faults == []


def answer(tab, stub, text):
    cell = tab.locator(".jp-Cell", has_text=stub).first
    cell.dblclick()
    cell.locator(".cm-content").click()
    tab.keyboard.press("Control+a")
    tab.keyboard.insert_text(text)


def read_dialog(tab):
    """JupyterLab opens a dialog first, and fills it afterwards."""
    body = tab.locator(".jp-Dialog-body")
    expect(body).not_to_be_empty()
    said = body.text_content()
    tab.locator(".jp-Dialog-button").click()
    expect(body).to_have_count(0)
    return said


def validate(tab):
    tab.get_by_role("button", name="Validate").locator("visible=true").click()
    return read_dialog(tab)


def work_and_submit(tab):
    expect(tab.get_by_role("menuitem", name="Fichier")).to_be_visible()
    tab.get_by_role("button", name="Fetch", exact=True).click()
    tab.locator("#fetched_assignments_list").get_by_text("stats", exact=True).first.click()
    tab.locator("#fetched_assignments_list .assignment-notebooks a").click()
    answer(tab, "def moyenne", RIGHT["moyenne"].replace(":", ""))
    said = validate(tab)
    assert "Erreur de syntaxe à la ligne 1" in said and "NameError" not in said and said.count("\n") < 20
    answer(tab, "def moyenne", f"{RIGHT['moyenne']}\nprint({SCRIPT!r})")
    answer(tab, "def centrer", f"{RIGHT['centrer']}\nfrom IPython.display import HTML\nHTML({SCRIPT!r})")
    answer(tab, "def etendue", RIGHT["etendue"])
    answer(tab, "YOUR ANSWER HERE", f"{RIGHT['question']} {SCRIPT}")
    with tab.expect_response(lambda r: r.request.method == "PUT" and "/api/contents/" in r.url):
        tab.keyboard.press("Control+s")
    assert "Success" in validate(tab)
    tab.get_by_role("tab", name="Assignments").click()
    tab.get_by_role("button", name="Submit").click()
    expect(tab.locator("#submitted_assignments_list")).to_contain_text("UTC")


def collect_and_mark(tab):
    expect(tab.frame_locator("iframe").locator("tbody")).to_contain_text("released")
    tab.goto("/formgrader/manage_assignments")
    assert "new work from zoe" in press(tab, "cloud-download")
    tab.goto("/formgrader/manage_submissions/stats")
    assert "1 graded" in press(tab, "flash")
    tab.goto("/formgrader/gradebook/stats/stats")
    tab.get_by_text("Submission #1").click()
    expect(tab.locator("#test_moyenne")).to_have_attribute("placeholder", "6")
    expect(tab.locator(".nbgrader_cell", has_text="valeurs extrêmes").locator("math")).to_be_visible()
    expect(tab.locator(".output_stdout")).to_contain_text(SCRIPT)
    assert tab.locator("[onerror]").count() == 0 and tab.evaluate("window.hacked") is None
    for field, text, saved in (
        ("#question", "1,5", "/grade/"),
        ("#question-comment", "Donnez un exemple.", "/comment/"),
    ):
        tab.locator(field).fill(text)
        with tab.expect_response(re.compile(saved)):
            tab.locator(field).blur()
    for icon, said in (("comment", "feedback for 1 student"), ("envelope", "returned to 1 student")):
        tab.goto("/formgrader/manage_assignments")
        assert said in press(tab, icon)


def read_feedback(tab, home):
    """The student has renamed the folder, to start again."""
    (home / "stats").rename(home / "premier essai")
    tab.get_by_role("button", name="Submit").click()
    said = read_dialog(tab)
    assert "Rien n'a été rendu" in said and "Traceback" not in said
    tab.locator("#refresh_assignments_list").click()
    expect(tab.locator("#submitted_assignments_list")).to_contain_text("feedback available")
    tab.get_by_role("button", name="Fetch Feedback").click()
    expect(tab.get_by_text("(view feedback)")).to_be_visible()
    expect(tab.get_by_role("button", name="Submit")).to_have_count(0)
    tab.get_by_role("button", name="Fetch", exact=True).click()
    expect(tab.get_by_role("button", name="Submit")).to_be_visible()
    assert "YOUR ANSWER HERE" in (home / "stats/stats.ipynb").read_text()
    tab.get_by_text("(view feedback)").click()
    tab.locator(".jp-DirListing-item", has_text="stats.html").dblclick()
    return tab.frame_locator(".jp-HTMLViewer iframe").locator("body")


def test_the_whole_round(course, browser, start_lab):
    with Gradebook(Course(course.root)) as gradebook, gradebook.transaction():
        gradebook.enrol(Student("zoe", "Zoé", SCRIPT))
    servers = [start_lab("--student=zoe"), start_lab()]
    student = enter(browser, servers[0])
    work_and_submit(student)
    assert [entry["name"] for entry in student.request.get("/api/contents").json()["content"]] == ["stats"]
    assert student.request.get("/formgrader/api/students").status == 404

    collect_and_mark(enter(browser, servers[1]))
    page = read_feedback(student, course.root / ".bareme/lab/students/zoe/travail")
    expect(page).to_contain_text("19,5")
    expect(page).to_contain_text("Donnez un exemple.")
    assert course.standings()["zoe"].scaled() == 19.5
    for server in servers:
        server.send_signal(signal.SIGINT)
    assert [server.wait() for server in servers] == [0, 0]


@pytest.mark.parametrize("name", ["../zoe", "zoe+noe", "*", ""])
def test_a_name_that_the_exchange_cannot_carry_is_refused(course, name):
    assert "cannot be a student's id" in course.run("lab", "--student", name, status=1).stderr
