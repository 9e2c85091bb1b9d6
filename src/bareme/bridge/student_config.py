"""Mends Assignment List and Validate for students. An `nbgrader_config.py` takes it with `load_subconfig`.

It imports nothing of Barème's, so that a hub can have a copy where students must not have Barème. It speaks
`c.Bareme.language` if that catalogue is beside it, and else English.
"""

import ast
import html
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any


def _wrap(owner: Any, name: str, ours: Callable[..., Any]) -> None:
    """`ours` is given nbgrader's method. This file is run again at each request."""
    stock = getattr(owner, name)
    if hasattr(stock, "mended"):
        return

    def method(self: Any, *words: Any, **named: Any) -> Any:
        return ours(self, stock, *words, **named)

    vars(method)["mended"] = True
    setattr(owner, name, method)


def _translator(config: Any) -> Callable[[str], str]:
    """JupyterLab brings Babel with it."""
    from babel.messages.pofile import read_po

    name, here = f"{config.Bareme.get('language', 'fr')}.po", Path(__file__).parent
    for path in (here / name, here.parent / "catalogues" / name):
        if path.is_file():
            with open(path, "rb") as catalogue:
                known = {message.id: message.string for message in read_po(catalogue)}
            return lambda sentence: str(known.get(sentence) or sentence)
    return lambda sentence: sentence


def _folder(action: Any, course: str, assignment: str) -> Path:
    return Path(action.assignment_dir, course if action.path_includes_course else "", assignment)


def _holds_work(folder: Path) -> bool:
    """Fetch Feedback makes the assignment's folder anew, for its pages alone."""
    return folder.is_dir() and any(name != "feedback" and name[0] != "." for name in os.listdir(folder))


def _list(action: Any, stock: Any) -> Any:
    found = stock(action)
    for entry in found:
        if entry["status"] == "fetched" and not _holds_work(Path(entry["path"])):
            entry["status"] = "released"
    return found


def _fetch(action: Any, stock: Any) -> None:
    if not _holds_work(_folder(action, action.coursedir.course_id, action.coursedir.assignment_id)):
        action.replace_missing_files = True
    stock(action)


def _submit(action: Any, stock: Any) -> None:
    name = action.coursedir.assignment_id
    if not _holds_work(_folder(action, action.coursedir.course_id, name)):
        _ = _translator(action.config)
        said = _(
            "Nothing was handed in: the folder “{name}” is missing or empty.\n"
            "If you renamed it, give it that name again,\nor refresh the list and click Fetch."
        )
        action.fail(said.format(name=name))
    stock(action)


def _submit_button(manager: Any, stock: Any, *words: Any) -> Any:
    """A refusal is shown without its traceback."""
    answer = stock(manager, *words)
    if not answer["success"]:
        answer["value"] = answer["value"].rpartition(".ExchangeError: ")[2]
    return answer


def _syntax_error(source: str, _: Callable[[str], str]) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        with warnings.catch_warnings(action="ignore"):
            code = TransformerManager().transform_cell(source)
            compile(code, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        # IPython drops the blank lines that a cell starts with.
        number = (error.lineno or 1) + source[: len(source) - len(source.lstrip())].count("\n")
        line = "".join(source.split("\n")[number - 1 : number])
        caret = " " * ((error.offset or 1) - 1) + "^"
        if isinstance(error, IndentationError):
            where = _("Indentation error on line {number} of this cell:")
        else:
            where = _("Syntax error on line {number} of this cell:")
        advice = _("Nothing in this cell is run. Mend it, then validate again.")
        quoted = f"{line}\n{caret}\n{type(error).__name__}: {error.msg}"
        return "\n\n".join([where.format(number=number), quoted, advice])
    except (ValueError, RecursionError, MemoryError):
        pass
    return ""


def _run(validator: Any, stock: Any, notebook: Any) -> Any:
    """The kernel says which of the student's cells it refused, since it takes more than Python does."""
    notebook, refusals = stock(validator, notebook), ("SyntaxError", "IndentationError", "TabError")
    validator.refused = [
        cell.source
        for cell in notebook.cells
        if not cell.metadata.get("nbgrader", {}).get("locked")
        and any(output.get("ename") in refusals for output in cell.get("outputs", []))
    ]
    return notebook


def _validate(validator: Any, stock: Any, filename: str) -> Any:
    """A cell that cannot be compiled defines nothing, so the tests that then fail tell nothing more."""
    results = stock(validator, filename)
    if "failed" in results:
        translate = _translator(validator.config)
        results["failed"] = [
            {"source": source.rstrip(), "error": html.escape(error), "raw_error": error}
            for source in validator.refused
            if (error := _syntax_error(source, translate))
        ] or results["failed"]
    return results


# Barème's own commands read the same configuration, and must not pay for importing nbgrader.
if exchange := sys.modules.get("nbgrader.exchange.default"):
    _wrap(exchange.ExchangeList, "parse_assignments", _list)
    _wrap(exchange.ExchangeFetchAssignment, "init_dest", _fetch)
    _wrap(exchange.ExchangeSubmit, "init_src", _submit)
if buttons := sys.modules.get("nbgrader.server_extensions.assignment_list.handlers"):
    _wrap(buttons.AssignmentList, "submit_assignment", _submit_button)
if validation := sys.modules.get("nbgrader.validator"):
    _wrap(validation.Validator, "_preprocess", _run)
    _wrap(validation.Validator, "validate", _validate)
