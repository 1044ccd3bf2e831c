"""duckdb_peer.py THREADS: DuckDB, for qe-bench. peer.h describes the protocol."""

import contextlib
import glob
import sys
import tempfile
from pathlib import Path

import duckdb  # type: ignore[import-not-found, unused-ignore]

from bench.peer_protocol import quote, record, serve


class Peer:
    """Each method is a verb: it takes the request's text and returns the reply's."""

    def __init__(self, threads: int, temp_folder: str) -> None:
        self.threads = threads
        self.temp_folder = temp_folder
        self.database = self.open()

    def open(self) -> duckdb.DuckDBPyConnection:
        database = duckdb.connect(
            config={
                "threads": self.threads,
                "autoinstall_known_extensions": False,
                "temp_directory": self.temp_folder,
            }
        )
        # The bar would go to standard output, in among the replies.
        database.execute("SET enable_progress_bar = false")
        return database

    def connect(self, request: str) -> str:
        limit, *files = request.split("\n")
        self.database.close()
        self.database = self.open()
        if int(limit) > 0:
            self.database.execute(f"SET memory_limit = '{int(limit)} bytes'")
        for file in files:
            name, path = quote(Path(file).stem, '"'), quote(glob.escape(file), "'")
            self.database.execute(f"CREATE VIEW {name} AS FROM {path}")
        return ""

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
        if (result := self.database.sql(sql)) is not None:
            result.to_arrow_table()
        return ""


def main(threads: int) -> None:
    with tempfile.TemporaryDirectory() as temp_folder:
        peer = Peer(threads, temp_folder)
        verbs = (peer.version, peer.load, peer.connect, peer.answer, peer.time)
        try:
            serve({verb.__name__: verb for verb in verbs})
        except (duckdb.Error, OSError) as error:
            sys.exit(f"DuckDB: {error}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
