"""What each student wrote, less all that they were given."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..notebook.cells import squeezed
from ..notebook.statements import parse
from .parts import Part, parts_of
from .shapes import Trait

REFERENCE = "(reference)"


@dataclass(frozen=True)
class Text:
    """A cell or a script. `title` is its grade id, or else says where it is."""

    title: str
    source: str
    is_code: bool


@dataclass(frozen=True)
class Mistake:
    """`how` completes "both …". The more ways there are to fail, the more one of them is `worth`."""

    question: str
    how: str
    worth: float


@dataclass(eq=False)
class Work:
    student: str
    texts: dict[Text, list[Part]]
    mistakes: dict[Trait, Mistake] = field(default_factory=dict)

    @cached_property
    def parts(self) -> list[Part]:
        """What stands twice in a work counts once."""
        return list({part.traits: part for parts in self.texts.values() for part in parts}.values())

    @cached_property
    def traits(self) -> frozenset[Trait]:
        return frozenset(self.mistakes).union(*(part.traits for part in self.parts))

    @cached_property
    def substance(self) -> frozenset[Trait]:
        """The traits that no comment changes."""
        return frozenset[Trait]().union(*(part.traits for part in self.parts if part.kind != "comments"))


class Given:
    """The statement, the stubs and the teacher's other code."""

    def __init__(self, texts: Iterable[Text]) -> None:
        texts = list(texts)
        self._sources = {squeezed(text.source) for text in texts}
        self._names = frozenset[str]().union(*(parse(text.source).binds for text in texts if text.is_code))
        parts = (part for text in texts for part in parts_of(text.source, text.is_code, self._names))
        self._traits = frozenset[Trait]().union(*(part.traits for part in parts))
        self._read: dict[tuple[str, bool], list[Part]] = {}

    def _own_parts(self, text: Text) -> Iterator[Part]:
        if squeezed(text.source) not in self._sources:
            for part in parts_of(text.source, text.is_code, self._names):
                if (own := part.without(self._traits)).pieces:
                    yield own

    def work(self, student: str, texts: Iterable[Text]) -> Work:
        own = {}
        for text in texts:
            if (key := (text.source, text.is_code)) not in self._read:
                self._read[key] = list(self._own_parts(text))
            if self._read[key]:
                own[text] = self._read[key]
        return Work(student, own)
