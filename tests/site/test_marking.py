"""Marking by question, on a class of six that is graded once."""

import random
import re

import nbformat
import pytest
from playwright.sync_api import expect

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.pipeline.batch import grade_course
from bareme.pipeline.local_or_cluster import executor_for
from bareme.records.access.links import Person
from bareme.records.gradebook import Gradebook
from bareme.records.marking.accepting import rescale
from bareme.records.marking.by_hand import ByHand
from bareme.records.marking.claims import CLAIM_LASTS, Claims, Marker, next_in_line
from bareme.release import release
from bareme.reports.desk.piles import like_with_like
from bareme.reports.history import history_of
from tests.browsing import chromium
from tests.site.live import text_of
from tests.site.support import SmallSite, secret_of, serving
from tests.support import SmallCourse, cell, source_notebook

DESK = "/teacher/marking/stats/stats/question/"
ANSWERS = {
    "zoe": "La moyenne $\\bar x$ suit les extrêmes.",
    "luc": "La moyenne  $\\bar x$ suit les extrêmes.\n",
    "eve": "Elle est longue à calculer. <script>alert(1)</script>",
    "ali": "Aucun défaut.",
    "noe": None,
    "lea": "Je ne sais pas.",
}


@pytest.fixture(scope="module")
def executor():
    with executor_for(1, None) as started:
        yield started


def hand_in(course, student, text):
    notebook = nbformat.read(course.root / "release/stats/stats.ipynb", 4)
    cell(notebook, "question").source = text or cell(notebook, "question").source
    course.submit(student, notebook)


def write_source(course, points=2):
    notebook = source_notebook()
    notebook.cells = [cell(notebook, name) for name in ("titre", "enonce", "question")]
    cell(notebook, "question").metadata.nbgrader.points = points
    (course.root / "source/stats").mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, course.root / "source/stats/stats.ipynb")


@pytest.fixture(scope="module")
def graded(tmp_path_factory, executor):
    course = SmallCourse(tmp_path_factory.mktemp("marking"))
    course.configure("c = get_config()", "c.CourseDirectory.course_id = 'essai'")
    write_source(course)
    release(Course(course.root), ["stats"], executor)
    for student, text in ANSWERS.items():
        hand_in(course, student, text)
    grade_course(Course(course.root), ["stats"], executor)
    return course


@pytest.fixture
def site(graded, tmp_path):
    return SmallSite(graded.copy(tmp_path / "course"))


class Desk:
    """What the page's script does."""

    def __init__(self, site, name="Ada"):
        self.visitor = site.assistant(name)

    def call(self, address, status=200, **body):
        response = self.visitor.client.post(
            DESK + address, json=body, headers={"X-CSRF-Token": self.visitor.csrf}
        )
        assert response.status_code == status, response.text
        return response.json

    def add(self, points, comment):
        rubric = self.call("rubric", points=points, comment=comment)["rubric"]
        return max(map(int, re.findall(r'data-id="(\d+)"', rubric)))

    def deal(self, count=10, **wish):
        return self.call("deal", tab="one", count=count, **wish)["cards"]

    def card(self, words):
        row = next(row for row in self.visitor.get(DESK + "answers").text.split("<tr>") if words in row)
        return self.deal(0, answer=re.search(r"answer=(\w+)", row)[1])[0]

    def give(self, card, status=200, **marking):
        return self.call("marks", status, answers=card["answers"], seen=card["seen"], marking=marking)


def marks(site):
    return {name: each.score for name, each in site.course.standings().items() if each.state == "final"}


def history(site, student):
    return "\n".join(history_of(Course(site.course.root), student, ["stats"]))


def feedback(site, student):
    return text_of(site.student(student).get("/assignments/stats/attempts/1/feedback/stats"))


def test_identical_answers_are_marked_once_and_follow_their_items(site):
    ada, bob = Desk(site), Desk(site, "Bob")
    hands = [*ada.deal(2), *bob.deal()]
    assert sorted(len(card["answers"]) for card in hands) == [1, 1, 1, 2]
    right, unclear = ada.add("2", "Juste."), ada.add("-0,5", "Peu clair.")
    card = ada.card("extrêmes")
    assert "<math" in card["html"] and "<script" not in ada.card("longue")["html"]
    first = ada.give(card, items=[right, unclear], comment="Bravo")
    assert ada.give(card, items=[right, unclear], comment="Bravo") == first
    ada.give(ada.card("longue"), items=[unclear])
    assert marks(site) == {"zoe": 1.5, "luc": 1.5, "eve": 0, "noe": 0}
    assert "Juste. (+2) Peu clair. (−0,5) Bravo" in feedback(site, "zoe")

    bob.call("rubric", item=unclear, seen="-0.5 Peu clair.", points="-1", comment="Confus.")
    ada.call("rubric", 422, item=unclear, seen="-0.5 Peu clair.", points="0", comment="Flou.")
    assert marks(site)["luc"] == 1 and "Confus. (−1)" in feedback(site, "luc")
    assert re.search(r"marked 1.5 with .*Juste.*\(Ada\)\n.*marked 1 as .*\(Bob\)", history(site, "luc"))
    bob.call("rubric", starts_full=True)
    assert marks(site) == {"zoe": 2, "luc": 2, "eve": 1, "noe": 0}
    bob.call("rubric", item=unclear, seen="-1 Confus.", remove=True)
    assert "eve" not in marks(site) and "Confus" not in feedback(site, "eve")
    assert "removed" in ada.give(ada.card("Aucun"), 409, items=[unclear])["refusal"]


def test_a_mark_from_formgrader_or_another_marker_is_not_overwritten(site):
    ada, bob = Desk(site), Desk(site, "Bob")
    right, card = ada.add("2", "Juste."), ada.card("extrêmes")
    bob.give(card, items=[right])
    assert "Bob marked it" in ada.give(card, 409, typed=0)["refusal"]
    card = ada.card("extrêmes")
    with site.course.gradebook() as gradebook:
        assert gradebook.find_grade("question", "stats", "stats", "zoe").score == 2
    site.course.mark_by_hand("zoe", 0.5, "Vu en TD")
    assert len(ada.give(card, 409, typed=1)["cards"]) == 2
    ada.call("rubric", item=right, seen="+2 Juste.", points="1.5", comment="Juste.")
    assert marks(site) == {"zoe": 0.5, "luc": 1.5, "noe": 0}
    assert "Vu en TD" in (page := feedback(site, "zoe")) and "Juste" not in page


def test_bad_input_is_refused_with_its_cause(site):
    ada = Desk(site)
    for points, cause in (("20", "more than"), ("un", "not a number"), ("", "needs points")):
        assert cause in ada.call("rubric", 422, points=points, comment="Bien")["refusal"]
    assert "above the maximum" in ada.give(ada.card("Aucun"), 409, typed=3, comment="Bien")["refusal"]
    ada.call("marks", 400, answers="all")
    assert ada.visitor.get("/teacher/marking/stats/stats/titre/").status_code == 404
    with Gradebook(Course(site.course.root)) as gradebook, pytest.raises(Problem, match="takes no grade"):
        ByHand(gradebook, "stats", "ali", "Ada").mark(("stats", "titre"), 1)
    assert marks(site) == {"noe": 0} and not site.course.standings()["ali"].comments


def test_changed_answers_and_changed_points_wait_for_a_marker(site, executor):
    ada = Desk(site)
    right = ada.add("2", "Juste.")
    for words in ("extrêmes", "Aucun"):
        ada.give(ada.card(words), items=[right])
    in_hand = ada.card("longue")
    hand_in(site.course, "ali", "Tout autre chose.")
    hand_in(site.course, "eve", ANSWERS["zoe"])
    grade_course(Course(site.course.root), ["stats"], executor)
    (card,) = ada.give(in_hand, 409, typed=0)["cards"]
    assert [each["offer"]["items"] for each in ada.deal() if each["pile"] == card["pile"]] == [[right]]
    ada.call("rubric", item=right, seen="+2 Juste.", points="1", comment="Juste.")
    ada.give(ada.card("autre chose"), items=[right], comment="À revoir")
    assert site.course.standings()["ali"].state == "review"
    ada.give(ada.card("autre chose"), items=[right], comment="À revoir")
    assert marks(site) == {"zoe": 1, "luc": 1, "ali": 1, "noe": 0}

    write_source(site.course, points=6)
    grade_course(Course(site.course.root), ["stats"], executor)
    assert marks(site) == {"noe": 0}
    rescale(Course(site.course.root), ["stats"])
    assert marks(site)["zoe"] == 3
    assert site.course.standings()["zoe"].comments == {("stats", "question"): "- Juste. (+3)"}


def test_a_kept_rubric_starts_next_year_and_changes_no_mark(site, graded, tmp_path, executor):
    ada, key = Desk(site), Assignment(Course(site.course.root), "stats").key
    ada.add("-0.25", "Il manque $\\bar x$ – dommage.")
    ada.call("rubric", starts_full=True)
    assert ada.visitor.post("/teacher/marking/stats/keep").status_code == 403
    assert site.teacher().post("/teacher/marking/stats/keep").status_code == 303
    assert Assignment(Course(site.course.root), "stats").key == key
    release(Course(site.course.root), ["stats"], executor)
    assert [path.name for path in (site.course.root / "release/stats").iterdir()] == ["stats.ipynb"]

    text = (site.course.root / "graders/stats/rubric.md").read_text()
    next_year = SmallSite(graded.copy(tmp_path / "next"))
    (kept := next_year.course.root / "graders/stats/rubric.md").parent.mkdir(parents=True)
    kept.write_text(text + "- beaucoup Bien\n")
    assert "Mend “- beaucoup Bien”" in next_year.teacher().get("/teacher/marking/").text
    kept.write_text(text)
    bob = Desk(next_year, "Bob")
    bob.give(bob.card("Aucun"), items=[1])
    assert marks(next_year)["ali"] == 1.75


@pytest.mark.parametrize("seed", range(20))
def test_markers_never_meet_and_leave_nothing(seed):
    draw, claims = random.Random(seed), Claims()
    line = [str(number) for number in range(draw.randrange(1, 60))]
    hands, marked = {Marker(name, ""): [] for name in "abc"}, []
    while len(marked) < len(line):
        marker = draw.choice(list(hands))
        hand, waiting = hands[marker], [key for key in line if key not in marked]
        start = waiting.index(hand[-1]) if hand else None
        hand += next_in_line(waiting, start, claims.of_others(marker), hand, 3 - len(hand))
        marked += [hand.pop(0)] if hand else []
        claims.hold(marker, hand)
    assert sorted(marked) == sorted(line)


def test_a_claim_lapses():
    now = 0.0
    claims = Claims(lambda: now)
    claims.hold(Marker("Ada", "one"), ["pile"])
    assert claims.of_others(Marker("Ada", "two")) == {"pile": "Ada"}
    now += CLAIM_LASTS + 1
    assert claims.of_others(Marker("Bob", "one")) == {}


def test_like_answers_come_together():
    kinds = ["la moyenne suit les valeurs extrêmes", "il faut trier tout le tableau", "je ne sais pas"]
    texts = tuple(f"{word} {kind}" for word in ("Bon,", "Donc", "", "Ici") for kind in kinds)
    order = [index % 3 for index in like_with_like(texts)]
    assert [len(set(order[start : start + 4])) for start in (0, 4, 8)] == [1, 1, 1]


def test_two_keys_an_answer_in_a_browser_and_no_mark_is_lost(site):
    with serving(site.course) as (_, address), chromium() as browser:
        tab = browser.tab(address)
        tab.on("dialog", lambda dialog: dialog.accept())
        tab.goto(f"/sign-in#{secret_of(site.course, Person('assistant', 'Ada'))}")
        tab.get_by_role("link", name="Marking").click()
        tab.get_by_role("link", name="question", exact=True).click()
        expect(tab.locator(".work")).to_be_visible()
        expect(tab.get_by_text("Elle est fragile.")).to_be_visible()
        expect(tab.locator(".names")).to_be_hidden()
        tab.keyboard.type("na1,5")
        tab.keyboard.press("Tab")
        tab.keyboard.type("Presque.\n")
        expect(tab.get_by_role("button", name="Presque.")).to_be_visible()
        expect(tab.locator(".names")).to_be_visible()

        tab.route("**/marks", lambda route: route.abort())
        tab.keyboard.type("1\n" * 4)
        expect(tab.get_by_text("4 marks not saved yet")).to_be_visible()
        site.course.mark_by_hand("ali", 2)
        tab.reload()
        expect(tab.get_by_text("4 marks not saved yet")).to_be_visible()
        tab.unroute("**/marks")
        expect(tab.get_by_text("It now has 2 / 2; you gave 1.5 / 2")).to_be_visible()
        tab.keyboard.press("1")
        expect(tab.get_by_text("This mark was typed.")).to_be_visible()
        tab.keyboard.type("d\n")
        expect(tab.get_by_text("Every answer to this question is marked.")).to_be_visible()
        expect(tab.get_by_text("All saved")).to_be_visible()
        assert browser.faults == []
    assert marks(site) == {"zoe": 1.5, "luc": 1.5, "eve": 1.5, "lea": 1.5, "ali": 2, "noe": 0}
