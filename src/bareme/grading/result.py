"""The one record of a grading. It is stored as JSON, and feeds the terminal, the pages and the exports."""

from typing import Literal

from msgspec import Struct

from ..language import _

FORMAT = 1
# A notebook's name, and a grade id.
CellKey = tuple[str, str]

Kind = Literal["checks", "asserts", "manual"]


class Note(Struct, frozen=True):
    """One fact: translated for the student, in English for the teacher. Either may be empty."""

    student: str
    teacher: str


class Diagnosis(Struct, frozen=True, omit_defaults=True):
    """One that `is_automatic` was read off the answer's behaviour, and not named by the grader's author."""

    key: str
    name: str
    hint: str
    is_automatic: bool = False


class Slip(Struct, frozen=True):
    """The `line`, in its cell, of one or two small `edits` that mend an answer.

    The student reads `text`. `edit` gives the answer away, so it is for the teacher alone.
    `places` are the number and the code of each line that `text` quotes.
    """

    line: int
    kind: str
    text: str
    edit: str
    edits: int = 1
    places: tuple[tuple[int, str], ...] = ()


class Verdict(Struct, omit_defaults=True):
    """`call` is code to paste; a case too large for that has an `outline` instead."""

    name: str
    label: str
    marks: float
    status: Literal["passed", "failed", "not checked"]
    reason: str = ""
    line: str = ""
    call: str = ""
    outline: str = ""
    found: str = ""
    expected: str = ""

    def details(self) -> list[tuple[str, str]]:
        """What is shown under the reason, with its headings."""
        rows = [
            (_("Your line"), self.line),
            (_("To paste into the notebook"), self.call),
            (_("A case too large to copy out"), self.outline),
            (_("Your result"), self.found),
            (_("A right result"), self.expected),
        ]
        return [(heading, text) for heading, text in rows if text]


class Mark(Struct, omit_defaults=True):
    """One marked cell. Without a `score` it waits for the teacher, or it has a `fault`.

    `review` names what the sandbox refused, or the machine lacked, before points were lost. The score is
    provisional until each of these causes is `accepted`. `basis` tells the student how the score was made.

    Wrong answers that give the same results share a `behaviour`. Their `code` is for the teacher: it has
    all that the answer needs from its notebook, save the other graded names.
    """

    name: str
    cell: str
    notebook: str
    kind: Kind
    max_score: float
    score: float | None = None
    checks: list[Verdict] = []
    diagnosis: Diagnosis | None = None
    notes: list[Note] = []
    fault: str = ""
    answer_digest: str = ""
    changed_under_manual_mark: bool = False
    review: list[str] = []
    accepted: list[str] = []
    slip: Slip | None = None
    basis: str = ""
    behaviour: str = ""
    code: str = ""

    @property
    def key(self) -> str:
        return f"{self.notebook}/{self.cell}"

    @property
    def cell_key(self) -> CellKey:
        return self.notebook, self.cell

    @property
    def is_full(self) -> bool:
        return self.score == self.max_score

    @property
    def is_sum_of_checks(self) -> bool:
        return self.score == round(sum(check.marks for check in self.checks if check.status == "passed"), 6)

    @property
    def unaccepted(self) -> list[str]:
        return [cause for cause in self.review if cause not in self.accepted]

    @property
    def needs_teacher(self) -> bool:
        return self.score is None or bool(self.unaccepted)

    def messages(self) -> list[str]:
        said = [note.student for note in self.notes if note.student]
        if self.diagnosis:
            said.append(f"{self.diagnosis.name} {self.diagnosis.hint}".strip())
        if self.slip:
            said.append(self.slip.text)
        if self.basis and not self.is_sum_of_checks:
            said.append(self.basis)
        quoted = set()
        for check in self.checks:
            if check.status == "failed":
                # An exception that stops every check is spelt out once.
                is_repeat = check.line and (check.reason, check.line) in quoted
                quoted.add((check.reason, check.line))
                rows = [
                    _("{heading}: {text}", heading=heading, text=text) for heading, text in check.details()
                ]
                details = [] if is_repeat else [check.reason, *rows]
                said.append("\n".join([_("Not met: {label}", label=check.label), *details]))
        return said


class Result(Struct):
    """`cause` says why a submission is not `graded`. `students_seconds` is CPU time in their own code.

    `version` is Barème's, and `language` that of its sentences. The first release stored neither.
    """

    status: Literal["graded", "unreadable", "error"]
    marks: list[Mark] = []
    cause: Note | None = None
    repairs: list[Note] = []
    students_seconds: float = 0.0
    format: int = FORMAT
    version: str = "0.1.0"
    language: str = "fr"

    @property
    def automatic(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind != "manual"]
