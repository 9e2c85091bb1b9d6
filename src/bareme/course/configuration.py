"""Reads `nbgrader_config.py`: the course's, over those of Jupyter's folders."""

import contextlib
import logging
import os
import sysconfig
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from ..errors import Problem

CONFIG = "nbgrader_config.py"
PRIVATE_EXCHANGE = ".bareme/exchange"
DEFAULT_COURSE_ID = "cours"
# These would make every course of this user one and the same.
NEVER_INHERITED = ("root", "db_url")

_being_read: set[Path] = set()


def read_config(folder: Path) -> Config:
    """A file that calls `plug_in` asks for the inherited ones, and may be one of them."""
    if folder in _being_read or not (folder / CONFIG).is_file():
        return Config()
    _being_read.add(folder)
    try:
        with contextlib.chdir(folder):
            config: Config = PyFileConfigLoader(CONFIG, str(folder), log=logging.getLogger()).load_config()
    except Problem:
        raise
    except Exception as error:
        raise Problem(f"{folder / CONFIG} cannot be read ({type(error).__name__}: {error}).") from None
    finally:
        _being_read.remove(folder)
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
