"""The gradebook and the seed are made for a new course, and never in place of lost ones."""

import contextlib
import sqlite3
from pathlib import Path

from ..errors import Problem

OUR_NOTEBOOK = b'{"cells": [{"id": "cell-0"'


def _was_graded(autograded: Path) -> bool:
    for path in autograded.glob("*/*/*.ipynb"):
        with path.open("rb") as notebook:
            if notebook.read(len(OUR_NOTEBOOK)) == OUR_NOTEBOOK:
                return True
    return False


def _finds(gradebook: Path, query: str) -> bool:
    with contextlib.closing(sqlite3.connect(gradebook)) as db:
        return bool(db.execute(query).fetchone())


def _has_table(gradebook: Path) -> bool:
    return gradebook.exists() and _finds(
        gradebook, "SELECT 1 FROM sqlite_master WHERE name = 'bareme_result'"
    )


def refuse_a_new_gradebook(gradebook: Path, autograded: Path, export: Path) -> None:
    """nbgrader's own tools make an empty one where there is none."""
    if _has_table(gradebook):
        return
    signs = [autograded] * _was_graded(autograded) + [export] * (export / "notes.csv").exists()
    if signs:
        raise Problem(
            f"{gradebook} is missing or empty, though this course has been graded. Restore it from your "
            "backup. To start again without its manual marks and history, move "
            f"{' and '.join(f'{path.name}/' for path in signs)} away."
        )


def refuse_a_new_seed(seed: Path, gradebook: Path, autograded: Path) -> None:
    has_results = _has_table(gradebook) and _finds(gradebook, "SELECT 1 FROM bareme_result")
    if has_results or _was_graded(autograded):
        raise Problem(
            f"{seed} is missing, though this course has been graded with it. Restore it from your backup. "
            "To grade everyone again on new cases, write any secret words in that file."
        )
