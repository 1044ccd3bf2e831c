"""python_package.py FOLDER [RUNS]: the Python package beside DuckDB, on TPC-H in pyarrow tables.

FOLDER is what `ci/peers parquet 1` makes. Both engines get the same tables, and give Arrow results.
The answers are compared before anything is timed.
"""

import math
import os
import statistics
import sys
import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import pyarrow.parquet

import qe


def milliseconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def values_of(table: Any) -> list[Any]:
    return [value for column in table.columns for value in column.to_pylist()]


def agree(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, float | Decimal) and isinstance(theirs, float | Decimal):
        return math.isclose(ours, theirs, rel_tol=1e-9)
    return bool(ours == theirs)


def print_row(name: str, ours: float, theirs: float) -> None:
    print(f"| {name} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |", flush=True)


def main(folder: Path, runs: int) -> int:
    threads = len(os.sched_getaffinity(0))
    tables = {path.stem: pyarrow.parquet.read_table(path) for path in folder.glob("*.parquet")}
    session, peer = qe.connect(threads=threads), duckdb.connect(config={"threads": threads})
    engines: list[Callable[[str], Any]] = [
        lambda sql: session.sql(sql).to_arrow(),
        lambda sql: peer.sql(sql).to_arrow_table(),
    ]
    registering = [
        sum(milliseconds_for(partial(engine.register, *table)) for table in tables.items())
        for engine in (session, peer)
    ]

    print(f"qe {qe.__version__} and DuckDB {duckdb.__version__} on {threads} threads.\n")
    print("| Query | qe, ms | DuckDB, ms | qe/DuckDB |\n|---|---:|---:|---:|")
    medians = []
    for path in sorted(folder.glob("queries/*.sql")):
        sql = path.read_text(encoding="utf-8")
        ours, theirs = (values_of(run(sql)) for run in engines)
        if len(ours) != len(theirs) or not all(map(agree, ours, theirs)):
            print(f"{path}: the answers differ", file=sys.stderr)
            return 3
        times = [[milliseconds_for(partial(run, sql)) for run in engines] for _ in range(runs)]
        medians.append([statistics.median(column) for column in zip(*times, strict=True)])
        print_row(path.stem, *medians[-1])

    columns = list(zip(*medians, strict=True))
    print_row("Geometric mean", *map(statistics.geometric_mean, columns))
    print_row("Registering the tables", *registering)
    print_row("That and every query once", *map(sum, columns, registering))
    return 0


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) == 3 else 5))
