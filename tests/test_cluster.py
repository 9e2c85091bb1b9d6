"""A real Dask scheduler and two workers, on loopback."""

import contextlib
import json
import signal
import socket
import subprocess
import time

import psutil
import pytest
from distributed import Client

from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.pipeline import cluster as dask_cluster
from bareme.pipeline.batch import grade_course
from tests.support import MEDIAN, SCRIPTS, scores


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address and processes. They run outside the course, and are not told where it is."""
    folder, processes = tmp_path / "cluster", []
    folder.mkdir()

    def dask(*words):
        words = [
            SCRIPTS / "dask",
            *words,
            "--host=127.0.0.1",
            "--no-dashboard",
            "--dashboard-address=127.0.0.1:0",
        ]
        processes.append(subprocess.Popen(words, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        dask("scheduler", "--port=0", "--scheduler-file=scheduler.json")
        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=120) as client:
            for nanny in ("--no-nanny", "--nanny"):
                dask(
                    "worker",
                    client.scheduler.address,
                    "--nthreads=1",
                    nanny,
                    f"--local-directory={folder}",
                )
            client.wait_for_workers(2, timeout=120)
        yield json.loads((folder / "scheduler.json").read_text())["address"], processes, folder
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()


def test_marks_equal_the_local_ones_though_a_worker_is_killed(course, cluster, tmp_path):
    address, (_, *workers), folder = cluster
    for number in range(16):
        course.submit(f"s{number:02}", course.notebook(moyenne=MEDIAN if number % 2 else None))
    snooping = (
        f"import glob\ndef etendue(x):\n    open(glob.glob('{folder}/**/test_*.py', recursive=True)[0])"
    )
    course.submit("snoops", course.notebook(etendue=snooping + "\n    return np.ptp(x)"))
    local = course.copy(tmp_path / "local")
    local.run("grade")
    for path in (course.root / ".bareme/cases").iterdir():
        path.unlink()

    words = [SCRIPTS / "bareme", "grade", "--scheduler", address]
    with subprocess.Popen(words, cwd=course.root, stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr.readline().startswith("Graded")
        family = psutil.Process(workers[0].pid).children(recursive=True)
        workers[0].kill()
        assert "Graded 17/17" in run.stderr.read()
    assert run.returncode == 0
    remote = course.standings()
    assert scores(remote["snoops"])["etendue"] == 0
    for name, standing in local.standings().items():
        assert standing.lines == remote[name].lines

    deadline = time.monotonic() + 30
    for process in family:
        with contextlib.suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.05)


def test_a_scheduler_that_dies_is_one_sentence(course, cluster):
    address, (scheduler, *_), _ = cluster
    for number in range(16):
        course.submit(f"s{number:02}")
    words = [SCRIPTS / "bareme", "grade", "--scheduler", address]
    with subprocess.Popen(words, cwd=course.root, stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr.readline().startswith("Graded")
        scheduler.kill()
        said = [line for line in run.stderr.read().splitlines() if not line.startswith("Graded")]
    assert run.returncode == 1
    assert (
        "\n".join(said) == f"The Dask scheduler at {address} was lost; finished work is kept, so grade again."
    )
    assert {standing.state for standing in course.standings().values()} == {"waiting", "ungraded"}


def test_lost_workers_are_told_from_a_silent_scheduler(course, cluster, monkeypatch):
    address, (scheduler, *workers), _ = cluster
    course.submit("zoe")
    monkeypatch.setattr(dask_cluster, "SECONDS_WITHOUT_WORKERS", 1)
    with dask_cluster.Cluster(address) as executor:
        for worker in workers:
            worker.kill()
        with pytest.raises(Problem, match=f"{address} has lost all its workers"):
            grade_course(Course(course.root), ["stats"], executor)

        monkeypatch.setattr(dask_cluster, "SECONDS_TO_ANSWER", 1)
        scheduler.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(Problem, match=f"{address} was lost"):
                grade_course(Course(course.root), ["stats"], executor)
        finally:
            scheduler.send_signal(signal.SIGCONT)


def test_an_unreachable_scheduler_is_one_sentence(course):
    course.submit("zoe")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        (line,) = course.run("grade", "--scheduler", address, status=1).stderr.splitlines()
    assert line.startswith(f"No Dask scheduler answers at {address}")
