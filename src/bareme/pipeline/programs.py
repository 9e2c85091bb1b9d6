"""The two ways to run a notebook: cut down to what its graded names need, or whole."""

import re
from collections.abc import Iterable

from ..grading.watched import Watched
from ..notebook.needs import Needs
from ..sandbox.messages import WholeCell
from ..sandbox.session import Program

PLOTTING = re.compile(r"\b(plt|pylab|matplotlib|seaborn|sns)\b|\.(plot|hist|boxplot)\b")


def _given(needs: Needs) -> frozenset[int]:
    return frozenset(index for index, cell in enumerate(needs.cells) if cell.rank is None)


def answers_alone(needs: Needs, forbidden: tuple[str, ...]) -> Program:
    extracts, names = needs.extracts()
    plots = any(map(PLOTTING.fullmatch, names))
    return Program(extracts, needs.salvage, forbidden, plots=plots, given=_given(needs))


def whole_notebook(needs: Needs, plots: bool = False, watched: Iterable[Watched] = ()) -> Program:
    cells, trees = {}, {cell: tree for each in watched for cell, tree in each.trees.items()}
    for index in needs.parsed:
        cell = needs.cells[index]
        if cell.source.strip():
            cells[index] = WholeCell(
                cell.source, cell.released, trees.get(cell.slot.grade_id, b"") if cell.slot else b""
            )
    plots = plots or any(PLOTTING.search(cell.source) for cell in cells.values())
    return Program(cells, needs.salvage, plots=plots, given=_given(needs))
