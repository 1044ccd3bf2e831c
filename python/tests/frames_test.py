"""Data frames, in and out. Each test is skipped unless its libraries are installed."""

import datetime as dt
import gc
import importlib
import random
import tempfile
import unittest
from decimal import Decimal

import qe


def library(name):
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return None


pandas, polars, pyarrow = map(library, ["pandas", "polars", "pyarrow"])


class FramesCase(unittest.TestCase):
    def setUp(self):
        self.session = qe.connect()

    def rows_of(self, table, sql="FROM t"):
        self.session.register("t", table)
        return self.session.sql(sql).fetchall()


class ColumnsTest(FramesCase):
    def test_a_dict_of_columns_and_a_result_are_tables(self):
        rows = [(1.0, "x"), (2.5, None)]
        self.assertEqual(self.rows_of({"a": [1, 2.5], "b": ["x", None]}), rows)
        self.assertEqual(self.rows_of(self.session.sql("FROM t")), rows)

    def test_what_is_no_table_is_refused(self):
        self.assertRaises(TypeError, self.session.register, "t", [1])
        self.assertRaises(ValueError, self.session.register, "t", {"a": [1], "b": [1, 2]})
        self.assertRaises(TypeError, self.session.register, "t", {"a": {0: "x", 1: "y"}})

    def test_a_wrong_option_leaves_the_old_table(self):
        self.session.register("t", {"a": [1]})
        self.assertRaises(qe.BindError, self.session.register, "t", "t.csv", delimeter=";")
        self.assertEqual(self.session.sql("FROM t").fetchall(), [(1,)])


@unittest.skipUnless(pandas, "needs pandas")
class PandasTest(FramesCase):
    def test_missing_values_are_null_and_a_named_index_is_a_column(self):
        frame = pandas.DataFrame(
            {
                "f": [0.5, float("nan")],
                "i": pandas.array([None, 2], dtype="Int64"),
                "c": pandas.Categorical(["x", None]),
                "t": pandas.to_datetime(["2024-01-02", None]),
            },
            index=pandas.Index(["a", "b"], name="key"),
        )
        self.assertEqual(
            self.rows_of(frame),
            [("a", 0.5, None, "x", dt.datetime(2024, 1, 2)), ("b", None, 2, None, None)],
        )

    def test_names_that_are_not_text_stay_with_their_columns(self):
        grouped = pandas.DataFrame([[5, 6, 7]]).groupby(1).sum()
        self.assertEqual(self.rows_of(grouped, 'SELECT "0", "1", "2" FROM t'), [(5, 6, 7)])
        nested = pandas.DataFrame({"k": ["a"], "v": [1]}).groupby("k").agg({"v": ["sum"]})
        self.assertEqual(self.rows_of(nested, """SELECT k, "('v', 'sum')" FROM t"""), [("a", 1)])

    def test_a_column_s_dtype_gives_its_type_even_without_values(self):
        for dtype, type_ in [
            ("int32", "BIGINT"),
            ("uint64", "UBIGINT"),
            ("float64", "DOUBLE"),
            ("boolean", "BOOLEAN"),
            ("timedelta64[us]", "INTERVAL"),
            ("datetime64[ns]", "TIMESTAMP_NS"),
            ("datetime64[us, Asia/Tokyo]", "TIMESTAMPTZ('Asia/Tokyo')"),
        ]:
            with self.subTest(dtype):
                self.session.register("t", pandas.DataFrame({"a": pandas.Series(dtype=dtype)}))
                self.assertEqual(self.session.sql("FROM t").types, [type_])

    def test_a_series_in_a_dict_has_nulls_as_in_a_frame(self):
        columns = {"f": pandas.Series([0.5, None]), "s": pandas.Series(["x", None])}
        self.assertEqual(self.rows_of(columns), [(0.5, "x"), (None, None)])

    def test_a_mix_of_dates_times_and_zones_is_refused(self):
        noon = dt.datetime(2024, 1, 2, 12)
        for values in ([noon.date(), noon], [noon, noon.replace(tzinfo=dt.UTC)]):
            frame = pandas.DataFrame({"a": pandas.Series(values, dtype=object)})
            self.assertRaises(TypeError, self.session.register, "t", frame)

    def test_a_frame_s_own_value_finds_its_row_and_comes_back(self):
        for column in [
            pandas.Series([0.1, 0.7], dtype="float32"),
            pandas.Series([-1, None], dtype="datetime64[ns]"),
            pandas.Series([-1500, None], dtype="timedelta64[ns]"),
        ]:
            with self.subTest(str(column.dtype)):
                self.session.register("t", pandas.DataFrame({"a": column}))
                array = column.to_numpy()
                for test, value in [("?", array[0]), ("ANY(?)", array[:1])]:
                    self.assertEqual(len(self.session.sql(f"FROM t WHERE a = {test}", [value])), 1)
                back = self.session.sql("FROM t").to_pandas().a
                self.assertTrue(back.astype(column.dtype).equals(column))
                self.assertEqual(back.dtype.kind, column.dtype.kind)

    def test_months_and_nested_integers_keep_their_values(self):
        frame = self.session.sql("SELECT INTERVAL 1 MONTH, [9007199254740993, NULL]").to_pandas()
        self.assertEqual(frame.iloc[0].tolist(), [qe.Interval(1), [9007199254740993, None]])

    def test_a_later_change_to_the_frame_does_not_show(self):
        frame = pandas.DataFrame({"a": range(5000)})
        self.session.register("t", frame)
        frame.loc[0, "a"] = 10**9
        self.assertEqual(self.session.sql("SELECT MIN(a), MAX(a) FROM t").fetchone(), (0, 4999))

    def test_arithmetic_works_on_decimals_and_whole_numbers_stay_whole(self):
        frame = self.session.sql(
            "SELECT 1.25 AS d, SUM(n) AS total, CAST(NULL AS BIGINT) AS i "
            "FROM (VALUES (9007199254740993)) AS t (n)"
        ).to_pandas()
        self.assertEqual((frame.d * 0.5).tolist(), [0.625])
        self.assertEqual(frame.total.tolist(), [9007199254740993])
        self.assertEqual(str(frame.i.dtype), "Int64")

    @unittest.skipUnless(pyarrow, "needs pyarrow")
    def test_exact_keeps_decimals(self):
        frame = self.session.sql("SELECT 0.10 AS d").to_pandas(exact=True)
        self.assertEqual((frame.d + frame.d + frame.d).tolist(), [Decimal("0.30")])


@unittest.skipUnless(polars, "needs Polars")
class PolarsTest(FramesCase):
    def test_a_frame_comes_back_equal(self):
        frame = polars.DataFrame(
            {
                "s": ["short", "a text of more than twelve bytes", None],
                "d": [Decimal("1.50"), None, Decimal("-0.25")],
                "l": [[1], [], None],
                "span": [dt.timedelta(days=1), None, dt.timedelta(microseconds=1)],
            }
        )
        self.assertEqual(self.rows_of(frame), frame.rows())
        self.assertEqual(self.session.sql("FROM t").to_polars().rows(), frame.rows())

    def test_intervals_keep_their_nanoseconds(self):
        spans = polars.Series("span", [1500, None]).cast(polars.Duration("ns"))
        self.session.register("t", spans.to_frame())
        back = self.session.sql("FROM t").to_polars()["span"]
        self.assertEqual((back.dtype, back.cast(int).to_list()), (spans.dtype, [1500, None]))

    def test_a_lazy_frame_is_collected(self):
        self.assertEqual(self.rows_of(polars.LazyFrame({"a": [1]})), [(1,)])

    def test_python_objects_are_refused(self):
        frame = polars.DataFrame({"a": polars.Series([object()], dtype=polars.Object)})
        self.assertRaises(TypeError, self.session.register, "t", frame)


@unittest.skipUnless(pyarrow, "needs pyarrow")
class ArrowTest(FramesCase):
    def test_each_layout_reads_alike_in_slices_and_chunks_of_any_size(self):
        generator = random.Random(1)
        makers = {
            pyarrow.int8(): lambda: generator.randint(-128, 127),
            pyarrow.uint32(): lambda: generator.getrandbits(32),
            pyarrow.uint64(): lambda: generator.getrandbits(64),
            pyarrow.float64(): generator.random,
            pyarrow.bool_(): lambda: generator.random() < 0.5,
            pyarrow.decimal128(30, 2): lambda: Decimal(generator.getrandbits(70)).scaleb(-2),
            pyarrow.date32(): lambda: dt.date.fromordinal(generator.randint(1, 900000)),
            pyarrow.string(): lambda: "é" * generator.randrange(9) + str(generator.random())[:5],
            pyarrow.large_string(): lambda: generator.choice(["", "few", "values"]),
            pyarrow.string_view(): lambda: str(generator.random())[: generator.randrange(19)],
            pyarrow.binary(): lambda: generator.randbytes(generator.randrange(20)),
        }
        for type_, make in makers.items():
            with self.subTest(str(type_)):
                values = [None if generator.random() < 0.1 else make() for _ in range(12000)]
                whole = pyarrow.array(values, type_)
                chunks = [whole[3:10], whole[10:10], whole[10:5001], whole[5001:5002], whole[5002:]]
                table = pyarrow.table({"v": pyarrow.chunked_array(chunks), "n": range(3, 12000)})
                self.assertEqual(self.rows_of(table, "SELECT v FROM t"), [(v,) for v in values[3:]])
                some = self.session.sql("SELECT v FROM t WHERE n % 3 = 0").to_arrow()
                self.assertEqual(some["v"].to_pylist(), values[3::3])
                self.assertTrue(self.session.verify("SELECT COUNT(DISTINCT v), MAX(v) FROM t"))

    def test_numbers_are_held_where_they_lie_until_the_table_is_dropped(self):
        before = pyarrow.total_allocated_bytes()
        self.session.register("t", pyarrow.table({"a": pyarrow.array(range(100000))}))
        gc.collect()
        self.assertGreaterEqual(pyarrow.total_allocated_bytes() - before, 800000)
        result = self.session.sql("FROM t")
        self.session.unregister("t")
        self.assertLessEqual(pyarrow.total_allocated_bytes(), before)
        self.assertEqual(result.to_arrow()["a"].to_pylist(), list(range(100000)))

    def test_a_table_can_be_changed_without_changing_its_source(self):
        table = pyarrow.table({"a": range(5000)})
        script = (
            "DELETE FROM t WHERE a > 1; UPDATE t SET a = a + 7; INSERT INTO t VALUES (0); FROM t"
        )
        self.assertEqual(self.rows_of(table, script), [(7,), (8,), (0,)])
        self.assertEqual(table["a"].to_pylist(), list(range(5000)))

    def test_batches_go_in_and_out(self):
        self.assertEqual(self.rows_of(pyarrow.record_batch({"a": [1, 2]})), [(1,), (2,)])
        batches = list(self.session.sql("FROM generate_series(1, 300000)").to_batches())
        self.assertGreater(len(batches), 1)
        self.assertEqual(sum(map(len, batches)), 300000)

    def test_a_producer_s_failure_is_an_input_error(self):
        def batches():
            yield pyarrow.record_batch({"a": [1]})
            raise OSError("the source broke")

        reader = pyarrow.RecordBatchReader.from_batches(pyarrow.schema({"a": "int64"}), batches())
        self.assertRaisesRegex(qe.InputError, "source broke", self.session.register, "t", reader)

    def test_the_user_s_pyarrow_and_the_package_s_arrow_read_each_other_s_files(self):
        parquet = importlib.import_module("pyarrow.parquet")
        with tempfile.TemporaryDirectory() as folder:
            parquet.write_table(pyarrow.table({"a": [1, 2]}), f"{folder}/in.parquet")
            self.session.sql(f"COPY (FROM '{folder}/in.parquet') TO '{folder}/out.parquet'")
            self.assertEqual(parquet.read_table(f"{folder}/out.parquet").to_pydict(), {"a": [1, 2]})
