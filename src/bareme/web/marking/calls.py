"""What the marking page's script asks, in JSON. What it shows comes as HTML made here."""

from dataclasses import asdict
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Problem
from ...records.marking.claims import Claims
from ...records.marking.markings import Marking
from ...records.marking.question import Question, checked_item
from ...records.marking.rubrics import StoredRubric
from ...reports.desk import dealing
from ...reports.desk.answers import work_on
from ...reports.desk.piles import Pile, Piles
from .. import context
from ..access import STAFF, allow, person
from .views import QUESTION, question_at, question_url

pages = Blueprint("calls", __name__)

Body = TypeVar("Body")
EVENTS_SHOWN = 4


class Save(msgspec.Struct):
    answers: list[str]
    seen: str
    marking: Marking


class Edit(msgspec.Struct):
    """Without an `item`, it adds one."""

    points: str = ""
    comment: str = ""
    item: int | None = None
    seen: str = ""
    remove: bool = False
    starts_full: bool | None = None


def _body(kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except msgspec.DecodeError:
        abort(400)


@pages.errorhandler(Problem)
def _refusal(problem: Problem) -> ResponseReturnValue:
    return {"refusal": str(problem)}, 422


def _history(question: Question, pile: Pile) -> str:
    gradebook = context.gradebook()
    row = gradebook.submission(question.assignment.name, pile.first.student.id)
    names = (f"{question.cell} ", f"{question.name} ")
    events = [event for event in gradebook.history.of(row.id) if event.text.startswith(names)] if row else []
    return render_template("marking/history.html", question=question, events=events[::-1][:EVENTS_SHOWN])


def _state(question: Question, pile: Pile) -> dict[str, Any]:
    return {"seen": pile.state, "history": _history(question, pile)}


def _card(question: Question, pile: Pile, twin: Pile | None = None, holder: str = "") -> dict[str, Any]:
    work = work_on(question, pile.first.student.id, pile.is_blank)
    return _state(question, pile) | {
        "pile": pile.gist.digest,
        "answers": [answer.id for answer in pile.answers],
        "marking": asdict(pile.first.marking),
        "automatic": pile.first.grade.auto,
        "isHeld": pile.first.is_held,
        "offer": twin and asdict(twin.first.marking),
        "notebook": question_url(question, "views.notebook", answer=pile.first.id),
        "html": render_template("marking/card.html", question=question, pile=pile, work=work, holder=holder),
    }


def _rubric(stored: StoredRubric) -> str:
    return render_template("marking/rubric.html", rubric=stored.read())


@pages.post(QUESTION + "deal")
@allow(*STAFF)
def deal(**place: str) -> ResponseReturnValue:
    piles = Piles(question := question_at(**place), context.gradebook())
    claims = current_app.extensions.setdefault("bareme.claims", {}).setdefault(question.full_name, Claims())
    found = dealing.deal(piles, claims, person().id, _body(dealing.Wish))
    cards = [
        _card(question, pile, found.marked_twin(pile), found.taken.get(pile.gist.digest, ""))
        for pile in found.dealt
    ]
    return {"cards": cards, "rubric": _rubric(piles.rubric), "progress": found.progress}


@pages.post(QUESTION + "marks")
@allow(*STAFF)
def save(**place: str) -> ResponseReturnValue:
    piles, asked = Piles(question := question_at(**place), context.gradebook()), _body(Save)
    try:
        return _state(question, piles.give(asked.answers, asked.seen, asked.marking, person().id))
    except Problem as refusal:
        cards = [_card(question, pile) for pile in piles.holding(asked.answers)]
        return {"refusal": str(refusal), "cards": cards, "rubric": _rubric(piles.rubric)}, 409


@pages.post(QUESTION + "rubric")
@allow(*STAFF)
def edit(**place: str) -> ResponseReturnValue:
    stored, asked = StoredRubric(question := question_at(**place), context.gradebook()), _body(Edit)
    if asked.starts_full is not None:
        stored.start_from(asked.starts_full, person().id)
    elif asked.item is None:
        stored.add(checked_item(asked.points, asked.comment, question.top))
    else:
        new = None if asked.remove else checked_item(asked.points, asked.comment, question.top)
        stored.change(asked.item, asked.seen, new, person().id)
    return {"rubric": _rubric(stored)}
