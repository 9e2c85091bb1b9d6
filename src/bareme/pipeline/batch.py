"""Grades what is new or changed in `submitted/`. Workers never write to the gradebook."""

import fnmatch
from collections.abc import Callable, Iterator

from ..course.assignment import Assignment
from ..course.folders import Course
from ..course.hooks import Hook
from ..course.nbgrader_settings import refuse_unsupported, value_of
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.renaming import follow_renamed_folders
from ..records.standing import NO_GRADE, lateness_of
from ..records.work.submission import Submission
from .contenders import choose_attempts, take_all_uploads, task_for
from .executor import Executor, Task
from .planning import make_plans
from .saving import save
from .tally import Tally, Totals, close, totals

Progress = Callable[[int, int], None]


def chosen_students(course: Course, assignment: str, pattern: str | None) -> list[str]:
    students = course.students_of(assignment)
    if pattern is None:
        return students
    return [pattern] if pattern in students else fnmatch.filter(students, pattern)


def is_due(submission: Submission, fingerprint: str | None, gradebook: Gradebook) -> bool:
    if fingerprint is None or submission.read()[1] != fingerprint:
        return True
    name, student = submission.assignment.name, submission.student
    row = gradebook.submission(name, student)
    if row is None or row.result is None:
        return True
    # The language moves no mark, so it is no part of the fingerprint: marks stand until they are reworded.
    if row.result.language != submission.assignment.course.language:
        return True
    # What held a mark, or failed the teacher's solution, may since have been mended on this machine.
    if doubtful := [mark for mark in row.result.marks if mark.unaccepted or mark.fault]:
        grades = gradebook.grades(row.id)
        if any(grades.get(mark.cell_key, NO_GRADE).manual is None for mark in doubtful):
            return True
    is_written = (submission.assignment.course.autograded / student / name).is_dir()
    return not is_written and row.result.status != "unreadable"


def admit(assignment: Assignment, tally: Tally, gradebook: Gradebook) -> None:
    """Leave in the tally only the work that can be graded, so that one assignment never stops another."""
    try:
        gradebook.register(assignment)
    except (Problem, OSError) as error:
        problem = (
            error if isinstance(error, Problem) else f"{error.filename}: {error.strerror}; mend or remove it."
        )
        left = f"The {len(tally.students)} submission(s) of {assignment.name} are not graded."
        tally.students, tally.refusals = [], [f"{problem} {left}"]
    if value_of(assignment.course.config, "Autograde.create_student"):
        return
    if unknown := set(tally.students) - gradebook.students().keys():
        tally.students = [student for student in tally.students if student not in unknown]
        tally.refusals.append(
            f"{assignment.name} is not graded for {', '.join(map(repr, sorted(unknown)))}, since "
            "Autograde.create_student is off: enrol them with `nbgrader db student add`."
        )


def grade_course(
    course: Course,
    names: list[str],
    executor: Executor,
    *,
    student: str | None = None,
    force: bool = False,
    confined: bool = True,
    progress: Progress = lambda done, total: None,
) -> list[Tally]:
    refuse_unsupported(course.config, "grade")
    before, after = Hook(course, "pre_convert_hook"), Hook(course, "post_convert_hook")
    assignments = {name: Assignment(course, name) for name in names}
    for assignment in assignments.values():
        take_all_uploads(assignment)
    tallies = {name: Tally(name, chosen_students(course, name, student)) for name in names}
    if not any(tally.students for tally in tallies.values()):
        if student is not None:
            raise Problem(f"There is no work by {student!r} for {', '.join(names)} in {course.submitted}.")
        return list(tallies.values())

    with course.lock(), Gradebook(course) as gradebook:
        due: dict[Assignment, list[Submission]] = {}
        before_run: dict[str, Totals] = {}
        for name, tally in tallies.items():
            if tally.students:
                admit(assignments[name], tally, gradebook)
            if tally.students:
                tally.notices += follow_renamed_folders(assignments[name], tally.students, gradebook)
                # A mistyped extension stops the command before anything is graded.
                lateness_of(assignments[name], gradebook)
                before_run[name] = totals(name, tally.students, gradebook)
                choose_attempts(assignments[name], tally.students, gradebook, executor, confined)
            known = {} if force else gradebook.fingerprints(name)
            for submission in (Submission(assignments[name], student) for student in tally.students):
                if is_due(submission, known.get(submission.student), gradebook):
                    due.setdefault(submission.assignment, []).append(submission)
        if not any(tally.students for tally in tallies.values()):
            raise Problem("\n".join(line for tally in tallies.values() for line in tally.refusals))
        total = sum(map(len, due.values()))
        progress(0, total)
        plans = make_plans(list(due), executor, confined)

        def call(hook: Hook, submission: Submission) -> None:
            name = submission.assignment.name
            for failure in hook.run(name, submission.student, submission.folder):
                tallies[name].attention.setdefault(submission.student, []).append(failure)

        def tasks() -> Iterator[Task]:
            for plan, submissions in zip(plans, due.values(), strict=True):
                tallies[plan.assignment].faults = list(plan.faults.values())
                tallies[plan.assignment].failed_by_solution = list(plan.calibration.faults.values())
                shared = executor.share(plan)
                for submission in submissions:
                    call(before, submission)
                    yield task_for(submission, shared)

        for done, ((submission, fingerprint), graded) in enumerate(executor.run(tasks()), 1):
            save(submission, fingerprint, graded, gradebook)
            tallies[submission.assignment.name].graded.append(submission.student)
            if after and graded.result.status == "graded":
                call(after, submission)
            progress(done, total)

        for name, earlier in before_run.items():
            close(assignments[name], tallies[name], earlier, gradebook)
    return list(tallies.values())
