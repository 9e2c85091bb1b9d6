"""Reads `nbgrader_config.py`: the course's, over those of Jupyter's folders."""

import contextlib
import logging
import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config
from traitlets.config.loader import JSONFileConfigLoader, PyFileConfigLoader

from ..errors import Problem

CONFIG = "nbgrader_config.py"
PRIVATE_EXCHANGE = ".bareme/exchange"
DEFAULT_COURSE_ID = "cours"
# These would make every course of this user one and the same.
NEVER_INHERITED = ("root", "db_url")
LOADERS = {CONFIG: PyFileConfigLoader, "nbgrader_config.json": JSONFileConfigLoader}
# Names of earlier versions, which nbgrader still obeys.
OLD_SECTIONS = {
    "AutogradeApp": "Autograde",
    "BaseNbConvertApp": "BaseConverter",
    "Feedback": "GenerateFeedback",
}
MOVED = """course_id db_url ignore notebook_id directory_structure source_directory release_directory
    submitted_directory autograded_directory feedback_directory"""
OLD_NAMES = {
    "Exchange.course_id": "CourseDirectory.course_id",
    "NbGrader.course_directory": "CourseDirectory.root",
    "TransferApp.exchange_directory": "Exchange.root",
    "TransferApp.timezone": "Exchange.timezone",
    **{f"NbGrader.{name}": f"CourseDirectory.{name}" for name in MOVED.split()},
}

_being_read: set[Path] = set()


@contextlib.contextmanager
def inside(folder: Path) -> Iterator[None]:
    """The teacher's hooks and plugins may be modules of the course, which no worker must inherit."""
    with contextlib.chdir(folder):
        sys.path.append(entry := os.getcwd())
        try:
            yield
        finally:
            sys.path[:] = [path for path in sys.path if path is not entry]


def _modernise(config: Config) -> None:
    for old, new in OLD_SECTIONS.items():
        config[new].merge(config.pop(old, Config()))
    for old, new in OLD_NAMES.items():
        if old in config:
            (old_section, old_name), (section, name) = old.split("."), new.split(".")
            config[section][name] = config[old_section].pop(old_name)


def read_config(folder: Path) -> Config:
    """A file that calls `plug_in` asks for the inherited ones, and may be one of them."""
    config = Config()
    for name, loader in LOADERS.items():
        if folder in _being_read or not (folder / name).is_file():
            continue
        _being_read.add(folder)
        try:
            with inside(folder):
                config.merge(loader(name, str(folder), log=logging.getLogger()).load_config())
        except Problem:
            raise
        except Exception as error:
            raise Problem(f"{folder / name} cannot be read ({type(error).__name__}: {error}).") from None
        finally:
            _being_read.remove(folder)
    _modernise(config)
    return config


def inherited_config() -> Config:
    config = Config()
    for folder in reversed(jupyter_config_path()):
        found = read_config(Path(folder))
        # A file that plugs in a course speaks of that course alone.
        if "folder" not in found.Bareme:
            config.merge(found)
    for name in NEVER_INHERITED:
        config.CourseDirectory.pop(name, None)
    return config


def scripts_on_path() -> None:
    """Creating a gradebook runs `alembic`, which is only on PATH in an activated environment."""
    path = os.environ.get("PATH", os.defpath)
    if (scripts := sysconfig.get_path("scripts")) not in path.split(os.pathsep):
        os.environ["PATH"] = scripts + os.pathsep + path
