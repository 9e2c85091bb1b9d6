"""`bareme demo`."""

import os
import shlex
from pathlib import Path

import click

from .options import jobs_option, sandbox_option


@click.command()
@click.argument("folder", default="demo", type=click.Path(file_okay=False, path_type=Path), metavar="[DIR]")
@click.option(
    "--course",
    "model",
    metavar="COURSE",
    help="The folder of another course to copy, or `weather` for the example in English.",
)
@jobs_option
@sandbox_option
def demo(folder: Path, model: str | None, jobs: int | None, no_sandbox: bool) -> None:
    """Grade a synthetic class on a copy of a course: by default, the supervised-learning one."""
    from ..pipeline.batch import grade_course
    from ..pipeline.executor import Executor
    from ..records.access.links import TEACHER, Person
    from ..release import release
    from ..reports import terminal
    from ..reports.class_report import write_report
    from ..reports.exporting.exports import export
    from ..reports.links import new_links, site_address
    from ..scaffold import demo

    course = demo.make_demo_course(folder, demo.model_course(model))
    names = course.assignments()
    click.echo(f"Releasing {len(names)} assignment(s) in {folder}/, for a synthetic class…")
    with Executor(jobs) as executor:
        # The shipped course is vetted by our own tests.
        assignments = release(course, names, executor, not no_sandbox, is_vetted=model is None)
        demo.hand_in_class(assignments)
        with terminal.progress_bar() as progress:
            tallies = grade_course(course, names, executor, confined=not no_sandbox, progress=progress)
    demo.mark_written_answers(assignments)
    with course.lock():
        export(course, names, provisional=True)
        reports = {name: write_report(course, name) for name in names}
    click.echo(f"{terminal.run_summary(tallies)}\n\n{terminal.marks_table(assignments)}\n")
    fullest = max(tallies, key=lambda tally: len(tally.students))
    places = {
        "A student's feedback": min(
            (course.feedback / fullest.students[-1] / fullest.assignment).glob("*.html")
        ),
        "The marks": course.root / "export/notes.xlsx",
        "Open the class report": reports[fullest.assignment],
    }
    click.echo("\n".join(f"{what}: {os.path.relpath(path)}" for what, path in places.items()))
    student = Person("student", demo.VISITOR)
    links = new_links(course, site_address(course), [TEACHER, student])
    click.echo(
        f"\nFor the site, run `make -C {shlex.quote(str(folder))} serve`, then open either link:\n"
        f"  as the teacher: {links[TEACHER]}\n  as {student.id}, a synthetic student: {links[student]}"
    )
