"""metrics_peer.py PROGRAM THREADS [OPTION...]: qe-serve, Prometheus or VictoriaMetrics.

peer.h describes the protocol. A query is a line "START END STEP TEXT", in seconds.
"""

import http.client
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from bench import metrics_answers
from bench.metrics_servers import Prometheus, Qe, Server, ServerError, VictoriaMetrics
from bench.peer_protocol import serve


class Peer:
    """Each method is a verb: it takes the request's text and returns the reply's."""

    def __init__(self, server: Server) -> None:
        self.server = server

    def load(self, series: str) -> str:
        self.server.load(Path(series).absolute())
        return ""

    def judge(self, request: str) -> str:
        """The query's line is followed by qe's response."""
        line, own = request.split("\n", 1)
        start, _, _, query = line.split(" ", 3)
        if isinstance(self.server, Qe):
            return "same" if self._ask(line).decode() == own else "other bytes"
        standard = metrics_answers.POINT_BY_POINT
        if isinstance(self.server, VictoriaMetrics):
            has_rate = "rate(" in query
            standard = metrics_answers.ON_AVERAGE if has_rate else metrics_answers.WITHOUT_NAMES
        return metrics_answers.judge(query, int(start), own, self._ask(line), standard)

    def time(self, line: str) -> str:
        self._ask(line)
        return ""

    def _ask(self, line: str) -> bytes:
        fields = zip(("start", "end", "step", "query"), line.strip().split(" ", 3), strict=True)
        return self.server.request("/api/v1/query_range?" + urlencode(list(fields)))


def main(program: Path, threads: int, options: list[str]) -> None:
    # So that the server is stopped, and its folder removed.
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    kinds = {"qe-serve": Qe, "prometheus": Prometheus, "victoria-metrics": VictoriaMetrics}
    kind = kinds[program.name]
    with tempfile.TemporaryDirectory(prefix="qe-bench-") as folder:
        server = kind(program.absolute(), Path(folder), threads, options)
        peer = Peer(server)
        verbs = {"load": peer.load, "judge": peer.judge, "time": peer.time}
        try:
            serve({**verbs, "version": lambda _: server.version()})
        except (ServerError, OSError, http.client.HTTPException, subprocess.SubprocessError) as why:
            sys.exit(f"{kind.__name__}: {why}")
        finally:
            server.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
