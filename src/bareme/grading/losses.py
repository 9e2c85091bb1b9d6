"""What the student and the teacher are told when code ends its sandbox."""

from collections.abc import Iterator, Mapping

from ..language import N_, _
from .result import Note

_SAID = {
    "time": (N_("The time allowed is used up: is there an endless loop?"), "ran out of time"),
    "sleep": (N_("The code waits too long without computing anything."), "slept past its limit"),
    "notebook": (N_("The notebook used up its time before this cell."), "was not reached in time"),
    "skipped": (N_("This cell is not run."), "is tagged skip-execution"),
    "memory": (
        N_("The memory allowed is used up: does a list or an array grow without end?"),
        "ran out of memory",
    ),
    "disk": (N_("The code writes too much to disk."), "wrote too much to disk"),
    "threads": (N_("The code starts too many threads."), "started too many threads"),
    "reply": (N_("The code returns results that are far too large."), "returned too much data"),
    "died": (N_("The code brought the Python interpreter to a sudden stop."), "ended its interpreter"),
    "garbled": (N_("The code garbled its exchange with the autograder."), "wrote on the grader's channel"),
}


class _Losses(Mapping[str, Note]):
    """A note is translated when it is looked up, since the course's language is not known at import."""

    def __getitem__(self, reason: str) -> Note:
        student, teacher = _SAID[reason]
        return Note(_(student), teacher)

    def __iter__(self) -> Iterator[str]:
        return iter(_SAID)

    def __len__(self) -> int:
        return len(_SAID)


LOSSES = _Losses()
