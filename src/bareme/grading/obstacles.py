"""Reads, in what code raised or printed, the signs of something that was refused it or that is missing here.

Each cause is a sentence for the teacher, the same for every student who meets it.
"""

import importlib.util
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..sandbox.gate import NO_NETWORK
from ..sandbox.limits import MOST_OPEN_FILES, MOST_THREADS
from ..sandbox.messages import CellRun, Error

MISSING_MODULE = re.compile(r"No module named '([\w.]{1,60})'")
MISSING_COMMAND = re.compile(r"sh: (?:line )?\d+: ([\w.+-]{1,40}): (?:command )?not found")
STARTS_A_PROGRAM = re.compile(r"\b(subprocess|Popen|check_output|check_call)\b")
FILE_TROUBLE = re.compile(r"Permission denied|No such file|not found|does not exist|Operation not permitted")
OUTSIDE_PATH = re.compile(r"""(?:^|(?<=[\s'"]))(?:\.\./|/\w|[A-Z]:[\\/])[^'":\n]{0,100}""")
SCRATCH = re.compile(r"/[^\s'\"]*/bareme-\w+/(course/autograded/student/[^/]+|tmp|course|home)")
SIGNS = {
    "name resolution|Name or service not known": NO_NETWORK,
    "Invalid cross-device link": "this kernel's Landlock cannot move a file between two folders",
    "File too large": "a file grew past file_mb",
    "No space left on device": "the temporary disk was full",
    "Too many open files": f"a process opens at most {MOST_OPEN_FILES} files",
    "can't start new thread": "threads took more than memory_mb",
}
REFUSAL = re.compile(
    r"(Permission denied|Operation not permitted|Function not implemented)\s*$", re.MULTILINE
)
LIMITS = {
    "disk": "the code wrote more than file_mb allows",
    "threads": f"a sandbox runs at most {MOST_THREADS} threads",
    "notebook": "earlier cells used up notebook_seconds",
}


def _module(name: str) -> str:
    package = name.partition(".")[0]
    spec = importlib.util.find_spec(package) if package.isidentifier() and package != "__main__" else None
    if spec is None:
        return f"the package {package} is not installed"
    if package == name and spec.origin and package not in ("graders", "reference"):
        folder = Path(spec.origin).parents[bool(spec.submodule_search_locations)]
        return f"the module {name} is out of the sandbox's reach: name {folder} in c.Bareme.readable"
    return f"the module {name} cannot be imported here"


def _outside_path(line: str) -> str:
    line = SCRATCH.sub(lambda found: {"course": "../../..", "home": "/~"}.get(found[1], "."), line)
    paths = [path for path in OUTSIDE_PATH.findall(line) if not path.startswith(("/bin/", "/usr/bin/"))]
    path = re.sub(r" (not found|does not exist).*", "", paths[0]) if paths else ""
    return path.removeprefix("../../../").replace("/~/", "~/")


def _signs(text: str) -> Iterator[str]:
    yield from map(_module, MISSING_MODULE.findall(text))
    yield from (f"the command {name} is not installed" for name in MISSING_COMMAND.findall(text))
    yield from (cause for sign, cause in SIGNS.items() if re.search(sign, text))
    for line in text.splitlines() if FILE_TROUBLE.search(text) else ():
        if FILE_TROUBLE.search(line) and (path := _outside_path(line[:1000])):
            yield f"{path} is missing or closed to the sandbox: if it is yours, name it in c.Bareme.readable"


def causes_in(errors: Iterable[Error], obstacles: Iterable[str] = (), printed: str = "") -> list[str]:
    """`obstacles` are those that the sandbox noted: a missing module, or a cause as it stands."""
    errors = list(errors)
    text = "\n".join([*(error.message for error in errors), printed])
    found = [*(cause for noted in obstacles for cause in list(_signs(noted)) or [noted]), *_signs(text)]
    for error in errors if not found else ():
        if error.builtin == "ImportError" and not error.message.startswith("cannot import name"):
            found.append(f"an import failed: {' '.join(error.message.split()):.80}")
        elif error.builtin == "FileNotFoundError" and STARTS_A_PROGRAM.search(error.line):
            found.append(
                f"the command {error.message.rpartition(' ')[2].strip(chr(39)):.40} is not installed"
            )
    if not found and any(REFUSAL.search(line) and "./" not in line for line in text.splitlines()):
        found.append("the sandbox refused a system call, such as one for a socket")
    return list(dict.fromkeys(found))[:5]


def causes_of(run: CellRun) -> list[str]:
    printed = "\n".join([run.stderr, *(output.text for output in run.outputs if output.kind == "stdout")])
    limit = [LIMITS[run.lost]] if run.lost in LIMITS else []
    return causes_in(filter(None, [run.error]), [*limit, *run.obstacles], printed)


def is_about_a_module(cause: str) -> bool:
    return cause.startswith(("the package ", "the module "))
