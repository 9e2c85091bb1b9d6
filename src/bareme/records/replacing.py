"""Which attempt a feedback page is about, and the warning that it gets once a later one replaces it."""

import re
from collections.abc import Iterable
from datetime import datetime
from html import escape
from pathlib import Path

from .. import files
from ..language import _
from .receipts import RECEIPT, read_receipt
from .submission import Submission

# The page is already written, perhaps by an earlier version, so the warning brings its own style.
WARNING = """<body><aside id="replaced" role="alert"><style>
#replaced {{ padding: 1rem; text-align: center; color: #1c2333; background: #fbdd8c; }}
#replaced strong {{ display: block; font-size: 1.2rem; }}
.mark strong {{ text-decoration: line-through; opacity: .6; }}
.mark .kicker, #first {{ display: none; }}
</style><strong>{title}</strong> {advice}</aside>"""
BODY = re.compile(rb'<body>(?!<aside id="replaced")')


def shelved(submission: Submission) -> list[Path]:
    assignment = submission.assignment
    return sorted((assignment.course.root / "attempts" / submission.student / assignment.name).glob("[!.]*/"))


def attempt_number(submission: Submission, handed_in: datetime | None) -> int:
    """From 1. Work that was refused is no attempt."""
    receipts = (read_receipt(folder / RECEIPT) for folder in shelved(submission))
    kept = [
        each and each.in_zone_of(submission.assignment) for each in receipts if not (each and each.refusal)
    ]
    dates = (each and each.handed_in for each in kept)
    return 1 + sum(not (date and handed_in) or date < handed_in for date in dates)


def mark_as_replaced(pages: Iterable[Path]) -> list[Path]:
    """Gives those that had no warning yet."""
    warning = WARNING.format(
        title=escape(_("You have handed in again: this page is out of date.")),
        advice=escape(
            _("Its mark no longer counts. Read the page of your later attempt, once it is marked.")
        ),
    )
    marked = []
    for page in filter(Path.is_file, pages):
        if body := BODY.search(content := page.read_bytes()):
            files.write(page, content[: body.start()] + warning.encode() + content[body.end() :])
            marked.append(page)
    return marked
