"""Tables as CSV and as a workbook. In both, text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Value = str | float | None
Table = list[list[Value]]

# A dash alone is how Moodle writes "no date".
FORMULA = re.compile(r"\s*(?!-$)[=+@-]")
NOT_IN_A_TAB_NAME = re.compile(r"[\[\]:*?/\\']")
HEADING = {"bold": True, "bg_color": "#DDE6F0", "bottom": 1}


def _csv_cell(cell: Value) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if FORMULA.match(cell) else cell
    return "" if cell is None else f"{cell:.10g}"


def as_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(tables: Iterable[tuple[str, Table]], labels: int) -> bytes:
    """A tab per table. The first row is the header, and the first `labels` columns say whose row it is."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        left = book.add_format(HEADING)
        heading, centred, mark = (
            book.add_format({"align": "center", **style}) for style in (HEADING, {}, {"num_format": "0.00"})
        )
        for rank, (title, table) in enumerate(tables):
            name = NOT_IN_A_TAB_NAME.sub(" ", title)[:31]
            is_taken = any(name.lower() == tab.name.lower() for tab in book.worksheets())
            tab = book.add_worksheet(f"{name[:26]} {rank}" if is_taken else name)
            for x, column in enumerate(zip(*table, strict=True)):
                widest = max(len(cell) for cell in column if isinstance(cell, str))
                tab.set_column(x, x, min(widest + 5, 45))
                for y, cell in enumerate(column):
                    if isinstance(cell, str):
                        styles = (left, None) if x < labels else (heading, centred)
                        tab.write_string(y, x, cell, styles[y > 0])
                    elif cell is not None:
                        tab.write_number(y, x, cell, mark if isinstance(cell, float) else centred)
            tab.freeze_panes(1, 1)
            tab.autofilter(0, 0, len(table) - 1, len(table[0]) - 1)
    return content.getvalue()
