"""The note, beside the attempt in `submitted/`, that says it was chosen as the best and on what grounds."""

from datetime import datetime

import msgspec

from ... import files
from .receipts import CHOICE
from .shelf import Attempt, attempts_of
from .submission import Submission


class Choice(msgspec.Struct):
    """`doubts` are for the teacher."""

    grounds: str
    doubts: list[str]


def _grounds(submission: Submission, attempts: list[Attempt], deadline: datetime | None) -> str:
    assignment, settings = submission.assignment, submission.assignment.settings
    rules = (assignment.key, str(deadline), settings.late_penalty_per_day, settings.question_feedback)
    return files.digest(rules, [(each.receipt.name, str(each.handed_in)) for each in attempts])


def read_choice(submission: Submission) -> Choice | None:
    try:
        return msgspec.json.decode((submission.folder / CHOICE).read_bytes(), type=Choice)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def note_choice(submission: Submission, deadline: datetime | None, doubts: list[str]) -> None:
    choice = Choice(_grounds(submission, attempts_of(submission), deadline), doubts)
    files.write(submission.folder / CHOICE, msgspec.json.encode(choice))


def is_choice_due(submission: Submission, deadline: datetime | None) -> bool:
    """Whether the attempt in `submitted/` may not be the one that counts."""
    choice = read_choice(submission)
    if submission.assignment.settings.counted_attempt == "last":
        return choice is not None
    attempts = attempts_of(submission)
    return len(attempts) > 1 and not (choice and choice.grounds == _grounds(submission, attempts, deadline))
