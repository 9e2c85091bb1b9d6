"""The deadline rush: a class hands in on the site within a minute, and waits for its feedback.

The students are threads of this process, so they share the cores with the site.
"""

import http.client
import random
import re
import shutil
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import Any

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from bareme.course.assignment import Assignment
from bareme.course.solutions import notebooks, teachers_answers
from bareme.records.access.links import Links, Person
from bareme.records.gradebook import Gradebook
from bareme.records.rows import Student
from bareme.records.standing import standings

from .classes import make_class
from .measure import SCRIPTS

IDLE_TRIES, UPLOADS_IN_A_ROW = 5, 10
SECONDS_TO_WARM_UP, PATIENCE = 20, 1800

Timings = dict[str, list[float]]


class Browser:
    """Asks for what the site's pages ask for, at their pace, and notes how long each thing takes."""

    def __init__(self, port: int, secret: str, name: str) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self._name, self._page, self._cookie = name, f"/assignments/{name}/", ""
        self.timings: Timings = defaultdict(list)
        self._cookie = self._ask("", "/sign-in", {"link": secret})[0].headers["Set-Cookie"].partition(";")[0]
        (self._csrf,) = set(re.findall(r'name="csrf" value="(\w+)"', self._ask("", self._page)[1]))
        self._connection.close()

    def _ask(self, kind: str, address: str, form: Any = None) -> tuple[http.client.HTTPResponse, str]:
        headers, body = {"Cookie": self._cookie}, None
        if form:
            boundary, body = encode_multipart(form)
            headers["Content-Type"] = f"multipart/form-data; boundary={boundary}"
        start = time.perf_counter()
        self._connection.request("POST" if form else "GET", address, body, headers)
        response = self._connection.getresponse()
        text = response.read().decode()
        self.timings[kind].append(time.perf_counter() - start)
        if response.status >= 400:
            raise SystemExit(f"{address} answered {response.status}:\n{text[-1500:]}")
        return response, text

    def hand_in(self, notebook: bytes) -> str:
        """Gives the attempt's address."""
        for address in ("/assignments/", self._page):
            self._ask("page", address)
        start = time.perf_counter()
        work = FileStorage(BytesIO(notebook), f"{self._name}.ipynb")
        receipt = self._ask("", self._page, {"csrf": self._csrf, "work": work})[0].headers["Location"]
        self._ask("page", receipt)
        self.timings["receipt"].append(time.perf_counter() - start)
        return receipt.partition("?")[0]

    def await_feedback(self, attempt: str, kind: str) -> None:
        start = time.perf_counter()
        while (answer := self._ask("poll", f"{attempt}outcome")[0]).status == 204:
            if (waited := time.perf_counter() - start) > PATIENCE:
                raise SystemExit(f"{attempt} got no feedback.")
            time.sleep(min(max(0.1, float(answer.headers["X-Pause"]), waited / 8), 10))
        self._ask("page", f"{attempt}feedback/{self._name}")
        self.timings[kind].append(time.perf_counter() - start + self.timings["receipt"][-1])
        self._connection.close()


def _class_of(folder: Path, name: str, size: int) -> tuple[Assignment, dict[str, bytes], dict[Person, str]]:
    """Each student's notebook and secret, in a course where nothing is handed in."""
    assignment = make_class(folder, name, size)
    course = assignment.course
    work = {path.parts[-3]: path.read_bytes() for path in sorted(course.submitted.glob("*/*/*.ipynb"))}
    shutil.rmtree(course.submitted)
    with Gradebook(course) as gradebook, gradebook.transaction(), Links(course) as links:
        for student in work:
            gradebook.enrol(Student(student))
        return assignment, work, links.issue(Person("student", student) for student in work)


def _endless(assignment: Assignment) -> bytes:
    last = list(assignment.functions)[-1]
    loop = {last: f"def {last}(*arguments, **options):\n    while True:\n        pass"}
    return notebooks(assignment, teachers_answers(assignment) | loop)[f"{assignment.name}.ipynb"]


def _versions(notebook: bytes, count: int) -> list[bytes]:
    """The site would see that the same file is no new attempt."""
    return [notebook + b"\n" * number for number in range(1, count + 1)]


def _row(title: str, seconds: list[float]) -> str:
    figures = (
        statistics.median(seconds),
        statistics.quantiles(seconds, n=20, method="inclusive")[-1],
        max(seconds),
    )
    return f"| {title} | {len(seconds)} | {' | '.join(f'{1000 * each:,.0f} ms' for each in figures)} |"


def _rush(assignment: Assignment, browsers: list[Browser], works: list[bytes], seconds: float) -> None:
    """The first to come has an endless loop, and the second hands in ten times."""
    uploads = [[_endless(assignment)], _versions(works[1], UPLOADS_IN_A_ROW), *([work] for work in works[2:])]
    chance, start = random.Random(0), time.perf_counter()
    moments = sorted(chance.uniform(0, seconds) for _ in browsers)

    def act(browser: Browser, moment: float, theirs: list[bytes]) -> None:
        time.sleep(max(0.0, start + moment - time.perf_counter()))
        browser.await_feedback([browser.hand_in(notebook) for notebook in theirs][-1], "feedback")

    with ThreadPoolExecutor(len(browsers)) as threads:
        list(threads.map(act, browsers, moments, uploads))


def rush(folder: Path, name: str, size: int, seconds: float) -> Iterator[str]:
    assignment, work, secrets = _class_of(folder, name, size)
    command, log = [str(SCRIPTS / "bareme"), "serve", "--port=0"], folder / "log.txt"
    with log.open("w") as output, subprocess.Popen(command, cwd=folder, stdout=output) as server:
        try:
            while not (port := re.search(r"127\.0\.0\.1:(\d+)", log.read_text())):
                if server.poll() is not None:
                    raise SystemExit("The site did not start.")
                time.sleep(0.1)
            browsers, works = [Browser(int(port[1]), s, name) for s in secrets.values()], [*work.values()]
            time.sleep(SECONDS_TO_WARM_UP)
            for browser, notebook in zip(browsers[2 : 2 + IDLE_TRIES], works[2:], strict=False):
                browser.await_feedback(browser.hand_in(*_versions(notebook, 1)), "idle")
                browser.timings = defaultdict(list, idle=browser.timings["idle"])
            _rush(assignment, browsers, works, seconds)
            # The last result is shown a moment before the gradebook has it.
            time.sleep(2)
        finally:
            server.terminate()
    with Gradebook(assignment.course) as gradebook:
        if unmarked := [each.student.id for each in standings(assignment, gradebook) if each.score is None]:
            raise SystemExit(f"The rush left no mark for {', '.join(unmarked)}.")
    titles = {
        "idle": "Upload to feedback, site idle",
        "receipt": "Upload to receipt, in the rush",
        "page": "A page, in the rush",
        "poll": "Asking whether the feedback is there",
        "feedback": "Upload to feedback, in the rush",
    }
    for kind, title in titles.items():
        yield _row(title, [each for browser in browsers for each in browser.timings[kind]])
