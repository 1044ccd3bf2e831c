"""record_prometheus.py BIN OUT: has a real Prometheus write goldens/data/prometheus anew.

BIN holds prometheus and promtool, as `ci/peers promql` leaves them in build/peers/bin. The server
scrapes an exporter in this process, and gets native histograms and late samples by remote write.
Its blocks last four seconds, so that half a minute brings compactions and a checkpoint. OUT gets:

  data, snapshot          what the server wrote
  data.txt, snapshot.txt  what `promtool tsdb dump` prints of them, which is the floats
  answer.json             the server's own answer to a query for every sample
"""

import http.client
import itertools
import json
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlencode

from tsdb_writer import sized, snappy, uvarint, varint

CONFIGURATION = """
storage: {tsdb: {out_of_order_time_window: 1m}}
scrape_configs:
- {job_name: shop, scrape_interval: 500ms, static_configs: [{targets: ["127.0.0.1:%d"]}],
   relabel_configs: [{target_label: instance, replacement: till}]}
"""


class Exporter(BaseHTTPRequestHandler):
    scrapes = 0

    def do_GET(self) -> None:
        n = Exporter.scrapes = Exporter.scrapes + 1
        lines = [
            f'orders_total{{city="Zürich"}} {n * n % 1000}',
            f'orders_total{{city="Oslo"}} {n * 3}',
            f"temperature {(-1.1) ** n}",
            f"odd {['NaN', '+Inf', '-Inf', '0', '1e-300'][n // 2 % 5]}",
            f"flapping {n}" if n % 7 < 4 else "",
        ]
        self.send_response(200)
        self.end_headers()
        self.wfile.write("\n".join([*lines, ""]).encode())

    def log_message(self, *_: object) -> None:
        pass


def field(number: int, value: float | bytes) -> bytes:
    """A field of a protocol buffer."""
    if isinstance(value, bytes):
        return uvarint(number << 3 | 2) + sized(value)
    if isinstance(value, float):
        return uvarint(number << 3 | 1) + struct.pack("<d", value)
    return uvarint(number << 3) + uvarint(value)


def histogram(n: int, now: int, has_floats: bool) -> bytes:
    """It has gaps and a negative bucket, gains a bucket now and then, and is reset once."""
    age = n % 40 + 1
    counts = [age, 3 * age, age * age, *[age] * (age // 15)]
    total = sum(counts) + 2 * age
    text = field(3, age * 1.25) + b"\x20" + varint(2) + field(5, 0.001 if has_floats else 2.0**-7)
    for side, offset, length in (8, 1, 1), (11, -2, 2), (11, 3, len(counts) - 2):
        text += field(side, b"\x08" + varint(offset) + field(2, length))
    if has_floats:
        text += field(2, total / 2) + field(7, age / 2) + field(10, age / 2)
        text += b"".join(field(13, count / 2) for count in counts)
    else:
        deltas = (b - a for a, b in zip([0, *counts], counts, strict=False))
        text += field(1, total) + field(6, age) + field(9, varint(age))
        text += field(12, b"".join(map(varint, deltas)))
    return field(4, text + field(15, now))


class Prometheus:
    def __init__(self, port: int) -> None:
        self.port = port

    def post(self, path: str, body: bytes = b"") -> bytes:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("POST", "/api/v1/" + path, body)
        response = connection.getresponse()
        answer = response.read()
        assert response.status < 300, answer
        return answer

    def write(self, name: str, sample: bytes) -> None:
        label = field(1, field(1, b"__name__") + field(2, name.encode()))
        self.post("write", snappy(field(1, label + sample)))

    def delete(self, selector: str, start: float, end: float) -> None:
        which = {"match[]": selector, "start": f"{start:.3f}", "end": f"{end:.3f}"}
        self.post("admin/tsdb/delete_series?" + urlencode(which))


def feed(server: Prometheus, data: Path) -> None:
    start = time.time()
    rounds = itertools.count(1)

    def write_round() -> None:
        n, now = next(rounds), int(time.time() * 1000)
        server.write("latency", histogram(n, now, has_floats=False))
        server.write("weight", histogram(n, now, has_floats=True))
        server.write("late", field(2, field(1, float(n)) + field(2, now)))
        time.sleep(0.5)

    while time.time() < start + 22 or not any(data.glob("wal/checkpoint.*")):
        write_round()
    # The rest comes just after a compaction, so that it stays in the logs.
    segments = set(data.glob("wal/0*"))
    while set(data.glob("wal/0*")) == segments:
        write_round()
    write_round()
    for age in 1001, 9001, 5001:
        server.write(
            "late", field(2, field(1, -1.0 * age) + field(2, int(time.time() * 1000) - age))
        )
    server.delete('orders_total{city="Oslo"}', start + 12, start + 13)
    server.delete("temperature", time.time() - 1.5, time.time() - 0.5)


def record(programs: Path, out: Path, scratch: Path) -> None:
    exporter = HTTPServer(("127.0.0.1", 0), Exporter)
    threading.Thread(target=exporter.serve_forever, daemon=True).start()
    (scratch / "prometheus.yml").write_text(CONFIGURATION % exporter.server_port)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Prometheus(probe.getsockname()[1])
    options = [
        "--config.file=prometheus.yml",
        f"--web.listen-address=127.0.0.1:{server.port}",
        "--web.enable-admin-api",
        "--web.enable-remote-write-receiver",
        "--enable-feature=native-histograms",
        "--storage.tsdb.path=data",
        "--storage.tsdb.min-block-duration=4s",
        "--storage.tsdb.max-block-duration=12s",
        "--log.level=warn",
    ]
    with subprocess.Popen([programs / "prometheus", *options], cwd=scratch) as process:
        try:
            time.sleep(5)
            feed(server, scratch / "data")
            query = {"query": '{__name__=~".+"}[1h]', "time": f"{time.time() - 0.2:.3f}"}
            answer = {**json.loads(server.post("query?" + urlencode(query))), "request": query}
            snapshot = json.loads(server.post("admin/tsdb/snapshot"))["data"]["name"]
        finally:
            process.terminate()
    out.mkdir(parents=True)
    (out / "answer.json").write_text(json.dumps(answer, separators=(",", ":")) + "\n")
    (scratch / "data" / "snapshots" / snapshot).rename(scratch / "snapshot")
    unread = shutil.ignore_patterns("snapshots", "chunks_head", "queries.active")
    for name in "data", "snapshot":
        shutil.copytree(scratch / name, out / name, ignore=unread)
        (scratch / name / "wal").mkdir(exist_ok=True)  # promtool insists on it.
        dump = subprocess.check_output([programs / "promtool", "tsdb", "dump", scratch / name])
        (out / f"{name}.txt").write_bytes(dump)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(sys.argv[1]).absolute(), Path(sys.argv[2]), Path(folder))
