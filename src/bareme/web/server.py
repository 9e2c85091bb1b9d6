"""Serves the site on this machine alone, with waitress."""

import logging
import resource
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

import waitress
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from ..course.folders import Course
from ..errors import Problem
from ..pipeline.local_or_cluster import executor_for
from ..records.gradebook import Gradebook
from . import context
from .app import create_app
from .grading import Grader, Options
from .lti.sending import Sender
from .transfers import ARRIVED, LARGEST_REQUEST

THREADS, CONNECTIONS, FILES_PER_CONNECTION = 8, 2000, 4


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    def received(self, data: bytes) -> Any:
        self.arrived = datetime.now(UTC)
        return super().received(data)


class _Task(WSGITask):  # type: ignore[misc]
    def get_environment(self) -> Any:
        return super().get_environment() | {ARRIVED: self.request.arrived}


class _Channel(HTTPChannel):  # type: ignore[misc]
    """Tells the site when a request's last byte came, so that a busy server makes no one late."""

    parser_class, task_class = _Parser, _Task


def _most_connections() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = CONNECTIONS * FILES_PER_CONNECTION
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // FILES_PER_CONNECTION


def _check(course: Course, options: Options) -> None:
    """What would keep the site from working is told before it opens."""
    with Gradebook(course), executor_for(options.jobs, options.scheduler):
        pass


def _warm_up(app: Flask) -> None:
    """Spares the first student the reading of the course and the compiling of the pages."""
    with app.app_context():
        for name in context.course().assignments():
            context.assignment(name)
    for template in app.jinja_env.list_templates():
        app.jinja_env.get_template(template)


def serve(course: Course, port: int, options: Options, announce: Callable[[int], None]) -> None:
    """Until interrupted. `announce` is given the port, once it is open."""
    public, grader = urlsplit(course.site_url), Grader(options)
    app = create_app(course.folder, grader.ask, grader.backlog)
    _check(course, options)
    _warm_up(app)
    # It warns of each request that waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = waitress.create_server(
            app,
            host="127.0.0.1",
            port=port,
            url_scheme=public.scheme or "http",
            url_prefix=public.path,
            threads=THREADS,
            connection_limit=_most_connections(),
            asyncore_use_poll=True,
            max_request_body_size=LARGEST_REQUEST,
        )
    except OSError as error:
        raise Problem(f"Port {port} cannot be used ({error.strerror}): choose another with --port.") from None
    server.channel_class = _Channel
    announce(int(server.effective_port))
    with grader, Sender(app.extensions["bareme"].current, options.say):
        server.run()
