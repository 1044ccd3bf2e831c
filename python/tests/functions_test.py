"""SQL functions that are written in Python."""

import unittest
from decimal import Decimal

import qe


class FunctionsTest(unittest.TestCase):
    def setUp(self):
        self.session = qe.connect()

    def test_types_come_from_annotations_and_null_makes_no_call(self):
        def words(text: str) -> list[str]:
            return text.split()

        self.session.create_function("words", words)
        sql = "SELECT words(s) FROM (VALUES ('a b'), (NULL)) AS t (s)"
        self.assertEqual(self.session.sql(sql).fetchall(), [(["a", "b"],), (None,)])
        self.assertTrue(self.session.verify(sql))

    def test_a_function_can_be_replaced_and_runs_on_all_threads(self):
        sql = "SELECT SUM(f(value)) FROM generate_series(1, 200000)"
        self.session.create_function("f", lambda n: n % 2, [int], int)
        self.assertEqual(self.session.sql(sql).fetchone(), (100000,))
        self.session.create_function("f", lambda n: None if n > 3 else n, [int], int)
        self.assertEqual(self.session.sql(sql).fetchone(), (6,))

    def test_a_result_must_fit_its_type(self):
        self.session.create_function("cents", lambda n: Decimal(n) / 8, [int], "DECIMAL(3, 2)")
        self.assertEqual(self.session.sql("SELECT cents(1)").fetchone(), (Decimal("0.13"),))
        self.assertRaisesRegex(qe.RuntimeError, "range", self.session.sql, "SELECT cents(80)")

    def test_an_exception_is_the_cause_only_if_the_answer_needs_its_row(self):
        self.session.create_function("inverse", lambda n: 1 / n, [int], float)
        with self.assertRaises(qe.RuntimeError) as caught:
            self.session.sql("SELECT inverse(value) FROM generate_series(-1, 1)")
        self.assertIsInstance(caught.exception.__cause__, ZeroDivisionError)
        self.assertEqual(caught.exception.column, 8)
        guarded = "SELECT value FROM generate_series(-1, 1) WHERE inverse(value) > 0 AND value <> 0"
        self.assertEqual(self.session.sql(guarded).fetchall(), [(1,)])

    def test_leaving_the_program_is_not_a_row_s_error(self):
        def leave(status: int) -> int:
            raise SystemExit(status)

        self.session.create_function("leave", leave)
        self.assertRaises(SystemExit, self.session.sql, "SELECT leave(1)")
        self.assertEqual(self.session.sql("SELECT 1").fetchone(), (1,))

    def test_using_its_own_session_is_an_error_and_no_deadlock(self):
        self.session.create_function("own", lambda n: len(self.session.sql("SELECT 1")), [int], int)
        with self.assertRaisesRegex(qe.RuntimeError, "within its own statement"):
            self.session.sql("SELECT SUM(own(value)) FROM generate_series(1, 50000)")
