"""DuckDB, in this process and in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from against.engine import Engine, Kind, RefusedError, Rows, interval_text

CONFIG = {"threads": "1", "memory_limit": "1GB", "enable_external_access": "false"}
# With these, more queries mean to DuckDB what they mean to qe. Emitted SQL needs none.
SETTINGS = [
    "integer_division = true",
    "default_null_order = 'nulls_last_on_asc_first_on_desc'",
    "TimeZone = 'UTC'",
]


def kind_of(error: Exception) -> Kind:
    lacks = ("not supported", "not allowed in window definitions")
    if isinstance(error, duckdb.NotImplementedException) or any(w in str(error) for w in lacks):
        return "unsupported"
    if isinstance(error, duckdb.DataError | duckdb.InvalidInputException):
        return "data"
    return "invalid" if isinstance(error, duckdb.ProgrammingError) else "broken"


@contextmanager
def started() -> Iterator[Engine]:
    with duckdb.connect(config=dict(CONFIG)) as connection:
        for setting in SETTINGS:
            connection.execute(f"SET {setting}")

        def run(statement: str) -> Rows:
            try:
                result = connection.execute(statement)
                is_interval = [str(column[1]) == "INTERVAL" for column in result.description or []]
                if any(is_interval):
                    # Python's intervals have no months.
                    result = connection.execute(
                        f"SELECT COLUMNS(*)::VARCHAR FROM ({statement.rstrip(';')})"
                    )
                return [
                    [
                        None if cell is None else interval_text(cell) if interval else str(cell)
                        for cell, interval in zip(row, is_interval, strict=True)
                    ]
                    for row in result.fetchall()
                ]
            except duckdb.Error as error:
                raise RefusedError(kind_of(error), str(error)) from error

        yield Engine(f"DuckDB {duckdb.__version__}", run)
