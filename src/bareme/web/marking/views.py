"""The pages of marking by question."""

from dataclasses import dataclass

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Problem
from ...records.marking import kept_rubrics
from ...records.marking.question import Question, Rubric, marked_by_hand
from ...records.marking.rubrics import StoredRubric
from ...reports.desk.answers import is_readable, statement_of, whole_notebook
from ...reports.desk.piles import Piles
from ...reports.markup import prose
from .. import context
from ..access import STAFF, allow

pages = Blueprint("views", __name__)

QUESTION = "/<name>/<notebook>/<cell>/"


def question_at(name: str, notebook: str, cell: str) -> Question:
    questions = marked_by_hand(context.assignment(name))
    return next((each for each in questions if each.key == (notebook, cell)), None) or abort(404)


@pages.app_template_global()
def question_url(question: Question, view: str = "views.desk", **query: object) -> str:
    place = {"name": question.assignment.name, "notebook": question.notebook, "cell": question.cell}
    return url_for(f"marking.{view}", **place, **query)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Row:
    question: Question
    rubric: Rubric
    is_kept: bool
    answers: int
    waiting: int
    held: int


def _row(question: Question) -> Row:
    stored = StoredRubric(question, context.gradebook())
    rubric, answers = (
        stored.read(),
        [each for each in stored.answers() if is_readable(question, each.student.id)],
    )
    return Row(
        question,
        rubric,
        kept_rubrics.is_kept(question, rubric),
        len(answers),
        sum(answer.waits for answer in answers),
        sum(answer.is_held for answer in answers),
    )


@pages.get("/")
@allow(*STAFF)
def home() -> str:
    rows, problems = dict[str, list[Row]](), dict[str, Problem]()
    for name in context.course().assignments():
        try:
            rows[name] = [_row(question) for question in marked_by_hand(context.assignment(name))]
        except Problem as problem:
            problems[name] = problem
    rows = {name: found for name, found in rows.items() if found}
    return render_template("marking/home.html", assignments=rows, problems=problems)


@pages.post("/<name>/keep")
@allow("teacher")
def keep(name: str) -> ResponseReturnValue:
    assignment = context.assignment(name)
    rubrics = {each: StoredRubric(each, context.gradebook()).read() for each in marked_by_hand(assignment)}
    kept_rubrics.keep(assignment, rubrics)
    return redirect(url_for(".home", _anchor=name), 303)


@pages.get(QUESTION)
@allow(*STAFF)
def desk(**place: str) -> str:
    question = question_at(**place)
    questions = marked_by_hand(question.assignment)
    return render_template(
        "marking/desk.html",
        question=question,
        following=questions[questions.index(question) + 1 :][:1],
        statement=statement_of(question),
        rubric=StoredRubric(question, context.gradebook()).read(),
    )


@pages.get(QUESTION + "answers")
@allow(*STAFF)
def answers(**place: str) -> str:
    piles = Piles(question := question_at(**place), context.gradebook())
    rubric, found = piles.rubric.read(), piles.in_order()
    counts = {
        item.id: sum(len(pile.answers) for pile in found if item.id in pile.first.marking.items)
        for item in rubric.items
    }
    if chosen := request.args.get("item", type=int):
        found = [pile for pile in found if chosen in pile.first.marking.items]
    return render_template(
        "marking/answers.html",
        latex=prose.latex,
        question=question,
        rubric=rubric,
        piles=found,
        counts=counts,
        chosen=chosen,
    )


@pages.get(QUESTION + "notebooks/<answer>")
@allow(*STAFF)
def notebook(answer: str, **place: str) -> str:
    question = question_at(**place)
    (pile,) = Piles(question, context.gradebook()).holding([answer]) or abort(404)
    parts = whole_notebook(question, pile.first.student.id)
    return render_template("marking/notebook.html", question=question, parts=parts, answer=pile.first)
