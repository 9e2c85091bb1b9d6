"""nbgrader's settings that bear on a mark or on a teacher's own step: each is honoured, or refused by name.

Those that are not listed change only how stock nbgrader displays or stores things.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from traitlets.config import Config
from traitlets.config.loader import LazyConfigValue

from ..errors import Problem
from ..sandbox.limits import Limits
from .configuration import CONFIG

Step = Literal["grade", "feedback"]

# A cell that never ends must still be stopped.
SECONDS_WITHOUT_A_TIMEOUT = 3600
TIMEOUTS_IN_A_NOTEBOOK = 10

STEP_FOLDERS = ("source", "submitted", "autograded", "feedback")
SANITIZE = "ClearOutput DeduplicateIds OverwriteKernelspec OverwriteCells CheckCellMetadata"
AUTOGRADE = """Execute IgnorePattern ClearMetadataPreprocessor LimitOutput SaveAutoGrades
    AssignLatePenalties CheckCellMetadata"""
FEEDBACK = "GetGrades CSSHTMLHeaderPreprocessor"
CELL_HOOKS = """on_notebook_start on_notebook_complete on_notebook_error on_cell_start on_cell_execute
    on_cell_complete on_cell_executed on_cell_error"""
HARMLESS_ARGUMENTS = ("--HistoryManager.", "--InlineBackend.", "--matplotlib=inline")
# The sections that a class also reads, nearest first.
BASES = {
    "Autograde": ("BaseConverter",),
    "GenerateFeedback": ("BaseConverter",),
    "Execute": ("ExecutePreprocessor", "NotebookClient"),
}


def named(value: Any) -> Any:
    """Classes and functions may be given by name, and nbgrader's own by several."""
    if isinstance(value, (list, tuple)):
        return [named(item) for item in value]
    if callable(value):
        value = f"{getattr(value, '__module__', '')}.{getattr(value, '__name__', type(value).__name__)}"
    if isinstance(value, str) and value.startswith(("nbgrader.", "nbconvert.")):
        return value.rpartition(".")[2]
    return value


class Rule(NamedTuple):
    """Without `instead`, the setting is honoured. With it, only its default and what it `accepts` are."""

    default: Any
    instead: str = ""
    accepts: Callable[[Any], bool] = lambda value: False


def _steps(stock: str, needed: str = "", harmless: str = "") -> Rule:
    allowed = {*stock.split(), *harmless.split()}
    instead = "Barème has its own steps, so run any of yours before or after it"
    return Rule(stock.split(), instead, lambda steps: set(needed.split()) <= set(steps) <= allowed)


def _is_this_python(kernel: str) -> bool:
    from jupyter_client.kernelspec import NoSuchKernel, get_kernel_spec

    try:
        return (
            kernel in ("python", "python3")
            or Path(get_kernel_spec(kernel).argv[0]).parent == Path(sys.executable).parent
        )
    except NoSuchKernel:
        return False


_FOLDERS = {
    **{f"CourseDirectory.{name}_directory": Rule(name) for name in STEP_FOLDERS},
    "CourseDirectory.directory_structure": Rule("{nbgrader_step}/{student_id}/{assignment_id}"),
    "CourseDirectory.ignore": Rule([".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback"]),
    "CourseDirectory.student_id_exclude": Rule(""),
    "CourseDirectory.notebook_id": Rule("*", "Barème takes all the notebooks of an assignment together"),
}
_OWN_PAGES = "Barème writes its own pages, so run your step after `bareme feedback`"
_OWN_HOOK = "Barème calls no hook around its pages, but does call those of c.Autograde"
_IN_A_CELL = "Barème starts no kernel, so put that code in a locked cell"
RULES: dict[Step, dict[str, Rule]] = {
    "grade": {
        **_FOLDERS,
        "Autograde.create_student": Rule(True),
        "Autograde.exclude_overwriting": Rule({}),
        "Autograde.pre_convert_hook": Rule(None),
        "Autograde.post_convert_hook": Rule(None),
        "Autograde.exporter_class": Rule("NotebookExporter", "Barème writes autograded/ itself"),
        "Autograde.sanitize_preprocessors": _steps(SANITIZE, needed="OverwriteCells", harmless="LimitOutput"),
        "Autograde.autograde_preprocessors": _steps(AUTOGRADE, needed="Execute SaveAutoGrades"),
        "Execute.enabled": Rule(True, "Barème runs every notebook, and never marks saved outputs"),
        "Execute.timeout": Rule(30),
        "Execute.timeout_func": Rule(None, "c.Bareme.cell_seconds limits every cell of an assignment"),
        "Execute.kernel_name": Rule(
            "",
            "notebooks run on Barème's own Python, so install that kernel's packages there",
            _is_this_python,
        ),
        "Execute.extra_arguments": Rule(
            [], _IN_A_CELL, lambda words: all(word.startswith(HARMLESS_ARGUMENTS) for word in words)
        ),
        "Execute.skip_cells_with_tag": Rule("skip-execution", "Barème knows no tag of your own"),
        **{f"Execute.{hook}": Rule(None, _IN_A_CELL) for hook in CELL_HOOKS.split()},
        "IgnorePattern.enabled": Rule(False),
        "IgnorePattern.pattern": Rule(""),
        "OverwriteCells.enabled": Rule(True, "Barème always restores the locked cells"),
        "SaveAutoGrades.enabled": Rule(True, "`bareme check` is the way to grade without saving marks"),
        "AssignLatePenalties.enabled": Rule(True),
        "AssignLatePenalties.plugin_class": Rule("LateSubmissionPlugin"),
        "LateSubmissionPlugin.penalty_method": Rule("none"),
    },
    "feedback": {
        **_FOLDERS,
        "GenerateFeedback.pre_convert_hook": Rule(None, _OWN_HOOK),
        "GenerateFeedback.post_convert_hook": Rule(None, _OWN_HOOK),
        "GenerateFeedback.exporter_class": Rule(
            "HTMLExporter", _OWN_PAGES, lambda name: name == "NotebookExporter"
        ),
        "GenerateFeedback.preprocessors": _steps(
            FEEDBACK, harmless="ClearHiddenTests ClearMarkScheme Execute LimitOutput"
        ),
    },
}
_DEFAULTS = {setting: rule.default for rules in RULES.values() for setting, rule in rules.items()}


def lookup(config: Config, setting: str) -> tuple[str, Any]:
    """The name under which a setting of `RULES` was given, and the value that nbgrader would use."""
    section, name = setting.split(".")
    # `ExecutePreprocessor.enabled` is off by default, and speaks of nbconvert's own step.
    sections = [section, *BASES.get(section, ())] if name != "enabled" else [section]
    for prefix, scope in (("Autograde.", config.get("Autograde", {})), ("", config)):
        for each in sections:
            if name in scope.get(each, {}):
                value = scope[each][name]
                if isinstance(value, LazyConfigValue):
                    value = value.get_value(_DEFAULTS[setting])
                return f"{prefix}{each}.{name}", value
    return setting, _DEFAULTS[setting]


def value_of(config: Config, setting: str) -> Any:
    return lookup(config, setting)[1]


def refuse_unsupported(config: Config, step: Step) -> None:
    for setting, rule in RULES[step].items():
        given, value = lookup(config, setting)
        if rule.instead and named(value) != rule.default and not rule.accepts(named(value)):
            raise Problem(f"{given} is not supported ({rule.instead}): take it out of {CONFIG}.")


def has_step(config: Config, name: str) -> bool:
    """Whether stock nbgrader would take this one of its `autograde_preprocessors`."""
    steps = named(value_of(config, "Autograde.autograde_preprocessors"))
    return name in steps and bool(value_of(config, f"{name}.enabled"))


def _ignored_stderr(config: Config) -> str:
    pattern = str(value_of(config, "IgnorePattern.pattern")) if has_step(config, "IgnorePattern") else ""
    try:
        return re.compile(pattern).pattern
    except re.error as error:
        raise Problem(f"IgnorePattern.pattern is no regular expression ({error}): mend {CONFIG}.") from None


def _limits(config: Config) -> dict[str, Any]:
    given, timeout = lookup(config, "Execute.timeout")
    if not isinstance(timeout, (int, float, type(None))):
        raise Problem(f"{given} is {timeout!r} in {CONFIG}: write a number of seconds, or None.")
    seconds = timeout if timeout and 0 < timeout < float("inf") else SECONDS_WITHOUT_A_TIMEOUT
    if seconds == _DEFAULTS["Execute.timeout"]:
        return {}
    in_all = max(Limits().notebook_seconds, TIMEOUTS_IN_A_NOTEBOOK * seconds)
    return {"cell_seconds": seconds, "sleep_seconds": seconds, "notebook_seconds": in_all}


def as_settings(config: Config) -> dict[str, Any]:
    """What `Execute.timeout` and `IgnorePattern` stand for, in the terms of `c.Bareme`."""
    return {**_limits(config), "ignored_stderr": _ignored_stderr(config)}


def is_foreign(config: Config, action: str) -> bool:
    """Whether this action of `ExchangeFactory` is left to a class that is neither nbgrader's nor ours."""
    stock = "Exchange" + action.title().replace("_", "")
    plugin = named(config.ExchangeFactory.get(action, stock))
    return plugin != stock and not str(plugin).startswith("bareme.")
