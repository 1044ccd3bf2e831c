"""export_tpch.py DIR: writes out the TPC-H schema, queries and answers that DuckDB ships."""

import sys
from pathlib import Path

import duckdb  # type: ignore[import-not-found, unused-ignore]

# DuckDB's generator makes other addresses and comments than tpchgen-cli does, so its answers to
# these queries are not answers for our data.
READ_RANDOM_TEXT = {2, 10, 13, 15, 20}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def main(folder: Path) -> None:
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.execute("CALL dbgen(sf = 0)")
    tables = database.execute("SELECT sql FROM duckdb_tables() ORDER BY table_name").fetchall()
    write(folder / "schema.sql", "".join(f"{sql}\n" for (sql,) in tables))
    for number, sql in database.execute("FROM tpch_queries()").fetchall():
        write(folder / "queries" / f"q{number:02}.sql", sql)
    for number, scale, answer in database.execute("FROM tpch_answers()").fetchall():
        if number not in READ_RANDOM_TEXT:
            write(folder / f"answers-sf{scale:g}" / f"q{number:02}.txt", answer)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
