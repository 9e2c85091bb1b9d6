"""The `bareme` command: parses, calls, prints. Commands import what they need, so `--help` is immediate."""

import gc
import os
import sqlite3
import sys
import traceback
from pathlib import Path
from typing import Any

import click

from ..errors import Problem
from . import authoring, classroom, copies, demonstration, grading, lti, marks, pages, roster, site


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except EOFError as error:
            # click would take it for Ctrl-D, and say only "Aborted!".
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise Problem(
                f"A file or a reply ended too early ({error!r} at {Path(frame.filename).name}:{frame.lineno})"
                "; finished work is kept, so try again, and report this if it recurs."
            ) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bareme")
def bareme() -> None:
    """Release, grade and return the notebooks of the course in the current folder."""


for module in (authoring, classroom, copies, demonstration, grading, marks, pages, roster, site):
    for command in vars(module).values():
        if isinstance(command, click.Command):
            bareme.add_command(command)
bareme.add_command(lti.lti)


def main() -> None:
    # Loading libraries makes many objects and no garbage, which Python would look for every 700.
    gc.set_threshold(50_000)
    # jsonschema does without this, which takes a second to load and checks a format that no notebook has.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        bareme(prog_name="bareme")
    except Problem as problem:
        sys.exit(str(problem))
    except sqlite3.Error as error:
        sys.exit(f"The gradebook cannot be used ({error}); earlier results are whole, so try again.")
    except OSError as error:
        where = f": {os.fsdecode(error.filename)}" if isinstance(error.filename, (str, bytes, Path)) else ""
        sys.exit(f"{error.strerror or error}{where}.")
