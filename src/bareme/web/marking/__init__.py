"""Marking by question: `views.py` is what a marker opens, and `calls.py` what the page's script asks."""

from flask import Blueprint

from . import calls, views

pages = Blueprint("marking", __name__, url_prefix="/teacher/marking")
pages.register_blueprint(views.pages)
pages.register_blueprint(calls.pages)
