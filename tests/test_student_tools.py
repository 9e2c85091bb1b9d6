"""The file that mends Assignment List and Validate, as a hub's configuration takes it."""

import json
import os
import shutil

import pytest
from traitlets.config import Config

from bareme import language
from bareme.bridge import student_config
from tests.support import SmallCourse, code

IN_FRENCH = student_config._translator(Config())


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("\n\ndef f(x)\n    return x", "de syntaxe à la ligne 3 de cette cellule :\n\ndef f(x)\n        ^"),
        ("def f(x):\nreturn x", "d'indentation à la ligne 2"),
        ("x = 1\nreturn x", "'return' outside function"),
        ("%matplotlib inline\nprint((1)\n", "à la ligne 2"),
    ],
)
def test_a_syntax_error_is_placed(source, said):
    assert said in student_config._syntax_error(source, IN_FRENCH)


@pytest.mark.parametrize(
    "source", ["%%bash\nif true; then ls; fi", "!ls\nlen?", "await f()", "'\\d' is 1", ""]
)
def test_what_jupyter_runs_is_no_syntax_error(source):
    assert student_config._syntax_error(source, IN_FRENCH) == ""


def test_a_copy_of_the_file_serves_a_student_who_has_no_bareme(course, tmp_path):
    shared, home = tmp_path / "etc", tmp_path / "home"
    shared.mkdir()
    home.mkdir()
    shutil.copy(student_config.__file__, shared)
    shutil.copy(language.CATALOGUES / "fr.po", shared)
    (shared / "nbgrader_config.py").write_text(
        "import sys\nsys.modules['bareme'] = None\nload_subconfig('student_config.py')"
    )
    notebook = course.notebook(etendue="def etendue(x)\n    return 1")
    notebook["cells"].insert(0, code("env A=1") | {"id": "automagic"})
    (home / "stats.ipynb").write_text(json.dumps(notebook))
    env = os.environ | {"JUPYTER_CONFIG_PATH": str(shared)}
    said = SmallCourse(home).run("validate", "stats.ipynb", program="nbgrader", env=env).stdout
    assert said.count("Erreur de syntaxe à la ligne 1") == 1 and "NameError" not in said
