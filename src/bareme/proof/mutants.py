"""Small changes to the reference, made with Cosmic Ray's operators."""

import ast
from collections.abc import Iterator

from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

from ..course.assignment import Assignment
from ..course.solutions import solutions, teachers_answers
from .trials import Trial


def _behaviour(module: str) -> str:
    """The code without its annotations, in which a change changes nothing."""
    tree = ast.parse(module)
    for node in ast.walk(tree):
        for attribute in ("annotation", "returns"):
            if getattr(node, attribute, None):
                setattr(node, attribute, ast.Constant(None))
    return ast.dump(tree)


def _mutations(module: str) -> Iterator[str]:
    nodes, seen = list(ast_nodes(get_ast(module))), {_behaviour(module)}
    for name in sorted(plugins.operator_names()):
        kind = plugins.get_operator(name)
        if kind.arguments():
            continue
        operator = kind()
        for occurrence in range(sum(1 for node in nodes for _ in operator.mutation_positions(node))):
            mutated = mutate_code(module, operator, occurrence)
            try:
                behaviour = _behaviour(mutated or module)
            except SyntaxError:
                continue
            if behaviour not in seen:
                seen.add(behaviour)
                yield mutated


def mutant_trials(assignment: Assignment, only: tuple[str, ...]) -> Iterator[Trial]:
    solved, lines = solutions(assignment), assignment.reference.split("\n")
    written = teachers_answers(assignment)
    for mutated in _mutations(assignment.reference):
        answers = solutions(assignment, mutated)
        changed = tuple(name for name in only or solved if answers[name] != solved[name])
        pairs = enumerate(zip(lines, mutated.split("\n"), strict=False), 1)
        if changed:
            name = next(f"line {number}: {new.strip()}" for number, (old, new) in pairs if old != new)
            yield Trial("mutant", name, changed, written | answers)
