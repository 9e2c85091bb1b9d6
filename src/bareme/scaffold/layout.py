"""`bareme init`: a working course in an empty folder."""

import json
import shlex
import shutil
import sysconfig
from importlib import metadata
from pathlib import Path

from .. import files, language
from ..course.configuration import CONFIG
from ..errors import Problem
from ..language import _, pgettext

COURSE_FOLDERS = ("source", "graders", "reference")
SHIPPED_RULES = """c.Bareme.timezone = "Europe/Paris"
c.Bareme.late_penalty_per_day = 2"""
NO_RULES = """# Deadlines are in UTC, and late work loses nothing, until you set these:
# c.Bareme.timezone = "America/Toronto"
# c.Bareme.late_penalty_per_day = 2  # points of the scale, 20 by default"""


def quoted(text: str) -> str:
    """As a Python string."""
    return json.dumps(text, ensure_ascii=False)


def template(name: str, **values: str) -> str:
    text = (Path(__file__).parent / "files" / f"{name}.in").read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key}@", value)
    return text


def _config() -> str:
    """A French course starts from the shipped course's rules. Of others, none is presumed."""
    comment, error = _("Your code here"), _("Over to you.")
    text_stub = _("Your answer here.")
    return template(
        CONFIG,
        COURSE_ID=quoted(pgettext("in code", "course")),
        CODE_STUB=repr(f"# {comment}\nraise NotImplementedError({quoted(error)})"),
        TEXT_STUB=quoted(f"*{text_stub}*"),
        LANGUAGE=quoted(language.current()),
        RULES=SHIPPED_RULES if language.current() == language.DEFAULT else NO_RULES,
    )


def shipped_course() -> Path:
    """The checkout, or else `share/`: outside site-packages, which sandboxes can read."""
    checkout = Path(__file__).parents[3]
    if (checkout / "src/bareme").is_dir() and (checkout / CONFIG).is_file():
        return checkout
    config = next(path for path in metadata.files("bareme") or [] if path.match(f"bareme/{CONFIG}"))
    return Path(str(config.locate())).resolve().parent


def lay_out(folder: Path, model: Path | None) -> None:
    """Copy the assignments and the settings of the course `model`, if there is one."""
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise Problem(f"{folder} is not empty: choose a new folder.")
    for name in COURSE_FOLDERS:
        (folder / name).mkdir(parents=True)
        for relative, path in files.walk(model / name) if model else []:
            files.write(folder / name / relative, path.read_bytes())
    command = shutil.which("bareme", path=sysconfig.get_path("scripts")) or "bareme"
    files.write(folder / CONFIG, (model / CONFIG).read_bytes() if model else _config())
    files.write(folder / "Makefile", template("Makefile", BAREME=shlex.quote(command)))
    files.write(folder / "pytest.ini", template("pytest.ini"))
    with open(folder / ".gitignore", "a") as ignored:
        ignored.write(template("gitignore"))
