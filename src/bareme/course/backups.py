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


def _has_results(gradebook: Path) -> bool:
    if not gradebook.exists():
        return False
    with contextlib.closing(sqlite3.connect(gradebook)) as db:
        has_table = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'bareme_result'").fetchone()
        return bool(has_table and db.execute("SELECT 1 FROM bareme_result").fetchone())


def refuse_a_new_gradebook(gradebook: Path, autograded: Path, export: Path) -> None:
    if signs := [
        f"{p.name}/" for p, seen in ((autograded, _was_graded(autograded)), (export, export.is_dir())) if seen
    ]:
        raise Problem(
            f"{gradebook} is missing, though this course has been graded. Restore it from your backup. "
            f"To start again without its manual marks and history, move {' and '.join(signs)} away."
        )


def refuse_a_new_seed(seed: Path, gradebook: Path, autograded: Path) -> None:
    if _has_results(gradebook) or _was_graded(autograded):
        raise Problem(
            f"{seed} is missing, though this course has been graded with it. Restore it from your backup. "
            "To grade everyone again on new cases, write any secret words in that file."
        )
