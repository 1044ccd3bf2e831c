"""A check that runs away is stopped."""

import sys
import time
import unittest
from pathlib import Path

from mutants.checks import Check
from mutants.errors import RunError
from mutants.runner import Runner


def shell(script):
    return Check(script, ("sh", "-c", script))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


class RunnerTest(unittest.TestCase):
    def setUp(self):
        self.runner = Runner(Path.cwd(), jobs=2)

    def test_a_timeout_ends_the_children_too(self):
        outcome = self.runner.run(shell("sleep 60 & echo $!; wait"), timeout=1)
        self.assertEqual((outcome.passed, outcome.failure), (False, "timed out"))
        deadline = time.monotonic() + 10
        while is_running(int(outcome.output)):
            self.assertLess(time.monotonic(), deadline)

    def test_a_signal_is_a_crash(self):
        self.assertEqual(self.runner.run(shell("kill -SEGV $$"), timeout=60).failure, "crashed")

    def test_memory_is_limited(self):
        command = (sys.executable, "-c", "import mmap; mmap.mmap(-1, 5 << 30, mmap.MAP_PRIVATE)")
        self.assertIn("Cannot allocate memory", self.runner.run(Check("", command), 60).output)

    def test_an_error_ends_the_other_checks(self):
        def work(item):
            if item == "fail":
                raise RunError("first")
            return self.runner.run(shell("sleep 60"), timeout=60)

        start = time.monotonic()
        with self.assertRaisesRegex(RunError, "first"):
            list(self.runner.map(work, ["fail", "sleep", "sleep"]))
        self.assertLess(time.monotonic() - start, 30)
