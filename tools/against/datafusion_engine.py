"""DataFusion, in this process and in memory."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import datafusion

from against.engine import Engine, Kind, RefusedError, Rows

# It has one type of exception, so only the text tells them apart.
KINDS: list[tuple[str, Kind]] = [
    (r"not implemented|[Uu]nsupported|not supported|does not support|only supports", "unsupported"),
    (r"can only be used|Invalid window frame|non-executable", "unsupported"),
    (r"Internal error|PanicException", "broken"),
    (r"Arrow error|ArrowError|Execution error|Cast error|overflow|Divide by zero", "data"),
]


def kind_of(message: str) -> Kind:
    for pattern, kind in KINDS:
        if re.search(pattern, message):
            return kind
    return "invalid"


def text_of(cell: Any) -> str | None:
    if hasattr(cell, "nanoseconds"):
        return f"{cell.months} months {cell.days} days {cell.nanoseconds // 1000} microseconds"
    return None if cell is None else str(cell)


@contextmanager
def started() -> Iterator[Engine]:
    # With this, 1.5 means to DataFusion what it means to qe. Emitted SQL does not need it.
    config = datafusion.SessionConfig({"datafusion.sql_parser.parse_float_as_decimal": "true"})
    context = datafusion.SessionContext(config.with_target_partitions(1))

    def run(statement: str) -> Rows:
        try:
            return [
                [text_of(cell) for cell in row]
                for batch in context.sql(statement).collect()
                for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
            ]
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic is no Exception.
            message = " ".join(f"{type(error).__name__}: {error}".split())
            raise RefusedError(kind_of(message), message) from error

    yield Engine(f"DataFusion {datafusion.__version__}", run)
