"""Files that come from a browser, and files that go to one."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from flask import Response, request, send_file

from .. import files
from ..course.assignment import Assignment
from ..intake.unpacking import IS_CLUTTER, Entry, Work
from ..records.work.submission import NOT_WORK, Submission
from ..sandbox.limits import MEGABYTE

LARGEST_REQUEST = 20 * MEGABYTE
LARGEST_UNZIPPED = 32 * MEGABYTE
# The server notes here when a request had come whole, which may be before a thread is free for it.
ARRIVED = "bareme.arrived"
# The page is the student's text and outputs. It runs no script, even if one got past its cleaning.
INERT = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'; "
    "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox"
)


def _plain_name(filename: str) -> str:
    return "".join(filter(str.isprintable, re.split(r"[/\\]", filename)[-1])).strip()


def uploaded_work(assignment: Assignment) -> Work:
    entries = []
    for upload in request.files.getlist("work"):
        if (name := _plain_name(upload.filename or "")) and not IS_CLUTTER(name):
            content = upload.read()
            entries.append(Entry(name, len(content), io.BytesIO(content).read))
    work = Work(min(assignment.settings.limits.file_bytes, LARGEST_UNZIPPED), LARGEST_UNZIPPED)
    work.take(entries)
    return work


def own_files(work: Submission) -> dict[str, Path]:
    return dict(files.walk(work.folder, (*files.CLUTTER, *NOT_WORK)))


def as_zip(folder: str, named: Mapping[str, Path]) -> Response:
    content = io.BytesIO()
    with zipfile.ZipFile(
        content, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for name, path in named.items():
            archive.write(path, f"{folder}/{name}")
    content.seek(0)
    return send_file(content, as_attachment=True, download_name=f"{folder}.zip", max_age=0)
