"""The result of each attempt, with its notebooks. The gradebook has only that of the one that counts."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ... import files
from ...grading.result import Result
from .submission import Submission, work_of

GRADED, RECORD = ".graded", "result.json"


class _Record(msgspec.Struct):
    fingerprint: str
    result: Result


@dataclass(frozen=True)
class Outcome:
    """`folder` holds the notebooks. It `is_current` if nothing that bears on it has changed since."""

    result: Result
    folder: Path
    fingerprint: str
    is_current: bool

    @property
    def notebooks(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.glob("*.ipynb")}

    def is_worth_retrying(self, since: float) -> bool:
        """What held a mark, or left it open, before that time may have been mended on this machine."""
        result = self.result
        is_doubtful = result.status == "error" or any(mark.review or mark.fault for mark in result.marks)
        return is_doubtful and (self.folder / RECORD).stat().st_mtime < since


def _folder(work: Submission, fingerprint: str) -> Path:
    return work.shelf / GRADED / work_of(fingerprint)


def has_outcomes(work: Submission) -> bool:
    return (work.shelf / GRADED).exists()


def keep_outcome(work: Submission, fingerprint: str, result: Result, notebooks: Mapping[str, bytes]) -> None:
    folder = _folder(work, fingerprint)
    result.language = work.assignment.course.language
    for path in folder.glob("*.ipynb"):
        if path.name not in notebooks:
            path.unlink()
    for name, content in {**notebooks, RECORD: msgspec.json.encode(_Record(fingerprint, result))}.items():
        files.write(folder / name, content)
    (folder / RECORD).touch()


def outcome_of(work: Submission) -> Outcome | None:
    fingerprint = work.read()[1]
    folder = _folder(work, fingerprint)
    try:
        record = msgspec.json.decode((folder / RECORD).read_bytes(), type=_Record)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    is_current = (record.fingerprint, record.result.language) == (
        fingerprint,
        work.assignment.course.language,
    )
    return Outcome(record.result, folder, record.fingerprint, is_current)
