"""What goes back to Moodle: the worksheet with its grades, and the zip of feedback pages."""

from collections import defaultdict
from collections.abc import Iterator

from ... import files
from ...intake.moodle import MoodleClass
from ...intake.names import folded
from ...intake.worksheet import Row, column_keys
from ...records.deadlines.moodle_dates import EXTENSION
from .moodle_zip import Remarks, feedback_zip
from .notes import ClassSheet
from .sheets import as_csv

BOX = "Allow updating records that have been modified more recently in Moodle than in the spreadsheet"


def _grade(marks: ClassSheet, student: str, row: Row) -> tuple[str, str]:
    """The cell, and what the teacher should know of it. Moodle skips a wrong grade without a word."""
    if (mark := marks.mark(student, row.maximum or 1)) is None:
        return "", ""
    if not row.maximum:
        return "", "left out of moodle.csv, whose worksheet gives no maximum grade"
    grade = f"{min(max(mark, 0), row.maximum):.2f}".rstrip("0").rstrip(".")
    if folded(row["can_change"]) in ("no", "non"):
        return grade, "Moodle will skip these, whose grade cannot be changed there"
    if grade == "0":
        return grade, "a grade of 0, which Moodle 5.3 skips; check it there, and enter it by hand if need be"
    return grade, "held within Moodle's maximum" if mark > row.maximum else ""


def _worksheet(marks: ClassSheet, moodle: MoodleClass, remarks: Remarks) -> bytes:
    keys, table = column_keys(moodle.header), [moodle.header]
    for participant in moodle.participants:
        if row := participant.row:
            grade, remark = _grade(marks, participant.student, row)
            remarks[remark].append(participant.student)
            filled = {"identifier": row["identifier"], "grade": grade, "graded": row["graded"]}
            table.append([filled.get(key, cell) for key, cell in zip(keys, row.cells, strict=True)])
    # Comments are downloaded without their HTML, so sending them back would damage those in Moodle.
    return as_csv(
        [cell for key, cell in zip(keys, cells, strict=True) if key != "comment"] for cells in table
    )


def _uncounted_extensions(moodle: MoodleClass) -> list[str]:
    """Version 0.1.0 kept the worksheet but not its extensions, and an upgrade alone moves no mark."""
    granted = (p.student for p in moodle.participants if p.row and EXTENSION.search(p.row["status"]))
    return [student for student in granted if student not in moodle.extensions]


def export_to_moodle(marks: ClassSheet) -> Iterator[str]:
    """Gives the lines to print, and none for work that did not come from Moodle."""
    course, name = marks.assignment.course, marks.assignment.name
    moodle, folder = MoodleClass.load(course, name), course.root / "export" / name
    if not moodle.participants:
        return
    remarks: Remarks = defaultdict(list)
    files.write(folder / "moodle-feedback.zip", feedback_zip(marks, moodle, remarks))
    if moodle.header:
        files.write(folder / "moodle.csv", _worksheet(marks, moodle, remarks))
        listed = {participant.student for participant in moodle.participants if participant.row}
        unlisted = [s for s in marks.standings if s not in listed and marks.state(s) != "absent"]
        remarks["left out of moodle.csv, whose worksheet does not list them"] = unlisted
        uncounted = (
            f"their extension in Moodle counts once you run `bareme collect {name} --sheet FILE` again"
        )
        remarks[uncounted] += _uncounted_extensions(moodle)
    yield from (
        f"  {remark}: {', '.join(students)}" for remark, students in remarks.items() if remark and students
    )
    if not moodle.header:
        yield f"  For Moodle: export/{name}/moodle-feedback.zip; moodle.csv needs `bareme collect --sheet`"
        return
    yield "  For Moodle, in this order, or it skips grades without a word:"
    yield f'    1. Upload the worksheet export/{name}/moodle.csv first, and tick "{BOX}".'
    yield f"    2. Upload the feedback files export/{name}/moodle-feedback.zip."
