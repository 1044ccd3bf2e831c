"""duckdb_peer.py THREADS: DuckDB in memory, for qe-bench. peer.h describes the protocol."""

import contextlib
import sys
from pathlib import Path

import duckdb  # type: ignore[import-not-found, unused-ignore]

from bench.peer_protocol import quote, record, serve


class Peer:
    """Each method is a verb: it takes the request's text and returns the reply's."""

    def __init__(self, threads: int) -> None:
        self.database = duckdb.connect(
            config={"threads": threads, "autoinstall_known_extensions": False, "temp_directory": ""}
        )
        # The bar would go to standard output, in among the replies.
        self.database.execute("SET enable_progress_bar = false")

    def version(self, _: str) -> str:
        return str(duckdb.__version__)

    def load(self, folder: str) -> str:
        # From inside the folder, since DuckDB would take parts of its path for a pattern.
        with contextlib.chdir(folder):
            self.database.execute(Path("schema.sql").read_text(encoding="utf-8"))
            for file in sorted(Path().glob("[!.]*.csv")):
                table, path = quote(file.stem, '"'), quote(f"./{file}", "'")
                options = "HEADER, AUTO_DETECT false, ALLOW_QUOTED_NULLS false"
                self.database.execute(f"COPY {table} FROM {path} ({options})")
        return ""

    def answer(self, sql: str) -> str:
        result = self.database.execute(sql)
        header = record(column[0] for column in result.description)
        return header + "".join(map(record, result.fetchall()))

    def time(self, sql: str) -> str:
        self.database.execute(sql).fetchall()
        return ""


def main(threads: int) -> None:
    peer = Peer(threads)
    try:
        serve(
            {"version": peer.version, "load": peer.load, "answer": peer.answer, "time": peer.time}
        )
    except (duckdb.Error, OSError) as error:
        sys.exit(f"DuckDB: {error}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
