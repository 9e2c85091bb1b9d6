"""The teacher's desk: what needs them, wrong code by group, the class report, copies and the term."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Problem
from . import copies, groups, office, overviews, settling

pages = Blueprint("desk", __name__, url_prefix="/teacher")
for part in (settling, office, groups, overviews, copies):
    pages.register_blueprint(part.pages)


@pages.errorhandler(Problem)
def _refuse(problem: Problem) -> ResponseReturnValue:
    return render_template("desk/refusal.html", problem=problem), 422 if request.method == "POST" else 503
