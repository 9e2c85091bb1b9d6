"""A student's pages. No address names a student: all that is shown is the session's own."""

from flask import Blueprint, render_template

from .access import allow, person
from .context import gradebook

pages = Blueprint("student", __name__, url_prefix="/assignments")


@pages.get("/")
@allow("student")
def home() -> str:
    return render_template("student_home.html", student=gradebook().student(person().id))
