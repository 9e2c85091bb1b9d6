"""Markdown and TeX, without tags, active links or pictures from elsewhere."""

import re

# It cannot be seen, and it breaks the syntax that it stands in. Our own pages take it out, and clean instead.
JOINER = "\u2060"
TAG_START = re.compile(r"<(?=[A-Za-z/!?])")
# The start of a link, of a picture that is not an attachment, or of a diagram that a script would draw.
LINK = re.compile(r"(?<=\])(?=[(:])(?!.[ \t]*(?:https?://|attachment:))")
PICTURE = re.compile(r"(?<=!)(?=\[)(?!\[[\w .-]*\]\(attachment:[\w.%-]+\))")
DIAGRAM = re.compile(r"(?:(?<=```)|(?<=~~~))(?=[^\S\n]*mermaid)")
# TeX commands that make links or HTML.
ACTIVE_TEX = re.compile(
    r"\\(?=href|require|style|class|cssId|unicode|mmlToken|csname|def|let|(?:re)?newcommand)"
)


def inert_markdown(text: str, gap: str = " ") -> str:
    """`gap` ends each tag before it begins. A space also keeps it as text in our own pages."""
    text = TAG_START.sub(f"<{gap}", ACTIVE_TEX.sub(lambda _: "\\ ", text))
    for start in (PICTURE, LINK, DIAGRAM):
        text = start.sub(JOINER, text)
    return text
