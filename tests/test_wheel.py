"""The wheel, installed outside the checkout."""

import json
import os
import site
import subprocess
import sys
import venv
from pathlib import Path

from tests.support import REPOSITORY


def test_the_wheel_makes_a_course_whose_installed_copy_no_sandbox_reads(tmp_path):
    def run(*words, folder=tmp_path):
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, folder=REPOSITORY)
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    python, bareme = environment / "bin/python", environment / "bin/bareme"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        *tmp_path.glob("*.whl"),
    )
    # The dependencies are borrowed, to spare a download. Bareme itself is the wheel's.
    (packages,) = environment.glob("lib/*/site-packages")
    for path in Path(site.getsitepackages()[0]).iterdir():
        if "bareme" not in path.name and not os.path.lexists(packages / path.name):
            (packages / path.name).symlink_to(path)
    assert str(packages) in run(python, "-c", "import bareme; print(bareme.__file__)")
    assert not list((packages / "bareme").rglob("tp4_softmax*"))

    run(bareme, "init", "cours")
    installed = environment / "share/bareme/reference/tp4_softmax.py"
    assert installed.is_file()
    (tmp_path / "copie.py").write_text(
        f"import runpy\ndef softmax(z):\n    return runpy.run_path('{installed}')['softmax'](z)"
    )
    output = run(
        bareme, "check", "tp4_softmax", "--json", installed, "../copie.py", folder=tmp_path / "cours"
    )
    reference, thief = map(json.loads, output.splitlines())
    assert (reference["score"], thief["score"]) == (18, 0)
    assert "PermissionError" in "".join(thief["functions"]["softmax"]["messages"])
