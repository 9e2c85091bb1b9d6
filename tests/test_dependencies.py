"""What the source imports is what the package declares, and each of those is pinned."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import REPOSITORY

PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
DECLARED = {
    canonicalize_name(Requirement(line).name)
    for line in [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["cluster"]]
}


def imported_packages():
    for path in (REPOSITORY / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    providers = packages_distributions()
    outside = set(imported_packages()) - sys.stdlib_module_names - {"bareme"}
    undeclared = {name for name in outside if not DECLARED & set(map(canonicalize_name, providers[name]))}
    assert not undeclared


def test_every_declared_package_is_pinned():
    pinned = re.findall(r"^([\w.-]+)==", (REPOSITORY / "requirements.txt").read_text(), re.MULTILINE)
    assert not DECLARED - set(map(canonicalize_name, pinned))
