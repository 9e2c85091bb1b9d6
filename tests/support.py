"""The small course: one assignment, `stats`, with three functions of 6 points and a written question of 2."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

REPOSITORY = Path(__file__).parents[1]
SCRIPTS = Path(sys.executable).parent
RIGHT = {
    "moyenne": "def moyenne(x):\n    return sum(x) / len(x)",
    "centrer": "def centrer(x):\n    return np.asarray(x) - moyenne(x)",
    "etendue": "def etendue(x):\n    return max(x) - min(x)",
    "question": "La moyenne $\\bar x$ suit les valeurs extrêmes.",
}
MEDIAN = "def moyenne(x):\n    return np.median(x)"


def teachers_cell(make, grade_id, source, *roles, points=None):
    metadata = {role: role in roles for role in ("grade", "solution", "locked", "task")}
    metadata |= {"grade_id": grade_id, "schema_version": 3} | ({} if points is None else {"points": points})
    return make(source, id=f"id-{grade_id}", metadata={"nbgrader": metadata})


def source_notebook():
    setup = "import numpy as np\n\nmesures = np.array([1.0, 2.0, 6.0])"
    cells = [
        teachers_cell(new_markdown_cell, "titre", "# Statistiques\nTrois fonctions à écrire.", "locked"),
        teachers_cell(new_code_cell, "imports", setup, "locked"),
    ]
    for name, value in (("moyenne", "3"), ("centrer", "[-2, -1, 3]"), ("etendue", "5")):
        stub = f"def {name}(x):\n    ### BEGIN SOLUTION\n    ### END SOLUTION"
        example = f"assert np.allclose({name}(mesures), {value})"
        cells += [
            teachers_cell(
                new_markdown_cell, f"texte_{name}", f"## {name}\nÉcrivez `{name}` sur $x_i$.", "locked"
            ),
            teachers_cell(new_code_cell, name, stub, "solution"),
            teachers_cell(new_code_cell, f"test_{name}", example, "grade", "locked", points=6),
        ]
    # Matplotlib would add a second to every run of every test.
    picture = "from PIL import Image\n\ndisplay(Image.fromarray(np.array([centrer(mesures)]) > 0))"
    cells += [
        teachers_cell(new_code_cell, "figure", picture, "locked"),
        teachers_cell(new_markdown_cell, "enonce", "Quel est le défaut de la moyenne ?", "locked"),
        teachers_cell(new_markdown_cell, "question", "Elle est fragile.", "grade", "solution", points=2),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def cell(notebook, grade_id):
    return next(c for c in notebook["cells"] if c["metadata"].get("nbgrader", {}).get("grade_id") == grade_id)


def code(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": None}


class SmallCourse:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create(cls, root):
        shutil.copytree(REPOSITORY / "tests/small_course", root)
        (root / "source/stats").mkdir(parents=True)
        nbformat.write(source_notebook(), root / "source/stats/stats.ipynb")
        return cls(root)

    def copy(self, root):
        return SmallCourse(shutil.copytree(self.root, root))

    def run(self, *words, program="bareme", status=0, **options):
        # The tests already keep every core busy, and each further worker costs a second to start.
        if program == "bareme" and words[:1] in (("grade",), ("check",), ("release",), ("verify",)):
            words = (words[0], "--jobs=1", *words[1:])
        done = subprocess.run(
            [SCRIPTS / program, *map(str, words)], cwd=self.root, capture_output=True, text=True, **options
        )
        assert status is None or done.returncode == status, done.stdout + done.stderr
        return done

    def configure(self, *lines):
        with open(self.root / "nbgrader_config.py", "a") as config:
            config.write("\n".join(lines) + "\n")

    def notebook(self, **answers):
        """The released notebook with right answers, save those given; None leaves the stub."""
        notebook = json.loads((self.root / "release/stats/stats.ipynb").read_text())
        for grade_id, source in (RIGHT | answers).items():
            if source is not None:
                cell(notebook, grade_id)["source"] = source
        return notebook

    def submit(self, student, content=None, name="stats.ipynb", timestamp=None):
        folder = self.root / "submitted" / student / "stats"
        content = self.notebook() if content is None else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        if timestamp:
            (folder / "timestamp.txt").write_text(timestamp)

    def gradebook(self):
        """nbgrader's own view of the gradebook."""
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.root}/gradebook.db", "essai")

    def mark_by_hand(self, student, score, comment=None, grade_id="question"):
        """As Formgrader does."""
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(grade_id, "stats", "stats", student)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                gradebook.find_comment(grade_id, "stats", "stats", student).manual_comment = comment
            gradebook.db.commit()

    def standings(self):
        from bareme.course.assignment import Assignment
        from bareme.course.folders import Course
        from bareme.records.gradebook import Gradebook
        from bareme.records.standing import standings

        course = Course(self.root)
        with Gradebook(course) as gradebook:
            return {s.student.id: s for s in standings(Assignment(course, "stats"), gradebook)}


def scores(standing):
    return {line.mark.name: line.score for line in standing.lines}


def said(standing, name):
    """All that the student reads about one function."""
    return "\n".join(next(line.mark for line in standing.lines if line.mark.name == name).messages())
