"""`bareme` reads the configuration files alone, so what else nbgrader was told must not be lost on the way.

Passing it on would not do: the next command, without it, would find the marks out of date or missing.
"""

from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_config_path

from ..course.configuration import CONFIG, read_config
from ..course.folders import Course, gradebook_at
from ..course.nbgrader_settings import RULES, STEP_FOLDERS, Step, lookup, named, refuse_unsupported, value_of
from ..errors import Problem

OPTIONS = {
    "CourseDirectory.db_url": "--db",
    "CourseDirectory.notebook_id": "--notebook",
    "Execute.enabled": "--no-execute",
}


def _refusal(setting: str) -> Problem:
    name = f"{OPTIONS[setting]} ({setting})" if setting in OPTIONS else setting
    return Problem(
        f"{name} differs from {CONFIG}, which is all that Barème reads: "
        "set it there instead, or restart Jupyter if that file has changed."
    )


def _text(value: Any) -> str:
    """The command line gives numbers and booleans as text, and nbgrader repeats a file's `append`."""
    if isinstance(value, (list, tuple)):
        return str(list(dict.fromkeys(map(_text, value))))
    text = str(named(value))
    return text.title() if text in ("true", "false") else text


def refuse_other_folders(plugin: Any, course: Course) -> None:
    """`plugin` is one of nbgrader's converters, or an action of its exchange."""
    if Path(plugin.coursedir.root).resolve() != course.root:
        raise Problem(
            f"--course-dir (CourseDirectory.root) is not {course.root}, the course that plugs Barème in: "
            "run nbgrader in the folder of the course that you mean."
        )
    # No course takes its gradebook from Jupyter's folders.
    passed_over = [
        read_config(Path(folder)).CourseDirectory.get("db_url") for folder in jupyter_config_path()
    ]
    url = plugin.coursedir.db_url
    if url not in passed_over and gradebook_at(course.root, url).resolve() != course.gradebook.resolve():
        raise _refusal("CourseDirectory.db_url")
    for name in (f"{step}_directory" for step in STEP_FOLDERS):
        if getattr(plugin.coursedir, name) != value_of(course.config, f"CourseDirectory.{name}"):
            raise _refusal(f"CourseDirectory.{name}")


def refuse_overrides(converter: Any, course: Course, step: Step) -> None:
    refuse_unsupported(course.config, step)
    refuse_other_folders(converter, course)
    for setting, rule in RULES[step].items():
        given, value = lookup(converter.config, setting)
        if _text(value) == _text(value_of(course.config, setting)):
            continue
        if not rule.instead:
            raise _refusal(given)
        if _text(value) != _text(rule.default) and not rule.accepts(named(value)):
            raise Problem(f"{OPTIONS.get(given, given)} is not supported ({rule.instead}): leave it out.")
    for name in getattr(converter.parent, "cli_config", {}).get("Bareme", {}):
        raise _refusal(f"Bareme.{name}")
