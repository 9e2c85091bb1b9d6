"""Chooses where to grade."""

from ..errors import Problem
from .executor import Executor, cores


def executor_for(jobs: int | None, scheduler: str | None, spare: int = 0) -> Executor:
    if scheduler is None:
        return Executor((jobs or cores()) + spare)
    try:
        from .cluster import Cluster
    except ImportError:
        raise Problem("--scheduler needs Dask: install Barème with its `cluster` extra.") from None
    return Cluster(scheduler)
