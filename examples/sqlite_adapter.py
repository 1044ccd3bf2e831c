"""Lets qe-fuzz check SQLite. Copy this file to check an engine of your own.

    qe-fuzz --against-command 'python3 sqlite_adapter.py' --seeds 0..199

docs/reference/engine-protocol.md describes the lines that it reads and writes.
"""

import json
import sqlite3
import sys

# What SQLite lacks, or does otherwise by design. `qe-fuzz --list-features` has all the names.
WITHOUT = [
    # Division by zero gives NULL, an overflow gives a float, and a subquery may have many rows.
    "errors",
    # NULLs come first unless the query says otherwise.
    "default-null-order",
    # It has no NaN, and reads the text of an infinity as 0.
    "type/double",
    # It has no such types.
    "type/date",
    "type/decimal",
    "type/interval",
    "type/timestamp",
]

# A statement is interrupted after this many steps, so that the run can go on and reduce it.
MOST_STEPS = 20_000_000


def connect() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None, cached_statements=0)
    connection.execute("PRAGMA case_sensitive_like = ON")
    # qe asks for the order of bytes by PostgreSQL's name for it.
    connection.create_collation("C", lambda a, b: (a > b) - (a < b))
    connection.set_progress_handler(lambda: 1, MOST_STEPS)
    return connection


def kind_of(error: sqlite3.Error) -> str:
    if "integer overflow" in str(error):
        return "data"
    # SQLite has one code for all that it cannot parse or bind. Any other is a fault of its own.
    return "unsupported" if error.sqlite_errorcode == sqlite3.SQLITE_ERROR else "broken"


def answer(connection: sqlite3.Connection, statement: str) -> dict[str, object]:
    try:
        rows = connection.execute(statement).fetchall()
    except sqlite3.Error as error:
        return {"kind": kind_of(error), "message": str(error)}
    cells = [[None if value is None else str(value) for value in row] for row in rows]
    return {"kind": "rows", "rows": cells}


def main() -> None:
    connection = connect()
    greeting = {"version": f"SQLite {sqlite3.sqlite_version}", "plans": True, "without": WITHOUT}
    print(json.dumps(greeting), flush=True)
    for line in sys.stdin.buffer:
        print(json.dumps(answer(connection, json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
