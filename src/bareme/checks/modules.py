"""Importing a course's graders and reference."""

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

PACKAGES = ("graders", "reference")


def draw_off_screen() -> None:
    """A reference that calls `plt.show` must not open a window."""
    os.environ["MPLBACKEND"] = "agg"


def use_course(root: Path) -> None:
    """Import from this course from now on, reading its files afresh."""
    for name in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
        del sys.modules[name]
    sys.path[:] = [str(root), *(path for path in sys.path if not Path(path, "graders").is_dir())]
    # A cached .pyc would hide an edit that keeps the file's size and falls in the same second.
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    draw_off_screen()


def reference_module(assignment: str) -> ModuleType:
    return importlib.import_module(f"reference.{assignment}")


def grader_module(assignment: str, function: str) -> ModuleType:
    return importlib.import_module(f"graders.{assignment}.test_{function}")
