"""The pytest plugin that gives graders their `answer`. It leaves all other tests alone."""

import hashlib
import sys
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, cast

import hypothesis
import pytest
from hypothesis.control import current_build_context
from hypothesis.internal.conjecture import providers
from hypothesis.internal.conjecture.choice import ChoiceNode, IntegerConstraints
from hypothesis.internal.constants_ast import Constants

from .answer import Answer, parameters_of
from .capture import listening
from .modules import draw_off_screen, reference_module
from .transport import Transport

Run = Callable[[dict[str, Any]], None]

EXAMPLES = 20
FEW_EXAMPLES = 10
# A range of integers that reaches this far is taken for one of seeds.
LARGE_SEED = 10**6

# Set by whoever wants another answer than the reference: (course, assignment, function) to a transport.
STUDENT = pytest.StashKey[Callable[[Path, str, str], AbstractContextManager[Transport]]]()
# Set by whoever wants to see each case: it is given the item, its arguments, and a way to run it.
OBSERVER = pytest.StashKey[Callable[[pytest.Function, dict[str, Any], Run], None]]()
# On a grader's module, once one of its checks has called the answer.
CALLED = pytest.StashKey[bool]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--case-seed", default="0", help="the seed that Barème's graders draw their cases from")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "check(marks, supporting): a check of a Barème grader")


def _is_grader(path: Path) -> bool:
    return path.parent.parent.name == "graders"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    if not (isinstance(collector, pytest.Module) and _is_grader(collector.path)):
        return (yield)
    if (root := str(collector.path.parents[2])) not in sys.path:
        sys.path.insert(0, root)
    draw_off_screen()
    with _grading_settings():
        return (yield)


@contextmanager
def _grading_settings() -> Generator[None]:
    """A test takes its settings from the current profile when it is defined."""
    previous = hypothesis.settings.get_current_profile_name()
    hypothesis.settings.register_profile(
        "bareme",
        parent=hypothesis.settings.get_profile("default"),
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.explicit, hypothesis.Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    hypothesis.settings.load_profile("bareme")
    try:
        yield
    finally:
        hypothesis.settings.load_profile(previous)


def _is_check(item: pytest.Item) -> bool:
    return _is_grader(item.path) and item.get_closest_marker("check") is not None


def _makes_no_call(item: pytest.Function) -> bool:
    """Tried on an answer whose replies cannot be read, so that any other check stops at its first call."""
    if hasattr(item.obj, "hypothesis"):
        return False
    probe = Answer(item.name, lambda chain, using: b"")
    try:
        item.obj(answer=probe, **(item.callspec.params if hasattr(item, "callspec") else {}))
    except (Exception, pytest.fail.Exception, pytest.skip.Exception):
        return False
    return not probe.history.case.calls


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A check that makes no call, such as `expect_unchanged` alone, judges the others', so it runs last."""
    graders: dict[Path, list[int]] = {}
    for index, item in enumerate(items):
        if _is_check(item):
            graders.setdefault(item.path, []).append(index)
    for places in graders.values():
        checks = [cast(pytest.Function, items[index]) for index in places]
        variants = {check.originalname: check for check in checks}
        waits = {name: _makes_no_call(check) for name, check in variants.items()}
        checks.sort(key=lambda check: waits[check.originalname])
        for index, check in zip(places, checks, strict=True):
            items[index] = check


@pytest.fixture(scope="module")
def answer(request: pytest.FixtureRequest) -> Generator[Answer]:
    """The function that the grader's file is named after."""
    assignment, name = request.path.parent.name, request.path.stem.removeprefix("test_")
    reference = reference_module(assignment)
    solution = getattr(reference, name)
    if student := request.config.stash.get(STUDENT, None):
        with student(request.path.parents[2], assignment, name) as transport:
            yield Answer(name, transport, parameters_of(solution), reference)
    else:
        yield Answer.of(name, solution, reference)


def _is_lowest_seed(node: ChoiceNode) -> bool:
    if node.type != "integer":
        return False
    bounds = cast(IntegerConstraints, node.constraints)
    return node.value == bounds["min_value"] and (bounds["max_value"] or 0) >= LARGE_SEED


def _ignores_course_seed() -> bool:
    """Hypothesis opens with its simplest example, whatever it is seeded with.

    That is a useful edge case, but not as a generator's seed, in a check that draws only a few.
    An `@example` draws nothing, so it is always kept.
    """
    drawn = current_build_context().data.nodes
    return hypothesis.settings().max_examples < FEW_EXAMPLES and any(map(_is_lowest_seed, drawn))


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Generator[None, Any, Any]:
    if not _is_check(pyfuncitem):
        return (yield)
    test = pyfuncitem.obj
    holder, attribute = (
        (test.hypothesis, "inner_test") if hasattr(test, "hypothesis") else (pyfuncitem, "obj")
    )
    body = listening(getattr(holder, attribute))
    observer = pyfuncitem.config.stash.get(OBSERVER, lambda item, arguments, run: run(arguments))
    grader = cast(pytest.Module, pyfuncitem.getparent(pytest.Module))

    def run_case(**arguments: Any) -> None:
        __tracebackhide__ = True
        if holder is not pyfuncitem and _ignores_course_seed():
            hypothesis.reject()  # Another is drawn in its place.
        case = arguments["answer"].start_case()
        try:
            observer(pyfuncitem, arguments, lambda given: body(**given))
        finally:
            if case.calls:
                grader.stash[CALLED] = True

    with pytest.MonkeyPatch.context() as patch:
        if holder is not pyfuncitem:
            # The name of the check is left out, so that checks with one strategy share their cases.
            variant = getattr(getattr(pyfuncitem, "callspec", None), "id", "")
            words = f"{pyfuncitem.config.getoption('case_seed')}/{pyfuncitem.path.name}/{variant}"
            hypothesis.seed(int.from_bytes(hashlib.sha256(words.encode()).digest()))(test)
            # Hypothesis also draws the constants of whatever modules are loaded, which varies by process.
            patch.setattr(providers, "_get_local_constants", Constants)
        patch.setattr(holder, attribute, run_case)
        result = yield
    if CALLED not in grader.stash:
        pytest.skip("no check has called the answer, so there is nothing to judge: run the whole file")
    return result
