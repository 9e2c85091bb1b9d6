"""Worker processes that are killed, as by the OOM killer."""

import os
import pickle
import signal

import pytest

from bareme.errors import Problem
from bareme.pipeline.executor import Executor, Task


def die_for_each_file(_, folder):
    for path in folder.glob("*"):
        path.unlink()
        os.kill(os.getpid(), signal.SIGKILL)
    return folder.name


def tasks(root, deaths):
    for name, count in deaths.items():
        (root / name).mkdir()
        for number in range(count):
            (root / name / str(number)).touch()
        yield Task(name, f"{__name__}:die_for_each_file", pickle.dumps(None), root / name)


def test_work_whose_worker_is_killed_is_tried_again(tmp_path):
    deaths = {"a": 0, "b": 1, "c": 0, "d": 0, "e": 0, "f": 0}
    with Executor(2) as executor:
        assert sorted(executor.run(tasks(tmp_path, deaths))) == [(name, name) for name in deaths]


def test_work_that_kills_its_worker_twice_costs_no_other(tmp_path):
    done = []
    with Executor(1) as executor, pytest.raises(Problem, match="killed twice"):
        done.extend(label for label, _ in executor.run(tasks(tmp_path, {"a": 5, "b": 0, "c": 0})))
    assert sorted(done) == ["b", "c"]
    assert len(os.listdir(tmp_path / "a")) == 3
