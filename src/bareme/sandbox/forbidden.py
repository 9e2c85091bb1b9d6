"""The from-scratch rule: a forbidden library can be imported, but is a decoy that notes who calls it.

Landlock keeps the real one out of reach, so getting round the decoy gains nothing. One that is already
loaded, as NumPy always is, goes on serving other libraries, and shows decoys to the student's code alone.
"""

import os
import sys
from functools import cache
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType
from typing import Any

used: list[str] = []


def is_students(frame: FrameType) -> bool:
    return are_students(frame.f_globals)


def are_students(names: dict[str, Any]) -> bool:
    """Whether these are the globals of the notebook, or of a module that lies in the scratch folder."""
    return names.get("__name__") == "__main__" or str(names.get("__file__")).startswith(_scratch())


@cache
def _scratch() -> str:
    return os.environ.get("HOME", "").removesuffix("home")


class Decoy(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Decoy(f"{self.__name__}.{name}")

    def __call__(self, *args: Any, **kwargs: Any) -> "Decoy":
        used[:] = [self.__name__.partition(".")[0]]
        return self

    __getitem__ = __call__

    def __instancecheck__(self, value: object) -> bool:
        """Asking what a value is computes nothing."""
        library, name = self.__name__.partition(".")[0], self.__name__.rpartition(".")[2]
        return any(
            kind.__name__ == name and kind.__module__.startswith(library) for kind in type(value).__mro__
        )

    def __or__(self, other: object) -> tuple[object, ...]:
        return self, other

    __ror__ = __or__


class _Loaded(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        if callable(value) and not name.startswith("__") and is_students(sys._getframe(1)):
            return Decoy(f"{self.__name__}.{name}")
        return value


class _Importer:
    def __init__(self, libraries: tuple[str, ...]) -> None:
        self.libraries = libraries

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.libraries:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Decoy(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """A decoy has no code."""


def forbid(libraries: tuple[str, ...]) -> None:
    if sys.modules.keys() & libraries:
        for name, module in sys.modules.items():
            if name.partition(".")[0] in libraries and type(module) is ModuleType:
                module.__class__ = _Loaded
    sys.meta_path.insert(0, _Importer(libraries))


def disarm(names: dict[str, Any], libraries: tuple[str, ...]) -> None:
    """Another library may have handed over a loaded one's functions, as `pylab` does NumPy's."""
    for holder in (names, *(vars(m) for n in ("pylab", "matplotlib.pylab") if (m := sys.modules.get(n)))):
        for name, value in list(holder.items()):
            if callable(value) and not isinstance(value, Decoy):
                library = str(getattr(value, "__module__", None) or type(value).__module__).partition(".")[0]
                if library in libraries:
                    holder[name] = Decoy(f"{library}.{name}")
