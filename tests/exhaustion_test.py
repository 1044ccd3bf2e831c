"""Under `ulimit -v`, a statement gives its answer or a limit error, and never aborts.

These are no goldens, since those also run under ThreadSanitizer, which maps terabytes.
"""

import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
ROWS = "SELECT n, 'row number ' || n AS s FROM range(600000) AS g(n)"


class ExhaustionTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_within(self, megabytes: int, *arguments: str) -> subprocess.CompletedProcess[str]:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

        return subprocess.run(
            [str(BUILD / "bin/qe-run"), "--format", "csv", *arguments],
            cwd=self.folder,
            preexec_fn=limit,
            capture_output=True,
            text=True,
            check=False,
        )

    def assert_ends_well_at_each_size(self, sql: str, answer: str) -> None:
        """Raises the limit until the statement fits."""
        for megabytes in range(100, 4000, 25):
            done = self.run_within(megabytes, "--threads", "3", "-c", sql)
            if done.returncode == 0:
                self.assertEqual(done.stdout, answer)
                self.assertGreater(megabytes, 100, "the first limit must be too tight")
                return
            self.assertEqual(done.returncode, 1, f"{megabytes} MB: {done.stderr}")
            self.assertIn("limit error: ", done.stderr, f"{megabytes} MB")
        self.fail("the statement never fitted")

    def assert_reads(self, name: str) -> None:
        self.assertEqual(self.run_within(1 << 20, "-c", f"COPY ({ROWS}) TO '{name}'").stderr, "")
        sql = f"SELECT MAX(s) AS s, MAX(n) AS n FROM '{name}'"
        self.assert_ends_well_at_each_size(sql, "s,n\nrow number 99999,599999\n")

    def test_too_little_room_to_start(self) -> None:
        for megabytes in range(30, 100, 5):
            done = self.run_within(megabytes, "-c", "SELECT 1")
            self.assertIn(done.returncode, (0, 1), f"{megabytes} MB: {done.stderr}")
            self.assertEqual("limit error: " in done.stderr, done.returncode == 1)

    def test_reading_csv(self) -> None:
        self.assert_reads("t.csv")

    @unittest.skipUnless((BUILD / "lib/qe/libqe_parquet.so").exists(), "needs ci/setup parquet")
    def test_reading_parquet(self) -> None:
        self.assert_reads("t.parquet")

    @unittest.skipUnless((BUILD / "lib/qe/libqe_parquet.so").exists(), "needs ci/setup parquet")
    def test_writing_parquet(self) -> None:
        self.assert_ends_well_at_each_size(f"COPY ({ROWS}) TO 't.parquet'", "")

    def test_the_session_goes_on_when_no_thread_can_start(self) -> None:
        script = "SELECT SUM(n) FROM range(5000) AS g(n); SELECT 1 AS next"
        done = self.run_within(
            300, "--threads=1024", "--morsel-size=1", "--keep-going", "-c", script
        )
        self.assertRegex(done.stderr, "limit error: out of memory or threads: cannot start thread")
        self.assertEqual((done.returncode, done.stdout), (1, "next\n1\n"))
