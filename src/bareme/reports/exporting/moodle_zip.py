"""The zip of feedback pages. Moodle gives a folder to the participant, or the team, that has its number."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...intake.layouts import NO_TEAM, Sender
from ...intake.moodle import ANONYMOUS, MoodleClass, Participant
from ...intake.names import folded, words
from ...language import _
from ...records.rows import Student
from .notes import ClassSheet

# What the teacher should know, and of whom.
Remarks = defaultdict[str, list[str]]
Page = tuple[str, bytes]

NOT_IN_A_FOLDER_NAME = re.compile(r"""['"&<>|:\\/`\x00-\x1f]""")
SETTLED = ("final", "provisional", "unreadable")
IN_NO_TEAM = "in no team, so no zip can reach them in Moodle; attach their page from feedback/ by hand"
SHARED = (
    "marks or comments differ within these teams, so all members get each other's page; if that changes, "
    "delete the extra pages in Moodle"
)
HELD_BACK = "the policy holds back some or all of their feedback; `bareme return` lifts that"
TEAM_UNKNOWN = "no page, since their team's number is unknown; collect Moodle's zip again, with --sheet"


def _path(folder: Sender, *tails: str) -> str:
    who = NOT_IN_A_FOLDER_NAME.sub("", folder.name).replace("_", " ").lstrip(". ") or ANONYMOUS
    page = NOT_IN_A_FOLDER_NAME.sub("", "-".join([_("feedback"), *filter(None, tails)]))
    return f"{who}_{folder.number}_assignsubmission_file_/{page}.html"


def _has_own_number(participant: Participant, folder: Sender | None, has_teams: bool) -> bool:
    """Whether Moodle knows their folder by their own number, as it knows a team member's up to 4.0."""
    own = participant.sender
    if not folder:
        return not has_teams
    if has_teams:
        return folder.number == own.number and folded(folder.name).startswith(f"{folded(participant.team)} ")
    # The Group column may have been removed from a later worksheet.
    return folder.number == own.number or words(folder.name) == words(own.name)


def _alike(marks: ClassSheet, members: list[Participant]) -> list[list[Participant]]:
    """Members differ by an extension, a manual mark or a comment."""
    found = defaultdict[object, list[Participant]](list)
    for member in members:
        standing = marks.standings[member.student]
        work = [(line.score, line.mark.answer_digest) for line in standing.lines]
        said = sorted(standing.comments.items())
        found[standing.state, standing.deadline, standing.days_late, standing.penalty, *work, *said].append(
            member
        )
    return list(found.values())


def _team_pages(
    marks: ClassSheet, folder: Sender, members: list[Participant], remarks: Remarks
) -> Iterator[Page]:
    from ..feedback import FeedbackWriter

    team, templates = members[0].team, marks.assignment.templates
    if any(marks.state(member.student) not in SETTLED for member in members):
        remarks["no page for these teams, until each member has a mark"].append(team)
        return
    writer, versions = FeedbackWriter(marks.assignment), _alike(marks, members)
    if versions[1:]:
        remarks[SHARED].append(team)
    for version in versions:
        if not (standing := writer.seen(marks.standings[version[0].student])):
            continue
        names = ", ".join(member.sender.name for member in version if member.sender.name != ANONYMOUS)
        whose = Student(standing.student.id, f"{team} ({names})" if names else team)
        for template in templates:
            # The first keeps the plain name, so that a later upload replaces it.
            path = _path(
                folder, whose.id * (version is not versions[0]), template.name * (len(templates) > 1)
            )
            yield path, writer.page(replace(standing, student=whose), template)


def _pages(marks: ClassSheet, moodle: MoodleClass, remarks: Remarks) -> Iterator[Page]:
    from ..feedback import withheld_from, write_feedback

    course, name = marks.assignment.course, marks.assignment.name
    present = [p for p in moodle.participants if marks.state(p.student) != "absent"]
    written = set(
        write_feedback(course, name, [p.student for p in present if marks.state(p.student) in SETTLED])
    )
    remarks[HELD_BACK] += withheld_from(course, name, [p.student for p in present])
    teams = defaultdict[Sender, list[Participant]](list)
    has_teams = any(participant.team for participant in moodle.participants)
    for participant in present:
        student, own = participant.student, participant.sender
        folder = moodle.folders.get(student)
        if folder and folder.number != NO_TEAM and participant.is_in(folder):
            teams[folder].append(participant)
        elif student not in written:
            continue
        elif (folder or own).number == NO_TEAM:
            remarks[IN_NO_TEAM].append(student)
        elif not _has_own_number(participant, folder, has_teams):
            # Moodle would take the participant's number for another team's.
            remarks[TEAM_UNKNOWN].append(student)
        else:
            pages = sorted((course.feedback / student / name).glob("*.html"))
            yield from ((_path(own, page.stem * (len(pages) > 1)), page.read_bytes()) for page in pages)
    for folder, members in teams.items():
        yield from _team_pages(marks, folder, members, remarks)


def feedback_zip(marks: ClassSheet, moodle: MoodleClass, remarks: Remarks) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, page in _pages(marks, moodle, remarks):
            archive.writestr(path, page)
    return content.getvalue()
