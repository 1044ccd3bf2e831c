"""The DB-API's cursor."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

from qe._result import Result, Row
from qe.errors import InterfaceError

if TYPE_CHECKING:
    from qe._session import Parameters, Session


class Cursor:
    def __init__(self, connection: "Session") -> None:
        self.connection = connection
        self.arraysize = 1
        self.rowcount = -1
        self._result: Result | None = None
        self._is_closed = False

    @property
    def description(self) -> list[tuple[Any, ...]] | None:
        """For each column its name and its type, as SQL spells it, and five times None."""
        if self._result is None or not self._result.columns:
            return None
        named = zip(self._result.columns, self._result.types, strict=True)
        return [(name, type_, None, None, None, None, None) for name, type_ in named]

    def execute(self, sql: str, parameters: "Parameters" = None) -> Self:
        if self._is_closed:
            raise InterfaceError("the cursor is closed")
        self._result, self.rowcount = None, -1
        result = self._result = self.connection.sql(sql, parameters)
        if result.columns:
            self.rowcount = len(result)
        elif result.changed_rows is not None:
            self.rowcount = result.changed_rows
        return self

    def executemany(self, sql: str, parameters: Iterable["Parameters"]) -> Self:
        self.rowcount = sum(max(self.execute(sql, one).rowcount, 0) for one in parameters)
        return self

    def fetchone(self) -> Row | None:
        return self._answer().fetchone()

    def fetchmany(self, size: int | None = None) -> list[Row]:
        return self._answer().fetchmany(self.arraysize if size is None else size)

    def fetchall(self) -> list[Row]:
        return self._answer().fetchall()

    def __iter__(self) -> Iterator[Row]:
        return iter(self.fetchone, None)

    def setinputsizes(self, sizes: object) -> None:
        """The DB-API lets this do nothing."""

    def setoutputsize(self, size: int, column: int | None = None) -> None:
        """The DB-API lets this do nothing."""

    def close(self) -> None:
        self._result, self._is_closed = None, True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self) -> Result:
        if self._result is None or not self._result.columns:
            raise InterfaceError("the cursor is closed" if self._is_closed else "no query has run")
        return self._result
