"""Data frames to and from Arrow streams. None of their libraries is imported until it is needed."""

import importlib.util
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from qe import _values
from qe._native import Rows, stream_of_batch


class Stream:
    """Hands one capsule to whatever takes the Arrow PyCapsule interface."""

    def __init__(self, capsule: object) -> None:
        self._capsule = capsule

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._capsule


def _has_pyarrow() -> bool:
    return importlib.util.find_spec("pyarrow") is not None


def _stream_of_columns(columns: Mapping[str, Iterable[Any]]) -> object:
    types, raw = [], []
    for name, column in columns.items():
        if not isinstance(name, str) or isinstance(column, str | bytes):
            raise TypeError("a dict that stands for a table maps names to lists of values")
        values = list(column)
        try:
            types.append(_values.type_of(values))
            raw.append([_values.raw_of(value, types[-1]) for value in values])
        except (TypeError, ValueError) as error:
            error.add_note(f"in column {name!r}")
            raise
    return Rows.from_columns(list(columns), types, raw).stream(False, True)


def _stream_of_pandas(frame: Any) -> object:
    # An index with a name, as after a groupby, is data. One without a name only numbers the rows.
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    # pandas changes arrays in place, which must not show in a table. Arrow's arrays are not copied.
    frame = (frame.reset_index(named) if named else frame).rename(columns=str).copy()
    if not frame.columns.is_unique:
        raise ValueError(f"two columns are named {frame.columns[frame.columns.duplicated()][0]!r}")
    if _has_pyarrow():
        import pyarrow

        return stream_of(pyarrow.Table.from_pandas(frame, preserve_index=False))
    return _stream_of_columns(
        {name: column.astype(object).where(column.notna(), None) for name, column in frame.items()}
    )


def stream_of(table: Any) -> object:
    """Returns a capsule with the table's rows."""
    if "pandas" in sys.modules and isinstance(table, sys.modules["pandas"].DataFrame):
        return _stream_of_pandas(table)
    if hasattr(table, "__arrow_c_stream__"):
        return table.__arrow_c_stream__()
    if hasattr(table, "__arrow_c_array__"):
        return stream_of_batch(*table.__arrow_c_array__())
    if isinstance(table, Mapping):
        return _stream_of_columns(table)
    raise TypeError(
        f"a {type(table).__name__} is no table: pass a data frame, a dict of columns, a path, or "
        "any object with the Arrow PyCapsule interface"
    )


def _pandas_by_arrow(rows: Rows, exact: bool) -> Any:
    import pandas
    import pyarrow

    table = pyarrow.table(Stream(rows.stream(True, exact)))
    if exact:
        return table.to_pandas(types_mapper=pandas.ArrowDtype)
    frame = table.to_pandas(date_as_object=False)
    # By default a NULL would make floats of integers, and objects of booleans.
    masked = {"int64": "Int64", "uint64": "UInt64", "bool": "boolean"}
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column.null_count and (dtype := masked.get(str(column.type))):
            wanted = {column.type: pandas.api.types.pandas_dtype(dtype)}
            frame[name] = column.to_pandas(types_mapper=wanted.get)
    return frame


def _pandas_by_values(rows: Rows) -> Any:
    import pandas

    columns = {}
    for (name, type_), raw in zip(rows.columns(), rows.raw_columns(0, len(rows)), strict=True):
        values = list(map(_values.decoder_for(type_), raw))
        dtype = {"double": "float64", "decimal": "float64", "date": "datetime64[ms]"}.get(
            type_.kind
        )
        is_whole = type_.kind in ("integer", "decimal") and type_.scale == 0
        if is_whole and all(value is None or -(2**63) <= value < 2**63 for value in raw):
            values, dtype = raw, "Int64" if None in raw else "int64"
        elif type_.kind == "boolean":
            dtype = "boolean" if None in raw else "bool"
        columns[name] = pandas.Series(values, dtype=dtype)
    return pandas.DataFrame(columns)


def to_pandas(rows: Rows, exact: bool) -> Any:
    return _pandas_by_arrow(rows, exact) if exact or _has_pyarrow() else _pandas_by_values(rows)
