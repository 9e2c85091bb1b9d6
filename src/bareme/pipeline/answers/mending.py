"""Finds the slip in one wrong answer. An edit counts only once the edited notebook passes every check."""

import ast
import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from ...explain.edits.syntax import mended_cells
from ...explain.idleness import is_idle
from ...explain.searching.screening import Screening
from ...explain.searching.search import Candidate, Depth, Search
from ...explain.searching.slips import Fault, slip_of
from ...explain.symptoms.leftovers import Leftovers, may_keep_state
from ...grading.marking import mark_function
from ...grading.replay import CHECK_ERRORS, Attempt, Examiner, Overrun, bounded
from ...grading.result import Diagnosis, Mark, Slip
from ...notebook.cells import Repaired
from ...notebook.needs import Needs
from ...sandbox.faults import Lost
from ...sandbox.host import Setup
from ...sandbox.session import Functions, Session
from ..programs import answers_alone
from .definitions import Definition, code_of, definitions_of, with_source, with_texts

MOST_CONFIRMATIONS = 4
# A search ends on its count of work, long before this, however tight the course's own limit is.
LEAST_SECONDS = 10
MOST_REMEMBERED = 5_000


_remembered: WeakKeyDictionary[Examiner, dict[object, Candidate | None]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Mender:
    """For one function of one notebook. `blank` is its mark before any check."""

    needs: Needs
    setup: Setup
    forbidden: tuple[str, ...]
    examiner: Examiner
    blank: Mark
    stand_ins: Functions
    searches: bool

    def _with(self, cells: list[Repaired]) -> "Mender":
        return replace(self, needs=Needs(cells, self.needs.graded))

    def _session(self, setup: Setup) -> Session:
        return Session(setup, answers_alone(self.needs, self.forbidden))

    def _replay(self, hurried: bool) -> tuple[Mark, Attempt]:
        sources = {index: self.needs.cells[index].source for index in self.needs.parsed}
        with self._session(self.setup) as session:
            return mark_function(self.blank, self.examiner, session, sources, self.stand_ins, hurried)

    def kept_state(self, mark: Mark, attempt: Attempt) -> Diagnosis | None:
        """Also mends the cases that `mark` shows. One that took the whole notebook cannot be tried alone."""
        if attempt.lost or attempt.is_whole or not may_keep_state(code_of(mark.name, self.needs)):
            return None
        with self._session(self.setup) as session, contextlib.suppress(Lost, *CHECK_ERRORS):
            return Leftovers(attempt, session).diagnose(mark.checks)
        return None

    def _faults(self, definitions: list[Definition], candidate: Candidate) -> Iterator[Fault]:
        """The lines are those of the cell as it was handed in, before a first edit added any."""
        (first_rank, first), *_ = candidate.edits
        before = definitions[first_rank].text
        added = first.apply(before).count("\n") - before.count("\n")
        changed_from = before.count("\n", 0, first.start) + 1
        for rank, edit in candidate.edits:
            definition, lines = definitions[rank], definitions[rank].text.split("\n")
            owner = "" if definition.name == self.examiner.name else definition.name
            for line in filter(None, (edit.line, edit.other_line)):
                if edit is not first and rank == first_rank and line > changed_from:
                    line = max(line - added, changed_from)
                line = min(line, len(lines) - 1)
                yield Fault(edit.kind, definition.first + line - 1, lines[line - 1], owner)

    def _key(self, definitions: list[Definition], attempt: Attempt, depth: Depth) -> object:
        """All that a search depends on, so that another student's sandbox has only run this same code."""
        name, needs = self.examiner.name, self.needs
        edited = {definition.name for definition in definitions}
        around = [s for used in sorted(needs.uses(name) - edited) for s in needs.providers(used)]
        around += [s for s in needs.loaded() if not s.is_harmless]
        files = sorted(
            (path, hash(data)) for path, data in self.setup.files.items() if not path.endswith(".ipynb")
        )
        code = (
            *(definition.text for definition in definitions),
            *(ast.dump(statement.node) for statement in around),
        )
        return code, tuple(files), tuple(self.stand_ins), hash(tuple(attempt.replies.values())), depth

    def _confirms(self, definitions: list[Definition], candidate: Candidate) -> bool:
        mark, attempt = self._with(with_texts(self.needs.cells, definitions, candidate.definitions))._replay(
            True
        )
        if attempt.is_over:
            raise Overrun
        return mark.is_full and not attempt.failures

    def _search(self, definitions: list[Definition], attempt: Attempt, depth: Depth) -> Candidate | None:
        names = frozenset(name for statement in self.needs.loaded() for name in statement.binds)
        seconds = max(self.setup.limits.function_seconds, LEAST_SECONDS)
        roomy = replace(self.setup, limits=replace(self.setup.limits, function_seconds=seconds))
        with self._session(roomy) as session, contextlib.suppress(Lost, Overrun):
            session.start_function(self.stand_ins)
            search = Search(Screening(attempt, session, names), tuple(each.text for each in definitions))
            finds = search.finds(depth)
            for _ in range(MOST_CONFIRMATIONS):
                with bounded(session.limits.function_seconds):
                    candidate = next(finds, None)
                session.discard()
                if candidate is None or self._confirms(definitions, candidate):
                    return candidate
        return None

    def _find(self, definitions: list[Definition], attempt: Attempt, depth: Depth) -> Candidate | None:
        remembered, key = (
            _remembered.setdefault(self.examiner, {}),
            self._key(definitions, attempt, depth),
        )
        with contextlib.suppress(KeyError, Overrun):
            if (known := remembered[key]) is None or self._confirms(definitions, known):
                return known
        found = self._search(definitions, attempt, depth)
        if len(remembered) < MOST_REMEMBERED:
            remembered[key] = found
        return found

    def _slip(self, faults: list[Fault], edits: int, mended: list[Repaired]) -> Slip:
        pairs = zip(self.needs.cells, mended, strict=True)
        return slip_of(faults, edits, [(old.source, new.source) for old, new in pairs if old is not new])

    def mend(self, definitions: list[Definition], attempt: Attempt, depth: Depth) -> Slip | None:
        if not self.searches or (found := self._find(definitions, attempt, depth)) is None:
            return None
        mended = with_texts(self.needs.cells, definitions, found.definitions)
        return self._slip(list(self._faults(definitions, found)), len(found.edits), mended)

    def mend_syntax(self, index: int, error: SyntaxError) -> Slip | None:
        """Once the cell can be read, the first way to read it may still have one more edit."""
        source, name = self.needs.cells[index].source, self.examiner.name
        second: Slip | None = None
        edits = itertools.islice(mended_cells(source, error), MOST_CONFIRMATIONS if self.searches else 0)
        for number, edit in enumerate(edits):
            readable = self._with(cells := with_source(self.needs.cells, index, edit.text))
            definitions = definitions_of(name, readable.needs)
            if all(is_idle(each.text, each.stub) for each in definitions):
                continue
            faults = [Fault(edit.kind, edit.line, source.split("\n")[edit.line - 1])]
            mark, attempt = readable._replay(hurried=False)
            if mark.is_full:
                return self._slip(faults, 1, cells)
            if not number and (found := readable._find(definitions, attempt, Depth.ONE_EDIT)):
                faults += readable._faults(definitions, found)
                second = self._slip(faults, 2, with_texts(cells, definitions, found.definitions))
            if attempt.lost:
                break
        return second
