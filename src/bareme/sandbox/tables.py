"""pandas objects and dates, taken apart into plain data and put together again outside the sandbox."""

import datetime as dt
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

DATES = {"datetime": dt.datetime, "date": dt.date, "time": dt.time}
NAMED_DTYPES = ("object", "str", "string", "boolean", "Int64", "Float64")
UNITS = ("s", "ms", "us", "ns")


def is_table(value: Any) -> bool:
    """Asked without importing pandas."""
    return type(value).__module__.startswith("pandas") and hasattr(value, "isna")


def _zone_name(zone: Any) -> Any:
    """Its key, or else its offset."""
    return zone and (getattr(zone, "key", None) or zone.utcoffset(None).total_seconds())


def _zone(name: str | float) -> dt.tzinfo:
    return ZoneInfo(name) if isinstance(name, str) else dt.timezone(dt.timedelta(seconds=name))


def _column_parts(values: Any) -> list[Any]:
    import pandas as pd

    dtype, index = values.dtype, pd.Index(values, tupleize_cols=False)
    if isinstance(dtype, pd.CategoricalDtype):
        return ["category", index.codes, _column_parts(dtype.categories), dtype.ordered]
    if isinstance(dtype, pd.IntervalDtype):
        return ["interval", _column_parts(index.left), _column_parts(index.right), index.closed]
    if isinstance(dtype, pd.PeriodDtype):
        return ["period", index.asi8, index.freqstr]
    if dtype.kind in "Mm":
        return [dtype.kind, index.asi8, index.unit, _zone_name(getattr(index, "tz", None))]
    if isinstance(dtype, np.dtype) and dtype.kind in "biuf":
        return ["numbers", np.asarray(values)]
    name = {"b": "boolean", "i": "Int64", "u": "Int64", "f": "Float64"}.get(dtype.kind, str(dtype))
    return [name if name in NAMED_DTYPES else "object", index.tolist()]


def _column(kind: str, data: Any, *details: Any) -> Any:
    import pandas as pd

    match kind, details:
        case "numbers", _ if isinstance(data, np.ndarray):
            return pd.Index(data)
        case "category", (categories, ordered):
            return pd.Index(pd.Categorical.from_codes(data, _column(*categories), ordered))
        case "interval", (right, closed):
            return pd.IntervalIndex.from_arrays(_column(*data), _column(*right), closed)
        case "period", (frequency,):
            return pd.PeriodIndex.from_ordinals(data, freq=frequency)
        case "M" | "m", (unit, zone) if unit in UNITS:
            index = pd.Index(data.view(f"{kind}8[{unit}]"))
            return index if zone is None else index.tz_localize("UTC").tz_convert(_zone(zone))
        case _ if kind in NAMED_DTYPES:
            return pd.Index(data, dtype=kind, tupleize_cols=False)
    raise ValueError("not a column")


def _index_parts(index: Any) -> list[Any]:
    return [list(index.names), [_column_parts(index.get_level_values(n)) for n in range(index.nlevels)]]


def _index(names: list[Any], levels: list[Any]) -> Any:
    import pandas as pd

    columns = [_column(*level) for level in levels]
    return pd.MultiIndex.from_arrays(columns, names=names) if columns[1:] else columns[0].rename(names[0])


def taken_apart(value: Any) -> list[Any] | None:
    """Nothing, for what is neither a date nor one of pandas' own."""
    if type(value).__module__.startswith("pandas") or isinstance(value, (np.datetime64, np.timedelta64)):
        import pandas as pd

        if isinstance(value, pd.DataFrame):
            columns = [_column_parts(column) for _, column in value.items()]
            return ["frame", _index_parts(value.index), _index_parts(value.columns), columns]
        if isinstance(value, pd.Series):
            return ["series", _index_parts(value.index), value.name, _column_parts(value)]
        if isinstance(value, (pd.Index, pd.api.extensions.ExtensionArray)):
            return ["index", *_index_parts(value if isinstance(value, pd.Index) else pd.Index(value))]
        if value is pd.NA:
            return ["NA"]
        if pd.api.types.is_scalar(value):
            return ["scalar", _column_parts(pd.Index([value]))]
    if isinstance(value, dt.timedelta):
        return ["timedelta", value.days, value.seconds, value.microseconds]
    names = [name for name, kind in DATES.items() if isinstance(value, kind)]
    return [names[0], value.isoformat()] if names else None


def put_together(kind: str, *parts: Any) -> Any:
    if kind in DATES:
        return DATES[kind].fromisoformat(*parts)  # type: ignore[attr-defined]
    if kind == "timedelta":
        return dt.timedelta(*parts)
    import pandas as pd

    match kind, parts:
        case "frame", (rows, labels, columns):
            index = _index(*rows)
            cells = (pd.Series(_column(*column), index) for column in columns)
            return pd.DataFrame(dict(enumerate(cells)), index).set_axis(_index(*labels), axis=1)
        case "series", (rows, name, column):
            return pd.Series(_column(*column), _index(*rows), name=name)
        case "index", _:
            return _index(*parts)
        case "scalar", (column,):
            return _column(*column)[0]
        case "NA", ():
            return pd.NA
    raise ValueError("not a pandas object")
