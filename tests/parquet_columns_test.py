"""Reads Parquet files whose columns differ from each other's, or from those that are declared."""

import datetime
import unittest
from decimal import Decimal

from parquet_test import ParquetFixture, pa, pq


class ParquetColumnsTest(ParquetFixture):
    def write_parts(self, *parts):
        for name, columns in zip("abc", parts, strict=False):
            pq.write_table(pa.table(columns), self.folder / f"{name}.parquet")

    def declare(self, columns):
        (self.folder / "schema.sql").write_text(f"CREATE TABLE d ({columns})")
        self.file = self.folder / "d.parquet"

    def test_columns_are_matched_by_name(self):
        self.write_parts({"id": [1], "old": ["x"]}, {"new": [True], "ID": [2]})
        self.assertEqual(self.rows("FROM '*.parquet'"), ["1,x,", "2,,true"])
        self.assertEqual(self.rows("SELECT id FROM '*.parquet' WHERE new IS NULL"), ["1"])

    def test_types_widen_in_either_order(self):
        noon = datetime.datetime(2024, 2, 29, 12)
        wide = pa.array([Decimal("0.5")], pa.decimal128(38, 20))
        cases = [
            (pa.array([1], pa.int8()), [2**40], "1", str(2**40)),
            ([-1], pa.array([2**64 - 1], pa.uint64()), "-1", str(2**64 - 1)),
            ([2**63 - 1], [Decimal("0.25")], f"{2**63 - 1}.00", "0.25"),
            (
                pa.array([7], pa.int32()),
                wide.cast(pa.decimal128(21, 20)),
                f"{7:.20f}",
                f"{0.5:.20f}",
            ),
            ([Decimal("120.5")], [Decimal("0.125")], "120.500", "0.125"),
            (pa.array([0.1], pa.float32()), [0.2], "0.1", "0.2"),
            ([3], [3.5], "3.0", "3.5"),
            ([Decimal("0.1")], [3.5], "0.1", "3.5"),
            ([noon.date()], [noon], "2024-02-29T00:00:00", "2024-02-29T12:00:00"),
        ]
        for first, second, *texts in cases:
            for order in (1, -1):
                with self.subTest(texts=texts, order=order):
                    self.write_parts(*[{"v": first}, {"v": second}][::order])
                    self.assertEqual(self.rows("FROM '*.parquet'"), texts[::order])

    def test_bounds_widen_with_their_values(self):
        self.write_parts({"v": [2, 3]}, {"v": [Decimal("0.02"), Decimal("0.03")]})
        self.file = self.folder / "b.parquet"
        self.wreck([0], [0])
        self.assertEqual(self.rows("FROM '*.parquet' WHERE v > 2.5"), ["3.00"])

    def test_no_digit_is_lost(self):
        self.write_parts({"v": [2**53 - 1]}, {"v": [0.5]})
        self.assertEqual(float(self.rows("FROM '*.parquet'")[0]), 2**53 - 1)
        self.write_parts({"v": [2**53 + 1]}, {"v": [0.5]})
        self.assert_fails(
            "FROM '*.parquet'", f"'a.parquet', '{2**53 + 1}' in column 'v' is no DOUBLE"
        )
        self.write_parts({"v": [1]}, {"v": pa.array([1], pa.decimal128(38, 20))})
        self.assert_fails(
            "FROM '*.parquet'", "BIGINT in 'a.parquet', but DECIMAL(38,20) in 'b.parquet'"
        )

    def test_a_conflict_fails_only_the_query_that_reads_the_column(self):
        self.write_parts({"id": [1], "v": [5]}, {"id": [2]}, {"id": [3], "v": ["x"]})
        self.assertEqual(self.rows("SELECT SUM(id) FROM '*.parquet'"), ["6"])
        message = "column 'v' is BIGINT in 'a.parquet', but VARCHAR in 'c.parquet'"
        self.assert_fails("SELECT id FROM '*.parquet' WHERE v IS NULL", message)
        as_text = "FROM read_parquet('*.parquet', types = {'v': 'VARCHAR'})"
        self.assertEqual(self.rows(as_text), ["1,5", "2,", "3,x"])

    def test_a_folder_gives_the_column_to_a_file_that_lacks_it(self):
        for year, columns in ((2023, {"n": [1], "year": [2023]}), (2024, {"n": [2]})):
            (self.folder / f"year={year}").mkdir()
            pq.write_table(pa.table(columns), self.folder / f"year={year}/0.parquet")
        self.assertEqual(self.rows("FROM '*/*.parquet'"), ["1,2023", "2,2024"])

    def test_a_declared_table_is_read_only_as_far_as_needed(self):
        self.declare("s VARCHAR, n DECIMAL(4,1) NOT NULL")
        self.write({"n": [1, 2, 3, 4], "other": [0] * 4, "s": [9, 10, 11, 12]}, row_group_size=2)
        self.wreck([1], [0, 1, 2])
        self.assertEqual(self.rows("FROM d WHERE n < 2.5", "--data", "."), ["9,1.0", "10,2.0"])
        # As text, 9 lies above the footer's maximum of 10.
        self.assertEqual(self.rows("FROM d WHERE n < 3 AND s > '5'", "--data", "."), ["9,1.0"])

    def test_a_value_must_fit_its_declared_type(self):
        self.declare("n TINYINT")
        self.write({"n": [1, None, 128]})
        message = "in row 3 of './d.parquet', '128' in column 'n' is no TINYINT"
        self.assert_fails("FROM d", message, "--data", ".")

    def test_not_null_holds_before_any_row_is_read(self):
        self.declare("n BIGINT NOT NULL")
        query = "SELECT COUNT(*) FROM d WHERE n IS NULL"
        for has_statistics in (True, False):
            self.write({"n": [1, 2, 3]}, write_statistics=has_statistics)
            self.assertEqual(self.rows(query, "--data", "."), ["0"])
            self.write({"n": [1, 2, None]}, write_statistics=has_statistics, row_group_size=2)
            message = "in row 3 of './d.parquet', column 'n' cannot be NULL"
            self.assert_fails(query, message, "--data", ".")

    def test_distinct_values_are_estimated_without_reading_them(self):
        count = 40_000
        columns = {
            "sorted": [f"key {i // 4:05}" for i in range(count)],
            "few": [f"kind {i % 7}" for i in range(count)],
            "unique": [str(i * 7919 % count) for i in range(count)],
        }
        self.write(columns, row_group_size=4000)
        plan = self.run_tool("FROM t", "--without-rows", tool="bind").stdout
        for name, values in columns.items():
            self.assertRegex(plan, rf"{name}\W+nulls=0 distinct={len(set(values))}\b")


if __name__ == "__main__":
    unittest.main()
