"""A statement's answer."""

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from qe import _frames, _values
from qe._native import Rows

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

Row = tuple[Any, ...]

_ROWS_AT_ONCE = 8192
_ROWS_SHOWN = 40
_NO_ROWS = Rows.from_columns([], [], [])


class Result:
    """All the rows of an answer, in memory or, if they do not fit, on disk.

    It outlives its session. The `fetch` methods each go on where the last one stopped. Everything
    else, iterating included, gives all rows each time.
    """

    def __init__(self, rows: Rows | None = None, changed_rows: int | None = None) -> None:
        self._rows = _NO_ROWS if rows is None else rows
        self._fields = self._rows.columns()
        self._fetched = 0
        self._ahead: list[Row] = []  # The rows after the fetched ones, last first.
        self._fetching = threading.Lock()
        self.changed_rows = changed_rows
        """How many rows were inserted, updated, deleted or copied. None if no statement did so."""

    @property
    def columns(self) -> list[str]:
        return [name for name, _ in self._fields]

    @property
    def types(self) -> list[str]:
        """The columns' types, as SQL spells them."""
        return [str(type_) for _, type_ in self._fields]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        for begin in range(0, len(self), _ROWS_AT_ONCE):
            yield from self._slice(begin, begin + _ROWS_AT_ONCE)

    def fetchone(self) -> Row | None:
        return next(iter(self.fetchmany(1)), None)

    def fetchmany(self, size: int = 1) -> list[Row]:
        rows: list[Row] = []
        with self._fetching:
            while len(rows) < size and self._fetched < len(self):
                if not self._ahead:
                    self._ahead = self._slice(self._fetched, self._fetched + _ROWS_AT_ONCE)[::-1]
                count = min(size - len(rows), len(self._ahead))
                rows += reversed(self._ahead[-count:])
                del self._ahead[-count:]
                self._fetched += count
        return rows

    def fetchall(self) -> list[Row]:
        return self.fetchmany(len(self))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._rows.stream(False, True)

    def to_arrow(self) -> "pyarrow.Table":
        return self.to_batches().read_all()

    def to_batches(self) -> "pyarrow.RecordBatchReader":
        """The rows as a stream, of which only one batch at a time need be in memory."""
        import pyarrow

        if hasattr(pyarrow.RecordBatchReader, "from_stream"):
            return pyarrow.RecordBatchReader.from_stream(self)
        if hasattr(pyarrow.Table, "__arrow_c_stream__"):  # Version 14 takes only whole tables.
            return pyarrow.table(self).to_reader()
        raise ImportError(f"Arrow results need pyarrow 14 or later, not {pyarrow.__version__}")

    def to_pandas(self, *, exact: bool = False) -> "pandas.DataFrame":
        """A DECIMAL becomes int64 or float64. With `exact`, each column keeps its Arrow type."""
        return _frames.to_pandas(self._rows, exact)

    def to_polars(self) -> "polars.DataFrame":
        """Polars has no intervals of months, so a column with one becomes text."""
        return _frames.to_polars(self._rows)

    def __repr__(self) -> str:
        if not self._fields:
            return f"<qe.Result without columns, changed_rows={self.changed_rows}>"
        import shutil

        return self._rows.table(_ROWS_SHOWN, shutil.get_terminal_size((120, 0)).columns).rstrip()

    def _repr_html_(self) -> str | None:
        """A notebook shows this. The classes keep it from reading `$...$` as a formula."""
        if not self._fields:
            return None
        from html import escape

        def cell(value: Any) -> str:
            text = "<i>NULL</i>" if value is None else escape(str(value))
            return f'<td style="white-space: pre-wrap">{text}</td>'

        head = "".join(
            f"<th>{escape(name)}<br><small>{escape(str(type_))}</small></th>"
            for name, type_ in self._fields
        )
        body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in self._slice(0, _ROWS_SHOWN))
        count = f"{len(self):,} row{'' if len(self) == 1 else 's'}"
        if len(self) > _ROWS_SHOWN:
            count = f"The first {_ROWS_SHOWN} of {count}"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><table><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table><p>{count}</p></div>"
        )

    def _slice(self, begin: int, end: int) -> list[Row]:
        columns = []
        for (_, type_), raw in zip(self._fields, self._rows.raw_columns(begin, end), strict=True):
            decode = _values.decoder_for(type_)
            columns.append(raw if decode is _values.same else map(decode, raw))
        return list(zip(*columns, strict=True))
