"""Renders the inline backend's figures once each, where IPython draws them twice to trim their margins."""

import base64 as encoding
import io
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.core import pylabtools
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .cell_outputs import recorder
from .shell import Shell

DPI, WIDEST = 80, 1600


def _is_cut(canvas: Any) -> bool:
    pixels = np.asarray(canvas.buffer_rgba())
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return bool((border != border[0]).any())


def print_figure(fig: Figure, fmt: str = "png", base64: bool = False, **options: Any) -> str | bytes | None:
    if not (fig.axes or fig.lines) or not recorder.draws or fmt == "pdf":
        return None
    canvas = fig.canvas if isinstance(fig.canvas, FigureCanvasAgg) else FigureCanvasAgg(fig)
    dpi = min(DPI, WIDEST / max(fig.get_size_inches()))
    options = {"pil_kwargs": {"compress_level": 2}} if fmt in ("png", "retina") else {}
    for margins in (None, "tight"):
        image = io.BytesIO()
        canvas.print_figure(image, dpi, format=fmt.replace("retina", "png"), bbox_inches=margins, **options)
        if fmt == "svg":
            return image.getvalue().decode()
        if not _is_cut(canvas):
            break
    return encoding.b64encode(image.getvalue()).decode() if base64 else image.getvalue()


def warm_up() -> None:
    """Do in the zygote, once, all that the first figure would do in each child."""
    pylabtools.print_figure = print_figure  # type: ignore[assignment]
    _, (left, right) = plt.subplots(1, 2)
    left.plot([0, 1], "o-", label="é")
    left.scatter([0], [1])
    left.set(title="a", xlabel="b", ylabel="c")
    left.legend()
    right.bar([0], [1])
    right.imshow([[0, 1]])
    right.contourf([[0, 1], [1, 2]])
    plt.show()
    # This would draw each figure once more, for no one, just before it is shown and closed.
    Shell.instance().events.unregister("post_execute", vars(plt)["_draw_all_if_interactive"])
