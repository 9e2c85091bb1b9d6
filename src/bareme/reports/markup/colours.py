"""A terminal's colours as HTML."""

from markupsafe import Markup
from rich.color import parse_rgb_hex
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

# Jupyter's, which can be read on white.
NORMAL = "3e424d e75c58 00a250 ddb62b 208ffb d160c4 60c6c8 c5c1b4"
BRIGHT = "282c36 b22b31 007427 b27d12 0065ca a03196 258f8f a1a6b2"
THEME = TerminalTheme(
    (255, 255, 255),
    (0, 0, 0),
    [parse_rgb_hex(colour) for colour in NORMAL.split()],
    [parse_rgb_hex(colour) for colour in BRIGHT.split()],
)
_CONSOLE = Console()


def coloured(text: str) -> Markup:
    spans = (
        Markup('<span style="{}">{}</span>').format(style.get_html_style(THEME), words) if style else words
        for words, style, _ in Text.from_ansi(text.rstrip()).render(_CONSOLE)
    )
    return Markup("<pre>{}</pre>").format(Markup().join(spans))
