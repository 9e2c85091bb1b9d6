"""Plants disguised copies among real students' programs, and sees where `bareme similar` ranks them.

The programs are Refactory's, by students of the National University of Singapore: Hu, Ahmed, Mechtaev, Leong
and Roychoudhury, ASE 2019, github.com/githubhuyang/refactory.
"""

import ast
import json
import random
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click
import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from rapidfuzz import fuzz, process

from .disguises import disguised

SAME_TEXT, LONG = 88, 150
STUDENTS_FOR_A_COPY = 30
NEAR_THE_TOP = 10


@dataclass(frozen=True)
class Question:
    reference: str
    programs: list[str]

    @property
    def functions(self) -> list[ast.FunctionDef]:
        return [node for node in ast.parse(self.reference).body if isinstance(node, ast.FunctionDef)]


def _distinct(programs: list[str]) -> list[str]:
    """The data holds several attempts by each student, unlabelled, which are true copies of each other."""
    kept, seen = [], list[str]()
    for program in programs:
        if len(text := "".join(program.split())) > LONG:
            if process.extractOne(text, seen, scorer=fuzz.ratio, score_cutoff=SAME_TEXT):
                continue
            seen.append(text)
        kept.append(program)
    return kept


def _question(folder: Path, keeps_attempts: bool) -> Question:
    paths = [path for kind in ("correct", "wrong") for path in sorted((folder / kind).glob("*.py"))]
    programs = [path.read_text() for path in paths]
    reference = (folder / "reference/reference.py").read_text()
    return Question(reference, programs if keeps_attempts else _distinct(programs))


def _write(path: Path, answers: list[str]) -> None:
    roles = {"grade": False, "solution": True, "locked": False, "schema_version": 3}
    cells = [
        new_code_cell(answer, metadata={"nbgrader": {**roles, "grade_id": f"q{rank}"}})
        for rank, answer in enumerate(answers)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def _solution(question: Question) -> str:
    heads_and_bodies = (ast.unparse(function).partition("\n") for function in question.functions)
    return "\n".join(
        f"{head}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION" for head, _, body in heads_and_bodies
    )


def _plant(root: Path, questions: list[Question], size: int, way: str, seed: int) -> list[set[str]]:
    """Writes a course. A program goes to two students only when the class outnumbers the programs."""
    chance = random.Random(seed)
    dealt = [chance.sample(q.programs * -(-size // len(q.programs)), size) for q in questions]
    works = [list(answers) for answers in zip(*dealt, strict=True)]
    kept = [function.name for question in questions for function in question.functions]
    chosen, planted = chance.sample(range(size), 2 * max(3, size // STUDENTS_FOR_A_COPY)), []
    for author, copier in zip(chosen[::2], chosen[1::2], strict=True):
        for rank in [chance.randrange(len(questions))] if way == "one question" else range(len(questions)):
            works[copier][rank] = disguised(works[author][rank], kept, chance, way == "rewritten")
        planted.append({f"s{author}", f"s{copier}"})
    _write(root / "source/tp/tp.ipynb", [_solution(question) for question in questions])
    for number, answers in enumerate(works):
        _write(root / f"submitted/s{number}/tp/tp.ipynb", answers)
    return planted


def _similar(root: Path) -> tuple[list[set[str]], float]:
    """The pairs, and the CPU seconds that they took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "bareme", "similar", "tp", "--json"]
    lines = subprocess.run(command, cwd=root, check=True, capture_output=True).stdout.splitlines()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [set(json.loads(line)["students"]) for line in lines], seconds


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("numbers", nargs=-1, required=True)
@click.option("--students", default=100, show_default=True)
@click.option("--classes", default=5, show_default=True)
@click.option("--way", default="whole", type=click.Choice(["whole", "rewritten", "one question"]))
@click.option("--keep-attempts", is_flag=True, help="Keep the programs whose text is nearly another's.")
def main(
    data: Path, numbers: tuple[str, ...], students: int, classes: int, way: str, keep_attempts: bool
) -> None:
    """DATA is Refactory's unpacked data.zip, and NUMBERS are the questions of the assignment."""
    questions = [_question(data / f"question_{number}/code", keep_attempts) for number in numbers]
    ahead, total, seconds = [], 0, 0.0
    # Seeds under 100 served to choose the weights.
    for seed in range(100, 100 + classes):
        with tempfile.TemporaryDirectory() as scratch:
            planted = _plant(Path(scratch), questions, students, way, seed)
            pairs, spent = _similar(Path(scratch))
        total, seconds = total + len(planted), seconds + spent
        ahead += [sum(p not in planted for p in pairs[: pairs.index(c)]) for c in planted if c in pairs]
    near = sum(count < NEAR_THE_TOP for count in ahead)
    click.echo(
        f"{total} planted: {ahead.count(0)} above every other pair, {near} with fewer than {NEAR_THE_TOP} "
        f"others above, {len(ahead)} listed. {seconds / classes:.1f} CPU seconds a class."
    )


if __name__ == "__main__":
    main()
