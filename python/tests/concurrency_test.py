"""Threads, forks, signals and timeouts."""

import os
import signal
import subprocess
import sys
import threading
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor, wait

import qe

ENDLESS = "SELECT COUNT(*) FROM generate_series(1, 1000000000000) WHERE value % 7 = 9 - value % 2"
PARALLEL = "SELECT SUM(value % ?) FROM generate_series(1, 1000000)"


def status_of_child(work):
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child == 0:
        signal.alarm(60)
        try:
            os._exit(0 if work() else 1)
        finally:
            os._exit(2)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


class ConcurrencyTest(unittest.TestCase):
    def setUp(self):
        self.session = qe.connect(threads=2)

    def assert_session_goes_on(self):
        self.assertEqual(self.session.sql(PARALLEL, [2]).fetchone(), (500000,))

    def test_threads_may_share_a_session_or_have_their_own(self):
        def total(divisor):
            session = self.session if divisor % 2 else qe.connect(threads=2)
            return session.sql(PARALLEL, [divisor]).fetchone()[0]

        with ThreadPoolExecutor(8) as pool:
            totals = list(pool.map(total, range(1, 17)))
        self.assertEqual(totals, [sum(n % d for n in range(1, 1000001)) for d in range(1, 17)])

    def test_another_thread_runs_during_a_query_and_can_end_it(self):
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(self.session.sql, ENDLESS)
            while not wait([running], timeout=0.05).done:
                self.session.interrupt()
        self.assertIsInstance(running.exception(), qe.CancelledError)
        self.assert_session_goes_on()

    def test_ctrl_c_ends_a_query(self):
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
            self.session.sql(ENDLESS)
        self.assert_session_goes_on()

    def test_a_program_may_end_while_daemon_threads_run_queries(self):
        program = """if True:
            import sys, threading, qe
            session, started = qe.connect(), threading.Event()
            session.create_function("f", lambda n: started.set() or n, [int], int)
            def work():
                while True:
                    session.sql("SELECT f(1)")
                    session.sql(sys.argv[1]).fetchall()
            for _ in range(2):
                threading.Thread(target=work, daemon=True).start()
            started.wait()
            threading.Event().wait(0.1)"""
        for query in (ENDLESS, ENDLESS.replace("% 7", "% f(value)"), "SELECT 1"):
            command = [sys.executable, "-c", program, query]
            ended = subprocess.run(command, capture_output=True, timeout=120, check=False)
            self.assertEqual((ended.returncode, ended.stderr), (0, b""), query)

    def test_a_timeout_is_a_limit_error(self):
        self.assertRaises(qe.LimitError, qe.connect(timeout=0.05).sql, ENDLESS)

    def test_a_session_works_on_both_sides_of_a_fork(self):
        self.assert_session_goes_on()

        def work():
            self.assert_session_goes_on()
            self.session.close()
            return True

        self.assertEqual(status_of_child(work), 0)
        self.assert_session_goes_on()

    def test_a_child_that_spills_leaves_its_parent_s_rows_alone(self):
        session = qe.connect(memory_limit="20MB")
        large = "SELECT repeat(?, 500) || value FROM generate_series(1, 100000)"
        results = [session.sql(large, ["a"])]

        def work():
            results.clear()
            return session.sql(large, ["b"]).fetchone() == ("b" * 500 + "1",)

        self.assertEqual(status_of_child(work), 0)
        self.assertEqual({text[:500] for (text,) in results[0]}, {"a" * 500})
