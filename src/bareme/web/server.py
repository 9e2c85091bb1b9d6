"""Serves the site on this machine alone."""

import logging
from collections.abc import Callable
from urllib.parse import urlsplit

import waitress

from ..course.folders import Course
from ..errors import Problem
from .app import LARGEST_REQUEST, create_app


def serve(course: Course, port: int, announce: Callable[[int], None]) -> None:
    """Until interrupted. `announce` is given the port, once it is open."""
    public = urlsplit(course.site_url)
    # It warns of each request that waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = waitress.create_server(
            create_app(course.folder),
            host="127.0.0.1",
            port=port,
            url_scheme=public.scheme or "http",
            url_prefix=public.path,
            max_request_body_size=LARGEST_REQUEST,
        )
    except OSError as error:
        raise Problem(f"Port {port} cannot be used ({error.strerror}): choose another with --port.") from None
    announce(int(server.effective_port))
    server.run()
