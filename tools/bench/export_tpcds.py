"""export_tpcds.py SCALE DIR: writes out the TPC-DS tables and queries that DuckDB generates."""

import contextlib
import sys
from pathlib import Path

import duckdb  # type: ignore[import-not-found, unused-ignore]


def main(scale: float, folder: Path) -> None:
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.execute(f"CALL dsdgen(sf = {scale})")
    (folder / "queries").mkdir(parents=True)
    with contextlib.chdir(folder):
        tables = database.execute("SELECT table_name, sql FROM duckdb_tables() ORDER BY 1")
        schema = dict(tables.fetchall())
        Path("schema.sql").write_text("\n".join(schema.values()) + "\n", encoding="utf-8")
        for table in schema:
            database.execute(f"COPY {table} TO '{table}.csv' (HEADER)")
        for number, sql in database.execute("FROM tpcds_queries()").fetchall():
            # Q90 names a table AT, which later releases of DuckDB reserve.
            text = sql.replace(") AT,", ') "at",')
            Path(f"queries/q{number:02}.sql").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(float(sys.argv[1]), Path(sys.argv[2]))
