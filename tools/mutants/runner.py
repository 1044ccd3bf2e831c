"""Runs checks under limits, since a mutant may loop, allocate or write without end."""

import math
import os
import select
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from mutants.checks import Check
from mutants.errors import RunError

# Each limit is for one process. Memory is limited as data, since some tests set `ulimit -v`.
_MEMORY_BYTES = 4 << 30
_FILE_BYTES = 1 << 30
_KEPT_OUTPUT_BYTES = 4000

Item = TypeVar("Item")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Outcome:
    status: int | None  # None after a timeout, and negative after a signal.
    seconds: float
    output: str  # Only its end.
    reached: frozenset[str]  # The mutants that would have made a difference, by their ids.

    @property
    def passed(self) -> bool:
        return self.status == 0

    @property
    def failure(self) -> str:
        if self.status is None:
            return "timed out"
        return "crashed" if self.status < 0 else "failed"


class Runner:
    """Each check gets a process group of its own, which is killed when the check ends."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self._folder = folder
        self._jobs = jobs
        self._stopping = threading.Event()

    def map(self, work: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
        """Works on several items at once. An error or Ctrl-C ends the checks that are running."""
        with ThreadPoolExecutor(self._jobs) as pool:
            try:
                yield from pool.map(work, items)
            except BaseException:
                self._stopping.set()
                raise

    def run(self, check: Check, timeout: float, mutant_id: str | None = None) -> Outcome:
        # The CPU limit ends a process that has left the group, too.
        cpu_seconds = math.ceil(timeout) * (os.cpu_count() or 1) + 1
        limits = [f"--data={_MEMORY_BYTES}", f"--fsize={_FILE_BYTES}", f"--cpu={cpu_seconds}"]
        with (
            tempfile.TemporaryDirectory(prefix="qe-mutant-", ignore_cleanup_errors=True) as scratch,
            tempfile.TemporaryFile() as output,
        ):
            trace = Path(scratch) / "trace"
            trace.mkdir()
            environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
            environment |= {"TMPDIR": scratch, "QE_MUTANT_TRACE": str(trace)}
            environment["QE_MUTANT"] = mutant_id or "0"
            start = time.monotonic()
            process = subprocess.Popen(
                ["prlimit", *limits, "--core=0", *check.command],
                cwd=self._folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            status = self._finish(process, start + timeout)
            seconds = time.monotonic() - start
            output.seek(max(output.seek(0, os.SEEK_END) - _KEPT_OUTPUT_BYTES, 0))
            text = output.read().decode(errors="replace")
            return Outcome(status, seconds, text, frozenset(os.listdir(trace)))

    def _finish(self, process: subprocess.Popen[bytes], deadline: float) -> int | None:
        # The process is reaped only after the kill, so no other group can have taken its number.
        handle = os.pidfd_open(process.pid)
        try:
            while time.monotonic() < deadline:
                if self._stopping.is_set():
                    raise RunError("stopped")
                if select.select([handle], [], [], 0.1)[0]:
                    break
            else:
                return None
        finally:
            os.close(handle)
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        return process.returncode
