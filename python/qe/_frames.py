"""Data frames to and from Arrow streams. None of their libraries is imported until it is needed."""

import datetime as dt
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from qe import _values
from qe._native import Rows, Type, stream_of_batch


class Stream:
    """Hands one capsule to whatever takes the Arrow PyCapsule interface."""

    def __init__(self, capsule: object) -> None:
        self._capsule = capsule

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._capsule


def _has_pyarrow() -> bool:
    """Before version 14 it cannot exchange capsules, and so counts as missing."""
    try:
        import pyarrow
    except ImportError:
        return False
    return hasattr(pyarrow.Table, "__arrow_c_stream__")


def _is_a(value: Any, library: str, class_name: str) -> bool:
    return library in sys.modules and isinstance(value, getattr(sys.modules[library], class_name))


def _type_for_dtype(dtype: Any) -> Type | None:
    """The type that pyarrow's route gives a pandas column, or None if only its values can tell."""
    if dtype.kind == "M" and not hasattr(dtype, "pyarrow_dtype"):
        zone = getattr(dtype, "tz", None)
        name = f"TIMESTAMP{'TZ' if zone else ''}{'_NS' if '[ns' in str(dtype) else ''}"
        if zone_name := getattr(zone, "key", None) or getattr(zone, "zone", None):
            name += f"('{zone_name}')"
        elif isinstance(zone, dt.timezone):
            offset = dt.time(tzinfo=zone).isoformat().removeprefix("00:00:00")
            name += f"('{offset}')"
        return Type.named(name)
    if str(dtype).lower() == "uint64":
        return Type.named("UBIGINT")
    names = {"b": "BOOLEAN", "i": "BIGINT", "u": "BIGINT", "f": "DOUBLE", "m": "INTERVAL"}
    return Type.named(names[dtype.kind]) if dtype.kind in names else None


def _typed_values(column: Iterable[Any]) -> tuple[Type, list[Any]]:
    if not _is_a(column, "pandas", "Series"):
        values = list(column)
        return _values.type_of(values), values
    series: Any = column
    values = [None if gap else x for x, gap in zip(series.array, series.isna(), strict=True)]
    return _type_for_dtype(series.dtype) or _values.type_of(values), values


def _stream_of_columns(columns: Mapping[str, Iterable[Any]]) -> object:
    types, raw = [], []
    for name, column in columns.items():
        # A dict would give its keys, and a set its values in any order.
        if not isinstance(name, str) or isinstance(column, str | bytes | Mapping | set):
            raise TypeError("a dict that stands for a table maps names to lists of values")
        try:
            type_, values = _typed_values(column)
            types.append(type_)
            raw.append([_values.raw_of(value, type_) for value in values])
        except (TypeError, ValueError) as error:
            error.add_note(f"in column {name!r}")
            raise
    return Rows.from_columns(list(columns), types, raw).stream(False, True)


def _refuse_mixed_times(name: str, column: Any) -> None:
    """pyarrow goes by the first value, and would drop the times or zones of the others."""
    if column.dtype == object and any(issubclass(t, dt.datetime) for t in set(map(type, column))):
        try:
            _values.type_of(column.dropna())
        except TypeError as error:
            error.add_note(f"in column {name!r}")
            raise


def _stream_of_pandas(frame: Any) -> object:
    # pandas changes arrays in place, which must not show in a table. Arrow's arrays are not copied.
    frame = frame.copy()
    # Names become text first, since pandas would take a level's name of 1 for its position.
    frame.columns = [str(name) for name in frame.columns]
    levels = [None if name is None else str(name) for name in frame.index.names]
    # An index with a name, as after a groupby, is data. One without a name only numbers the rows.
    if named := [name for name in levels if name is not None and name not in frame.columns]:
        frame.index = frame.index.set_names(levels)
        frame = frame.reset_index(named)
    if not frame.columns.is_unique:
        raise ValueError(f"two columns are named {frame.columns[frame.columns.duplicated()][0]!r}")
    if not _has_pyarrow():
        return _stream_of_columns(dict(frame.items()))
    import pyarrow

    for name, column in frame.items():
        _refuse_mixed_times(name, column)
    return stream_of(pyarrow.Table.from_pandas(frame, preserve_index=False))


def _stream_of_polars(frame: Any) -> object:
    for name, dtype in frame.schema.items():
        if dtype == sys.modules["polars"].Object:  # Polars would export the objects' addresses.
            raise TypeError(f"column {name!r} holds Python objects, for which qe has no type")
    if hasattr(frame, "__arrow_c_stream__"):
        return frame.__arrow_c_stream__()
    return stream_of(frame.to_arrow())


def stream_of(table: Any) -> object:
    """Returns a capsule with the table's rows."""
    if _is_a(table, "pandas", "DataFrame"):
        return _stream_of_pandas(table)
    if _is_a(table, "polars", "LazyFrame"):
        table = table.collect()
    if _is_a(table, "polars", "DataFrame"):
        return _stream_of_polars(table)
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


def _all_fit(numbers: list[Any]) -> bool:
    return all(number is None or -(2**63) <= number < 2**63 for number in numbers)


def _durations(raw: list[Any]) -> tuple[list[int | None], str] | None:
    """Intervals as 64-bit counts and their unit, or None if no such counts can hold them."""
    if any(span and span[0] for span in raw):
        return None
    spans = [span and span[1] * 86_400 * 10**9 + span[2] for span in raw]
    unit = "ns" if any(span and span % 1000 for span in spans) else "us"
    spans = spans if unit == "ns" else [span and span // 1000 for span in spans]
    return (spans, unit) if _all_fit(spans) else None


def _series_of(type_: Type, raw: list[Any]) -> Any:
    import numpy  # type: ignore[import-not-found, unused-ignore]
    import pandas

    if str(type_) == "UBIGINT":
        return pandas.Series(raw, dtype="UInt64" if None in raw else "uint64")
    if type_.kind in ("integer", "decimal") and type_.scale == 0 and _all_fit(raw):
        return pandas.Series(raw, dtype="Int64" if None in raw else "int64")
    if type_.kind == "boolean":
        return pandas.Series(raw, dtype="boolean" if None in raw else "bool")
    if type_.kind == "timestamp":
        unit = "ns" if type_.counts_nanoseconds else "us"
        series = pandas.Series(numpy.array(raw, f"datetime64[{unit}]"))
        return series.dt.tz_localize("UTC").dt.tz_convert(type_.zone) if type_.zone else series
    if type_.kind == "interval" and (durations := _durations(raw)):
        return pandas.Series(numpy.array(durations[0], f"timedelta64[{durations[1]}]"))
    dtype = {"double": "float64", "decimal": "float64", "date": "datetime64[ms]"}.get(type_.kind)
    return pandas.Series(list(map(_values.decoder_for(type_), raw)), dtype=dtype)


def _pandas_by_arrow(rows: Rows, exact: bool) -> Any:
    import pandas
    import pyarrow

    table = pyarrow.table(Stream(rows.stream(True, exact)))
    if exact:
        return table.to_pandas(types_mapper=pandas.ArrowDtype)
    frame = table.to_pandas(date_as_object=False)
    # By default a NULL would make floats of integers, and objects of booleans.
    masked = {"int64": "Int64", "uint64": "UInt64", "bool": "boolean"}
    raw = None
    for index, (name, type_) in enumerate(rows.columns()):
        column = table.column(index)
        if column.null_count and (dtype := masked.get(str(column.type))):
            wanted = {column.type: pandas.api.types.pandas_dtype(dtype)}
            frame[name] = column.to_pandas(types_mapper=wanted.get)
        elif type_.children:  # Here too a NULL would make floats of the integers beside it.
            frame[name] = pandas.Series(column.to_pylist(), dtype=object)
        elif type_.kind == "interval" and not pyarrow.types.is_duration(column.type):
            # The stream has text for intervals with months or nanoseconds.
            raw = raw or rows.raw_columns(0, len(rows))
            frame[name] = _series_of(type_, raw[index])
    return frame


def _pandas_by_values(rows: Rows) -> Any:
    import pandas

    columns = zip(rows.columns(), rows.raw_columns(0, len(rows)), strict=True)
    return pandas.DataFrame({name: _series_of(type_, raw) for (name, type_), raw in columns})


def to_pandas(rows: Rows, exact: bool) -> Any:
    return _pandas_by_arrow(rows, exact) if exact or _has_pyarrow() else _pandas_by_values(rows)


def to_polars(rows: Rows) -> Any:
    import polars

    frame = polars.DataFrame(Stream(rows.stream(True, True)))
    # The stream has text for intervals with nanoseconds, which Polars can hold.
    as_text = [
        index
        for index, (_, type_) in enumerate(rows.columns())
        if type_.kind == "interval" and frame.dtypes[index] == polars.String
    ]
    raw = rows.raw_columns(0, len(rows)) if as_text else []
    for index in as_text:
        if durations := _durations(raw[index]):
            counts = polars.Series(frame.columns[index], durations[0], polars.Int64)
            frame.replace_column(index, counts.cast(polars.Duration(durations[1])))
    return frame
