"""Writes each student's feedback pages: one per notebook, in the course's language."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from .. import files
from ..course.assignment import Assignment
from ..course.folders import Course
from ..grading.result import CellKey
from ..language import _
from ..notebook.template import Template
from ..records.access.withholding import as_seen
from ..records.gradebook import Gradebook
from ..records.standing import Standing, standings
from ..records.work.attempts import OURS, why_unreadable
from ..records.work.shelf import attempt_number
from ..records.work.submission import NOT_WORK, Submission
from . import pages, shown
from .advice import Advice, first_to_mend
from .markup import prose

WITHOUT_A_PAGE = ("absent", "ungraded")
WITHHELD = ".withheld"


def _comments(standing: Standing, template: Template) -> dict[str, list[str]]:
    """The teacher writes on an answer; the page shows it with the marked cell that comes next."""
    found, marked = defaultdict[str, list[str]](list), ""
    for slot in reversed(template.slots):
        marked = slot.grade_id if slot.is_marked else marked
        if comment := standing.comments.get((template.name, slot.grade_id), "").strip():
            found[marked].insert(0, comment)
    return found


def headings(assignment: Assignment) -> dict[CellKey, str]:
    """Names for the cells that are marked by hand, since students never see a grade id."""
    kinds = defaultdict[str, list[CellKey]](list)
    for template, slot in assignment.marked:
        if slot.is_manual:
            kind = _("Written question") if slot.is_answer and slot.type != "code" else _("Exercise")
            kinds[kind].append((template.name, slot.grade_id))
    return {
        key: f"{kind} {number}" if keys[1:] else kind
        for kind, keys in kinds.items()
        for number, key in enumerate(keys, 1)
    }


def _reworded(standing: Standing, assignment: Assignment) -> Standing:
    """An attempt that was set aside is never graded, so its cause may be in the course's former language."""
    if not (aside := standing.set_aside) or not aside.folder.is_dir():
        return standing
    handed = {name: path.read_bytes() for name, path in files.walk(aside.folder, OURS)}
    return replace(
        standing, set_aside=replace(aside, cause=why_unreadable(assignment, handed) or aside.cause)
    )


class FeedbackWriter:
    """`is_by_hand` unless the pages go out without the teacher, as by `watch`."""

    def __init__(self, assignment: Assignment, is_by_hand: bool = True) -> None:
        self._assignment, self._course, self._is_by_hand = assignment, assignment.course, is_by_hand
        self._pictures = prose.pictures_among(assignment.data)
        self._headings = headings(assignment)

    def page(self, standing: Standing, template: Template, graded: Path | None = None) -> bytes:
        """It shows all that `standing` holds. `graded` has the notebooks, if `autograded/` does not."""
        assignment = self._assignment
        folder = graded or self._course.autograded / standing.student.id / assignment.name
        notebook = folder / f"{template.name}.ipynb"
        return pages.render(
            "feedback.html",
            title=pages.title(assignment, template),
            notebook=template.name,
            has_siblings=len(assignment.templates) > 1,
            standing=_reworded(standing, assignment),
            is_automatic=graded is not None,
            headings=self._headings,
            handed_in=standing.handed_in and standing.handed_in.astimezone(assignment.settings.zone),
            # Without a result, the notebook is stock nbgrader's, and its hidden tests are not tagged.
            parts=shown.parts(notebook, template, self._pictures) if standing.result else {},
            comments=_comments(standing, template),
            zone=assignment.settings.timezone,
            attempt=attempt_number(Submission(assignment, standing.student.id), standing.handed_in),
            first=first_to_mend(standing.lines, template.name),
            Advice=Advice,
        )

    def seen(self, standing: Standing) -> Standing | None:
        return as_seen(self._assignment, standing, self._is_by_hand)

    def pages_seen(self, standing: Standing, graded: Path | None = None) -> dict[str, bytes]:
        """What the student may see now, by the name of its notebook."""
        seen = self.seen(standing)
        return {t.name: self.page(seen, t, graded) for t in self._assignment.templates} if seen else {}

    def write(self, standing: Standing) -> list[Path]:
        """Bring the student's pages up to date, and give them. Without a mark, nothing is touched."""
        if standing.state in WITHOUT_A_PAGE or standing.is_outdated:
            return []
        tail = Path(standing.student.id, self._assignment.name)
        folder = self._course.feedback / tail
        shown_now = {f"{name}.html": page for name, page in self.pages_seen(standing).items()}
        wanted = shown_now | ({} if self.seen(standing) is standing else {WITHHELD: b""})
        # `nbgrader release_feedback` looks for these beside the pages.
        receipts = (self._course.submitted / tail / name for name in NOT_WORK)
        wanted |= {p.name: p.read_bytes() for p in receipts if p.is_file() and not p.is_symlink()}
        for name, content in wanted.items():
            files.write(folder / name, content)
        for name in {
            *NOT_WORK,
            WITHHELD,
            *(f"{t.name}.html" for t in self._assignment.templates),
        } - wanted.keys():
            (folder / name).unlink(missing_ok=True)
        return [folder / name for name in shown_now]

    def write_for_teacher(self, standing: Standing) -> list[Path]:
        """While something is withheld, the whole pages go in `report/`, which is never returned."""
        written = self.write(standing)
        if self.seen(standing) is standing:
            return written
        folder = self._course.root / "report" / self._assignment.name / standing.student.id
        whole = {folder / f"{t.name}.html": self.page(standing, t) for t in self._assignment.templates}
        for path, page in whole.items():
            files.write(path, page)
        return list(whole)


def in_another_language(course: Course, assignment_name: str, students: list[str]) -> list[str]:
    """Those whose results were worded before the course changed its language."""
    with Gradebook(course) as gradebook:
        rows = {student: gradebook.submission(assignment_name, student) for student in students}
    return [
        name for name, row in rows.items() if row and row.result and row.result.language != course.language
    ]


def withheld_from(course: Course, assignment_name: str, students: list[str]) -> list[str]:
    """Those whose last pages left out something, or everything, that the policy held back."""
    return [name for name in students if (course.feedback / name / assignment_name / WITHHELD).exists()]


def write_feedback(course: Course, assignment_name: str, students: list[str] | None = None) -> list[str]:
    """The students whose pages are now up to date. Hold the course's lock."""
    assignment = Assignment(course, assignment_name)
    writer = FeedbackWriter(assignment)
    with Gradebook(course) as gradebook:
        return [each.student.id for each in standings(assignment, gradebook, students) if writer.write(each)]
