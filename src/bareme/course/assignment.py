"""An assignment: its notebooks, data and graders, and the fingerprint of all that decides a mark."""

import ast
import glob
import re
from collections.abc import Callable, Collection
from functools import cache, cached_property
from pathlib import Path

import msgspec

from .. import files
from ..errors import Problem
from ..grading.result import Kind, Mark
from ..notebook.modules import Module
from ..notebook.statements import parse
from ..notebook.template import Slot, Template
from ..sandbox.limits import Limits
from . import meaning, released_texts
from .extracting import defines
from .folders import Course
from .markers import Markers
from .readable import outline_of, readable_paths
from .settings import SLIP_KEEPS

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
        if stamp != key.encode() or not built.endswith(b"]"):
            from .generating import build_template

            was_graded = built.endswith(b"]") and any(
                self.course.autograded.glob(f"*/{glob.escape(self.name)}")
            )
            graded = msgspec.json.decode(built, type=list[Template]) if was_graded else []
            released_texts.remember(self._given, self.course.release / self.name, graded)
            built = msgspec.json.encode([build_template(self.course, path) for path in notebooks])
            files.write(cached, key.encode() + b"\n" + built)
        return built

    @property
    def _given(self) -> Path:
        return self.course.state / "given" / f"{self.name}.json"

    @cached_property
    def templates(self) -> list[Template]:
        templates = msgspec.json.decode(self._templates_json, type=list[Template])
        released_texts.attach(self._given, templates)
        return templates

    @property
    def marked(self) -> list[tuple[Template, Slot]]:
        return [(template, slot) for template in self.templates for slot in template.slots if slot.is_marked]

    @cached_property
    def _files(self) -> dict[str, bytes]:
        ignored = [pattern for pattern in self.course.ignored if pattern != ".*"]
        found = files.walk(self.folder, (*ignored, *HIDDEN_CLUTTER, "*.ipynb"), follow_links=True)
        return {name: path.read_bytes() for name, path in found}

    @cached_property
    def _markers(self) -> Markers:
        return Markers(self.course.config)

    @cached_property
    def _stubs(self) -> dict[str, str]:
        return {
            name: self._markers.stub(f"{self.name}/{name}", content)
            for name, content in self._files.items()
            if self._markers.are_in(name, content)
        }

    @cached_property
    def data(self) -> dict[str, bytes]:
        """The files that stand beside the notebooks, as students get them."""
        return self._files | {name: stub.encode() for name, stub in self._stubs.items()}

    def solved_module(self, path: str) -> str:
        return self._markers.solved(path, self._files[path])

    @cached_property
    def modules(self) -> list[Module]:
        """The `.py` files with solution markers. They give the graded names that have no answer cell."""
        answered = {slot.grade_id for template in self.templates for slot in template.slots if slot.is_answer}
        homeless, found = [name for name in self.functions if name not in answered], []
        for path, stub in self._stubs.items():
            solved = self.solved_module(path)
            graded = tuple(name for name in homeless if defines(name, solved) and name in parse(solved).binds)
            homeless = [name for name in homeless if name not in graded]
            try:
                ast.parse(solved if graded else "")
            except SyntaxError as error:
                raise Problem(f"{self.name}/{path} is not valid Python ({error.msg}): mend it.") from None
            if graded or not self._is_a_notebooks_script(path):
                found.append(Module(path, stub, graded))
        return found

    def _is_a_notebooks_script(self, path: str) -> bool:
        """As Jupytext keeps one beside each notebook. No cell uses it, and students need not hand it in."""
        name = path.removesuffix(".py")
        use = re.compile(rf"\b(import|from) +{re.escape(name)}\b|\b{re.escape(path)}\b")
        is_used = any(use.search(slot.source) for template in self.templates for slot in template.slots)
        return not is_used and any(template.name == name for template in self.templates)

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
        paths = {
            f"{package}/{name}": path
            for package in ("graders", "reference")
            for name, path in files.walk(self.course.root / package, (*files.CLUTTER, "*.md", "*~"))
        }
        return self._used(paths, lambda name: paths[name].read_bytes())

    def _used(self, names: Collection[str], read: Callable[[str], bytes]) -> dict[str, bytes]:
        others = set(self.course.assignments()) - {self.name}
        while True:
            kept = {
                name: read(name) for name in names if name.split("/")[1].removesuffix(".py") not in others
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
            if (
                name != slot.grade_id
                and not slot.is_manual
                and (self.grader_path(name) in self.sources or defines(name, self.reference))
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
        engine = files.engine_digest("checks", "sandbox")
        return files.digest(self.seed, engine, self.course.language, files=self.sources)

    @cached_property
    def _meaning(self) -> str:
        """Reading all that code takes longer than the rest of a run that has nothing to grade."""
        exact = files.digest(files={**self.sources, "/templates": self._templates_json})
        cached = self.course.state / "templates" / f"{self.name}.meaning"
        stamp, _, found = (cached.read_text() if cached.exists() else "").partition(" ")
        if stamp != exact or not found:
            code = self._used(self.sources, cache(lambda name: meaning.of_file(name, self.sources[name])))
            found = files.digest([meaning.of_notebook(template) for template in self.templates], files=code)
            files.write(cached, f"{exact} {found}")
        return found

    @cached_property
    def key(self) -> str:
        """Changes only with what can move a mark. It is stored, so a new version must compute it alike."""
        settings, shared = self.settings, {name: outline_of(path) for name, path in self.readable.items()}
        limits = {
            n: float(v)
            for n, v in sorted(vars(settings.limits).items())
            if v != getattr(Limits, n) and n != "output_kb"
        }
        rules = (limits, sorted(settings.forbidden), settings.ignored_stderr, self.students_own, shared)
        data = {name: meaning.of_file(name, content) for name, content in self.data.items()}
        data |= dict.fromkeys(self._stubs, b"the student's own")
        share = () if settings.slip_keeps == SLIP_KEEPS else (settings.slip_keeps,)
        return files.digest(self.seed, self._meaning, (*rules, *share), files=data)

    @property
    def calibration_key(self) -> str:
        notebooks = {path.name: path.read_bytes() for path in self.folder.glob("*.ipynb")}
        solved = notebooks | {name: self._files[name] for name in self._stubs}
        return files.digest(self.key, self.cases_key, files.engine_digest(*MARKING), files=solved)
