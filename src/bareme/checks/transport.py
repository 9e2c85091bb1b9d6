"""How a call reaches an answer, and how its reply is read."""

import contextlib
import inspect
import tempfile
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any
from unittest import mock

from ..sandbox.calls import pack
from ..sandbox.codec import Garbled, decode
from ..sandbox.limits import Limits
from ..sandbox.messages import Call, Outcome, still_to_make
from ..sandbox.performer import Performer
from ..sandbox.session import Functions

# Gives the reply to the last call of a chain. Most chains are a single call.
Transport = Callable[[list[Call], Functions], bytes]


def read(reply: bytes) -> Outcome:
    try:
        return decode(reply, Outcome)
    except Garbled:
        return Outcome(refused="?")


def has_objects(reply: bytes) -> bool:
    return b"has_objects" in reply and read(reply).has_objects


class InProcess:
    """Trusted code, called here but through the sandbox's codec, so that checks see the same types."""

    def __init__(self, target: Any, reference: ModuleType | None = None) -> None:
        self._target, self._module = target, inspect.getmodule(target)
        self._performer = Performer(getattr(reference or self._module, "__dict__", {}), is_students=False)
        self._replies: dict[Call, bytes] = {}
        self._last: Call | None = None

    def __call__(self, chain: list[Call], using: Functions) -> bytes:
        is_shared = not using and len(chain) == 1
        if is_shared and chain[0] in self._replies:
            return self._replies[chain[0]]
        *_, reply = [self.make(call, using) for call in still_to_make(chain, self._last)]
        if is_shared and not has_objects(reply):
            self._replies[chain[0]] = reply
        return reply

    def make(self, call: Call, using: Functions) -> bytes:
        self._performer.lent, self._last = using, call
        with contextlib.ExitStack() as stack:
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            if using:
                names = getattr(inspect.unwrap(self._target), "__globals__", None) or vars(self._module)
                stack.enter_context(mock.patch.dict(names, using))
            if call.files:
                stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
            return pack(self._performer.perform(self._target, call), Limits().reply_bytes * 64)
