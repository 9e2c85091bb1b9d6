"""Every other command, beside nbgrader's counterpart, and grading as the class grows."""

import shutil
import statistics
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bareme import files
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.proof.trials import labelled_trials

from .classes import STOCK_CONFIG, hand_in, make_class, student
from .measure import REPOSITORY, Cost, measure

CLASS, FEEDBACK_SAMPLE = 300, 30
ZIP_COLLECT = """
get_config().FileNameCollectorPlugin.named_regexp = r".*/(?P<student_id>s[0-9]+)/(?P<file_id>[^/]*)"
get_config().Exchange.root = "exchange"
"""


def _median(folder: Path, *words: object) -> str:
    return f"{statistics.median(measure(folder, 'bareme', *words).wall for _ in range(7)):.2f} s"


def _row(title: str, ours: Cost, theirs: Cost) -> str:
    return f"| {title} | {ours.wall:.2f} s | {theirs.wall:.2f} s | {theirs.wall / ours.wall:.1f}× |"


def _copy(course: Path, copy: Path, config: str, *leave_out: str) -> Path:
    shutil.copytree(course, copy, ignore=shutil.ignore_patterns(*leave_out))
    files.write(copy / "nbgrader_config.py", config)
    return copy


def _collecting(folder: Path, course: Path, name: str) -> Iterator[str]:
    configs = {"bareme": (course / "nbgrader_config.py").read_text(), "nbgrader": STOCK_CONFIG}
    costs = {}
    for program, way in ((program, way) for program in configs for way in ("zip", "exchange")):
        copy = _copy(course, folder / f"{program}-{way}", configs[program] + ZIP_COLLECT, "submitted")
        archive = copy / "downloaded" / name / "archive" / "class.zip"
        archive.parent.mkdir(parents=True)
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as entries:
            for work in course.glob(f"submitted/*/{name}"):
                entries.write(work / f"{name}.ipynb", f"{work.parent.name}/{name}.ipynb")
                stamp = (work / "timestamp.txt").read_text()
                sent = copy / "exchange/apprentissage/inbound" / f"{work.parent.name}+{name}+{stamp}+x"
                shutil.copytree(work, sent)
                files.write(sent / "submission_secret.txt", work.parent.name)
        from_zip = ["collect", name, "--from", archive] if program == "bareme" else ["zip_collect", name]
        costs[program, way] = measure(copy, program, *(from_zip if way == "zip" else ["collect", name]))
        if (collected := len(list(copy.glob(f"submitted/*/{name}/*.ipynb")))) != CLASS:
            raise SystemExit(f"{program} collected {collected} of {CLASS} from the {way}.")
    for way in ("zip", "exchange"):
        yield _row(f"collect from the {way}", costs["bareme", way], costs["nbgrader", way])


def _resubmission(course: Path, name: str) -> Cost:
    """A wrong answer is mended."""
    assignment = Assignment(Course(course), name)
    hand_in(assignment, 1, next(labelled_trials(assignment, REPOSITORY / "tests/answers", ())).answers)
    return measure(course, "bareme", "grade", name)


def beside_nbgrader(folder: Path, name: str) -> Iterator[str]:
    course = make_class(folder / "class", name, CLASS).course.root
    yield from _collecting(folder, course, name)
    measure(course, "bareme", "grade", name)
    stock = _copy(course, folder / "stock", STOCK_CONFIG)
    for number in range(FEEDBACK_SAMPLE, CLASS):
        shutil.rmtree(stock / "autograded" / student(number))
    whole, start_up = (measure(stock, "nbgrader", "generate_feedback", name) for _ in range(2))
    theirs = (whole + start_up.times(-1)).times(CLASS / FEEDBACK_SAMPLE) + start_up
    yield _row("feedback", measure(course, "bareme", "feedback", name), theirs)
    yield _row("export", measure(course, "bareme", "export", name), measure(stock, "nbgrader", "export"))
    yield f"| report | {measure(course, 'bareme', 'report', name).wall:.2f} s | | |"
    yield f"| grade, after one resubmission | {_resubmission(course, name).wall:.2f} s | | |"
    yield f"| verify | {measure(course, 'bareme', 'verify', name).wall:.2f} s | | |"
    yield f"| demo | {measure(folder, 'bareme', 'demo').wall:.0f} s | | |"
    yield f"| --help | {_median(course, '--help')} | | |"
    yield f"| check, warm | {_median(course, 'check', name, f'solved/{name}/{name}.ipynb')} | | |"


def growth(folder: Path, name: str) -> Iterator[str]:
    for size in (200, 1000, 2000):
        course = make_class(folder / str(size), name, size).course.root
        first, again = (measure(course, "bareme", "grade", name) for _ in range(2))
        yield f"| {size} | {first} | {1000 * first.wall / size:.0f} ms | {again.wall:.2f} s |"
