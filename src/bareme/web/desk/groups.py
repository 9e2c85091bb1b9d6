"""Wrong code, by group."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...records.marking.adjustments import adjust, adjustments_of, has_own_mark
from ...records.marking.by_hand import number
from ...records.steady import steady_standings
from ...reports.groups import wrong_answer_groups
from .. import context
from ..access import STAFF, allow, person

pages = Blueprint("groups", __name__, url_prefix="/groups")

GROUPS_A_PAGE = 30


@pages.get("/<name>/")
@allow(*STAFF)
def home(name: str) -> str:
    assignment, gradebook = context.assignment(name), context.gradebook()
    found = steady_standings(assignment, gradebook)
    groups, decided = wrong_answer_groups(found, apart_if_named=False), adjustments_of(gradebook, name)
    lines = {(each.student.id, line.mark.key): (each, line) for each in found for line in each.lines}
    start = max(request.args.get("start", 0, int), 0)
    return render_template(
        "desk/groups.html",
        assignment=assignment,
        groups=groups,
        start=start,
        end=start + GROUPS_A_PAGE,
        decided=decided,
        emptied=[decided[each] for each in sorted(decided.keys() - {group.id for group in groups})],
        lines={key: line for key, (_, line) in lines.items()},
        own={
            key
            for key, (standing, line) in lines.items()
            if line.mark.behaviour and has_own_mark(gradebook, standing.submission_id, line.mark, line.grade)
        },
    )


@pages.post("/<name>/<group>")
@allow(*STAFF)
def decide(name: str, group: str) -> ResponseReturnValue:
    form = {} if "remove" in request.form else request.form.to_dict()
    points, comment = number(form.get("points")) or 0, form.get("comment", "")
    adjust(context.assignment(name), context.gradebook(), group, points, comment, person().id)
    return redirect(url_for(".home", name=name, _anchor=f"group-{group}"), 303)
