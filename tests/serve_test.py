"""Talks to qe-serve as its clients do. QE_SOAK_SECONDS=60 makes the test of many clients long."""

import contextlib
import http.client
import json
import os
import random
import re
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import tsdb_writer as w

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build" / "bin"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
SERIES = """load 1m
  up{job="api"} 1 1 0
  up{job="db", "a.b"="é"} 1 1 1
  clear 7
  old{job="gone"} 1 stale
"""


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self.process = process
        self.port = int(process.stdout.readline().removeprefix("Listening on http://127.0.0.1:"))

    def connect(self) -> contextlib.closing[http.client.HTTPConnection]:
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300))

    def ask(self, path: str, method: str = "GET", **request: Any) -> tuple[int, Any]:
        with self.connect() as connection:
            connection.request(method, "/api/v1/" + path, **request)
            response = connection.getresponse()
            return response.status, json.loads(response.read())

    def get(self, path: str, **parameters: object) -> tuple[int, Any]:
        text = urlencode(parameters, doseq=True).replace("match=", "match[]=")
        return self.ask(f"{path}?{text}")

    def data(self, path: str, **parameters: object) -> Any:
        status, body = self.get(path, **parameters)
        assert status == 200, body
        return body["data"]

    def values(self, query: str, **parameters: object) -> list[str]:
        return [one["value"][1] for one in self.data("query", query=query, **parameters)["result"]]

    def exchange(self, request: bytes) -> bytes:
        with socket.create_connection(("127.0.0.1", self.port), timeout=300) as client:
            client.sendall(request)
            return b"".join(iter(lambda: client.recv(65536), b""))

    def resident_megabytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1024


@contextlib.contextmanager
def serving(series: Path, *options: str) -> Iterator[Server]:
    command = [str(BIN / "qe-serve"), f"--series={series}", "--listen=:0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield Server(process)
        finally:
            process.kill()


class ApiTest(unittest.TestCase):
    maxDiff = None
    server: Server
    series: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.series = Path(cls.enterClassContext(tempfile.TemporaryDirectory()), "series.test")
        cls.series.write_text(SERIES, encoding="utf-8")
        options = "--allow-host=Metrics.test", "--memory-limit=32MB"
        cls.server = cls.enterClassContext(serving(cls.series, *options))

    def assert_error(self, answer: tuple[int, Any], status: int, kind: str, message: str) -> None:
        body = answer[1]
        self.assertEqual((answer[0], body["status"], body["errorType"]), (status, "error", kind))
        self.assertIn(message, body["error"])

    def test_queries(self) -> None:
        self.assertEqual(self.server.values("up", time=120), ["1", "0"])
        self.assertEqual(self.server.values("sum(up)", time="1970-01-01T00:01:00Z"), ["2"])
        self.assertEqual(self.server.values("up", time=150, lookback_delta="10s"), [])
        self.assertEqual(
            self.server.data("query_range", query="sum(up)", start=0, end=120.5, step="1m"),
            {
                "resultType": "matrix",
                "result": [{"metric": {}, "values": [[0, "2"], [60, "2"], [120, "1"]]}],
            },
        )

    def test_the_default_time_is_now(self) -> None:
        before = time.time() - 0.001
        now = float(self.server.data("query", query="time()")["result"][1])
        self.assertTrue(before <= now <= time.time())

    def test_a_form_may_be_long_unescaped_or_in_chunks(self) -> None:
        form = b'query=up{job="api"}' + b"+" * 20_000
        for body in form, iter([form[:9], form[9:]]):
            _, answer = self.server.ask("query?time=120", "POST", body=body, headers=FORM)
            self.assertEqual(answer["data"]["result"][0]["value"], [120, "0"])

    def test_series_and_labels(self) -> None:
        data = self.server.data
        self.assertEqual(data("labels"), ["__name__", "a.b", "job"])
        self.assertEqual(data("labels", match="clear"), ["__name__"])
        self.assertEqual(data("label/job/values"), ["api", "db", "gone"])
        self.assertEqual(data("label/job/values", start=100), ["api", "db"])
        self.assertEqual(data("label/U__a_2e_b/values"), ["é"])
        self.assertEqual(
            data("series", match=['up{job="api"}', "clear", '{job=~"a.*"}']),
            [{"__name__": "clear"}, {"__name__": "up", "job": "api"}],
        )

    def test_limit(self) -> None:
        for path, parameters in ("labels", {}), ("query", {"query": "up", "time": 0}):
            _, body = self.server.get(path, limit=1, **parameters)
            self.assertEqual(len(body["data"]["result"] if parameters else body["data"]), 1)
            self.assertEqual(body["warnings"], ["results truncated due to limit"])

    def test_what_grafana_asks_besides(self) -> None:
        self.assertEqual(self.server.data("query", query="1+1", time=4)["result"], [4, "2"])
        self.assertRegex(self.server.data("status/buildinfo")["version"], r"^3\.\d+\.\d+$")
        self.assertEqual(self.server.data("metadata"), {})
        self.assertEqual(self.server.data("rules"), {"groups": []})
        self.assertEqual(self.server.data("query_exemplars"), [])

    def test_bad_parameters(self) -> None:
        span = {"query": "up", "start": 0, "end": 20_000, "step": 10}
        cases: list[tuple[str, dict[str, Any], str]] = [
            ("query", {"query": "up +\n )"}, 'invalid parameter "query": 2:2: parse error: '),
            ("query", {"query": "rate(up)"}, 'invalid parameter "query": 1:'),
            ("query", {"query": b"\xff"}, 'invalid parameter "query"'),
            ("query", {}, 'invalid parameter "query"'),
            ("query", {"query": "up", "time": "x"}, 'cannot parse "x" to a valid timestamp'),
            ("query", {"query": "up", "limit": -1}, 'invalid parameter "limit"'),
            ("query_range", {**span, "end": -1}, "must not be before start time"),
            ("query_range", {**span, "step": 0}, "zero or negative"),
            ("query_range", {**span, "step": 1}, "exceeded maximum resolution of 11,000"),
            ("query_range", {**span, "step": ""}, 'invalid parameter "step"'),
            ("series", {}, "no match[] parameter provided"),
            ("series", {"match": "up[5m]"}, "is no plain selector"),
            ("series", {"match": '{a=""}'}, "non-empty matcher"),
        ]
        for path, parameters, message in cases:
            with self.subTest(parameters):
                self.assert_error(self.server.get(path, **parameters), 400, "bad_data", message)

    def test_a_query_that_fails_while_it_runs(self) -> None:
        answer = self.server.get("query", query="up + on() up", time=0)
        self.assert_error(answer, 422, "execution", "found duplicate series")
        self.assertRegex(answer[1]["error"], "^found.*one side$")

    def test_no_statement_changes_the_series(self) -> None:
        for text in "load 1m\n  up 5", "eval instant at 0 up", "up; clear", "up\n\nclear":
            with self.subTest(text):
                self.assert_error(self.server.get("query", query=text), 400, "bad_data", "parse")
        self.assertEqual(self.server.values("clear", time=0), ["7"])
        self.assertEqual(self.server.values("up", time=0), ["1", "1"])
        self.assert_error(self.server.ask("series", "DELETE"), 405, "bad_data", "read-only")
        self.assert_error(self.server.ask("admin/tsdb/snapshot", "POST"), 404, "not_found", "")

    def test_a_foreign_host_is_refused(self) -> None:
        for host in "localhost:1", "127.0.0.1", "[::1]:9090", "metrics.TEST:80":
            self.assertEqual(self.server.ask("labels", headers={"Host": host})[0], 200, host)
        for host in "other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1", "":
            answer = self.server.ask("labels", headers={"Host": host})
            self.assert_error(answer, 403, "forbidden", "--allow-host")

    def test_an_unread_body_is_not_taken_for_a_request(self) -> None:
        inner = b"GET /api/v1/labels HTTP/1.1\r\nHost: localhost\r\n\r\n"
        head = b"POST / HTTP/1.1\r\nHost: other.test\r\nContent-Length: %d\r\n\r\n" % len(inner)
        self.assertEqual(
            re.findall(rb"HTTP/1.1 (\d+)", self.server.exchange(head + inner)), [b"403"]
        )

    def test_limits_on_size(self) -> None:
        large = b"query=1" + b"+" * 2**20
        for body in large, iter([large]):
            answer = self.server.ask("query", "POST", body=body, headers=FORM)
            self.assert_error(answer, 413, "bad_data", "may have 1048576 bytes")
        self.assert_error(self.server.get("query", query=" " * 9000), 414, "bad_data", "too long")
        headers = {f"X-{i}": "x" * 1000 for i in range(100)}
        self.assert_error(self.server.ask("labels", headers=headers), 400, "bad_data", "too long")
        self.assert_error(self.server.ask("query", "POST", body="{}"), 415, "bad_data", "form")

    def test_limits_on_time_and_memory(self) -> None:
        large = "count_over_time((vector(time()) + 1)[100d:1s])"
        self.assert_error(self.server.get("query", query=large), 422, "execution", "memory limit")
        # It sorts windows of 86,400 samples, at millions of steps.
        slow = "max_over_time(quantile_over_time(0.5, sin(vector(time()))[1d:1s])[1d:1s] @ %d)"
        endless = " + ".join(slow % i for i in range(50))
        answer = self.server.ask(
            "query", "POST", body=urlencode({"query": endless, "timeout": "1ms"}), headers=FORM
        )
        self.assert_error(answer, 503, "timeout", "query timed out")
        self.assertEqual(self.server.values("sum(up)", time=0), ["2"])

    def test_more_connections_than_threads_all_get_an_answer(self) -> None:
        with contextlib.ExitStack() as stack:
            connections = [stack.enter_context(self.server.connect()) for _ in range(150)]
            for connection in connections:
                connection.request("GET", "/api/v1/query?query=1")
            for connection in connections:
                self.assertEqual(connection.getresponse().status, 200)
                connection.close()

    def test_a_port_in_use_and_a_missing_file_are_errors(self) -> None:
        for series, port, message in (
            (self.series, self.server.port, "Address already in use"),
            (self.series.with_name("none"), 0, "input error"),
        ):
            command = [str(BIN / "qe-serve"), f"--series={series}", f"--listen=127.0.0.1:{port}"]
            done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn(message, done.stderr)

    def test_a_signal_stops_it_though_a_connection_is_open(self) -> None:
        for ending in signal.SIGINT, signal.SIGTERM:
            with serving(self.series) as server, server.connect() as connection:
                connection.request("GET", "/-/ready")
                self.assertEqual(connection.getresponse().read(), b"qe-serve is ready.\n")
                server.process.send_signal(ending)
                self.assertEqual(server.process.wait(timeout=300), 0)


class FolderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def await_sum(self, server: Server, expected: str) -> None:
        deadline = time.monotonic() + 60
        while (found := server.values("sum_over_time(up[1h])", time=60)) != [expected]:
            self.assertLess(time.monotonic(), deadline, found)
            time.sleep(0.05)

    def test_it_follows_a_folder_that_is_being_written(self) -> None:
        up, log = {"__name__": "up"}, self.data / "wal" / "00000000"
        records = [w.series_record(1, up), w.samples_record((1, 1000, 1))]
        w.write_log(log, *records)
        with serving(self.data) as server:
            self.await_sum(server, "1")
            records += [w.samples_record((1, 2000, 2)), w.samples_record((1, 3000, 4))]
            grown = w.log_segment(*records)
            with log.open("ab", buffering=0) as file:
                file.write(grown[file.tell() : -5])
                self.await_sum(server, "3")
                file.write(grown[-5:] + w.log_segment(w.tombstone_record(1, 0, 1000)))
                self.await_sum(server, "6")
            block = self.data / "0".ljust(26, "1")
            w.write_block(block.with_suffix(".tmp"), [(up, [w.floats((2000, 2), (3000, 4))])])
            block.with_suffix(".tmp").rename(block)
            w.write_log(log.parent / "checkpoint.00000000" / "00000000", records[0])
            w.write_log(log.with_name("00000001"), w.samples_record((1, 4000, 8)))
            log.unlink()
            self.await_sum(server, "14")

    def test_labels_come_from_the_blocks_and_the_log_in_the_span(self) -> None:
        old = {"__name__": "up", "a": "old", "b": "1"}
        w.write_block(self.data / "0".ljust(26, "1"), [(old, [w.floats((1000, 1))])])
        named = w.series_record(1, {"a": "new"}), w.series_record(2, {"a": "without samples"})
        w.write_log(self.data / "wal" / "00000000", *named, w.samples_record((1, 9000, 1)))
        with serving(self.data) as server:
            self.assertEqual(server.data("labels"), ["__name__", "a", "b"])
            self.assertEqual(server.data("labels", start=2), ["a"])
            self.assertEqual(server.data("label/a/values"), ["new", "old"])
            self.assertEqual(server.data("label/a/values", end=2), ["old"])
            self.assertEqual(server.data("label/a/values", match='{a!="", b=""}'), ["new"])
            self.assertEqual(server.data("series", match='{a!=""}', end=2), [old])

    def test_many_clients_get_right_answers_from_a_cache_that_is_too_small(self) -> None:
        series, minutes = 40, 600
        everything = [
            (
                {"__name__": "m", "n": f"{n:02}"},
                [
                    w.floats(*((60_000 * t, n * t) for t in range(start, start + 60)))
                    for start in range(0, minutes, 60)
                ],
            )
            for n in range(series)
        ]
        w.write_block(self.data / "0".ljust(26, "1"), everything)
        soak = float(os.environ.get("QE_SOAK_SECONDS", "0"))

        def client(seed: int, seconds: float) -> int:
            choose = random.Random(seed).randrange
            end, asked = time.monotonic() + seconds, 0
            with server.connect() as connection:
                while asked < 20 or time.monotonic() < end:
                    asked += 1
                    left_out, first = choose(series), choose(minutes)
                    last = choose(first, minutes)
                    span = {"start": 60 * first, "end": 60 * last, "step": 60}
                    form = urlencode({"query": f'sum(m{{n!="{left_out:02}"}})', **span})
                    connection.request("POST", "/api/v1/query_range", form, FORM)
                    (found,) = json.loads(connection.getresponse().read())["data"]["result"]
                    factor = sum(range(series)) - left_out
                    expected = [[60 * t, str(factor * t)] for t in range(first, last + 1)]
                    self.assertEqual(found["values"], expected)
            return asked

        # If answers or cached samples stayed charged, the memory limit would soon refuse queries.
        options = "--cache-size=1MB", "--memory-limit=16MB", "--concurrency=4"
        with serving(self.data, *options) as server, ThreadPoolExecutor(32) as clients:
            for part in range(6 if soak else 1):
                asked = sum(clients.map(client, range(32 * part, 32 * part + 32), [soak / 6] * 32))
                if soak:
                    print(f"{asked} right answers; {server.resident_megabytes()} MB resident")


if __name__ == "__main__":
    unittest.main()
