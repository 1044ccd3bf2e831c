"""The servers that qe-bench times, as children that listen on 127.0.0.1 and scrape nothing."""

import contextlib
import http.client
import os
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

_PATIENCE_SECONDS = 600


class ServerError(Exception):
    """Why a server cannot be timed."""


class Server:
    def __init__(self, program: Path, folder: Path, threads: int, options: list[str]) -> None:
        self.program = program
        self.folder = folder
        self.threads = threads
        self.options = options
        self.process: subprocess.Popen[bytes] | None = None
        self.connection: http.client.HTTPConnection | None = None

    def load(self, series: Path) -> None:
        """Starts the server with these blocks, or this OpenMetrics text, as its only data."""
        raise NotImplementedError

    def version(self) -> str:
        said = subprocess.check_output([self.program, "--version"], stderr=subprocess.STDOUT)
        if (recorded := self.program.with_suffix(".version")).exists():
            said += recorded.read_bytes()
        found = re.search(rb"\d+\.\d+\.\d+", said)
        return found[0].decode() if found else "of an unknown version"

    def request(self, path: str) -> bytes:
        """The connection stays open, and asks for no compression."""
        assert self.connection
        try:
            self.connection.request("GET", path)
            response = self.connection.getresponse()
        except ConnectionError:  # A server closes a connection that has been idle.
            self.connection.close()
            self.connection.request("GET", path)
            response = self.connection.getresponse()
        body = response.read()
        if response.status >= 300:
            raise ServerError(f"{path}: status {response.status}: {body.decode(errors='replace')}")
        return body

    def stop(self) -> None:
        if self.process:
            self.process.kill()  # Its data is thrown away.
            self.process.wait()

    def _start(self, address_option: str, options: list[str], ready_path: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        with (self.folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                [self.program, f"{address_option}=127.0.0.1:{port}", *options, *self.options],
                cwd=self.folder,
                env={**os.environ, "GOMAXPROCS": str(self.threads)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.connection = http.client.HTTPConnection(
            "127.0.0.1", port, timeout=_PATIENCE_SECONDS, blocksize=1 << 20
        )

        def is_ready() -> bool:
            with contextlib.suppress(ConnectionError, ServerError):
                assert self.connection
                self.connection.close()
                self.request(ready_path)
                return True
            return False

        self._wait_until(is_ready, "start")

    def _wait_until(self, is_done: Callable[[], bool], what: str) -> None:
        assert self.process
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if is_done():
                return
            time.sleep(0.01)
        log = (self.folder / "log").read_text(errors="replace")
        raise ServerError(f"did not {what}\n{log[-2000:]}".rstrip())


class Qe(Server):
    def load(self, series: Path) -> None:
        self._start("--listen", [f"--series={series}", f"--threads={self.threads}"], "/-/ready")


class Prometheus(Server):
    def load(self, series: Path) -> None:
        shutil.copytree(series, self.folder / "data")  # It writes beside its blocks.
        (self.folder / "empty.yml").touch()
        options = [
            "--config.file=empty.yml",
            "--storage.tsdb.path=data",
            "--storage.tsdb.retention.time=100y",
            "--query.max-samples=2000000000",
        ]
        self._start("--web.listen-address", options, "/-/ready")


class VictoriaMetrics(Server):
    def load(self, series: Path) -> None:
        options = ["-storageDataPath=data", "-retentionPeriod=100y", "-search.disableCache"]
        self._start("-httpListenAddr", options, "/health")
        with series.open("rb") as text:
            samples = sum(not line.startswith(b"#") for line in text)
            text.seek(0)
            assert self.connection
            self.connection.request("POST", "/api/v1/import/prometheus", text)
            if refusal := self.connection.getresponse().read():
                raise ServerError(refusal.decode(errors="replace"))

        def has_all() -> bool:
            time.sleep(0.1)
            self.request("/internal/force_flush")
            return self._metric(r'vm_rows\{type="storage/\w+"\}') >= samples

        self._wait_until(has_all, "store every sample")
        self.request("/internal/force_merge")
        time.sleep(1)  # The merge starts in the background.
        self._wait_until(lambda: not self._metric(r"vm_active_(?:force_)?merges\S*"), "merge")

    def _metric(self, name: str) -> float:
        values = re.findall(rf"^{name} (\S+)$", self.request("/metrics").decode(), re.MULTILINE)
        return sum(map(float, values))
