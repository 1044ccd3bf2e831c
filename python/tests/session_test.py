"""Statements, parameters, results, errors and the DB-API."""

import datetime as dt
import gc
import pickle
import tempfile
import unittest
import uuid
from decimal import Decimal
from pathlib import Path

import qe


class SessionCase(unittest.TestCase):
    def setUp(self):
        self.session = self.enterContext(qe.connect())
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def rows(self, sql, parameters=None):
        return self.session.sql(sql, parameters).fetchall()


class StatementsTest(SessionCase):
    def test_explain_gives_its_report_as_rows(self):
        self.assertIn("chosen plan:", [line for (line,) in self.rows("EXPLAIN SELECT 1")])

    def test_values_that_would_go_astray_are_refused_before_anything_runs(self):
        self.session.sql("CREATE TABLE t (a BIGINT)")
        with self.assertRaisesRegex(qe.BindError, "only one statement") as raised:
            self.session.sql("INSERT INTO t VALUES (?);\nINSERT INTO t VALUES (?)", [1, 2])
        self.assertEqual((raised.exception.line, raised.exception.column), (2, 23))
        with self.assertRaisesRegex(qe.BindError, "value number 2"):
            self.session.sql("INSERT INTO t VALUES (?) -- ?", [1, 2])
        script = "INSERT INTO t VALUES ($1); INSERT INTO t VALUES ($2); FROM t"
        self.assertEqual(self.rows(script, [1, 2]), [(1,), (2,)])


class ValuesTest(SessionCase):
    def test_each_kind_of_value_comes_back_as_it_went_in(self):
        for value, type_ in [
            (True, "BOOLEAN"),
            (-(2**63), "BIGINT"),
            (0.1, "DOUBLE"),
            (Decimal("-12345678901234567890123456789012.345678"), "DECIMAL(38,6)"),
            ("'; DROP TABLE t; --\0é😀", "VARCHAR"),
            (b"\xff\0", "BLOB"),
            (dt.date(1, 1, 1), "DATE"),
            (dt.datetime(1969, 12, 31, 23, 59, 59, 999999), "TIMESTAMP"),
            (dt.datetime(2024, 3, 1, tzinfo=dt.UTC), "TIMESTAMPTZ"),
            (dt.time(23, 59, 59, 1), "TIME"),
            (dt.timedelta(days=-3, microseconds=5), "INTERVAL"),
            (qe.Interval(14, 2, 3), "INTERVAL"),
            (uuid.UUID(int=7), "UUID"),
            ([[1, None], [], None], "BIGINT[][]"),
            ({"a": 1, "b": ["x"]}, "STRUCT(a BIGINT, b VARCHAR[])"),
        ]:
            with self.subTest(type_):
                result = self.session.sql("SELECT ?", [value])
                self.assertEqual((result.fetchall(), result.types), ([(value,)], [type_]))

    def test_parameters_go_by_position_or_name(self):
        self.assertEqual(self.rows("SELECT $2, $1", (1, 2)), [(2, 1)])
        self.assertEqual(self.rows("SELECT $a + 1, $b + 1", {"a": 1, "b": None}), [(2, None)])

    def test_a_value_without_a_type_is_refused(self):
        self.assertRaises(TypeError, self.rows, "SELECT ?", [object()])
        self.assertRaises(TypeError, self.rows, "SELECT ?", [[1, "a"]])
        self.assertRaises(ValueError, self.rows, "SELECT ?", [10**38])

    def test_parameters_without_an_order_are_refused(self):
        self.assertRaises(TypeError, self.rows, "SELECT ?, ?", {"a", "b"})

    def test_an_instant_comes_in_the_session_s_zone(self):
        with qe.connect(time_zone="Europe/Berlin") as session:
            [(instant,)] = session.sql("SELECT TIMESTAMPTZ '2024-07-01 12:00:00Z'")
        self.assertEqual(instant.isoformat(), "2024-07-01T14:00:00+02:00")


class ResultTest(SessionCase):
    def test_fetching_goes_on_where_it_stopped(self):
        result = self.session.sql("FROM generate_series(1, 20000)")
        self.assertEqual(result.fetchone(), (1,))
        self.assertEqual(result.fetchmany(9000), [(n,) for n in range(2, 9002)])
        self.assertEqual(result.fetchall(), [(n,) for n in range(9002, 20001)])
        self.assertIsNone(result.fetchone())
        self.assertEqual(len(list(result)), 20000)

    def test_a_result_outlives_its_session_even_on_disk(self):
        with qe.connect(memory_limit="20MB") as session:
            result = session.sql("SELECT repeat('x', 500) || value FROM generate_series(1, 100000)")
        del session
        gc.collect()
        self.assertEqual(result.fetchall()[-1], ("x" * 500 + "100000",))

    def test_values_and_names_stay_text_in_a_notebook(self):
        html = self.session.sql('SELECT ? AS "<b>"', ["<script>&"])._repr_html_()
        self.assertIn("&lt;script&gt;&amp;", html)
        self.assertIn("&lt;b&gt;", html)
        self.assertNotIn("<script>", html)


class FilesTest(SessionCase):
    def test_parquet_is_written_and_read(self):
        path = self.folder / "t.parquet"
        self.session.sql(f"COPY (SELECT 1.50 AS d, ['a'] AS l) TO '{path}'")
        self.session.register("t", path)
        self.assertEqual(self.rows("FROM t"), [(Decimal("1.50"), ["a"])])

    def test_a_path_takes_options(self):
        (self.folder / "t.txt").write_text("1|007\n")
        self.session.register("t", self.folder / "t.txt", delimiter="|", header=False)
        self.assertEqual(self.rows("FROM t"), [(1, "007")])

    def test_a_note_is_a_warning(self):
        (self.folder / "t.csv").write_text("name,n\na,1\nb,2\nTotal,3\n")
        with self.assertWarnsRegex(qe.Note, "t.csv"):
            self.assertEqual(self.rows(f"SELECT SUM(n) FROM '{self.folder}/t.csv'"), [(3,)])

    def test_file_access_can_be_turned_off(self):
        (self.folder / "t.csv").write_text("a\n1\n")
        with qe.connect(reads_files=False) as session:
            self.assertRaises(qe.Error, session.sql, f"FROM '{self.folder}/t.csv'")

    def test_promql_gives_a_row_for_each_sample(self):
        (self.folder / "s.om").write_text('up{job="a"} 1 60\nup{job="a"} 3 120\n# EOF\n')
        self.assertRaises(qe.InputError, self.session.add_series, self.folder / "misspelt.om")
        self.session.add_series(self.folder / "*.om")
        ranged = self.session.promql("up * 2", start=60, end=120, step=60)
        self.assertEqual([row[ranged.columns.index("value")] for row in ranged], [2.0, 6.0])
        self.assertIn("a", self.session.promql("up").fetchone())
        self.assertTrue(self.session.verify("sum(up)", language="promql"))


class ErrorsTest(SessionCase):
    def test_each_category_has_its_exception(self):
        for sql, kind in [
            ("SELECT (", qe.ParseError),
            ("SELECT nothing", qe.BindError),
            ("BEGIN", qe.UnsupportedError),
            ("SELECT 1 / 0", qe.RuntimeError),
            (f"FROM '{self.folder}/none.csv'", qe.InputError),
        ]:
            with self.subTest(sql):
                self.assertRaises(kind, self.rows, sql)

    def test_the_place_and_the_hint_are_fields_that_survive_pickling(self):
        with self.assertRaises(qe.BindError) as caught:
            self.rows("CREATE TABLE t (amount BIGINT);\nSELECT 'é', amont FROM t")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.file, error.line, error.column), ("<sql>", 2, 13))
        self.assertIn("amount", error.hint)
        self.assertNotIn("<sql>", error.message)
        self.assertIn(error.message, str(error))

    def test_a_closed_session_says_so(self):
        self.session.close()
        self.assertRaisesRegex(qe.InterfaceError, "closed", self.rows, "SELECT 1")


class CursorTest(SessionCase):
    def test_the_methods_of_the_db_api(self):
        cursor = self.session.cursor()
        self.assertIsNone(cursor.execute("CREATE TABLE t (a BIGINT, b VARCHAR)").description)
        cursor.executemany("INSERT INTO t VALUES (?, ?)", [(1, "x"), (2, None), (None, "z")])
        self.assertEqual(cursor.rowcount, 3)
        self.assertRaises(qe.InterfaceError, cursor.fetchone)
        cursor.execute("FROM t")
        self.assertEqual([c[:2] for c in cursor.description], [("a", "BIGINT"), ("b", "VARCHAR")])
        self.assertEqual(cursor.fetchone(), (1, "x"))
        self.assertEqual(cursor.fetchmany(), [(2, None)])
        self.assertEqual(list(cursor), [(None, "z")])
