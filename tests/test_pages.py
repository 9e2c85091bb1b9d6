"""The feedback page and the class report, read in a browser as their readers would."""

import base64
import hashlib
import importlib.util
import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from playwright.sync_api import sync_playwright

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.intake.exchange import open_exchange
from bareme.records.work import attempts
from bareme.records.work.shelf import attempt_number
from bareme.records.work.submission import Submission
from bareme.reports.class_report import write_report
from bareme.reports.feedback import write_feedback
from bareme.reports.markup import prose
from tests.support import MEDIAN, SmallCourse, cell, code, source_notebook

ODD = "=Zoé #1, 50% <b>?\\é"
SCRIPT = "<script>document.title = 'pris'</script><img src=x onerror=\"document.title = 'pris'\">"
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
CUT_OFF = """[...document.querySelectorAll('main *')].filter(e => e.getBoundingClientRect().right > innerWidth
    || (getComputedStyle(e).overflowX != 'visible' && e.scrollWidth > e.clientWidth + 1)
).map(e => e.outerHTML)"""
USER_GUIDE = Path(importlib.util.find_spec("nbgrader").origin).parent / "docs/source/user_guide"


@pytest.fixture(scope="module")
def visit():
    """Opens a file on a phone, with everything unfolded, and sees that it fits and needs nothing else."""
    if not (chromium := next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)):
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": 360, "height": 740}, offline=True
        )
        events = []
        tab.on("request", lambda request: events.append(request.url))
        tab.on("console", lambda message: events.append(message.text))

        def opened(path):
            events.clear()
            tab.goto(path.as_uri())
            tab.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
            assert len(events) == 1, events
            assert tab.evaluate("document.documentElement.scrollWidth") == 360
            assert tab.evaluate("[...document.images].every(image => image.naturalWidth)")
            assert tab.locator("script, [onerror]").count() == 0
            assert "default-src 'none'" in tab.locator("[http-equiv]").get_attribute("content")
            return tab

        yield opened


@pytest.fixture(scope="module")
def graded(released_course, tmp_path_factory):
    course = released_course.copy(tmp_path_factory.mktemp("pages") / "course")
    course.configure(
        "c.Bareme.late_penalty_per_day = 1.5", "c.Bareme.assignments = {'stats': {'deadline': '2027-01-10'}}"
    )
    odd = course.notebook(
        moyenne=f"def moyenne(x):\n    raise ValueError({SCRIPT!r})",
        etendue=None,
        question=f"{SCRIPT} [ici](javascript:alert(1)) ![loin](https://a.invalid/a) ![](attachment:a.png)",
    )
    cell(odd, "question")["attachments"] = {"a.png": {"image/png": PIXEL}}
    odd["cells"].append(code(f"print({SCRIPT!r})"))
    repaired = course.notebook(moyenne=MEDIAN)
    repaired["cells"].remove(cell(repaired, "imports"))
    for student, work in {"ada": None, "bob": course.notebook(moyenne=MEDIAN), ODD: odd, "cut": b"{"}.items():
        course.submit(student, work, timestamp="2027-01-09 12:00:00 UTC")
    course.submit("late", repaired, timestamp="2027-01-12 12:00:00 UTC")
    course.run("grade")
    course.mark_by_hand("ada", 1.5, "Bien : $x<y$,\nmais <b>court</b>.")
    with course.gradebook() as gradebook:
        gradebook.add_student("absent", first_name="Abel", last_name="Sent")
        gradebook.find_comment("moyenne", "stats", "stats", "bob").manual_comment = "Relisez la définition."
        gradebook.db.commit()
    course.run("feedback", "--no-return")
    return course


def page_of(course, student):
    return course.root / "feedback" / student / "stats/stats.html"


def section(tab, heading):
    return tab.locator("section", has=tab.get_by_role("heading", name=heading, exact=True, level=2))


def test_a_final_mark_comes_with_the_answer_its_maths_its_plot_and_the_comment(graded, visit):
    tab = visit(page_of(graded, "ada"))
    assert tab.inner_text(".mark").split() == ["19,5", "/", "20", "NOTE"]
    assert "09/01/2027 à 13 h 00" in tab.inner_text("body > header")
    question = section(tab, "Question rédigée")
    for words in ("1,5 / 2", "Quel est le défaut", "suit les valeurs extrêmes", "mais <b>court</b>."):
        assert words in question.inner_text()
    assert question.locator("math").count() == 2
    assert tab.locator("img.figure").count() == 1


def test_a_wrong_function_has_its_diagnosis_counterexample_code_and_comment(graded, visit):
    tab = visit(page_of(graded, "bob"))
    assert "NOTE PROVISOIRE" in tab.inner_text(".mark")
    assert "encore noter 2 points" in tab.inner_text("nav")
    text = section(tab, "moyenne").inner_text()
    for words in ("4 / 6", "C'est la médiane.", "moyenne(np.array(", MEDIAN, "Relisez la définition."):
        assert words in text
    assert text.count("C'est la médiane.") == 1
    assert "La moyenne de deux nombres est leur milieu." in text


def test_pages_hold_nothing_of_the_graders_or_of_the_model_answer(graded):
    pages = list(graded.root.glob("feedback/*/stats/*.html"))
    assert len(pages) == 5
    for page in pages:
        assert not re.search(r"secret_of_the_grader|graders/|reference\.|Elle est fragile", page.read_text())


def test_a_penalty_and_repairs_are_told(graded, visit):
    tab = visit(page_of(graded, "late"))
    assert tab.inner_text(".mark strong") == f"{graded.standings()['bob'].score - 3:g}"
    assert re.search(r"Retard de 2 jours\s+− 3", tab.inner_text("nav"))
    assert "ont été rétablies (imports)" in tab.inner_text("main")


def test_the_page_leads_with_one_thing_and_tells_an_error_once(graded, visit):
    assert visit(page_of(graded, "ada")).locator("#first").count() == 0
    assert "moyenne · C'est la médiane." in visit(page_of(graded, "bob")).inner_text("#first")
    wrong = section(visit(page_of(graded, ODD)), "moyenne")
    assert wrong.locator("mark").all_inner_texts() == [f"    raise ValueError({SCRIPT!r})"]
    assert wrong.locator(".check.zero").count() == 2
    assert wrong.inner_text().count("Votre code lève une exception") == wrong.locator(".case").count() == 1
    assert "ne rapporte pas de point" in wrong.locator(".basis").inner_text()


def test_the_deadline_the_extension_and_the_zone_are_shown(graded, tmp_path, visit):
    assert visit(page_of(graded, "late")).inner_text(".dates").split("\n") == [
        "Tentative 1, copie rendue le 12/01/2027 à 13 h 00 (Europe/Paris)",
        "Date limite : 10/01/2027 à 23 h 59",
    ]
    course = graded.copy(tmp_path / "course")
    course.configure("c.Bareme.assignments['stats']['extensions'] = {'late': 1}")
    write_feedback(Course(course.root), "stats", ["late"])
    dates = visit(page_of(course, "late")).inner_text(".dates")
    assert "prolongation : 11/01/2027 à 23 h 59, au lieu du 10/01/2027" in dates


def test_only_an_attempt_that_counts_replaces_the_page_and_gets_a_number(graded, tmp_path, visit):
    course = graded.copy(tmp_path / "course")
    before, opened = page_of(course, "ada").read_bytes(), Course(course.root)

    def hand_in(day, content):
        attempts.place(
            opened, "stats", "ada", {"stats.ipynb": content}, when := datetime(2027, 1, day, tzinfo=UTC)
        )
        return attempt_number(Submission(Assignment(opened, "stats"), "ada"), when)

    hand_in(10, b"{")
    assert page_of(course, "ada").read_bytes() == before
    assert [hand_in(day, json.dumps(course.notebook(question=str(day))).encode()) for day in (11, 12)] == [
        2,
        3,
    ]
    tab = visit(page_of(course, "ada"))
    assert "Sa note ne compte plus" in tab.get_by_role("alert").inner_text()
    assert "line-through" in tab.evaluate(
        "getComputedStyle(document.querySelector('.mark strong')).textDecoration"
    )


@pytest.mark.parametrize(("media", "width"), [("screen", 360), ("print", 688)])
def test_nothing_is_cut_off_on_a_phone_or_on_paper_in_the_dark_or_not(graded, tmp_path, visit, media, width):
    course = graded.copy(tmp_path / "course")
    notebook = json.loads((path := course.root / "autograded/bob/stats/stats.ipynb").read_text())
    cell(notebook, "moyenne")["source"] += " + 0 * len(x)" * 20
    table = "| " + " | ".join(["colonne"] * 4) + " |\n"
    formula = " + ".join(rf"\alpha_{{{n}}} x^{{{n}}}" for n in range(30))
    cell(notebook, "question")["source"] = f"$$y = {formula}$$\n\n{table}|-|-|-|-|\n{table}"
    path.write_text(json.dumps(notebook))
    for page in (write_report(Course(course.root), "stats"), page_of(course, "bob")):
        tab = visit(page)
        tab.evaluate(f"document.querySelectorAll('details').forEach(d => d.open = {int(media == 'screen')})")
        try:
            tab.set_viewport_size({"width": width, "height": 740})
            tab.emulate_media(media=media, color_scheme="dark")
            assert tab.evaluate(CUT_OFF) == []
            assert tab.evaluate(
                "[...document.querySelectorAll('pre, .check')].every(e => e.checkVisibility())"
            )
            paper = tab.evaluate("getComputedStyle(document.body).backgroundColor")
            assert (int(re.search(r"\d+", paper)[0]) < 50) == (media == "screen")
        finally:
            tab.emulate_media(media="screen", color_scheme="light")
            tab.set_viewport_size({"width": 360, "height": 740})


def test_unreadable_work_is_told_why_and_is_no_zero(graded, visit):
    tab = visit(page_of(graded, "cut"))
    assert tab.inner_text(".mark") == "Copie illisible"
    assert graded.standings()["cut"].result.cause.student in tab.inner_text("main")


def test_what_a_student_wrote_stays_text(graded, visit):
    tab = visit(page_of(graded, ODD))
    assert tab.title() == f"Statistiques · {ODD}"
    assert SCRIPT in tab.locator(".output.text").last.inner_text()
    question = section(tab, "Question rédigée")
    assert question.locator("a[href]").count() == 0
    assert question.locator("img").count() == 1
    assert "image non reproduite : loin" in question.inner_text()
    assert "pas encore écrite" in section(tab, "etendue").inner_text()


def test_changed_work_keeps_its_page_and_is_listed(graded, tmp_path):
    course = graded.copy(tmp_path / "course")
    course.submit("bob")
    before = page_of(course, "bob").read_bytes()
    assert "has run: bob" in course.run("feedback", "--no-return").stdout
    assert page_of(course, "bob").read_bytes() == before
    assert page_of(course, "ada").exists()
    assert not (course.root / "feedback/absent").exists()
    assert "make grade" in course.run("feedback", "--student", "bob", status=1).stderr
    assert "no work by 'nobody'" in course.run("feedback", "--student", "nobody", status=1).stderr


def test_pages_are_returned_to_those_who_used_the_exchange(graded, tmp_path):
    course = graded.copy(tmp_path / "course")
    exchange = open_exchange(Course(course.root)) / "feedback"
    (course.root / "submitted/ada/stats/submission_secret.txt").write_text("abc")
    course.run("feedback", "--no-return")
    assert not list(exchange.iterdir())
    assert "5 student(s) in feedback/, 1 returned" in course.run("feedback").stdout
    (returned,) = exchange.iterdir()
    assert returned.stem == hashlib.md5(b"abcstats").hexdigest()
    assert returned.read_bytes() == page_of(course, "ada").read_bytes()


def test_work_that_meets_a_broken_grader_is_told_so(graded, tmp_path, visit):
    course = graded.copy(tmp_path / "course")
    (course.root / "graders/stats/test_etendue.py").write_text("import secret_of_the_grader")
    course.submit("bob")
    course.run("grade", "--student", "bob", status=1)
    course.run("feedback", "--student", "bob", "--no-return")
    tab = visit(page_of(course, "bob"))
    assert tab.inner_text(".mark") == "Note en attente"
    assert "le correcteur doit être réparé" in tab.inner_text("main")
    assert "en attente" in section(tab, "etendue").inner_text()
    assert "secret_of_the_grader" not in tab.content()


def test_assignments_without_work_are_passed_over(course):
    for command in ("feedback", "report"):
        assert "Nothing has been handed in" in course.run(command).stdout
        assert not (course.root / command).exists()
    assert course.run("report", "stats").stdout == "report/stats.html\n"


def test_the_report_tells_what_to_teach_again_and_whom_to_help(graded, tmp_path, visit):
    course = graded.copy(tmp_path / "course")
    shutil.rmtree(course.root / "feedback")
    course.run("report")
    marks = sorted(each.score for each in course.standings().values() if each.score is not None)
    tab = visit(course.root / "report/stats.html")
    mean = f"{round(sum(marks) / 4, 1):g}".replace(".", ",")
    assert tab.locator(".figures dd").all_inner_texts()[:2] == ["5 / 6", f"{mean} / 20"]
    bars = [bar.get_attribute("title") for bar in tab.locator(".histogram div:not([title^='0 '])").all()]
    assert bars == [f"1 étudiant à {int(mark)}" for mark in marks]
    mistake = tab.locator("#mistakes .item", has_text="C'est la médiane.")
    assert mistake.locator("a").all_inner_texts() == ["bob", "late"]
    assert "3 / 4" in tab.locator("#checks .item", has_text="la somme divisée").inner_text()
    for reason, name in {
        "Moins de 10": ODD,
        "Aucun rendu": "Abel Sent",
        "copie illisible : Le fichier stats.ipynb est tronqué": "cut",
        "2 jour(s) de retard": "late",
    }.items():
        assert tab.locator("#attention .item", has_text=reason).locator(".names").inner_text() == name
    rows = [row.split("\t") for row in tab.locator(".map tbody tr").all_inner_texts()]
    assert [row[:2] for row in rows[-2:]] == [["cut", "illisible"], ["Abel Sent absent", "absent"]]
    assert rows[-3] == ["ada", "19,5", "6", "6", "6", "1,5"]
    for link in tab.evaluate("[...document.links].map(link => link.href)"):
        assert Path(url2pathname(urlsplit(link).path)).is_file()
    tab.locator(".map a", has_text="Zoé").click()
    assert tab.title() == f"Statistiques · {ODD}"


def test_hidden_tests_and_mark_schemes_stay_hidden(course, visit):
    notebook = source_notebook()
    hidden = "print('SECRET')\ndisplay(Image.new('L', (1, 1)))\nassert 1 == 2, 'SECRET'"
    cell(notebook, "figure").source += f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    cell(notebook, "figure").metadata.nbgrader.update(grade=True, points=1)
    cell(notebook, "enonce").source += "\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="
    cell(notebook, "enonce").metadata.nbgrader.update(task=True, points=1)
    nbformat.write(notebook, course.root / "source/stats/stats.ipynb")
    course.run("release")
    course.submit("ada")
    course.run("grade")
    course.run("feedback", "--no-return")
    assert (course.root / "autograded/ada/stats/stats.ipynb").read_text().count("SECRET") > 3
    tab = visit(page_of(course, "ada"))
    assert "SECRET" not in tab.content()
    assert "centrer(mesures)" in section(tab, "figure").inner_text()
    assert "Quel est le défaut" in section(tab, "Exercice").inner_text()
    assert "soit 18 points sur 22" in tab.inner_text(".mark")


def test_a_plain_nbgrader_course_gets_a_page_per_notebook(tmp_path, visit):
    for folder in ("source/ps1", "submitted/bitdiddle", "submitted/hacker"):
        shutil.copytree(USER_GUIDE / folder, tmp_path / folder)
    course = SmallCourse(tmp_path)
    for words in (["grade"], ["feedback", "--no-return"], ["report"]):
        course.run(*words)
    pages = sorted(tmp_path.glob("feedback/bitdiddle/ps1/*.html"))
    assert [page.stem for page in pages] == ["problem1", "problem2"]
    tab = visit(pages[0])
    text = section(tab, "correct_squares").inner_text()
    assert "0 / 1" in text and "Un test de cette cellule échoue" in text and "def squares(n)" in text
    assert "BEGIN" not in tab.content()
    assert tab.inner_text(".mark") == visit(pages[1]).inner_text(".mark")
    links = visit(tmp_path / "report/ps1.html").evaluate("[...document.links].map(link => link.href)")
    assert set(links) == {page.as_uri() for page in tmp_path.glob("feedback/*/ps1/*.html")}


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"$a_i * b_j$ et $ c_k * d $", 2),
        ("$$a\n+ b$$", 1),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", 1),
        ("| a | b |\n| - | - |\n| $|x|$ | 2 |", 1),
        ("`$x$` coûte 5 \\$ ou 6 \\$\n```\n$y$\n```", 0),
        ("5 $\n\n6 $", 0),
        (r"$\left($", 0),
        (r"$\newenvironment{a}{\begin{a}\begin{a}}{}\begin{a}\end{a}$", 0),
    ],
)
def test_formulas_are_found_where_jupyter_finds_them(text, formulas):
    page = prose.markdown(text)
    assert page.count("<math") == formulas
    assert not re.search("<em>|<li>|\ue000", page)


@pytest.mark.parametrize(
    "text",
    [
        SCRIPT,
        rf"$\text{{{SCRIPT}}}$",
        r"$\href{javascript:alert(1)}{x}$",
        '<a href="javascript:alert(1)">x</a>',
    ],
)
def test_markdown_and_formulas_hold_nothing_active(text):
    assert not re.search(r"<script|<[^>]*(onerror|javascript)", prose.markdown(text))


def test_a_graders_sentence_is_text_with_code():
    assert prose.sentence("`a<b` et 2 * x * y <i>") == "<code>a&lt;b</code> et 2 * x * y &lt;i&gt;"


def test_pictures_are_embedded_from_the_assignment_or_from_the_text():
    pasted = "data:image/png;base64," + PIXEL.rstrip("=") * 500
    pictures = prose.pictures_among({"mon plan.png": base64.b64decode(PIXEL), "data.csv": b"1"})
    page = prose.markdown(f"![](./mon%20plan.png) ![]({pasted}) ![](data.csv)", pictures)
    assert re.findall('src="(.*?)"', page) == [f"data:image/png;base64,{PIXEL}", pasted]


@pytest.mark.parametrize("text", ["<b>" * 10**6, f"[a]: http://{'a' * 9000}\n\n{'[a] ' * 2000}"], ids=len)
def test_a_text_that_is_or_grows_huge_is_shown_as_typed(text):
    page = prose.markdown(text)
    assert page.startswith("<pre>") and "<b>" not in page and len(page) < 10**6
