"""From an upload to its feedback and its export, under each policy."""

import io
import re
import shutil
import zipfile

import pytest

from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.intake import exchange
from bareme.pipeline.executor import Executor
from bareme.records.access.returning import return_assignment, take_back
from bareme.reports.class_report import write_report
from bareme.reports.feedback import write_feedback
from bareme.watch import Watch
from bareme.web.rates import Rates
from tests.site.live import LiveSite, text_of
from tests.test_exchange import Student as OnTheExchange

PAGE = "/assignments/stats/"
PAST, FUTURE = "2020-01-31 23:59", "2999-01-31 23:59"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Executor(2) as executor:
        yield LiveSite(tmp_path_factory.mktemp("live") / "course", executor)


@pytest.fixture
def live(shared):
    """One course serves all tests, since each new one needs new sandboxes."""
    yield shared
    shared.set()
    shared.restart()
    shared.app.extensions["bareme.rates"] = Rates()
    take_back(course := Course(shared.course.root), "stats")
    with shared.course.gradebook() as gradebook:
        for submission in gradebook.assignment_submissions("stats"):
            gradebook.remove_submission("stats", submission.student.id)
    for folder in ("submitted", "attempts", "feedback"):
        shutil.rmtree(shared.course.root / folder, ignore_errors=True)
    for delivery in (exchange.place_of(course) / "inbound").iterdir():
        shutil.rmtree(delivery)


def feedback(visitor, number):
    return text_of(visitor.get(f"{PAGE}attempts/{number}/feedback/stats"))


def zipped(**entries):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_each_attempt_has_a_receipt_and_keeps_its_feedback(live):
    zoe = live.newcomer("=Zoé [1], \\o")
    receipt = zoe.get(live.upload(zoe, etendue=None).location)
    assert "Your work was received" in receipt.text and "being marked" in receipt.text
    assert zoe.get(f"{PAGE}attempts/1/outcome").status_code == 204
    archive = zipped(
        **{"TP/Zoé (2).ipynb": live.notebook(), "../out.txt": "x", "timestamp.txt": "2001-01-01"}
    )
    assert "1 file was left out" in zoe.get(live.upload(zoe, archive, "C:\\tp.zip").location).text
    live.drain()
    assert "10.91 / 20" in feedback(zoe, 1) and "16.36 / 20" in feedback(zoe, 2)
    assert all(f"attempt {number}" in feedback(zoe, number).lower() for number in (1, 2))
    assert re.search(r"Attempt 2 · counts .* 16.36 / 20 .* Attempt 1 .* 10.91 / 20", text_of(zoe.get(PAGE)))
    assert "16.36 / 20 provisional" in text_of(zoe.get("/assignments/"))
    own = zipfile.ZipFile(io.BytesIO(zoe.get(f"{PAGE}attempts/1/work.zip").data))
    assert own.read("stats-1/stats.ipynb") == live.notebook(etendue=None)
    standing = live.course.standings()["=Zoé [1], \\o"]
    assert standing.score == 20 and standing.handed_in.year > 2001

    live.course.mark_by_hand("=Zoé [1], \\o", 2, "Bien vu <script>")
    assert "Bien vu" in feedback(zoe, 2) and "Bien vu" not in feedback(zoe, 1)
    assert "<script>" not in zoe.get(f"{PAGE}attempts/2/feedback/stats").text
    assert "automatic points" in feedback(zoe, 1) and "yet to mark" not in feedback(zoe, 1)
    assert "automatic points" not in feedback(zoe, 2)


def test_what_cannot_be_graded_or_is_already_there_spends_no_attempt(live):
    live.set(max_attempts=2)
    zoe, other = live.newcomer("zoe"), b'{"nbformat": 4, "cells": [{"cell_type": "code", "source": "x = 1"}]}'
    for content, name, cause in [
        (live.notebook()[:300], "stats.ipynb", "cut off"),
        (b"%PDF-1.4", "stats.ipynb", "is a PDF"),
        (other, "<b>tp2.ipynb", "(&lt;b&gt;tp2.ipynb) is not a notebook of"),
        (b"PK broken", "tp.zip", "no notebook"),
        (b"", "", "Choose a file"),
    ]:
        refused = live.upload(zoe, content, name)
        assert refused.status_code == 422 and cause in refused.text and "2 of 2" in refused.text
    assert live.upload(zoe, b"x" * 21 * 2**20).status_code == 413
    first, again = live.upload(zoe), live.upload(zoe)
    assert first.location.split("?")[0] == again.location.split("?")[0]
    assert "1 of 2" in zoe.get(PAGE).text
    assert live.upload(zoe, etendue=None).status_code == 303
    assert "You have used your 2 attempts" in live.upload(zoe, centrer=None).text
    assert zoe.get(f"{PAGE}attempts/3/").status_code == 404


def test_nothing_is_given_or_taken_before_the_opening(live):
    zoe, outbound = live.newcomer("zoe"), exchange.place_of(Course(live.course.root)) / "outbound/stats"
    early = OnTheExchange(live.course, "early")
    live.set(opens="2999-01-01")
    assert "Opening 1 January 2999 at 00:00" in text_of(zoe.get("/assignments/"))
    assert {zoe.get(PAGE + tail).status_code for tail in ("files.zip", "files/stats.ipynb")} == {404}
    assert "opens on" in live.upload(zoe).text and "Statistiques" not in zoe.get(PAGE).text
    early.submit()
    assert exchange.collect(Course(live.course.root), "stats") == []
    exchange.publish(Course(live.course.root), "stats")
    assert not outbound.exists()

    live.set(opens=PAST)
    Watch(live.course.root, (), live.executor, True, print)._follow_the_calendar()
    assert outbound.exists()
    given = zipfile.ZipFile(io.BytesIO(zoe.get(f"{PAGE}files.zip").data))
    assert sorted(given.namelist()) == ["stats/mesures.csv", "stats/stats.ipynb"]
    assert b"41 + 1" not in zoe.get(f"{PAGE}files/stats.ipynb").data
    for path in (
        "../../source/stats/stats.ipynb",
        "%2e%2e/%2e%2e/graders/stats/test_choix.py",
        "/etc/passwd",
    ):
        assert zoe.get(f"{PAGE}files/{path}", follow_redirects=True).status_code == 404


def test_the_best_attempt_counts_everywhere_and_follows_the_setting(live):
    live.set(counted_attempt="best")
    zoe = live.newcomer("zoe")
    live.upload(zoe, choix="choix = 'a'", question=None)
    live.upload(zoe, choix="choix = 'b'", question=None, etendue=None)
    live.drain()
    assert "Attempt 1 · counts" in text_of(zoe.get(PAGE))
    assert (live.exported("zoe")["etendue"], live.exported("zoe")["choix"]) == ("6", "0")

    for counted, points in (("last", "0"), ("best", "6")):
        live.set(counted_attempt=counted)
        with pytest.raises(Problem, match="out of date for zoe"):
            live.exported("zoe")
        live.grade()
        assert live.exported("zoe")["etendue"] == points
    assert len(list((live.course.root / "attempts/zoe/stats").glob("[!.]*"))) == 2

    # Trying another option, with all else equal, replaces the first and does not add to it.
    live.upload(zoe, choix="choix = 'b'", question=None)
    live.upload(zoe, choix="choix = 'c'", question=None)
    live.drain()
    assert live.exported("zoe")["choix"] == "0"


def test_a_question_tells_nothing_before_the_deadline_and_earns_nothing_after(live):
    live.set(deadline=FUTURE)
    zoe, luc = live.newcomer("zoe"), live.newcomer("luc")
    live.upload(zoe, choix="choix = 'a'", nombre="nombre = 7")
    live.upload(luc)
    live.drain()
    pages = [
        re.sub(r"zoe|luc|'.'|&#39;.&#39;|\b(7|42)\b|\d+ \w+ \d{4} at \S+", "", feedback(v, 1))
        for v in (zoe, luc)
    ]
    assert pages[0].split() == pages[1].split() and "will be shown after" in pages[0]
    assert live.exported("luc")["choix"] == "1"
    write_feedback(course := Course(live.course.root), "stats")
    write_report(course, "stats")
    assert "Relisez" not in (course.feedback / "zoe/stats/stats.html").read_text()
    assert "Relisez" in (course.root / "report/stats/zoe/stats.html").read_text()

    live.set(deadline=PAST, extensions={"luc": "2999-06-01"})
    assert "Your extension 1 June 2999" in text_of(luc.get(PAGE))
    assert "Relisez le cours" in feedback(zoe, 1) and "41 + 1" not in feedback(zoe, 1)
    assert "will be shown after" in feedback(luc, 1)
    live.upload(zoe)
    live.drain()
    assert "keeps the points of attempt 1" in feedback(zoe, 2)
    assert (live.exported("zoe")["choix"], live.exported("zoe")["verifie"]) == ("0", "0")


def test_a_later_attempt_that_the_teacher_could_put_first_is_pointed_out(live):
    live.set(counted_attempt="best")
    zoe = live.newcomer("zoe")
    live.upload(zoe, question=None)
    live.upload(zoe, etendue="def etendue(x):\n    return max(x) - min(x)  # same", choix=None)
    live.drain()
    assert live.course.standings()["zoe"].attention() == []
    live.set(counted_attempt="best", question_feedback="at_once")
    live.grade()
    assert "attempt 1 counts as the best, but attempt 2 has" in live.course.standings()["zoe"].attention()[0]


def test_an_exam_shows_nothing_until_it_is_returned(live):
    live.set(feedback="on_return", deadline=PAST)
    zoe = live.newcomer("zoe")
    live.upload(zoe, etendue=None)
    live.drain()
    for address in ("/assignments/", PAGE, f"{PAGE}attempts/1/", f"{PAGE}attempts/1/outcome"):
        assert "/ 20" not in zoe.get(address).text
    assert zoe.get(f"{PAGE}attempts/1/feedback/stats").status_code == 404
    course = Course(live.course.root)
    assert write_feedback(course, "stats") == []
    assert not list(course.feedback.rglob("*.html"))

    return_assignment(course, "stats")
    assert "12.73 / 20" in feedback(zoe, 1)
    assert "can no longer be replaced" in live.upload(zoe).text


def test_an_upload_needs_neither_the_lock_nor_sound_settings_and_any_command_finds_it(live):
    zoe = live.newcomer("zoe")
    with Course(live.course.root).lock():
        assert live.upload(zoe, etendue=None).status_code == 303
    live.set(timezone="Mars")
    assert live.upload(zoe).status_code == 303
    assert "Mars" in live.teacher().get("/teacher/").text and "Mars" not in zoe.get(PAGE).text
    live.set()
    live.restart()
    assert live.exported("zoe")["state"] == "ungraded"
    live.grade()
    assert live.exported("zoe")["etendue"] == "6"
    assert zoe.get(f"{PAGE}attempts/1/outcome").status_code == 204
    live.drain()
    assert "10.91 / 20" in feedback(zoe, 1)


def test_watch_follows_the_same_policy(live):
    live.set(max_attempts=2, counted_attempt="best", deadline=FUTURE)
    zoe, said = OnTheExchange(live.course, "zoe"), []
    watch = Watch(live.course.root, (), live.executor, True, said.append)

    def serve():
        watch._look()
        watch._follow_the_calendar()
        while watch._queue:
            watch._queue.work(0.01)
        return zoe.feedback().get("stats.html", b"").decode()

    zoe.submit(choix="choix = 'a'")
    zoe.submit(etendue=None, choix="choix = 'a'")
    page = serve()
    assert "10.91" in page and "will be shown after" in page and "Relisez" not in page
    zoe.submit(choix="choix = 'b'")
    assert "You have used your 2 attempts" in serve()
    assert (live.exported("zoe")["etendue"], live.exported("zoe")["choix"]) == ("6", "0")
    return_assignment(Course(live.course.root), "stats")
    assert "Relisez le cours" in serve()


def test_students_take_turns(live, monkeypatch):
    started, submit = [], live.executor.submit

    def noting(function, shared, job):
        started.extend(re.findall(rb"# by (\w+)", b"".join(getattr(job, "files", {}).values())))
        return submit(function, shared, job)

    monkeypatch.setattr(live.executor, "submit", noting)
    monkeypatch.setattr(Executor, "workers", 1)
    zoe, luc = live.newcomer("zoe"), live.newcomer("luc")
    for number in range(3):
        live.upload(zoe, question=f"# by zoe{number}")
    live.upload(luc, question="# by luc")
    live.drain()
    assert started == [b"zoe2", b"luc", b"zoe1", b"zoe0"]


def test_an_endless_loop_holds_up_no_one(live):
    zoe, luc = live.newcomer("zoe"), live.newcomer("luc")
    # It would take ten minutes to be stopped, so Luc's mark can only come while it runs.
    live.set(sleep_seconds=600, notebook_seconds=900)
    live.upload(zoe, etendue="def etendue(x):\n    import time\n    time.sleep(900)")
    live.upload(luc)
    try:
        while "luc" not in [name for name, each in live.course.standings().items() if each.score]:
            live.queue.work(0.2)
        assert zoe.get(f"{PAGE}attempts/1/outcome").status_code == 204
    finally:
        live.executor.close(interrupted=True)
