"""Answers that do no work, and the search for a main check that one of them passes."""

import ast
from dataclasses import replace

from ..course.extracting import joined, kind_of, renamed
from ..grading.replay import Attempt, bounded
from ..notebook.cells import Repaired
from ..notebook.needs import Needs
from ..pipeline import worker
from ..pipeline.planning import NotebookPlan
from ..pipeline.programs import answers_alone
from ..sandbox.host import Setup
from ..sandbox.session import Session

# It keeps nothing of the solution but the shape of its result: no exception, print, figure or side effect.
ZEROS = """
def _zeros(value):
    if isinstance(value, dict):
        return {key: _zeros(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_zeros(item) for item in value]
    if hasattr(value, "__next__"):
        return map(_zeros, value)
    return "" if isinstance(value, str) else value * 0


def _shape_only(*args, **kwargs):
    import contextlib, copy, gc, io, sys

    with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
        result = _right(*copy.deepcopy(args), **copy.deepcopy(kwargs))
        for each in gc.get_objects() if "matplotlib.figure" in sys.modules else ():
            if type(each).__name__ == "Figure":
                each.clear()
        return _zeros(result)
"""
# With these, an idle object could not be made, or a loop over it would never end.
LEFT_OUT = ("__init__", "__new__", "__next__", "__getitem__", "__getattr__", "__getattribute__")
ANYTHING = "(*args, **kwargs)"


def _idle_class(name: str, solution: str, value: str) -> str:
    """It has the methods of the solution's classes. Each one, and any other attribute, gives `value`."""
    classes = [node for node in ast.parse(solution).body if isinstance(node, ast.ClassDef)]
    methods = {
        method.name
        for each in classes
        for method in each.body
        if isinstance(method, ast.FunctionDef)
        if not any(ast.unparse(decorator).endswith("property") for decorator in method.decorator_list)
    }
    lines = [f"def __init__{ANYTHING}: pass", f"def __getattr__{ANYTHING}: return {value}"]
    lines += [f"def {method}{ANYTHING}: return {value}" for method in sorted(methods - {*LEFT_OUT})]
    return "\n    ".join([f"class {name}:", *lines])


def idle_answers(name: str, solution: str) -> dict[str, str]:
    """The code of each, by what it gives."""
    match kind_of(name, solution):
        case "variable":
            return {"None": f"{name} = None"}
        case "class":
            return {
                f"methods that give {value}": _idle_class(name, solution, value)
                for value in ("None", "0", "[]")
            }
    header = f"def {name}{ANYTHING}:\n    return "
    shaped = joined(renamed(solution, name, "_right"), ZEROS, f"{header}_shape_only{ANYTHING}")
    return {
        **{f"always {constant}": header + constant for constant in ("None", "0", "1", "0.5", "[]")},
        "its first argument": header + "args[0] if args else None",
        "its last argument": header + "args[-1] if args else None",
        "zeros of the right shape": shaped,
    }


def _passed(plan: NotebookPlan, name: str, code: str) -> str:
    examiner = worker.examiners_for(plan)[name]
    setup = Setup(worker.zygote_for(plan), plan.assignment, plan.limits, plan.data, plan.links)
    program = answers_alone(Needs([Repaired("code", code, 1)], [name]), plan.forbidden)
    with Session(setup, program) as session, bounded(plan.limits.function_seconds):
        attempt = Attempt(examiner, session, {})
        for check in (check for check in examiner.grader.checks if not check.supporting):
            # An idle answer mostly fails the first cases, which are the smallest.
            tries = (replace(check, cases=check.cases[:count]) for count in (1, 4, None))
            if all(attempt.run(each).status == "passed" for each in tries):
                return check.name
    return ""


def find_weak_check(plan: NotebookPlan, item: tuple[str, dict[str, str]]) -> tuple[str, str] | None:
    """A task: a main check of this function, and the one of these answers that passes it."""
    name, answers = item

    def search() -> tuple[str, str] | None:
        passed = ((_passed(plan, name, code), idle) for idle, code in answers.items())
        return next((pair for pair in passed if pair[0]), None)

    return worker.persist(plan, search)
