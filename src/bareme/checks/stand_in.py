"""What a check holds in place of an object that stays in the sandbox."""

import dis
from collections.abc import Callable
from types import ModuleType, TracebackType
from typing import Any

from ..sandbox.codec import Handle
from ..sandbox.operations import SPECIAL

# Is given the name of an operation, then its arguments, of which the stand-in is the first.
Forward = Callable[[str, tuple[Any, ...], dict[str, Any]], Any]


class StandIn:
    """Forwards calls, attributes, items, iteration and operators. `==` is judged here, as by `expect`."""

    __slots__ = ("_forward", "_handle", "_reference")

    def __init__(self, handle: Handle, forward: Forward, reference: ModuleType | None) -> None:
        object.__setattr__(self, "_reference", reference)
        object.__setattr__(self, "_handle", handle)
        object.__setattr__(self, "_forward", forward)

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return _namesake(handle_of(self), object.__getattribute__(self, "_reference"))
        # NumPy, pickle and pytest look for these on whatever they meet.
        if name.startswith(("__array", "__reduce", "__dict__", "__dataclass_fields__", "__attrs", "_pytest")):
            raise AttributeError(name)
        return ask(self, "getattr", name)

    def __setattr__(self, name: str, value: Any) -> None:
        ask(self, "setattr", name, value)

    def __eq__(self, other: object) -> bool:
        from .compare import close

        return self is other or close(self, other)

    def __hash__(self) -> int:
        return id(self)

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        """Only what the check raises on purpose is passed on: its failures must not be swallowed."""
        if kind and not issubclass(kind, AssertionError) and _is_at_a_raise(traceback):
            return bool(ask(self, "__exit__", kind, error, None))
        ask(self, "__exit__", None, None, None)
        return False


def _is_at_a_raise(traceback: TracebackType) -> bool:
    step = traceback.tb_frame.f_code.co_code[traceback.tb_lasti]
    return traceback.tb_next is None and dis.opname[step] == "RAISE_VARARGS"


def _namesake(handle: Handle, reference: ModuleType | None) -> type:
    """For `isinstance`: the nearest class of the reference's that the object has, with all its bases."""
    names = (handle.kind, *handle.bases)
    for kind in (getattr(reference, name, None) for name in names):
        if isinstance(kind, type) and all(
            base.__name__ in names and base.__module__ == getattr(reference, "__name__", "")
            for base in kind.__mro__[:-1]
            if base.__module__ not in ("abc", "typing")
        ):
            return kind
    return StandIn


def handle_of(stand_in: StandIn) -> Handle:
    handle: Handle = object.__getattribute__(stand_in, "_handle")
    return handle


def ask(stand_in: StandIn, operation: str, /, *args: Any, **kwargs: Any) -> Any:
    return object.__getattribute__(stand_in, "_forward")(operation, (stand_in, *args), kwargs)


def _forwarding(operation: str) -> Callable[..., Any]:
    return lambda self, /, *args, **kwargs: ask(self, operation, *args, **kwargs)


for _name in SPECIAL.keys() - vars(StandIn).keys():
    setattr(StandIn, _name, _forwarding(_name))


def replaced(value: Any, change: Callable[[Any], Any]) -> Any:
    """A value just read from a reply, with each of its leaves changed."""
    if isinstance(value, list):
        value[:] = (replaced(item, change) for item in value)
        return value
    if isinstance(value, dict):
        return {change(key): replaced(item, change) for key, item in value.items()}
    return set(map(change, value)) if isinstance(value, set) else change(value)
