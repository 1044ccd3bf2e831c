"""Under `ulimit -v`, a statement gives its answer or a limit error, and never aborts.

These are no goldens, since those also run under ThreadSanitizer, which maps terabytes.
"""

import gzip
import os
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


class MemoryTest(unittest.TestCase):
    """A statement holds no more than it needs, and keeps nothing once it has ended."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_fits(self, limit: str, sql: str, answer: str) -> None:
        options = ["--format=csv", "--threads=1", f"--memory-limit={limit}"]
        done = subprocess.run(
            [str(BUILD / "bin/qe-run"), *options, "-c", sql],
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual((done.stderr, done.stdout), ("", answer))

    def peak_megabytes(self, script: str) -> float:
        """Runs a script of statements that all fail."""
        (self.folder / "script.sql").write_text(script)
        command = [str(BUILD / "bin/qe-run"), "--threads=1", "--keep-going", "script.sql"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(os.waitstatus_to_exitcode(status), 1)
        return usage.ru_maxrss / 1024

    def test_a_sort_under_a_limit_holds_few_rows(self) -> None:
        # Each row beats all before it. The second key can fail, and so is computed for every row.
        for key in ("n DESC", "10 / (n - 5000000) * 0 - n"):
            sql = f"SELECT n FROM range(5000000) AS g(n) ORDER BY {key} LIMIT 1"
            self.assert_fits("40MB", sql, "n\n4999999\n")

    def test_a_table_holds_a_repeated_string_once(self) -> None:
        # The strings add up to 200 MB.
        insert = "INSERT INTO t SELECT repeat('x', 1000) || n % 3 FROM range(10000) AS g(n);"
        sql = f"CREATE TABLE t (s VARCHAR); {insert * 20} SELECT COUNT(*) AS n FROM t"
        self.assert_fits("120MB", sql, "n\n200000\n")

    def test_a_file_that_is_refused_leaves_nothing_behind(self) -> None:
        text = b"n\n" + b"1\n" * 20_000
        (self.folder / "cut.csv.gz").write_bytes(gzip.compress(text)[:-1])
        (self.folder / "latin.csv").write_bytes(text + b"\xe9")
        for source in ("'cut.csv.gz'", "read_csv('latin.csv', encoding = 'ascii')"):
            with self.subTest(source):
                few, many = (self.peak_megabytes(f"FROM {source};\n" * n) for n in (10, 2000))
                self.assertLess(many - few, 20)
