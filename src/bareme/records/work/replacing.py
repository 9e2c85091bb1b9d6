"""The warning that a feedback page gets once a later attempt replaces its own."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from ... import files
from ...language import _

# The page is already written, perhaps by an earlier version, so the warning brings its own style.
WARNING = """<body><aside id="replaced" role="alert"><style>
#replaced {{ padding: 1rem; text-align: center; color: #1c2333; background: #fbdd8c; }}
#replaced strong {{ display: block; font-size: 1.2rem; }}
.mark strong {{ text-decoration: line-through; opacity: .6; }}
.mark .kicker, #first {{ display: none; }}
</style><strong>{title}</strong> {advice}</aside>"""
BODY = re.compile(rb'<body>(?!<aside id="replaced")')


def mark_as_replaced(pages: Iterable[Path]) -> list[Path]:
    """Gives those that had no warning yet."""
    warning = WARNING.format(
        title=escape(_("You have handed in again: this page is out of date.")),
        advice=escape(
            _("Its mark no longer counts. Read the page of your later attempt, once it is marked.")
        ),
    )
    marked = []
    for page in filter(Path.is_file, pages):
        if body := BODY.search(content := page.read_bytes()):
            files.write(page, content[: body.start()] + warning.encode() + content[body.end() :])
            marked.append(page)
    return marked
