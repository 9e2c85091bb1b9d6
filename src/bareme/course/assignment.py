"""An assignment: its notebooks, data and graders, and the fingerprint of all that decides a mark."""

import re
from functools import cached_property
from pathlib import Path

import msgspec

from .. import files
from ..grading.result import Kind, Mark
from ..notebook.template import Slot, Template
from .folders import Course
from .readable import outline_of, readable_paths

RELEASE_SECTIONS = """ClearSolutions ClearHiddenTests ClearMarkScheme LockCells IncludeHeaderFooter
    InstantiateTests GenerateAssignment"""
HIDDEN_CLUTTER = (".ipynb_checkpoints", ".git*", ".DS_Store", "._*", ".*_cache", ".*.sw?", ".venv", ".~*")
MARKING = ("grading", "explain", "notebook", "course", "pipeline")


class Assignment:
    def __init__(self, course: Course, name: str, seed: str | None = None) -> None:
        self.course, self.name = course, name
        self.settings = course.settings(name)
        self.seed = course.seed if seed is None else seed
        self.folder = course.source / name

    @cached_property
    def _templates_json(self) -> bytes:
        """nbgrader is only asked when the notebooks, or what shapes their release, have changed."""
        config, root = self.course.config, self.course.root
        notebooks = sorted(self.folder.glob("[!.]*.ipynb"))
        frames = [root / path for path in config.IncludeHeaderFooter.values() if isinstance(path, str)]
        inputs = [*notebooks, *frames, root / "autotests.yml", self.folder / "autotests.yml"]
        sections = [re.sub(r" at 0x\w+", "", str(config[name])) for name in RELEASE_SECTIONS.split()]
        contents = {str(path.relative_to(root)): path.read_bytes() for path in inputs if path.is_file()}
        key = files.digest(sections, Path(__file__).with_name("generating.py").read_bytes(), files=contents)
        cached = self.course.state / "templates" / f"{self.name}.json"
        stamp, _, built = (cached.read_bytes() if cached.exists() else b"").partition(b"\n")
        if stamp != key.encode():
            from .generating import build_template

            built = msgspec.json.encode([build_template(self.course, path) for path in notebooks])
            files.write(cached, key.encode() + b"\n" + built)
        return built

    @cached_property
    def templates(self) -> list[Template]:
        return msgspec.json.decode(self._templates_json, type=list[Template])

    @property
    def marked(self) -> list[tuple[Template, Slot]]:
        return [(template, slot) for template in self.templates for slot in template.slots if slot.is_marked]

    @cached_property
    def data(self) -> dict[str, bytes]:
        """The files that stand beside the notebooks."""
        ignored = [pattern for pattern in self.course.ignored if pattern != ".*"]
        found = files.walk(self.folder, (*ignored, *HIDDEN_CLUTTER, "*.ipynb"), follow_links=True)
        return {name: path.read_bytes() for name, path in found}

    @cached_property
    def readable(self) -> dict[str, Path]:
        return readable_paths(self.course, self.settings.readable)

    @property
    def students_own(self) -> tuple[str, ...]:
        """Data files of which the student's version is used."""
        return tuple(self.course.config.Autograde.get("exclude_overwriting", {}).get(self.name, ()))

    @cached_property
    def sources(self) -> dict[str, bytes]:
        """The files of `graders/` and `reference/`, less those of assignments that these never name."""
        everything = {
            f"{package}/{name}": path
            for package in ("graders", "reference")
            for name, path in files.walk(self.course.root / package)
        }
        others = set(self.course.assignments()) - {self.name}
        while True:
            kept = {
                name: path.read_bytes()
                for name, path in everything.items()
                if name.split("/")[1].removesuffix(".py") not in others
            }
            named = {other for other in others if any(other.encode() in text for text in kept.values())}
            if not named:
                return kept
            others -= named

    @property
    def reference(self) -> str:
        return self.sources.get(f"reference/{self.name}.py", b"").decode()

    def grader_path(self, function: str) -> str:
        return f"graders/{self.name}/test_{function}.py"

    @cached_property
    def functions(self) -> dict[str, float]:
        """The points of each name that a grader marks, or should, in the order of the notebooks."""
        found = {}
        for _, slot in self.marked:
            name = slot.grade_id.removeprefix("test_")
            is_solved = re.search(rf"^(def )?{re.escape(name)}\b", self.reference, re.MULTILINE)
            if (
                name != slot.grade_id
                and not slot.is_manual
                and (self.grader_path(name) in self.sources or is_solved)
            ):
                found[name] = slot.points
        return found

    @cached_property
    def open_marks(self) -> list[Mark]:
        """A mark without a score for each marked cell."""
        checked, marks = {f"test_{name}": name for name in self.functions}, []
        for template, slot in self.marked:
            cell = slot.grade_id
            kind: Kind = "checks" if cell in checked else "manual" if slot.is_manual else "asserts"
            marks.append(Mark(checked.get(cell, cell), cell, template.name, kind, slot.points))
        return marks

    @cached_property
    def cases_key(self) -> str:
        return files.digest(self.seed, files.engine_digest("checks", "sandbox"), files=self.sources)

    @cached_property
    def key(self) -> str:
        settings, shared = self.settings, {name: outline_of(path) for name, path in self.readable.items()}
        rules = (
            settings.limits,
            settings.forbidden,
            settings.preload,
            settings.ignored_stderr,
            self.students_own,
        )
        inputs = {**self.data, "/templates": self._templates_json}
        return files.digest(self.cases_key, rules, shared, files.engine_digest(*MARKING), files=inputs)
