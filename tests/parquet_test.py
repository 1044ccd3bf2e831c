"""Trades Parquet files with pyarrow, and damages them to see what a query reads."""

import datetime
import decimal
import json
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

BUILD = Path(__file__).resolve().parent.parent / "build"
sys.path.insert(0, str(BUILD / "arrow"))
try:
    import pyarrow as pa
    import pyarrow.feather
    import pyarrow.parquet as pq
except ImportError:
    pa = None


@unittest.skipUnless(pa and (BUILD / "lib/qe/libqe_parquet.so").exists(), "needs ci/setup parquet")
class ParquetFixture(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "t.parquet"

    def write(self, columns, **options):
        pq.write_table(pa.table(columns), self.file, **options)

    def run_tool(self, sql, *options, tool="run"):
        command = [BUILD / "bin" / f"qe-{tool}", "--table", "t=t.parquet", *options, "-c", sql]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def rows(self, sql, *options):
        done = self.run_tool(sql, "--format", "csv", *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.splitlines()[1:]

    def assert_fails(self, sql, message, *options):
        done = self.run_tool(sql, *options)
        self.assertIn(message, done.stderr)
        self.assertEqual(done.returncode, 1)

    def wreck(self, row_groups, columns):
        footer = pq.read_metadata(self.file)
        data = bytearray(self.file.read_bytes())
        for chunk in (footer.row_group(g).column(c) for g in row_groups for c in columns):
            begin = chunk.dictionary_page_offset or chunk.data_page_offset
            data[begin : begin + chunk.total_compressed_size] = (
                b"\xff" * chunk.total_compressed_size
            )
        self.file.write_bytes(data)

    def replace(self, old, new):
        data = self.file.read_bytes()
        self.assertEqual(data.count(old), 1)
        self.file.write_bytes(data.replace(old, new))


class ParquetTest(ParquetFixture):
    def test_reads_pyarrows_types(self):
        day = datetime.date(2024, 2, 29)
        noon = datetime.datetime(2024, 2, 29, 12, 0, 1)
        cases = [
            (pa.int8(), -128, "-128"),
            (pa.uint32(), 2**32 - 1, "4294967295"),
            (pa.uint64(), 2**64 - 1, "18446744073709551615"),
            (pa.float32(), 0.25, "0.25"),
            (pa.float16(), -1.5, "-1.5"),
            (pa.decimal128(4, 2), decimal.Decimal("-1.25"), "-1.25"),
            (pa.decimal256(30, 1), decimal.Decimal("-0.5"), "-0.5"),
            (pa.large_string(), "é", "é"),
            (pa.string_view(), "longer than twelve", "longer than twelve"),
            (pa.dictionary(pa.int8(), pa.string()), "red", "red"),
            (pa.date64(), day, "2024-02-29"),
            (pa.timestamp("s"), noon, "2024-02-29T12:00:01"),
            (pa.timestamp("ns", "+02:00"), 1001, "1970-01-01T02:00:00.000001001+02:00"),
            (pa.timestamp("us", "UTC"), 1, "1970-01-01T00:00:00.000001Z"),
            (pa.time32("s"), 3661, "01:01:01"),
            (pa.time64("ns"), 1, "00:00:00.000000001"),
            (pa.duration("ns"), 1, "0.000000001 secs"),
            (pa.binary(), b"a\xff", "a\\xFF"),
            (pa.binary(2), b"ab", "ab"),
            (pa.uuid(), bytes(range(16)), "00010203-0405-0607-0809-0a0b0c0d0e0f"),
            (pa.duration("ms"), 90_000, "1 mins 30 secs"),
            (pa.null(), None, ""),
        ]
        columns = {f"c{i}": pa.array([case[1], None], case[0]) for i, case in enumerate(cases)}
        expected = [",".join(case[2] for case in cases), "," * (len(cases) - 1)]
        for options in ({}, {"write_statistics": False, "data_page_version": "2.0"}):
            self.write(columns, **options)
            self.assertEqual(self.rows("FROM t"), expected)
            self.assertEqual(self.rows("SELECT COUNT(c0) FROM t WHERE c2 IS NULL"), ["0"])

    def test_timestamps_lose_nothing(self):
        for int96 in (False, True):
            self.write(
                {"ts": pa.array([1], pa.timestamp("ns"))}, use_deprecated_int96_timestamps=int96
            )
            self.assertEqual(self.rows("FROM t"), ["1970-01-01T00:00:00.000000001"])
        self.write({"ts": [datetime.datetime(9999, 12, 31)]}, use_deprecated_int96_timestamps=True)
        self.assertEqual(self.rows("FROM t"), ["9999-12-31T00:00:00"])
        as_nanos = "read_parquet('t.parquet', types = {ts: TIMESTAMP_NS})"
        self.assert_fails(f"FROM {as_nanos}", "column 'ts' is out of range for TIMESTAMP_NS")

        # The first rows of an INT96 column choose its unit.
        late = pa.array([0] * 1000 + [1], pa.timestamp("ns"))
        self.write({"ts": late}, use_deprecated_int96_timestamps=True)
        self.assert_fails("FROM t", "row 1001 of column 'ts' is finer than a microsecond; make it")
        latest = self.rows(f"SELECT MAX(ts) FROM {as_nanos}")
        self.assertEqual(latest, ["1970-01-01T00:00:00.000000001"])

    def test_timestamps_that_differ_between_files(self):
        other = pa.table({"ts": pa.array([1], pa.timestamp("ms", "Asia/Tokyo"))})
        pq.write_table(other, self.folder / "a.parquet")
        self.write({"ts": pa.array([1], pa.timestamp("ns"))})
        rows = ["1970-01-01T00:00:00.001Z", "1970-01-01T00:00:00.000000001Z"]
        self.assertEqual(self.rows("FROM '*.parquet'"), rows)
        as_before = "FROM read_parquet('a.parquet', types = {ts: TIMESTAMP})"
        self.assertEqual(self.rows(as_before), ["1970-01-01T00:00:00.001"])

    def test_intervals_are_durations_unless_some_row_needs_more(self):
        for last, stored in (("2 days", pa.duration("us")), ("1 month", pa.string())):
            self.rows(
                f"COPY (SELECT CASE n WHEN 199999 THEN INTERVAL '{last}' ELSE INTERVAL '1 hour' END"
                " AS span FROM range(200000) AS g(n)) TO 't.parquet'"
            )
            self.assertEqual(pq.read_schema(self.file).types, [stored])
            query = f"SELECT COUNT(*), COUNT(NULLIF(span, INTERVAL '{last}')) FROM t"
            self.assertEqual(self.rows(query), ["200000,199999"])

    def test_pyarrow_reads_what_copy_writes(self):
        self.rows(
            "COPY (SELECT 1 AS i, -1.25 AS d, 0.5e0 AS f, 'é' AS s, CAST(NULL AS BOOLEAN) AS b, "
            "DATE '2024-02-29' AS day, TIMESTAMP '2024-02-29 12:00:01' AS ts, "
            "INTERVAL '25 hours' AS span) TO 't.parquet'"
        )
        row = {"i": 1, "d": decimal.Decimal("-1.25"), "f": 0.5, "s": "é", "b": None}
        row["day"] = datetime.date(2024, 2, 29)
        row["ts"] = datetime.datetime(2024, 2, 29, 12, 0, 1)
        row["span"] = datetime.timedelta(hours=25)
        self.assertEqual(pq.ParquetFile(self.file).read().to_pylist(), [row])

    def test_a_type_that_qe_lacks_fails_only_the_query_that_needs_it(self):
        wide = pa.decimal256(40, 0)
        self.write({"w": pa.array([1], wide), "ws": pa.array([[1]], pa.list_(wide)), "id": [7]})
        for options in ([], ["--verify"], ["--plan", "bound"]):
            self.assertEqual(self.rows("SELECT * EXCLUDE (w, ws) FROM t", *options), ["7"])
            self.assert_fails("SELECT COUNT(ws) FROM t", "'ws' has the type decimal(40,", *options)
        self.assert_fails("FROM t", "'w' has the type decimal(40,")

    def test_a_file_in_which_a_column_has_no_type_joins_a_glob(self):
        pq.write_table(pa.table({"n": pa.nulls(1)}), self.folder / "a.parquet")
        self.write({"n": [5]})
        self.assertEqual(self.rows("SELECT COALESCE(n + 1, 0) FROM '*.parquet'"), ["0", "6"])

    def test_reads_only_the_columns_that_are_needed(self):
        self.write({"a": [1, 2], "b": ["x", "y"]})
        self.wreck([0], [1])
        self.assertEqual(self.rows("SELECT SUM(a) FROM t"), ["3"])
        self.assert_fails("SELECT b FROM t", "cannot read row group 1 of 't.parquet'")
        self.wreck([0], [0])
        self.assertEqual(self.rows("SELECT COUNT(*) FROM t"), ["2"])
        self.assertEqual(self.run_tool("FROM t", tool="plan").returncode, 0)

    def test_reads_only_the_row_groups_that_are_needed(self):
        columns = {
            "id": [1, 2, 3, 4],
            "s": ["a", "b", "m", "é"],
            "f": [1.0, 2.0, 3.0, 4.0],
            "d": [decimal.Decimal(text) for text in ("-1.5", "0.5", "1.5", "2.5")],
            "ts": pa.array([0, 1000, 2000, 3000], pa.timestamp("ms")),
            "day": pa.array([0, 1, 2, 3], pa.date32()),
            "ok": [True, True, False, False],
            "gap": [1, None, 3, 4],
            "none": [1, 2, None, None],
        }
        self.write(columns, row_group_size=2)
        self.wreck([1], range(len(columns)))
        skipping = {
            "id < 3": "12", "2 >= id": "12", "id < 2.5": "12", "id IN (1, 5, NULL)": "1",
            "id = 1 OR id > 4": "1", "id BETWEEN 2 AND 2": "2", "s = 'b'": "2", "s > 'é'": "",
            "f < 3": "12", "f = 2": "2", "d < 1": "12", "ts < '1970-01-01 00:00:02'": "12",
            "ok": "12", "gap IS NULL": "2", "none IS NOT NULL": "12", "none <> 1": "2",
            "id < 3 AND 6 / (id - 3) < 0": "12", "day < TIMESTAMP '1970-01-02 01:00:00'": "12",
        }  # fmt: skip
        for condition, ids in skipping.items():
            with self.subTest(condition):
                self.assertEqual(self.rows(f"SELECT id FROM t WHERE {condition}"), list(ids))
        for condition in (
            "id <= 3",
            "id <> 3",
            "id < 3.5",
            "day < TIMESTAMP '1970-01-03 01:00:00'",
            "s > 'z'",
            "id = 1 OR s = 'm'",
            "f > 9",  # NaN would pass.
            "id = 9 OR (none = 1 AND 6 / (id - 3) < 0)",  # NULL does not mask that error.
            "id < 3 AND id < (SELECT MAX(id) FROM t)",  # The other scan needs every row.
        ):
            with self.subTest(condition):
                self.assert_fails(f"SELECT id FROM t WHERE {condition}", "cannot read row group 2")

    def test_skipping_changes_no_answer(self):
        rng = random.Random(1)
        pools = {
            "i": [None, -1, 0, 1, 2],
            "f": [None, float("nan"), -0.0, 0.0, 1.0, float("inf")],
            "s": [None, "", "a", "ab", "é"],
        }
        self.write({c: rng.choices(pool, k=60) for c, pool in pools.items()}, row_group_size=2)
        constants = {"i": ["0", "1.5", "2"], "f": ["0e0", "1e0", "CAST('NaN' AS DOUBLE)"]}
        constants["s"] = ["''", "'aa'", "'é'"]
        forms = ["= {}", "<> {}", "< {}", "<= {}", "> {}", ">= {}", "IN ({0}, {0})", "NOT IN ({})"]
        script = "".join(
            f"FROM @ WHERE {column} {form.format(constant)};"
            for column in pools
            for constant in constants[column]
            for form in [*forms, "IS NULL", "IS NOT NULL"]
        )
        in_memory = self.rows("CREATE TABLE m AS FROM t;" + script.replace("@", "m"))
        self.assertGreater(len(in_memory), 1000)
        self.assertEqual(self.rows(script.replace("@", "t")), in_memory)

    def test_folders_are_columns(self) -> None:
        columns = {"n": [1, 2, 3], "year": [2024, 2025, None], "agent": ["007", "a/b c", "12"]}
        pq.write_to_dataset(pa.table(columns), self.folder / "d", ["year", "agent"])
        (self.folder / "d/_SUCCESS").touch()
        self.assertEqual(self.rows("FROM 'd/**/*'"), ["1,2024,007", "2,2025,a/b c", "3,,12"])
        self.file = next(self.folder.glob("d/year=2024/*/*"))
        self.wreck([0], [0])
        for condition, row in (("year > 2024", "2"), ("year IS NULL", "3"), ("agent = '12'", "3")):
            self.assertEqual(self.rows(f"SELECT n FROM 'd/**/*' WHERE {condition}"), [row])

    def test_a_column_must_agree_with_its_folder(self) -> None:
        self.file = self.folder / "month=01/t.parquet"
        self.file.parent.mkdir()
        for has_statistics in (True, False):
            self.write({"month": [1, 1]}, write_statistics=has_statistics)
            self.assertEqual(self.rows("FROM '*/*.parquet'"), ["1", "1"])
            for months in ([2, 2], [1, 2], [1, None]):
                self.write({"month": months}, write_statistics=has_statistics)
                self.assert_fails("FROM '*/*.parquet' WHERE month = 3", "contradicts the file's")
        ignoring = "FROM read_parquet('*/*.parquet', hive_partitioning = false)"
        self.assertEqual(self.rows(ignoring), ["1", ""])

    def test_decimal_bounds_that_compared_signed_bytes_are_ignored(self) -> None:
        self.write(
            {"d": pa.array([1, 2], pa.decimal128(4, 2))}, store_schema=False, compression="none"
        )
        data = self.file.read_bytes()
        start = len(data) - 8 - pq.read_metadata(self.file).serialized_size
        writer = pq.read_metadata(self.file).created_by.encode()
        # As signed bytes, 2.00 (00 c8) is below 1.00 (00 64). Here it is both bounds.
        footer = data[start:-8].replace(b"\2\0\x64", b"\2\0\xc8")
        without_orders = footer[: footer.index(writer) + len(writer)] + b"\0"
        of_old_writer = footer.replace(writer, b"parquet-cpp version 1.5.1".ljust(len(writer)))
        for old in (without_orders, of_old_writer):
            self.file.write_bytes(data[:start] + old + struct.pack("<i", len(old)) + b"PAR1")
            self.assertEqual(self.rows("FROM t WHERE d = 1"), ["1.00"])

    def write_with_metadata(self, columns: dict[str, object], metadata: dict[str, str]) -> None:
        table = pa.table(columns)
        with pq.ParquetWriter(self.file, table.schema, store_schema=False) as writer:
            writer.write_table(table)
            writer.add_key_value_metadata(metadata)

    def test_sparks_intervals_are_intervals(self) -> None:
        types = {"a": "interval day to second", "b": "interval year to month", "c": "long"}
        schema = json.dumps({"fields": [{"name": n, "type": t} for n, t in types.items()]})
        self.write_with_metadata(
            {"a": [90_000_000], "b": pa.array([14], pa.int32()), "c": [5]},
            {"org.apache.spark.sql.parquet.row.metadata": schema},
        )
        expected = self.rows("SELECT INTERVAL '90 seconds', INTERVAL '14 months', 5")
        self.assertEqual(self.rows("FROM t WHERE b > INTERVAL '1 year'"), expected)

    def test_early_dates_in_sparks_legacy_calendar_are_refused(self) -> None:
        days = {"late": [datetime.date(1582, 10, 15)], "early": [datetime.date(1582, 10, 14)]}
        self.write_with_metadata(days, {"org.apache.spark.legacyDateTime": ""})
        self.assertEqual(self.rows("SELECT late FROM t"), ["1582-10-15"])
        self.assert_fails("SELECT early FROM t", "'early' has a date before 1582-10-15")

    def test_an_integer_that_means_something_else_is_refused(self) -> None:
        period = pa.field("p", pa.int64(), metadata={"ARROW:extension:name": "pandas.period"})
        schema = pa.schema([period, ("n", pa.int64()), ("j", pa.json_())])
        pq.write_table(pa.table([[648], [1], ["{}"]], schema=schema), self.file)
        self.assertEqual(self.rows("SELECT n, j FROM t"), ["1,{}"])
        self.assert_fails("SELECT p FROM t", "'p' has the extension type pandas.period")
        pandas = json.dumps({"columns": [{"name": "p", "numpy_type": "period[M]"}]})
        self.write_with_metadata({"p": [648]}, {"pandas": pandas})
        self.assert_fails("FROM t", "'p' has the pandas type period[M]")

    def test_arrows_formats_are_named_when_read_as_text(self) -> None:
        pyarrow.feather.write_feather(pa.table({"n": [1]}), self.folder / "t.feather")
        self.assert_fails("FROM 't.feather'", "is a Feather (Arrow IPC) file")
        pq.write_table(pa.table({"n": [1]}), self.folder / "t.dat")
        self.assert_fails("FROM 't.dat'", "is a Parquet file")

    @unittest.skipUnless(shutil.which("cc"), "needs a C compiler")
    def test_without_proc_the_module_is_not_taken_from_the_working_folder(self) -> None:
        self.write({"n": [1]})
        (self.folder / "lib/qe").mkdir(parents=True)
        (self.folder / "lib/qe/libqe_parquet.so").write_text("no library")
        # With this in place of readlink, qe cannot tell where its own program is.
        source = "#include <errno.h>\nlong readlink(void) { errno = ENOENT; return -1; }"
        library = self.folder / "no_proc.so"
        command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", str(library)]
        subprocess.run(command, input=source, text=True, check=True)
        with mock.patch.dict(os.environ, LD_PRELOAD=str(library)):
            done = self.run_tool("FROM t")
        self.assertNotIn("cannot load the Parquet module", done.stderr)
        self.assertIn(done.returncode, (0, 1))

    def test_a_footer_that_lies(self):
        self.write({"n": [5, 123456]}, compression="none")
        data = self.file.read_bytes()
        footer = len(data) - 8 - pq.read_metadata(self.file).serialized_size
        lie = data[footer:].replace(struct.pack("<q", 123456), struct.pack("<q", 6))
        self.file.write_bytes(data[:footer] + lie)
        self.assert_fails("FROM t", "column 'n' contradicts the footer's statistics")

    def test_damage_is_an_error_and_no_crash(self):
        self.rows("COPY (SELECT n, 'v' || n % 3 AS s FROM range(50) AS g(n)) TO 't.parquet'")
        data = self.file.read_bytes()
        for size in (0, 4, len(data) // 2, len(data) - 1):
            self.file.write_bytes(data[:size])
            self.assert_fails("FROM t", "input error: cannot read 't.parquet'")
        for at in range(len(data)):
            damaged = data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]
            (self.folder / f"{at}.parquet").write_bytes(damaged)
        script = "".join(f"SELECT SUM(n), MAX(s) FROM '{at}.parquet';" for at in range(len(data)))
        done = self.run_tool(script, "--keep-going", "--format", "csv")
        self.assertEqual(done.returncode, 1)
        # Some bytes mean nothing to the answer, such as the writer's name.
        answers = [line for line in done.stdout.splitlines() if line and not line[0].isalpha()]
        self.assertEqual(set(answers), {"1225,v2"})
        self.assertEqual(len(answers) + done.stderr.count(" error: "), len(data))


if __name__ == "__main__":
    unittest.main()
