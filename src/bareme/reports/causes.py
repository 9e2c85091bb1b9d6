"""Puts what the teacher is told into the course's language, for the class report.

A cause is stored in English, as the terminal shows it and `bareme accept` takes it, so it is recognised by
its wording. One that is not listed here, such as a fault in a grader's code, is shown as it is.
"""

import re
from functools import cache

from .. import language
from ..language import N_, _, number
from ..notebook.reading import FLAWS, for_the_teacher

# The first that fits is taken. `cause` is another of these, and `detail` is any text.
WORDINGS = (
    N_("unreadable: {cause}"),
    N_("open: {cause}"),
    N_("not graded since it changed: run `make grade`"),
    N_("{days} day(s) late, penalty {points}"),
    N_("the time of submission is unknown, so no late penalty applies"),
    N_("timestamp.txt holds no date such as 2027-01-31 23:59:00 UTC"),
    N_("the work is no longer in submitted/; its marks are kept as they were"),
    N_("the earlier attempt stands, and the later one of {when} is in attempts/: {cause}"),
    N_("the earlier attempt stands, and the later one is in attempts/: {cause}"),
    N_("{name} was marked out of {points}, and is now out of {top} (`bareme rescale` scales such marks)"),
    N_("the answer changed after it was marked by hand"),
    N_("{name} is too large"),
    N_("{name} is missing"),
    N_("several different notebooks were handed in ({detail}); remove all but one"),
    N_("what was handed in ({detail}) is not a notebook of {name}"),
    N_("no notebook was handed in{detail}"),
    N_("grading failed ({detail})"),
    N_("ran out of time"),
    N_("slept past its limit"),
    N_("was not reached in time"),
    N_("is tagged skip-execution"),
    N_("ran out of memory"),
    N_("wrote too much to disk"),
    N_("started too many threads"),
    N_("returned too much data"),
    N_("ended its interpreter"),
    N_("wrote on the grader's channel"),
    N_("calls {name}"),
    N_("{name} could not read the answer ({detail})"),
    N_("the sandbox has no network"),
    N_("a sandbox runs at most {most} processes"),
    N_("a sandbox runs at most {most} threads"),
    N_("a process opens at most {most} files"),
    N_("shared mappings add up to more than memory_mb"),
    N_("threads took more than memory_mb"),
    N_("an array needed more than memory_mb"),
    N_("this kernel's Landlock cannot move a file between two folders"),
    N_("a file grew past file_mb"),
    N_("the temporary disk was full"),
    N_("the code wrote more than file_mb, or more than {most} files"),
    N_("{name} is larger than file_mb, and was left out"),
    N_("earlier cells used up notebook_seconds"),
    N_("the package {name} is not installed"),
    N_("the command {name} is not installed"),
    N_("the module {name} is out of the sandbox's reach: name {path} in c.Bareme.readable"),
    N_("the module {name} cannot be imported here"),
    N_("an import failed: {detail}"),
    N_("{path} is missing, or closed to the sandbox (c.Bareme.readable opens a path for reading)"),
    N_("the sandbox refused a system call, as for a socket, a device or a file of the system"),
    N_("The marked cell test_{name} has no check: write {path}"),
    N_("The checks of {path} add up to {points}, but its cell is worth {top}: change either"),
    N_(
        "The cell {name} of {path} marks no one, since your own solution earns {points} of {top} here "
        "({cause})"
    ),
    N_("it fails {name}"),
    N_("it is undefined"),
    N_("the cell writes on stderr, which counts as a failure: {detail}"),
    N_("the cell ends on that number, which counts as its score"),
    N_("the cell {cause}"),
    N_("{name}: {cause}"),
)
NUMBER = r"\d+(?:\.\d+)?"
PLACES = {"cause": ".+", "detail": ".*", "points": NUMBER, "top": NUMBER}
# Each clause is one level of recursion, and a student may have chosen part of a cause.
MOST_CLAUSES = 50
WITHIN_A_CLAUSE = "(?:(?![:;] ).){1,300}"


def _pattern(wording: str) -> re.Pattern[str]:
    def place(found: re.Match[str]) -> str:
        return f"(?P<{found[1]}>{PLACES.get(found[1], WITHIN_A_CLAUSE)})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", place, re.escape(wording)), re.DOTALL)


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    flaws = [(_pattern(for_the_teacher(sentence)), sentence) for sentence in FLAWS.values()]
    return flaws + [(_pattern(wording), wording) for wording in WORDINGS]


def _value(name: str, text: str) -> str:
    if name == "cause":
        return retold(text)
    return number(float(text)) if name in ("points", "top") else text


def retold(cause: str) -> str:
    if language.current() == language.SOURCE or len(re.findall("[:;] |the cell ", cause)) > MOST_CLAUSES:
        return cause
    for pattern, sentence in _patterns():
        if found := pattern.fullmatch(cause):
            values = {name: _value(name, text) for name, text in found.groupdict().items()}
            return _(sentence, **values).removesuffix("." * sentence.endswith("."))
    first, joint, others = cause.partition("; ")
    return _("{first}; {others}", first=retold(first), others=retold(others)) if joint else cause
