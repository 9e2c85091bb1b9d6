"""Which statements of a notebook its graded names need, and whether the others could matter.

A function is first tried on those alone, where no experiment can cost it a mark. This is only a short cut:
in any doubt, one that loses marks there is tried again in the whole notebook.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from ..sandbox.messages import Error, Extract
from .cells import Repaired
from .statements import Statement, filename, parse

MOST_STOPS = 3


class Needs:
    """Cells go by their place in `cells`. The teacher's never give a graded name."""

    def __init__(self, cells: list[Repaired], graded: Collection[str]) -> None:
        self.cells, self.graded = cells, set(graded)
        self.parsed = {index: parse(cell.source, index) for index, cell in enumerate(cells) if cell.is_run}
        self._teachers = {
            index
            for index, cell in enumerate(cells)
            if cell.rank is None or (cell.origin and self.graded & parse(cell.origin.released).binds)
        }
        self._answers = {i for i, cell in enumerate(cells) if cell.slot and cell.slot.is_answer}
        self._first_answer = min(self._answers, default=0)
        self._written = {index for index in self._answers if not cells[index].is_blank}
        self._own = self.parsed.keys() - self._teachers - self._answers
        self._statements = [statement for parsed in self.parsed.values() for statement in parsed.statements]
        self._touching: dict[str, list[Statement]] = defaultdict(list)
        for statement in self._statements:
            for name in statement.binds | statement.alters:
                if name not in self.graded or statement.cell not in self._teachers:
                    self._touching[name].append(statement)
        self._modules = {name for statement in self._statements for name in statement.imports}
        self.providers = cache(self._find_providers)

    def _find_providers(self, name: str) -> list[Statement]:
        """The answer cells prevail. A function or a module is not undone by a variable of the same name."""
        sides = [
            [statement for statement in self._touching[name] if statement.cell in side]
            for side in (self._written, self._own, self._answers, self._teachers)
        ]
        for side in sides:
            if any(name in s.defines for s in side):
                return [s for s in side if name in s.defines or (name in s.assigns and s.is_alias)]
        for side in (sides[0], sides[-1], sides[1], sides[2]):
            if imports := [s for s in side if name in s.imports]:
                return imports
        sides = sides[:1] if hasattr(builtins, name) else sides
        return next((side for side in sides if any(name in s.assigns for s in side)), [])

    def _needed(self, names: Iterable[str], statements: list[Statement]) -> tuple[set[Statement], set[str]]:
        """All the statements and names that these need."""
        kept, seen = set(), set(names)
        waiting = statements + [statement for name in seen for statement in self.providers(name)]
        while waiting:
            kept.add(statement := waiting.pop())
            for name in statement.reads - seen:
                seen.add(name)
                waiting += self.providers(name)
        return kept, seen

    def _has_one_answer(self, index: int) -> bool:
        return index not in self._teachers and len(self.graded & self.parsed[index].binds) == 1

    def _preamble(self, index: int) -> Iterable[Statement]:
        """What stands above an answer in its cell and needs no other cell. Its error is the answer's."""
        for statement in self.parsed[index].statements:
            if self.graded & statement.binds:
                return
            if not statement.imports and not any(self._touching.get(name) for name in statement.reads):
                yield statement

    def _extract(self, index: int, statements: Iterable[Statement], stops: bool = False) -> Extract:
        compiled = tuple(filter(None, (statement.compiled for statement in statements)))
        return Extract(filename(index), self.cells[index].source, compiled, stops)

    def _kept(self) -> tuple[set[int], set[Statement], set[str]]:
        single = {index for index in self._written & self.parsed.keys() if self._has_one_answer(index)}
        preambles = [statement for index in single for statement in self._preamble(index)]
        # A check may pass an object of the teacher's class to a function that never names that class.
        given = (statement.node for statement in self._statements if statement.cell in self._teachers)
        classes = {node.name for node in given if isinstance(node, ast.ClassDef)}
        return single, *self._needed(self.graded | classes, preambles + self._touching["*"])

    def loaded(self) -> list[Statement]:
        """The statements of `extracts`, in order."""
        return list(filter(self._kept()[1].__contains__, self._statements))

    def extracts(self) -> tuple[dict[int, Extract], set[str]]:
        """The cells cut down to what the graded names need, and all the names that are then read."""
        single, kept, names = self._kept()
        extracts = {
            index: self._extract(
                index, filter(kept.__contains__, self.parsed[index].statements), index in single
            )
            for index in {statement.cell for statement in kept}
        }
        return extracts, names

    def salvage(self, index: int) -> Extract:
        return self._extract(index, (s for s in self.parsed[index].statements if s.is_harmless))

    def uses(self, name: str) -> set[str]:
        return self._needed([name], [])[1]

    def is_unwritten(self, name: str) -> bool:
        """No cell of the student's so much as names it."""
        return not any(name in self.cells[index].source for index in self._written | self._own)

    def is_altered(self, name: str, stop: int) -> bool:
        """Whether the cells before `stop` may leave a name that it needs otherwise than `extracts` do."""
        kept, names = self._needed([name], [])
        for needed in names:
            providers = self.providers(needed)
            is_module = any(needed in statement.imports for statement in providers)
            others = [s for s in self._touching[needed] if s.cell < stop and s not in kept]
            if is_module:
                others = [s for s in others if needed not in s.imports]
                others = [s for s in others if s.cell not in self._teachers or s.cell < self._first_answer]
            if others or len({statement.cell for statement in providers}) > 1 + is_module:
                return True
        return False

    def may_differ(self, name: str, stop: int) -> bool:
        """Whether the cells before `stop` may do anything for it that `extracts` leave out."""
        kept, _ = self._needed(self.graded, [])
        needed, _ = self._needed([name], [])
        earlier = [p for index, p in self.parsed.items() if index < stop and not self.cells[index].is_blank]
        left_out = (s for parsed in earlier for s in parsed.statements if s not in kept or not s.compiled)
        return (
            any(parsed.unread for parsed in earlier)
            or any(map(self._may_act, left_out))
            or any(statement.assigns and statement.cell in self._teachers for statement in needed)
            or self.is_altered(name, stop)
        )

    def _may_act(self, statement: Statement) -> bool:
        """The teacher's cells set things up until the first answer, and from then on only show results."""
        if statement.cell not in self._teachers:
            return not statement.is_harmless
        return statement.cell < self._first_answer and not statement.binds and not statement.is_a_print

    def stops(self, name: str, marked: int) -> list[int]:
        """Where to try a name: at its `marked` cell, and after the student's cells that may change it.

        No cell of the teacher's that replaces the student's definition is passed.
        """
        students = self.parsed.keys() - self._teachers
        first = min((index for index in students if name in self.parsed[index].binds), default=marked)
        teachers = [index for index in self.parsed.keys() & self._teachers if index > min(first, marked)]
        early = min(
            [marked, *(i for i in teachers if any(name in s.defines for s in self.parsed[i].statements))]
        )
        barrier = min(
            (i for i in teachers if i >= early and name in self.parsed[i].binds), default=len(self.cells)
        )
        uses = self.uses(name)
        below = sorted(index for index in students if early < index < barrier)
        changing = [index for index in below if uses & self.parsed[index].touches]
        versions = [i for i in sorted(self._own) if i < early and name in self.parsed[i].binds]
        after = {
            *versions[:MOST_STOPS],
            *changing[:MOST_STOPS],
            *changing[-1:],
            *[i for i in below if i in self._own][-1:],
        }
        return [early, *sorted(index + 1 for index in after)]

    def names_behind(self, names: set[str]) -> set[str]:
        """These names, and all that any statement that touches one of them reads."""
        seen, waiting = set(names), list(names)
        while waiting:
            for statement in self._touching.get(waiting.pop(), []):
                if not statement.alters & self._modules:
                    waiting += statement.reads - seen
                    seen |= statement.reads
        return seen

    def spoilt_by(self, index: int, error: Error | None) -> set[str]:
        """The names that a cell may have left wrong: from the line of its `error` on, if it had one."""
        parsed, lines = self.parsed[index], self.cells[index].source.split("\n")
        number = error.line_number if error and error.line_number <= len(lines) else 0
        start = number if error and number and lines[number - 1].strip() == error.line else 0
        names = set[str]() if parsed.statements else set(parsed.binds)
        for statement in parsed.statements:
            if (statement.node.end_lineno or start) >= start:
                imported_above = {
                    n
                    for n in statement.imports
                    if any(s.cell < index and n in s.imports for s in self._touching.get(n, []))
                }
                names |= (statement.binds - (imported_above - {"*"})) | (statement.alters - self._modules)
        return names

    def behind(self, cells: set[int], stop: int) -> set[int]:
        """The cells before `stop` on which these depend."""
        found, names = set(cells), {"*"}.union(*(self.parsed[index].reads for index in cells))
        while new := [i for i, p in self.parsed.items() if i < stop and i not in found and names & p.touches]:
            found.update(new)
            names = names.union(*(self.parsed[index].reads for index in new))
        return found

    def answers_above(self, marked: int) -> set[int]:
        """The student's cells that a marked cell is there to test."""
        last = max((index for index in self._answers & self.parsed.keys() if index < marked), default=marked)
        start = max((i for i, c in enumerate(self.cells[:last]) if c.slot and c.slot.is_marked), default=-1)
        return {index for index in self._answers & self.parsed.keys() if start < index < marked}
