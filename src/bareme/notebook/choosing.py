"""Finds, among the files handed in, the one that answers each notebook, whatever its name."""

import math
import re
from pathlib import PurePosixPath

from ..grading.result import Note
from ..language import _
from .cells import is_untouched, squeezed
from .reading import Unreadable, Written, read_cells
from .template import Template

Choice = tuple[str, list[Written]]
# The name of a module or of a script that a cell imports or runs.
USED = re.compile(r"(?:(?<=import )|(?<=from )|\b(?=\w+\.py\b))\w+")


def _likeness(template: Template, name: str, cells: list[Written]) -> float:
    """Zero unless the file is a version of the template."""
    ids = {cell.grade_id for cell in cells} - {""}
    known = ids & {slot.grade_id for slot in template.slots}
    texts = {squeezed(cell.source) for cell in cells}
    share = sum(s.grade_id in known or squeezed(s.released) in texts for s in template.slots) / len(
        template.slots
    )
    defined = sum(any(slot.is_defined_by(cell.source) for cell in cells) for slot in template.slots)
    is_named = PurePosixPath(name).stem.lower() == template.name.lower()
    if len(known) < len(ids) / 2 and (not defined or share < 0.1 < len(ids) / len(cells) - 0.4):
        return 0
    if is_named and ids and known == ids:
        return math.inf
    return share + defined + is_named / 2 if defined or share >= 0.5 or (is_named and (share or known)) else 0


def _only_one(template: Template, candidates: list[Choice]) -> Choice:
    """Copies and untouched stubs aside, two candidates are never chosen between."""
    worked = [choice for choice in candidates if not is_untouched(template, choice[1])] or candidates[:1]
    versions = {tuple(filter(None, (squeezed(cell.source) for cell in cells))) for name, cells in worked}
    if len(versions) > 1:
        names = ", ".join(name for name, cells in worked)
        raise Unreadable(
            _("Several different notebooks were handed in ({names}): hand in only one.", names=names),
            f"several different notebooks were handed in ({names}); remove all but one",
        )
    return min(worked, key=lambda choice: choice[0] != f"{template.name}.ipynb")


def _nothing_found(assignment: str, foreign: list[str], damaged: list[Note], others: list[str]) -> Unreadable:
    if damaged:
        return Unreadable(" ".join(n.student for n in damaged), "; ".join(n.teacher for n in damaged))
    if names := ", ".join(foreign):
        return Unreadable(
            _(
                "What was handed in ({names}) is not a notebook of the assignment {assignment}.",
                names=names,
                assignment=assignment,
            ),
            f"what was handed in ({names}) is not a notebook of {assignment}",
        )
    listed = f" ({', '.join(others[:5])})" if others else ""
    return Unreadable(
        _("The submission holds no notebook{listed}.", listed=listed), f"no notebook was handed in{listed}"
    )


def _sort_out(
    templates: list[Template], handed: dict[str, bytes]
) -> tuple[dict[str, list[Choice]], list[Choice], list[Note]]:
    """The candidates for each template, the files that are like none, and those that cannot be read."""
    candidates: dict[str, list[Choice]] = {}
    foreign, damaged = [], []
    for name, content in handed.items():
        try:
            cells = read_cells(name, content)
        except Unreadable as problem:
            damaged.append(problem.note)
            continue
        scores = {t.name: _likeness(t, name, cells) for t in templates if t.slots and cells}
        if any(scores.values()):
            candidates.setdefault(max(scores, key=scores.__getitem__), []).append((name, cells))
        else:
            foreign.append((name, cells))
    return candidates, foreign, damaged


def _scripts(templates: list[Template], handed: dict[str, bytes]) -> dict[str, list[Choice]]:
    """Those that the notebook does not use. A lone one is the work, even if it misnames its function."""
    words = {
        word
        for t in templates
        for slot in t.slots
        if slot.type == "code"
        for word in USED.findall(slot.source)
    }
    paths = {name: PurePosixPath(name) for name in handed}
    scripts = {
        n: handed[n] for n, path in paths.items() if path.suffix.lower() == ".py" and path.stem not in words
    }
    candidates, foreign, _damaged = _sort_out(templates, scripts)
    if len(scripts) == len(foreign) == len(templates) == 1 and any("def " in c.source for c in foreign[0][1]):
        return {templates[0].name: foreign}
    return candidates


def choose(
    assignment: str, templates: list[Template], handed: dict[str, bytes]
) -> tuple[dict[str, Choice], list[Note]]:
    notebooks = {name: content for name, content in handed.items() if ".ipynb" in name.lower()}
    candidates, foreign, damaged = _sort_out(templates, notebooks)
    idle = [t for t in templates if all(is_untouched(t, cells) for name, cells in candidates.get(t.name, []))]
    if idle and not damaged:
        scripts = _scripts(templates, handed)
        candidates |= {t.name: scripts[t.name] for t in idle if t.name in scripts}
    chosen = {t.name: _only_one(t, candidates[t.name]) for t in templates if t.name in candidates}
    worked = [t for t in templates if t.name in chosen and not is_untouched(t, chosen[t.name][1])]
    # A damaged file may be the very work that seems to be missing, which must not become a zero.
    if not chosen or (damaged and len(worked) < len(templates)):
        raise _nothing_found(assignment, [name for name, cells in foreign], damaged, list(handed))
    ignored = _("It is ignored.")
    notes = [Note(f"{note.student} {ignored}", f"{note.teacher}, and is ignored") for note in damaged]
    for notebook, (name, _cells) in chosen.items():
        if name != f"{notebook}.ipynb":
            said = _("The file {name} is marked as {notebook}.", name=name, notebook=notebook)
            notes.append(Note(said, f"{name} was taken for {notebook}"))
    return chosen, notes
