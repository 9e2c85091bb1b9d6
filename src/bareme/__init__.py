"""Barème grades Jupyter notebooks. Graders import `bareme.checks`; `nbgrader_config.py` calls `plug_in`."""

import sys
from pathlib import Path
from typing import Any


def plug_in(config: Any) -> None:
    """Make nbgrader's commands and Formgrader's buttons use Barème, for the course of the calling file."""
    from .bridge import plugging

    plugging.plug_in(config, Path(sys._getframe(1).f_globals["__file__"]).resolve().parent)
