"""The class report, which keeps itself up to date, and the term's grid."""

from flask import Blueprint, Response, render_template, request, url_for

from ...records.steady import steady_standings
from ...records.term import term_of
from ...reports.class_report import report_page
from ...reports.feedback import WITHOUT_A_PAGE
from .. import context
from ..access import STAFF, allow
from ..transfers import INERT

pages = Blueprint("overviews", __name__)


@pages.get("/report/<name>/")
@allow(*STAFF)
def report(name: str) -> str:
    return render_template("desk/report.html", assignment=context.assignment(name))


@pages.get("/report/<name>/alone")
@allow(*STAFF)
def report_alone(name: str) -> Response:
    found = steady_standings(assignment := context.assignment(name), context.gradebook())
    links = {
        each.student.id: {
            t.name: url_for("desk.settling.feedback", name=name, student=each.student.id, notebook=t.name)
            for t in assignment.templates
        }
        for each in found
        if each.state not in WITHOUT_A_PAGE
    }
    return Response(report_page(assignment, found, links), headers={"Content-Security-Policy": INERT})


@pages.get("/term")
@allow(*STAFF)
def term() -> str:
    found = term_of(context.course(), context.gradebook(), named=context.assignment)
    behind = [row for row in found.rows if row.behind]
    rows = behind if "behind" in request.args else found.rows
    if request.args.get("by") == "total":
        rows = sorted(rows, key=lambda row: (row.total is None, row.total))
    return render_template("desk/term.html", term=found, rows=rows, behind=behind)
