"""What COPY and standard output do when a write goes wrong, which takes more than lit's shell."""

import os
import resource
import signal
import subprocess
import tempfile
import time
import unittest
from contextlib import suppress
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
QE_RUN = BUILD / "bin" / "qe-run"
MANY = "SELECT n, md5(CAST(n AS VARCHAR)) AS s FROM generate_series(1, 50000) AS g(n)"
NAMES = ["t.csv", "t.jsonl", "t.csv.gz", "t.json.zst"]
if (BUILD / "lib" / "qe" / "libqe_parquet.so").exists():
    NAMES.append("t.parquet")


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))


class CopyTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def start(self, *arguments, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [QE_RUN, "--format", "csv", *arguments]
        return self.enterContext(
            subprocess.Popen(command, cwd=self.folder, text=True, **(pipes | options))
        )

    def run_sql(self, sql, **options):
        process = self.start("-c", sql, **options)
        errors = process.communicate()[1]
        return process.returncode, errors

    def assert_fails(self, sql, message, **options):
        status, errors = self.run_sql(sql, **options)
        self.assertIn(message, errors)
        self.assertEqual(status, 1)

    def old_file(self, name):
        (self.folder / name).write_text("old")
        return self.folder / name

    def assert_only_old(self, file):
        self.assertEqual(list(self.folder.iterdir()), [file])
        self.assertEqual(file.read_text(), "old")

    def test_a_write_that_fails_midway_leaves_the_old_file(self):
        for name in NAMES:
            with self.subTest(name):
                file = self.old_file(name)
                message = f"cannot write '{name}': File too large"
                self.assert_fails(f"COPY ({MANY}) TO '{name}'", message, preexec_fn=limit_file_size)
                self.assert_only_old(file)
                file.unlink()

    def test_a_query_that_fails_leaves_the_old_file(self):
        file = self.old_file("t.csv")
        self.assert_fails("COPY (SELECT 1 / 0) TO 't.csv'", "division by zero")
        self.assert_only_old(file)

    def test_an_interrupted_write_leaves_the_old_file(self):
        def has_written(pid):
            with suppress(FileNotFoundError):  # It has just closed a file.
                return any(
                    link.resolve().parent == self.folder and link.stat().st_size > 0
                    for link in Path(f"/proc/{pid}/fd").iterdir()
                )

        file = self.old_file("t.csv.gz")
        rows = "SELECT n * 7919, n, -n FROM generate_series(1, 3000000) AS g(n)"
        for number in (signal.SIGINT, signal.SIGKILL):
            with self.subTest(number):
                process = self.start("-c", f"COPY ({rows}) TO 't.csv.gz'")
                time.sleep(0.05)
                while process.poll() is None and not has_written(process.pid):
                    time.sleep(0.005)
                process.send_signal(number)
                self.assertNotEqual(process.wait(), 0)
                self.assert_only_old(file)

    def test_an_interrupted_partitioned_write_leaves_nothing(self):
        rows = "SELECT n % 1000 AS k, md5(CAST(n AS VARCHAR)) AS s FROM range(2000000) AS g(n)"
        process = self.start("-c", f"COPY ({rows}) TO 'out' (PARTITION_BY k, COMPRESSION gzip)")
        while not list(self.folder.glob(".qe-*/k=*")):
            self.assertIsNone(process.poll())
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(list(self.folder.iterdir()), [])

    @unittest.skipUnless("t.parquet" in NAMES, "needs Parquet")
    def test_long_texts_go_to_parquet_within_the_memory_limit(self):
        rows = "SELECT repeat(CAST(n AS VARCHAR), 1000) AS s FROM range(10000, 70000) AS g(n)"
        back = "SELECT COUNT(*), MIN(length(s)) FROM 't.parquet'"
        process = self.start("--memory-limit=200MB", "-c", f"COPY ({rows}) TO 't.parquet'; {back}")
        output, errors = process.communicate()
        self.assertEqual((errors, output.splitlines()[-1:]), ("", ["60000,5000"]))

    def test_a_full_disk(self):
        for name in NAMES:
            with self.subTest(name):
                (self.folder / name).symlink_to("/dev/full")
                message = f"cannot write '{name}': No space left on device"
                self.assert_fails(f"COPY (SELECT 1) TO '{name}'", message)
        with open("/dev/full", "w") as full:
            self.assert_fails(MANY, "cannot write the output: No space left on device", stdout=full)
        with open(self.folder / "out", "w") as out:
            message = "cannot write the output: File too large"
            self.assert_fails(MANY, message, stdout=out, preexec_fn=limit_file_size)

    def test_a_closed_pipe_ends_in_silence(self):
        for sql in (MANY, f"COPY ({MANY}) TO STDOUT"):
            with self.subTest(sql):
                process = self.start("-c", sql)
                self.assertEqual(process.stdout.readline(), "n,s\n")
                process.stdout.close()
                self.assertEqual((process.stderr.read(), process.wait()), ("", -signal.SIGPIPE))

    def test_writes_through_a_link_and_keeps_permissions(self):
        file = self.old_file("real")
        file.chmod(0o640)
        (self.folder / "sub").mkdir()
        link = self.folder / "sub" / "link.csv"
        link.symlink_to("../real")
        self.assertEqual(self.run_sql("COPY (SELECT 1 AS a) TO 'sub/link.csv'"), (0, ""))
        self.assertTrue(link.is_symlink())
        self.assertEqual((file.read_text(), file.stat().st_mode & 0o777), ("a\n1\n", 0o640))

    def test_writes_into_a_named_pipe(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start("-c", "COPY (SELECT 1 AS a) TO 'pipe'")
        self.assertEqual((self.folder / "pipe").read_text(), "a\n1\n")
        self.assertEqual(process.wait(), 0)
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_a_session_sees_a_file_that_another_program_changed(self):
        file = self.folder / "t.csv"
        process = self.start()
        for seconds, value in enumerate(["1", "2", "30"]):
            file.write_text(f"a\n{value}\n")
            os.utime(file, (0, min(seconds, 1)))  # First only the time differs, then only the size.
            print("FROM 't.csv';", file=process.stdin, flush=True)
            while process.stdout.readline() not in ("a\n", ""):
                pass
            self.assertEqual(process.stdout.readline(), value + "\n")

    def test_a_large_file_is_started_over_for_the_mark(self):
        # Only the last row shows that the reader would take it for totals.
        rows = "SELECT 'a row of some length ' || n AS name, 1 AS n FROM range(600000) AS g(n)"
        sql = f"COPY ({rows} UNION ALL SELECT 'Total', 600000) TO 't.csv'"
        self.assertEqual(self.run_sql(sql), (0, ""))
        lines = (self.folder / "t.csv").read_text().splitlines()
        self.assertEqual((lines[0], len(lines), lines[-1]), ('"name",n', 600002, "Total,600000"))

    def test_a_file_is_the_same_for_any_threads_and_memory(self):
        rows = "SELECT n, 'row number ' || n * 7919 % 100003 AS s FROM range(200000) AS g(n)"
        for name in NAMES:
            contents = set()
            for options in (["--threads=1"], ["--threads=3", "--memory-limit=16MB"]):
                process = self.start(*options, "-c", f"COPY ({rows} ORDER BY s) TO '{name}'")
                self.assertEqual((process.communicate()[1], process.returncode), ("", 0))
                contents.add((self.folder / name).read_bytes())
            self.assertEqual(len(contents), 1, name)

    def test_spilled_rows_are_private_and_gone_after_a_kill(self):
        endless = "FROM range(100000000000) ORDER BY value DESC"
        process = self.start("--memory-limit=16MB", "--temp-dir", self.folder, "-c", endless)
        self.addCleanup(process.kill)
        spilled = []
        while not spilled:
            self.assertIsNone(process.poll())
            with suppress(FileNotFoundError):
                opened = Path(f"/proc/{process.pid}/fd").iterdir()
                spilled = [f.stat() for f in opened if f.readlink().parent == self.folder]
        self.assertEqual((spilled[0].st_mode & 0o777, spilled[0].st_nlink), (0o600, 0))
        process.kill()
        process.wait()
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
