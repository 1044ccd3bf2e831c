"""datafusion_peer.py THREADS: DataFusion in memory, for qe-bench. peer.h describes the protocol."""

import contextlib
import os
import sys
from pathlib import Path

import datafusion  # type: ignore[import-not-found, unused-ignore]

from bench.peer_protocol import quote, record, serve


class Peer:
    """Each method is a verb: it takes the request's text and returns the reply's."""

    def __init__(self, threads: int) -> None:
        os.environ["TOKIO_WORKER_THREADS"] = str(threads)
        config = datafusion.SessionConfig().with_target_partitions(threads)
        # Otherwise 0.06 + 0.01 is a DOUBLE, and less than 0.07.
        config = config.set("datafusion.sql_parser.parse_float_as_decimal", "true")
        self.context = datafusion.SessionContext(config)

    def version(self, _: str) -> str:
        return str(datafusion.__version__)

    def load(self, folder: str) -> str:
        # From inside the folder, since DataFusion would take parts of its path for a pattern.
        with contextlib.chdir(folder):
            for statement in Path("schema.sql").read_text(encoding="utf-8").split(";"):
                if statement.strip():
                    self.context.sql(statement)
            for file in sorted(Path().glob("[!.]*.csv")):
                table = quote(file.stem, '"')
                self.context.register_csv("csv_file", file, self.context.table(table).schema())
                self.context.sql(f"CREATE OR REPLACE TABLE {table} AS SELECT * FROM csv_file")
                self.context.deregister_table("csv_file")
        return ""

    def run(self, sql: str) -> datafusion.DataFrame:
        *preparation, query = sql.strip().split(";\n")
        for statement in preparation:
            self.context.sql(statement)
        return self.context.sql(query)

    def answer(self, sql: str) -> str:
        result = self.run(sql)
        lines = [record(result.schema().names)]
        for batch in result.collect():
            columns = (column.to_pylist() for column in batch.columns)
            lines += map(record, zip(*columns, strict=True))
        return "".join(lines)

    def time(self, sql: str) -> str:
        self.run(sql).collect()
        return ""


def main(threads: int) -> None:
    peer = Peer(threads)
    try:
        serve(
            {"version": peer.version, "load": peer.load, "answer": peer.answer, "time": peer.time}
        )
    except Exception as error:  # Its errors have no class of their own.
        sys.exit(f"DataFusion: {error}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
