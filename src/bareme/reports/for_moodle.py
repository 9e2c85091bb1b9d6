"""What goes back to Moodle: the worksheet with its grades, and the zip of feedback pages."""

import io
import re
import zipfile
from collections.abc import Iterator

from .. import files
from ..intake.moodle import MoodleClass
from ..intake.names import folded
from ..intake.worksheet import Row, column_keys
from .notes import ClassSheet
from .sheets import FORMULA, as_csv

NOT_IN_A_FOLDER_NAME = re.compile(r"""['"&<>|:\\/`\x00-\x1f]""")


def _grade(marks: ClassSheet, student: str, row: Row) -> tuple[str, str]:
    """The cell, and what the teacher should know of it. Moodle skips a wrong grade without a word."""
    if marks.state(student) == "absent":
        return row["grade"], ""
    if (mark := marks.mark(student, row.maximum or 1)) is None:
        return "", ""
    if not row.maximum:
        return "", "left out of moodle.csv, whose worksheet gives no maximum grade"
    remark = "held within Moodle's maximum" if mark > row.maximum else ""
    if folded(row["can_change"]) in ("no", "non"):
        remark = "Moodle will skip these, whose grade cannot be changed there"
    return f"{min(max(mark, 0), row.maximum):.2f}".rstrip("0").rstrip("."), remark


def _worksheet(marks: ClassSheet, moodle: MoodleClass, remarks: dict[str, list[str]]) -> bytes:
    keys, table = column_keys(moodle.header), [moodle.header]
    for participant in moodle.participants:
        if row := participant.row:
            grade, remark = _grade(marks, participant.student, row)
            remarks.setdefault(remark, []).append(participant.student)
            filled = {"identifier": row["identifier"], "grade": grade, "graded": row["graded"]}
            # Moodle stores the comment as HTML, so an entity reads the same there, and starts no formula.
            if FORMULA.match(comment := row["comment"]):
                filled["comment"] = f"&#{ord(comment[0])};{comment[1:]}"
            table.append([filled.get(key, cell) for key, cell in zip(keys, row.cells, strict=True)])
    return as_csv(table)


def _feedback_zip(marks: ClassSheet, moodle: MoodleClass) -> bytes:
    from .feedback import write_feedback

    course, name, content = marks.assignment.course, marks.assignment.name, io.BytesIO()
    settled = ("final", "provisional", "unreadable")
    senders = {p.student: p.sender for p in moodle.participants if marks.state(p.student) in settled}
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student in write_feedback(course, name, list(senders)):
            who = NOT_IN_A_FOLDER_NAME.sub("", senders[student].name).replace("_", " ").lstrip(". ")
            folder = f"{who or 'Participant'}_{senders[student].number}_assignsubmission_file_"
            pages = sorted((course.feedback / student / name).glob("*.html"))
            for page in pages:
                archive.writestr(
                    f"{folder}/retour{f'-{page.stem}' * (len(pages) > 1)}.html", page.read_bytes()
                )
    return content.getvalue()


def export_to_moodle(marks: ClassSheet) -> Iterator[str]:
    """Gives the lines to print, and none for work that did not come from Moodle."""
    course, name = marks.assignment.course, marks.assignment.name
    moodle, folder = MoodleClass.load(course, name), course.root / "export" / name
    if not moodle.participants:
        return
    remarks: dict[str, list[str]] = {}
    files.write(folder / "moodle-feedback.zip", _feedback_zip(marks, moodle))
    if moodle.header:
        files.write(folder / "moodle.csv", _worksheet(marks, moodle, remarks))
        listed = {participant.student for participant in moodle.participants if participant.row}
        unlisted = [s for s in marks.standings if s not in listed and marks.state(s) != "absent"]
        remarks["left out of moodle.csv, whose worksheet does not list them"] = unlisted
    yield from (
        f"  {remark}: {', '.join(students)}" for remark, students in remarks.items() if remark and students
    )
    yield f"  For Moodle: export/{name}/moodle-feedback.zip" + (
        f" and export/{name}/moodle.csv" if moodle.header else "; moodle.csv needs `bareme collect --sheet`"
    )
