"""The lines that make a case's calls again, for the student to paste."""

import keyword
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from ..language import _
from ..sandbox.codec import Handle, Place
from ..sandbox.messages import Call, Link, Outcome
from ..sandbox.operations import OPERATIONS
from .literals import LONGEST_CALL, arguments_of, exactly, show
from .transport import read

LONGEST_COMMENT = 60


class _Unwritable(Exception):
    pass


def _links(call: Call) -> list[Link]:
    links: list[Link] = []
    arguments_of(call, links.append)
    return links


def _literal(value: Any) -> str:
    if (text := exactly(value)) is None:
        raise _Unwritable
    return text


def _brief(value: Any) -> str:
    """A large value goes by its size."""
    if isinstance(value, Link):
        return value.text or f"<{value.kind}>"
    text = repr(value) if type(value) is float else show(value)
    if len(text) <= 40 and "\n" not in text:
        return text
    if hasattr(value, "shape"):
        return _("<array of shape {shape}>", shape=tuple(value.shape))
    return _("<{count} items>", count=len(value)) if hasattr(value, "__len__") else text


def _expression(
    name: str, call: Call, objects: dict[Place, str], write: Callable[[Any], str] = _literal
) -> str:
    if call.arguments is None:
        return name

    args, kwargs = arguments_of(call, lambda link: link._replace(text=objects.get(link.key, link.text)))
    texts = list(map(write, args))
    for first in set(dict(call.twins).values()):
        texts[first] = f"_x{first} := {texts[first]}"
    for position, first in call.twins:
        texts[position] = f"_x{first}"
    if call.operation in ("getattr", "setattr"):
        texts[1] = args[1]
    if call.operation not in ("", "__call__"):
        return OPERATIONS[call.operation].text.format(*texts)
    callee = texts.pop(0) if call.operation else name
    return f"{callee}({', '.join([*texts, *(f'{key}={write(kwargs[key])}' for key in kwargs)])})"


def _setup(call: Call) -> Iterator[str]:
    for file, text in call.files:
        yield f"with open({file!r}, 'wb') as f: f.write({text!r}.encode())"
    yield from (link.setup for link in _links(call) if link.setup)
    if call.typed:
        yield "# " + _("At the keyboard, type: {lines}", lines=", ".join(map(repr, call.typed.splitlines())))


def _in_place(name: str, call: Call) -> str:
    """The arguments are what there is to look at."""
    args, kwargs = arguments_of(call)
    names = [f"x{number}" if args[1:] else "x" for number in range(1, len(args) + 1)]
    given = [*names, *(f"{key}={_literal(value)}" for key, value in kwargs.items())]
    lines = [f"{variable} = {_literal(value)}" for variable, value in zip(names, args, strict=True)]
    return "\n".join([*lines, f"{name}({', '.join(given)})", ", ".join(names)])


def _fitting(lines: Iterator[str]) -> str | None:
    text = ""
    try:
        for line in lines:
            if len(text := f"{text}\n{line}") > LONGEST_CALL:
                return None
    except _Unwritable:
        return None
    return text.strip()


def paste_line(name: str, call: Call) -> str | None:
    """Code that makes the call again, unless the case is too large to write out."""

    def lines() -> Iterator[str]:
        yield from _setup(call)
        yield _in_place(name, call) if call.in_place else _expression(name, call, {})

    return _fitting(lines())


def _handles(value: Any, path: str = "") -> Iterator[tuple[Handle, str]]:
    if isinstance(value, Handle):
        yield value, path
    elif isinstance(value, (list, dict)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _handles(item, f"{path}[{key!r}]")


def _commented(code: str, value: Any) -> str:
    text = show(value)
    return code if value is None or len(text) > LONGEST_COMMENT or "\n" in text else f"{code}  # {text}"


class _Script:
    def __init__(self, name: str, steps: list[tuple[Call, Outcome]], write: Callable[[Any], str]) -> None:
        self._name, self._steps, self._write = name, steps, write
        self._objects: dict[Place, str] = {}
        self._variables = Counter([name])
        self._uses = Counter(link.key for call, _ in steps for link in _links(call))

    def _variable(self, value: Any) -> str:
        word = value.kind.lower() if isinstance(value, Handle) and value.kind.isidentifier() else "items"
        word = word[0] if keyword.iskeyword(word) or len(word) > 12 else word
        self._variables[word] += 1
        return f"{word}{self._variables[word] if self._variables[word] > 1 else ''}"

    def _step(self, call: Call, outcome: Outcome) -> Iterator[str]:
        code = _expression(self._name, call, self._objects, self._write)
        new = [(found, path) for found, path in _handles(outcome.value) if found.place not in self._objects]
        used = [found for found, _path in new if self._uses[found.place]]
        yield from _setup(call)
        if outcome.error and call is not self._steps[-1][0]:
            yield f"try: {code}\nexcept Exception: pass"
        elif used:
            is_a_name = call.operation == "getattr" or call.arguments is None
            holder = code if is_a_name else self._variable(outcome.value)
            self._objects |= {found.place: holder + path for found, path in new}
            yield from [f"{holder} = {code}"] * (holder != code)
        elif call.operation != "__iter__" and not (call.arguments is None and outcome.has_objects):
            yield _commented(code, None if outcome.has_objects else outcome.value)

    def lines(self) -> Iterator[str]:
        def drawn_from(step: tuple[Call, Outcome]) -> object:
            return step[0].arguments if step[0].operation == "__next__" and not step[1].has_objects else None

        for iterator, group in groupby(self._steps, drawn_from):
            steps = list(group)
            if iterator and steps[1:]:
                source = self._objects.get(_links(steps[0][0])[0].key)
                code = (
                    f"list({source})"
                    if steps[-1][1].error
                    else f"[next({source}) for _ in range({len(steps)})]"
                )
                yield _commented(code, [outcome.value for _, outcome in steps if not outcome.error])
            else:
                for call, outcome in steps:
                    yield from self._step(call, outcome)


def paste_script(name: str, calls: list[tuple[Call, bytes]], in_outline: bool = False) -> str | None:
    """The same for a chain, each line with what it gave. The student reads their figures on the screen."""
    steps = []
    for call, reply in calls:
        if call.draws:
            break
        outcome = read(reply)
        # `list` asks for the length of whatever it is given.
        if not (outcome.error and call.operation == "__len__") or call is calls[-1][0]:
            steps.append((call, outcome))
    return _fitting(_Script(name, steps, _brief if in_outline else _literal).lines())


def outline(name: str, call: Call) -> str:
    """A large call, with the size of each large argument in place of its contents."""
    return _expression(name, call._replace(twins=()), {}, _brief)
