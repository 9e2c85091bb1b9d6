"""The teacher's desk, on a class of six that is graded once."""

import csv
import html
import io
import json
import re

import pytest
from playwright.sync_api import expect

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.pipeline.batch import grade_course
from bareme.pipeline.job import Graded
from bareme.pipeline.local_or_cluster import executor_for
from bareme.pipeline.saving import save
from bareme.records.access.links import TEACHER
from bareme.records.deadlines.lateness import Deadlines
from bareme.records.gradebook import Gradebook
from bareme.records.marking.adjustments import group_id
from bareme.records.rows import Student
from bareme.records.work.submission import Submission
from bareme.reports.history import history_of
from tests.browsing import chromium
from tests.site.support import SmallSite, enrol, secret_of, serving
from tests.support import MEDIAN, scores
from tests.test_collect import FRENCH, take

TO_DO, TAG = "/teacher/to-do", "<img src=x onerror=alert(1)>"
COPIED = f"""def etendue(x):
    bas = haut = x[0]  # {TAG}
    for valeur in x[1:]:
        if valeur < bas:
            bas = valeur
        elif valeur > haut:
            haut = valeur
    return haut - bas"""
ANSWERS = {
    "zoe": {"moyenne": MEDIAN, "etendue": COPIED},
    "luc": {"moyenne": MEDIAN, "etendue": COPIED.replace("valeur", "v")},
    "eve": {"moyenne": MEDIAN},
    "ali": {},
}


def build(course):
    enrol(course, [Student("noe", "Noé", TAG)])
    for student, answers in ANSWERS.items():
        course.submit(student, course.notebook(**answers), timestamp="2020-01-12 12:00:00 UTC")
    course.submit("lea", b"not a notebook", timestamp="2020-01-09 12:00:00 UTC")
    with executor_for(1, None) as executor:
        grade_course(Course(course.root), ["stats"], executor)
    return course


@pytest.fixture(scope="module")
def graded(released_course, tmp_path_factory):
    return build(released_course.copy(tmp_path_factory.mktemp("desk") / "course"))


@pytest.fixture
def site(graded, tmp_path):
    return SmallSite(graded.copy(tmp_path / "course"))


def settle(site, **settings):
    site.course.configure(f"c.Bareme.assignments = {{'stats': {settings!r}}}")


def regrade(course, student, name="moyenne", is_new_work=False, **changes):
    """Saves the result as a grading would, with these changes to one mark."""
    submission = Submission(Assignment(Course(course.root), "stats"), student)
    if is_new_work:
        with open(submission.folder / "stats.ipynb", "a") as notebook:
            notebook.write("\n")
    graded = {
        path.name: path.read_bytes() for path in course.root.glob(f"autograded/{student}/stats/*.ipynb")
    }
    with Gradebook(submission.assignment.course) as gradebook:
        result = gradebook.submission("stats", student).result
        for field, value in changes.items():
            setattr(next(mark for mark in result.marks if mark.name == name), field, value)
        save(submission, submission.read()[1], Graded(result, graded), gradebook)


def form_with(page, *words):
    """The address and the hidden fields of the first form that has all these words."""
    form = next(f for f in re.findall(r"<form.*?</form>", page.text, re.S) if all(w in f for w in words))
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return re.search(r'action="(.*?)"', form)[1], fields


def press(visitor, form, status=303, **typed):
    response = visitor.post(form[0], **form[1] | typed)
    assert response.status_code == status, response.text
    return html.unescape(response.text)


def means(site):
    return {name: scores(standing)["moyenne"] for name, standing in site.course.standings().items()}


def history(site, student):
    return "\n".join(history_of(Course(site.course.root), student, ["stats"]))


def group_form(site):
    return f"/teacher/groups/stats/{group_id(site.course.standings()['zoe'].lines[0].mark)}", {}


def test_a_group_takes_one_comment_and_one_adjustment_but_spares_a_members_own_mark(site):
    ada, group, auto = site.assistant(), group_form(site), means(site)["zoe"]
    site.course.mark_by_hand("eve", 5, grade_id="test_moyenne")
    for points in ("beaucoup", "7", "nan"):
        press(ada, group, 422, points=points)
    press(ada, group, points="+1,5", comment=f"C'est la **médiane**. {TAG}")
    assert [means(site)[name] for name in ("zoe", "luc", "eve", "ali")] == [auto + 1.5, auto + 1.5, 5, 6]
    assert re.search(r"with its group, at \+1.5.*Ada|Ada.*with its group, at \+1.5", history(site, "zoe"))
    for student in ("zoe", "eve"):
        page = site.student(student).get("/assignments/stats/attempts/1/feedback/stats").text
        assert "<strong>médiane</strong>" in page and "onerror=alert(1)>" not in page
    assert "given to one student: eve." in ada.get("/teacher/groups/stats/").text

    site.course.mark_by_hand("luc", 4, grade_id="test_moyenne")
    press(ada, group, points="-6")
    assert [means(site)[name] for name in ("zoe", "luc", "eve")] == [0, 4, 5]
    press(ada, form_with(ada.get("/teacher/work/stats/eve/"), "test_moyenne"), score="")
    assert means(site)["eve"] == 0
    press(ada, group, remove="", points="1", comment="Left in the form")
    assert [means(site)[name] for name in ("zoe", "luc", "eve")] == [auto, 4, auto]
    assert not any(standing.comments for standing in site.course.standings().values())


def test_an_adjustment_follows_the_answers_as_they_join_and_leave_its_group(site):
    teacher, wrong = site.teacher(), site.course.standings()["zoe"].lines[0].mark
    press(teacher, group_form(site), points="1", comment="La médiane.")
    regrade(site.course, "zoe", is_new_work=True, score=6.0, behaviour="", answer_digest="mended")
    regrade(site.course, "luc", is_new_work=True, score=2.0, answer_digest="reworded")
    regrade(site.course, "ali", is_new_work=True, score=0.0, behaviour=wrong.behaviour, review=["no tqdm"])
    found = site.course.standings()
    assert [means(site)[name] for name in ("zoe", "luc", "ali")] == [6, 3, 0]
    assert not (found["zoe"].comments or found["zoe"].held_by or found["luc"].held_by)
    press(teacher, form_with(page := teacher.get(TO_DO), "Accept for 1 student"))
    assert means(site)["ali"] == 1 and "a regrade changed" not in page.text
    regrade(site.course, "eve", behaviour="on other cases")
    assert means(site)["eve"] == wrong.score and "a regrade changed" in teacher.get(TO_DO).text


def test_all_that_needs_the_teacher_is_settled_from_the_list(site):
    ada, cause = site.assistant(), f"the path {TAG}\nis closed"
    for student in ("zoe", "luc", "eve"):
        regrade(site.course, student, review=[cause])
    site.course.mark_by_hand("ali", 2)
    regrade(site.course, "ali", "question", is_new_work=True, answer_digest="another")
    page = ada.get(TO_DO)
    assert TAG not in page.text and "Extensions" not in page.text
    assert "np" in ada.get(html.unescape(re.search(r'data-load="(.*?)"', page.text)[1])).text

    mark = form_with(page, "/zoe/mark")
    assert "above the maximum" in press(ada, mark, 422, score="7")
    press(ada, mark, score="2,5")
    assert "has changed since" in press(ada, mark, 422, score="1")
    regrade(site.course, "eve", is_new_work=True)
    assert "has changed" in press(ada, form_with(page, "Accept for 3 students"), 422)
    press(ada, form_with(ada.get(TO_DO), "Accept for 2 students"))
    assert "Ada" in history(site, "luc")
    press(ada, form_with(page, "Keep the mark"))
    assert ada.get("/teacher/work/stats/lea/work.zip").data.startswith(b"PK")
    press(ada, form_with(page, "Give 0"))
    found = site.course.standings()
    assert (means(site)["zoe"], found["ali"].scaled(), found["lea"].scaled()) == (2.5, 20, 0)
    assert "notée à la main" in ada.get("/teacher/work/stats/lea/feedback/stats").text
    assert "notée à la main" in site.student("lea").get("/assignments/stats/").text
    left = ada.get(TO_DO).text
    assert "Nothing is held" in left and re.search(r"stats › question</a><span[^>]*>3<", left)


def test_a_student_asks_about_a_mark_that_they_can_see_and_reads_the_reply(site):
    zoe, teacher = site.student(), site.teacher()
    ask, home = ("/assignments/stats/requests", {"question": "stats/test_moyenne"}), "/assignments/stats/"
    settle(site, feedback="on_return")
    press(zoe, ask, 422, text="Trop tôt")
    assert 'id="requests"' not in zoe.get(home).text
    press(teacher, ("/teacher/return/stats", {}))
    press(zoe, ask, 422, text=" ")
    press(zoe, ask, 422, text="Pas encore notée", question="stats/question")
    assert "é" * 1001 in press(zoe, ask, 422, text="é" * 1001)
    press(zoe, ask, text=f"Relisez {TAG}")
    press(zoe, ask, 422, text="Encore")
    assert "Relisez" not in site.student("luc").get(home).text

    reply = form_with(page := teacher.get(TO_DO), "/requests/")
    assert "Relisez &lt;img" in page.text
    press(teacher, reply, 422, reply="Oui", score="60")
    press(teacher, reply, reply=f"Accordé {TAG}", score="3")
    assert "already replied" in press(teacher, reply, 422, reply="Non")
    assert means(site)["zoe"] == 3 and "Relisez" not in teacher.get(TO_DO).text
    assert "Accordé &lt;img" in zoe.get(home).text and "maintenant de 3" in zoe.get(home).text
    regrade(site.course, "zoe", is_new_work=True)
    assert "Accordé" in zoe.get(home).text and "maintenant de" not in zoe.get(home).text
    press(teacher, ("/teacher/return/stats", {}), undo="1")
    assert "Accordé" not in zoe.get(home).text


def test_an_extension_counts_on_the_site_and_in_the_export_unless_the_settings_give_one(site):
    teacher, extend = site.teacher(), ("/teacher/extensions", {"name": "stats", "until": "2099-01-02T10:00"})

    def exported():
        assert "notes.xlsx" in press(teacher, ("/teacher/exports", {}), 200, provisional="on")
        table = teacher.get("/teacher/exports/notes.csv").data.decode("utf-8-sig")
        return {row["student"]: row["stats"] for row in csv.DictReader(io.StringIO(table))}

    assert "no deadline" in press(teacher, extend, 422, student="ali")
    settle(site, deadline="2020-01-10", late_penalty_per_day=1, extensions={"zoe": 1})
    assert "prevails" in press(teacher, extend, 422, student="zoe")
    for slip in ({"student": "nobody"}, {"until": "demain"}, {"until": "2020-01-09T10:00"}):
        press(teacher, extend, 422, **{"student": "ali"} | slip)
    assert exported()["ali"] == "16"
    with Gradebook(course := Course(site.course.root)) as gradebook:
        # As in `watch`, which is already running.
        deadlines = Deadlines(Assignment(course, "stats"), gradebook)
        for student in ("ali", "noe"):
            press(teacher, extend, student=student)
        assert deadlines.of("noe").year == 2099
    assert exported()["ali"] == "18" and "2099" in site.student("noe").get("/assignments/stats/").text
    assert "extension is still running too: ali, " in teacher.get(TO_DO).text
    press(teacher, form_with(teacher.get(TO_DO), "Withdraw", '"ali"'))
    assert site.course.standings()["ali"].scaled() == 16
    assert teacher.get("/teacher/exports/../gradebook.db").status_code == 404


def test_the_exports_include_moodles_files(site):
    work = json.dumps(site.course.notebook())
    take(site.course, {"Zoé Martin_123_assignsubmission_file/stats.ipynb": work}, FRENCH.read_text())
    page = press(teacher := site.teacher(), ("/teacher/exports", {}), 200)
    assert "stats/moodle-feedback.zip</a>" in page and "Upload the worksheet" in page
    assert "Participant" in teacher.get("/teacher/exports/stats/moodle.csv").text


def test_a_students_total_tells_nothing_that_is_withheld(site):
    def total(student):
        found = re.search(
            r'id="term".*?class="pill \w+">(\S+)', site.student(student).get("/assignments/").text, re.S
        )
        return found and found[1]

    assert (total("ali"), total("noe")) == ("18", None)
    settle(site, deadline="2020-01-20", feedback="on_return")
    assert (total("ali"), total("noe")) == (None, "0")
    behind = site.teacher().get("/teacher/term?behind=1&by=total").text
    assert "nothing handed in for stats" in behind and "/ali/" not in behind
    settle(site, deadline="2020-01-20", excused=["Noe"])
    home = site.student("noe").get("/assignments/").text
    assert "Dispense" in home and "Non rendu" not in home


def test_every_page_is_reached_from_home_while_work_waits_and_text_stays_text(site):
    teacher, seen, waiting = site.teacher(), {}, ["/teacher/"]
    upload = io.BytesIO(json.dumps(site.course.notebook()).encode())
    assert site.student("eve").post("/assignments/stats/", work=(upload, "stats.ipynb")).status_code == 303
    while waiting:
        if (address := waiting.pop()) not in seen and not re.search(r"marking|\.zip", address):
            page = teacher.get(address)
            assert page.status_code == 200, address
            assert TAG not in page.text, address
            seen[address] = page.text
            found = re.findall(r'(?:href|src|data-load)="(/teacher/[^"#]*)', page.text)
            waiting += map(html.unescape, found)
    assert "/teacher/work/stats/zoe/feedback/stats" in seen["/teacher/report/stats/alone"]
    copies = seen["/teacher/copies/stats/"]
    assert "not proof" in copies and "lea: " in copies
    assert 'data-passage="1"' in seen["/teacher/copies/stats/pair?a=luc&b=zoe"]
    for address in ("copies/stats/pair?a=zoe&b=nobody", "work/stats/nobody/", "groups/none/"):
        assert teacher.get(f"/teacher/{address}").status_code == 404
    site.course.submit("noe", site.course.notebook(etendue=COPIED))
    assert "a=noe" in teacher.get("/teacher/copies/stats/").text
    assert site.assistant().get("/teacher/copies/stats/").status_code == 403


def test_in_a_browser_drafts_outlive_a_save_and_a_failure_and_the_report_follows(site):
    course = site.course
    with chromium() as browser:
        with serving(course) as (_, address):
            tab = browser.tab(address)
            tab.goto(f"/sign-in#{secret_of(course, TEACHER)}")
            tab.get_by_role("link", name="Report").click()
            figures = tab.frame_locator("#report").locator(".figures")
            before = figures.text_content()
            course.mark_by_hand("ali", 0, grade_id="test_moyenne")
            expect(figures).not_to_have_text(before)

            tab.goto("/teacher/work/stats/zoe/")
            saved, draft = (tab.locator("form:has([name=score])").nth(rank) for rank in (0, 1))
            draft.locator("[name=score]").fill("1")
            saved.locator("[name=score]").fill("5,5")
            saved.get_by_role("button").click()
            expect(tab.get_by_text("5.5 / 6")).to_be_visible()
        draft.get_by_role("button").click()
        expect(draft.get_by_role("alert")).to_contain_text("may not be saved")
        expect(draft.locator("[name=score]")).to_have_value("1")
        assert browser.faults == []
    assert [line.score for line in course.standings()["zoe"].lines[:2]] == [5.5, 6]
