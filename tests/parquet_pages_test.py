"""Reads pages of every encoding, codec and shape that pyarrow writes, whole and damaged."""

import datetime
import decimal
import itertools
import random
import struct
import unittest

from parquet_test import ParquetFixture, pa, pq

ROWS = 5000


def printed(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime):
        return value.isoformat()
    return "" if value is None else str(value)


def sample_table(rows):
    """Each type twice: without NULLs, and with them both scattered and in long runs."""
    rng = random.Random(1)
    start = datetime.datetime(1969, 12, 1)

    def number(digits):
        return rng.randint(1 - 10**digits, 10**digits - 1)

    def exact(digits):
        return decimal.Decimal(f"{number(digits)}e-2")

    makers = {
        "ok": (pa.bool_(), lambda: rng.random() < 0.5),
        "small": (pa.int32(), lambda: number(1)),
        "big": (pa.int64(), lambda: number(18)),
        "unsigned": (pa.uint64(), lambda: rng.getrandbits(64)),
        "single": (pa.float32(), lambda: number(2) / 4),
        "real": (pa.float64(), lambda: number(6) / 8),
        "d4": (pa.decimal128(4, 2), lambda: exact(4)),
        "d15": (pa.decimal128(15, 2), lambda: exact(15)),
        "d25": (pa.decimal128(25, 2), lambda: exact(25)),
        "d38": (pa.decimal128(38, 2), lambda: exact(9)),
        "day": (pa.date32(), lambda: start.date() + datetime.timedelta(number(4))),
        "ts": (pa.timestamp("ns"), lambda: start + datetime.timedelta(seconds=number(9))),
        "ms": (pa.timestamp("ms"), lambda: start + datetime.timedelta(seconds=number(9))),
        "kind": (pa.string(), lambda: rng.choice(["a", "é", "longer than twelve"])),
        "text": (pa.string(), lambda: "x" * rng.randrange(20) + str(number(5))),
    }
    fields, arrays = [pa.field("id", pa.int64(), nullable=False)], [range(rows)]
    for name, (kind, make) in makers.items():
        fields += [pa.field(name, kind, nullable=False), pa.field(f"{name}_gaps", kind)]
        null_shares = (rng.choice([0, 0.3, 1]) for _ in range(0, rows, 300))
        shares = [share for share in null_shares for _ in range(300)][:rows]
        arrays.append([make() for _ in range(rows)])
        arrays.append([None if rng.random() < share else make() for share in shares])
    return pa.table(arrays, schema=pa.schema(fields))


def layouts(table):
    """Options for pyarrow's writer."""

    def encoded(encoding, *tests):
        names = [field.name for field in table.schema if any(test(field.type) for test in tests)]
        return {"use_dictionary": False, "column_encoding": dict.fromkeys(names, encoding)}

    types = pa.types
    return [
        {},
        {"use_dictionary": False},
        {"dictionary_pagesize_limit": 1500},  # The writer gives up on most dictionaries midway.
        {"store_decimal_as_integer": True, "use_deprecated_int96_timestamps": True},
        encoded("DELTA_BINARY_PACKED", types.is_integer, types.is_temporal),
        encoded("DELTA_LENGTH_BYTE_ARRAY", types.is_string),
        encoded("DELTA_BYTE_ARRAY", types.is_string, types.is_decimal),
        encoded("BYTE_STREAM_SPLIT", types.is_floating, types.is_integer, types.is_decimal),
        encoded("RLE", types.is_boolean),
    ]


class ParquetPagesTest(ParquetFixture):
    def test_every_layout_gives_the_rows_that_were_written(self):
        table = sample_table(ROWS)
        rows = table.to_pylist()
        lines = [",".join(map(printed, row.values())) for row in rows]
        conditions = {
            "TRUE": lambda _: True,
            "id % 1700 < 3": lambda row: row["id"] % 1700 < 3,  # Most pages are skipped.
            "kind_gaps = 'é'": lambda row: row["kind_gaps"] == "é",
            "small = 2 AND small_gaps >= 0": lambda row: (
                row["small"] == 2 and row["small_gaps"] in range(10)
            ),
        }
        script = "".join(f"FROM t WHERE {condition};" for condition in conditions)
        expected = [
            line
            for passes in conditions.values()
            for line, row in zip(lines, rows, strict=True)
            if passes(row)
        ]
        codecs = itertools.cycle(["snappy", "none", "zstd", "gzip", "snappy", "lz4", "brotli"])
        for layout, version in itertools.product(layouts(table), ("1.0", "2.0")):
            options = {**layout, "data_page_version": version, "compression": next(codecs)}
            pq.write_table(table, self.file, row_group_size=4000, max_rows_per_page=333, **options)
            for batch in ("2048", "100"):
                with self.subTest(options=options, batch=batch):
                    found = self.rows(script, "--vector-size", batch)
                    found = [line for line in found if line and not line.startswith("id,")]
                    self.assertTrue(found == expected)

    def test_threads_share_a_large_row_group_in_little_memory(self):
        count = 1_500_000
        ids = pa.array(range(count))
        kinds = pa.array(["a", None, "b"] * (count // 3))
        self.write({"id": ids, "s": ids.cast(pa.string()), "kind": kinds}, row_group_size=count)
        query = "SELECT kind, SUM(id), SUM(CAST(s AS BIGINT)) FROM t GROUP BY kind ORDER BY kind;"
        totals = {kind: sum(range(i, count, 3)) for i, kind in ((0, "a"), (2, "b"), (1, ""))}
        expected = [f"{kind},{total},{total}" for kind, total in totals.items()]
        for threads in ("1", "3"):
            found = self.rows(query * 2, "--threads", threads, "--memory-limit", "40MB")
            self.assertEqual((found[:3], found[-3:]), (expected, expected))

    def test_pages_count_against_the_memory_limit(self):
        for codec in ("snappy", "zstd", "none"):
            self.write({"s": ["x" * 30_000_000]}, compression=codec)
            query = "SELECT COUNT(*) FROM t WHERE s LIKE '%y%'"
            self.assert_fails(query, "limit error", "--memory-limit", "20MB")

    def test_a_page_header_may_be_long(self):
        self.write({"s": ["a" * 4000, "b" * 4000]}, write_page_index=False)
        self.assertEqual(self.rows("SELECT SUM(length(s)) FROM t"), ["8000"])

    def test_a_page_that_no_batch_needs_is_not_read(self):
        self.write(
            {"id": range(8192), "n": range(10**6, 10**6 + 8192)},
            use_dictionary=False,
            compression="none",
            max_rows_per_page=2048,
            write_page_checksum=True,
        )
        self.replace(struct.pack("<q", 10**6 + 3000), struct.pack("<q", 10**6))
        self.assertEqual(self.rows("SELECT n FROM t WHERE id IN (1, 8000)"), ["1000001", "1008000"])
        self.assert_fails("SELECT n FROM t WHERE id = 2500", "checksum")

    def test_a_refused_value_fails_only_a_query_that_has_its_row(self):
        for use_dictionary in (True, False):
            columns = {"id": [1, 2, 3, 4], "s": ["a", None, "mmm", "z"]}
            self.write(columns, use_dictionary=use_dictionary, compression="none")
            self.replace(b"mmm", b"m\xffm")
            self.assertEqual(self.rows("SELECT s FROM t WHERE id > 3"), ["z"])
            self.assert_fails("SELECT s FROM t WHERE id > 1", "row 3 of column 's' is not UTF-8")

    def test_a_dictionary_may_have_entries_outside_the_bounds(self):
        self.write({"s": pa.DictionaryArray.from_arrays([1, 1, None], ["a", "m", "z"])})
        self.assertEqual(self.rows("SELECT s, COUNT(*) FROM t GROUP BY s"), ["m,2", ",1"])

    def test_values_are_held_to_the_footers_bounds(self):
        cases = [
            (pa.array([11, 55555, 99999], pa.int32()), "<i", 55555, 100000),
            ([1.0, 2.5, 3.0], "<d", 2.5, 0.5),
            (["bbb", "ccc", "ddd"], "3s", b"ccc", b"dde"),
        ]
        for (values, form, old, new), coded in itertools.product(cases, (True, False)):
            self.write({"v": values}, use_dictionary=coded, compression="none")
            self.replace(struct.pack(form, old), struct.pack(form, new))
            self.assert_fails("FROM t", "row 2 of column 'v' contradicts the footer's statistics")

    def test_nulls_are_held_to_the_footers_count(self):
        self.write({"v": [7] * 50}, compression="none", data_page_version="1.0")
        # The levels take two bytes: a run of 50, and its value.
        self.replace(b"\2\0\0\0\x64\1", b"\2\0\0\0\x64\0")
        self.assert_fails("FROM t", "column 'v' contradicts the footer's statistics")

    def test_damaged_pages_without_checksums_never_crash(self):
        table = sample_table(200).select(["ok_gaps", "big", "d15_gaps", "kind_gaps", "text"])
        rng = random.Random(2)
        names = []
        for layout, version in itertools.product(layouts(table), ("1.0", "2.0")):
            options = {"data_page_version": version, "compression": rng.choice(["none", "snappy"])}
            pq.write_table(table, self.file, max_rows_per_page=20, **layout, **options)
            data = self.file.read_bytes()
            pages_end = len(data) - 8 - pq.read_metadata(self.file).serialized_size
            for _ in range(60):
                damaged = bytearray(data)
                damaged[rng.randrange(pages_end)] = rng.choice([0, 0x7F, 0xFF, rng.randrange(256)])
                names.append(f"{len(names)}.parquet")
                (self.folder / names[-1]).write_bytes(damaged)
        maxima = "COUNT(ok_gaps OR big > 0), MAX(d15_gaps), MAX(kind_gaps < text)"
        script = "".join(f"SELECT {maxima} FROM '{name}';\n" for name in names)
        done = self.run_tool(script, "--keep-going", "--format", "csv")
        self.assertEqual(done.returncode, 1)
        refused = done.stderr.count(" input error: cannot read row group 1 of ")
        self.assertEqual(done.stdout.count("COUNT") + refused, len(names))


if __name__ == "__main__":
    unittest.main()
