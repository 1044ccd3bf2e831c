"""Runs qe-fuzz and qe-reduce against the SQLite example, and against adapters with faults."""

import fcntl
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build" / "bin"
SQLITE = shlex.join([sys.executable, str(ROOT / "examples" / "sqlite_adapter.py")])
GREET = """echo '{"version": "Fake 1"}'; """


def run(status, tool, *arguments):
    done = subprocess.run(
        [BIN / tool, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
        check=False,
    )
    if done.returncode != status:
        raise AssertionError(f"exit status {done.returncode}, not {status}:\n{done.stdout}")
    return done.stdout


def fuzz(status, command, *options, seeds="0..3"):
    return run(status, "qe-fuzz", "--against-command", command, "--seeds", seeds, *options)


def faulty(reply):
    """The SQLite example, but with this expression of `sql` as its reply."""
    program = (
        f"import sys; sys.path.insert(0, {str(ROOT / 'examples')!r}); import sqlite_adapter as a; "
        f"right = a.answer; a.answer = lambda db, sql: {reply}; a.main()"
    )
    return shlex.join([sys.executable, "-Bc", program])


def always(line):
    return f"{GREET}while read -r line; do echo {shlex.quote(line)}; done"


def queries(report, verdict):
    return int(re.search(rf"^  {verdict} +(\d+)", report, re.MULTILINE)[1])


def causes(report):
    return re.findall(r"^-- cause .*?;\n\n", report, re.MULTILINE | re.DOTALL)


MAX_IS_MIN = faulty("right(db, sql.replace('MAX(', 'MIN('))")


class AnswersTest(unittest.TestCase):
    def test_sqlite_agrees_on_a_good_share(self):
        report = fuzz(0, SQLITE, "--min-compared", "35", "--min-as-written", "20", seeds="0..9")
        self.assertIn("-- against SQLite 3.", report)
        self.assertGreater(queries(report, "left out"), 0)

    def test_a_wrong_answer_is_found_grouped_and_reduced(self):
        report = fuzz(3, MAX_IS_MIN, seeds="0..24")
        [cause] = causes(report)
        count = queries(report, "disagrees")
        self.assertGreater(count, 2)
        self.assertIn(f"-- cause 1 of 1: {count} queries\n-- features: aggregate/max\n", cause)
        script = re.sub(r"(?m)^--.*\n", "", cause)
        self.assertIn("MAX(", script)
        self.assertLess(len(script), 150)

        tool, *replay = shlex.split(re.search(r"-- replay: (.*)", cause)[1])
        self.assertIn("wrong rows", run(3, tool, *replay))
        reduce = ["qe-reduce", f"-c{cause}", "--against-command"]
        self.assertIn("wrong rows", run(0, *reduce, MAX_IS_MIN))
        self.assertIn("agrees on 1 of the 1 queries", run(1, *reduce, SQLITE))

    def test_two_faults_are_two_causes_with_any_number_of_jobs(self):
        command = faulty(
            "{'kind': 'broken', 'message': f'assertion {len(sql) % 10} failed'} "
            "if 'HAVING' in sql else right(db, sql.replace(' <= ', ' < '))"
        )
        report = fuzz(3, command, seeds="0..1")
        errors = [re.search(r"on SQLite \S+: (\w+)", cause)[1] for cause in causes(report)]
        self.assertEqual(sorted(errors), ["assertion", "wrong"])
        self.assertEqual(fuzz(3, command, "--jobs", "2", seeds="0..1"), report)

    def test_a_failure_that_formatting_hides_is_reported_unreduced(self):
        command = faulty(
            "{'kind': 'broken', 'message': 'one line'} "
            "if sql.startswith('SELECT') and chr(10) not in sql else right(db, sql)"
        )
        [cause] = causes(fuzz(3, command, "--query", "0", seeds="0..2"))
        self.assertIn("This is not reduced", cause)

    def test_a_feature_or_its_group_can_be_left_out(self):
        self.assertIn("aggregate/max", run(0, "qe-fuzz", "--list-features").split())
        fuzz(3, MAX_IS_MIN, seeds="6..15")
        compared = [
            queries(fuzz(0, MAX_IS_MIN, "--without", names, seeds="6..15"), "compared")
            for names in ("aggregate/MAX", "limit,aggregate")
        ]
        self.assertGreater(*compared)

    def test_plans_are_sent_only_on_request(self):
        self.assertIn(" alternatives=0 ", fuzz(1, always('{"kind": "unsupported"}')))

    def test_comparing_nothing_is_no_success(self):
        command = faulty("{'kind': 'unsupported'}")
        self.assertIn("no query was compared", fuzz(1, command))


class BrokenCommandTest(unittest.TestCase):
    def test_each_gets_an_error_that_says_what_happened(self):
        for command, message in [
            ("./no-such-adapter", "exited with status 127 where a first line"),
            ("echo Welcome", "'Welcome' (it is not a JSON object)"),
            ("echo {}", 'it has no "version"'),
            ("""echo '{"message": "no licence"}'""", "cannot start its engine: no licence"),
            ("""echo '{"version": "1", "without": ["limt"]}'""", "did you mean 'limit'?"),
            (GREET + "read -r line; exit 7", "exited with status 7 on this statement: DROP"),
            (GREET + "read -r line; kill -KILL $$", "died of signal 9"),
            (always('{"kind": "fine"}'), '"kind" must be rows, data,'),
            (always('{"kind": "rows"}'), 'it has no "rows"'),
            (always('{"kind": "rows", "rows": 1}'), '"rows" must be a JSON array'),
            (always('{"kind": "rows", "rows": [1]}'), "each row must be a JSON array"),
            (always('{"kind": "rows", "rows": [[{}]]}'), "a value must be a string"),
            (always('{"kind": "invalid", "message": "eh"}'), "cannot load table"),
        ]:
            with self.subTest(command):
                self.assertIn(message, fuzz(1, command))

    def test_a_crash_keeps_the_causes_so_far_and_can_be_replayed(self):
        command = faulty(
            "sys.exit(5) if 'listed' in sql else right(db, sql.replace('LEFT JOIN', 'JOIN'))"
        )
        report = fuzz(1, command, seeds="0..99")
        self.assertIn("join/left", causes(report)[0])
        tool, *replay = shlex.split(re.search(r"replay it with (.*)", report)[1])
        self.assertIn("exited with status 5", run(1, tool, *replay))

    def hanging_command(self):
        """A command that hangs, and a test of whether it is running: it holds a lock."""
        lock = self.enterContext(tempfile.NamedTemporaryFile())

        def is_running():
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
            fcntl.flock(lock, fcntl.LOCK_UN)
            return False

        return f"{GREET}flock {shlex.quote(lock.name)} sleep 60", is_running

    def wait_until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_a_command_that_hangs_is_ended(self):
        command, is_running = self.hanging_command()
        self.assertIn("gave no answer in 1 s", fuzz(1, command, "--command-timeout", "1"))
        self.wait_until(lambda: not is_running())

    def test_the_command_ends_if_the_fuzzer_is_killed(self):
        command, is_running = self.hanging_command()
        arguments = [BIN / "qe-fuzz", "--against-command", command]
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as fuzzer:
            self.wait_until(is_running)
            fuzzer.send_signal(signal.SIGKILL)
        self.wait_until(lambda: not is_running())

    def test_wrong_usage(self):
        for tool in "qe-fuzz", "qe-reduce":
            for arguments, message in [
                (["--against-command", "a", "--against", "duckdb"], "not both"),
                (["--against-command", "a", "--lang", "promql"], "PromQL"),
                (["--against-command", "a", "--without", "windw"], "did you mean 'window'?"),
                (["--against-command", " "], "expected a command"),
                (["--without", "window"], "--without needs"),
                (["--command-timeout", "1"], "--command-timeout needs"),
            ]:
                with self.subTest(tool=tool, arguments=arguments):
                    self.assertIn(message, run(2, tool, "--seed", "0", *arguments))
