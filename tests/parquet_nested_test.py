"""Reads nested Parquet: what pyarrow writes, and the older layouts that only a spec describes."""

import itertools
import json
import random
import struct
import unittest

from parquet_test import ParquetFixture, pa, pq

REQUIRED, OPTIONAL, REPEATED = range(3)
INT32, BYTES, FIXED = 1, 6, 7
UTF8, MAP, MAP_KEY_VALUE, LIST, ENUM, INTERVAL = 0, 1, 2, 3, 4, 21


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


class Long(int):
    """An integer that Thrift gives 64 bits."""


def thrift(value):
    """A value's type and bytes in the compact protocol. A struct is a dict by field number."""
    if isinstance(value, int):
        return (6 if isinstance(value, Long) else 5), varint(value << 1)
    if isinstance(value, str):
        return 8, varint(len(value)) + value.encode()
    if isinstance(value, list):
        items = [thrift(item) for item in value]
        return 9, bytes([0xF0 | items[0][0]]) + varint(len(items)) + b"".join(i[1] for i in items)
    encoded = b""
    for number, field in value.items():
        if field is not None:
            kind, own = thrift(field)
            encoded += bytes([kind]) + varint(number << 1) + own
    return 12, encoded + b"\0"


def group(name, repetition, children, converted=None):
    own = {3: repetition, 4: name, 5: len(children), 6: converted}
    return [own, *itertools.chain(*children)]


def leaf(name, repetition, kind=INT32, converted=None, width=None):
    return [{1: kind, 2: width, 3: repetition, 4: name, 6: converted}]


def levels(numbers):
    """Each level is a run of its own."""
    runs = b"".join(bytes([2, number]) for number in numbers)
    return struct.pack("<i", len(runs)) + runs if numbers else b""


def plain(kind, value):
    if kind == INT32:
        return struct.pack("<i", value)
    return value if kind == FIXED else struct.pack("<i", len(value)) + value


def hand_made(columns, rows, leaves):
    """A file of one page for each leaf, which is its repetitions, definitions and values."""
    schema = group("schema", None, columns)
    data, chunks = b"PAR1", []
    nodes = [node for node in schema if 1 in node]
    for node, (repetitions, definitions, values) in zip(nodes, leaves, strict=True):
        body = levels(repetitions) + levels(definitions)
        body += b"".join(plain(node[1], value) for value in values)
        count = len(definitions) or len(values)
        page = thrift({1: 0, 2: len(body), 3: len(body), 5: {1: count, 2: 0, 3: 3, 4: 3}})[1] + body
        begin, size = Long(len(data)), Long(len(page))
        chunk = {1: node[1], 2: [0], 3: [node[4]], 4: 0, 5: Long(count), 6: size, 7: size, 9: begin}
        chunks.append({2: begin, 3: chunk})
        data += page
    row_group = {1: chunks, 2: Long(len(data)), 3: Long(rows)}
    footer = thrift({1: 1, 2: schema, 3: Long(rows), 4: [row_group]})[1]
    return data + footer + struct.pack("<i", len(footer)) + b"PAR1"


class NestedFixture(ParquetFixture):
    def objects(self, sql, *options):
        done = self.run_tool(sql, "--format", "jsonl", *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def assert_column(self, type_name, values, table="t"):
        described = self.objects(f"DESCRIBE {table}")[0]
        self.assertEqual(described["data_type"], type_name)
        self.assertEqual([row["c"] for row in self.objects(f"FROM {table}")], values)


class OlderLayoutsTest(NestedFixture):
    def make(self, column, rows, *leaves):
        self.file.write_bytes(hand_made([column], rows, leaves))

    def test_a_bare_repeated_field_is_a_list(self):
        self.make(leaf("c", REPEATED), 3, ([0, 1, 0, 0], [1, 1, 0, 1], [1, 2, 3]))
        self.assert_column("BIGINT[]", [[1, 2], [], [3]])
        pairs = group("c", REPEATED, [leaf("a", REQUIRED), leaf("b", OPTIONAL)])
        self.make(pairs, 2, ([0, 1, 0], [1, 1, 0], [1, 2]), ([0, 1, 0], [2, 1, 0], [5]))
        rows = [[{"a": 1, "b": 5}, {"a": 2, "b": None}], []]
        self.assert_column("STRUCT(a BIGINT, b BIGINT)[]", rows)

    def test_lists_of_two_levels(self):
        stored = ([0, 1, 0, 0], [2, 2, 1, 0], [1, 2])
        self.make(group("c", OPTIONAL, [leaf("element", REPEATED)], LIST), 3, stored)
        self.assert_column("BIGINT[]", [[1, 2], [], None])
        for name in ("array", "c_tuple"):
            element = group(name, REPEATED, [leaf("n", REQUIRED)])
            self.make(group("c", OPTIONAL, [element], LIST), 3, stored)
            self.assert_column("STRUCT(n BIGINT)[]", [[{"n": 1}, {"n": 2}], [], None])
        inner = group("array", REPEATED, [leaf("array", REPEATED)], LIST)
        self.make(group("c", REQUIRED, [inner], LIST), 1, ([0, 2, 1, 1], [2, 2, 1, 2], [1, 2, 3]))
        self.assert_column("BIGINT[][]", [[[1, 2], [], [3]]])

    def test_a_map_without_values_is_a_list_of_its_keys(self):
        entry = group("key_value", REPEATED, [leaf("key", REQUIRED)])
        self.make(group("c", REQUIRED, [entry], MAP), 2, ([0, 1, 0], [1, 1, 0], [1, 2]))
        self.assert_column("BIGINT[]", [[1, 2], []])

    def map_of(self, key_repetition, converted=MAP):
        fields = [leaf("k", key_repetition, BYTES, UTF8), leaf("v", OPTIONAL)]
        return group("c", OPTIONAL, [group("map", REPEATED, fields)], converted)

    def test_maps_with_the_older_annotation(self):
        values = ([0, 1], [3, 2], [7])
        self.make(self.map_of(REQUIRED, MAP_KEY_VALUE), 1, ([0, 1], [2, 2], [b"a", b"b"]), values)
        self.assert_column("MAP(VARCHAR, BIGINT)", [{"a": 7, "b": None}])
        self.make(self.map_of(REQUIRED), 1, ([0, 1], [2, 2], [b"a", b"a"]), values)
        self.assert_fails("FROM t", "row 1 of column 'c' has a map with a key twice")

    def test_a_maps_keys_may_be_declared_optional_but_not_be_null(self):
        values = ([0, 1], [3, 2], [7])
        self.make(self.map_of(OPTIONAL), 1, ([0, 1], [3, 3], [b"a", b"b"]), values)
        self.assert_column("MAP(VARCHAR, BIGINT)", [{"a": 7, "b": None}])
        self.make(self.map_of(OPTIONAL), 1, ([0, 1], [3, 2], [b"a"]), values)
        self.assert_fails("FROM t", "row 1 of column 'c' has a map with a NULL key")

    def test_annotations_that_arrow_reads_as_bytes(self):
        self.make(leaf("c", REQUIRED, BYTES, ENUM), 1, ([], [], [b"RED"]))
        self.assert_column("VARCHAR", ["RED"])
        span = struct.pack("<3I", 14, 3, 1500)
        self.make(leaf("c", REPEATED, FIXED, INTERVAL, 12), 1, ([0], [1], [span]))
        self.assert_column("INTERVAL[]", [["14 mons 3 days 1.500000 secs"]])

    def test_text_without_an_annotation_is_a_blob_unless_it_is_given_a_type(self):
        self.make(leaf("c", REQUIRED, BYTES), 2, ([], [], ["é\\n\n".encode(), b"\xff"]))
        self.assertEqual(self.objects("DESCRIBE t")[0]["data_type"], "BLOB")
        as_text = "FROM read_parquet('t.parquet', types = {c: VARCHAR})"
        self.assert_fails(as_text, "in row 2 of 't.parquet', '\\xFF' in column 'c' is no VARCHAR")
        self.make(leaf("c", REQUIRED, BYTES), 1, ([], [], ["é\\n\n".encode()]))
        self.assertEqual(self.objects(as_text), [{"c": "é\\n\n"}])

    def test_levels_that_make_no_rows(self):
        pairs = group("c", REPEATED, [leaf("a", REQUIRED), leaf("b", REQUIRED)])
        one, two = ([0], [1], [1]), ([0, 1], [1, 1], [1, 2])
        for rows, leaves, problem in (
            (1, (one, two), "the parts of a nested column disagree"),
            (1, (two, one), "the parts of a nested column disagree"),
            (1, (([0], [0], []), one), "the parts of a nested column disagree"),
            (1, (([1], [1], [1]), one), "a column starts in the middle of a row"),
            (2, (one, one), "it has fewer rows than the footer says"),
            (1, (([0, 0], [1, 1], [1, 2]), one), "it has more rows than the footer says"),
        ):
            self.make(pairs, rows, *leaves)
            self.assert_fails("FROM t", f"row group 1 of 't.parquet': it is corrupt: {problem}")

    def test_a_column_that_nests_too_deep_fails_only_the_query_that_needs_it(self):
        def write(depth):
            column = leaf("c", REQUIRED)
            column = [{3: REQUIRED, 4: "c", 5: 1}] * depth + column
            leaves = [([], [], [5]), ([], [], [7])]
            self.file.write_bytes(hand_made([column, leaf("id", REQUIRED)], 1, leaves))

        write(64)
        self.assertEqual(self.rows("SELECT c FROM t"), ["{c: " * 64 + "5" + "}" * 64])
        for depth in (65, 400):
            write(depth)
            self.assertEqual(self.rows("SELECT id FROM t"), ["7"])
            self.assert_fails("FROM t", "column 'c' has a type that nests over 64 deep")
        write(100_000)
        self.assert_fails("SELECT id FROM t", "input error: cannot read 't.parquet'")


def sample_rows(count):
    rng = random.Random(1)

    def maybe(make):
        return None if rng.random() < 0.2 else make()

    def several(make):
        return maybe(lambda: [maybe(make) for _ in range(rng.choice([0, 1, 2, 5]))])

    def point():
        return {"ok": maybe(lambda: rng.random() < 0.5), "xs": several(lambda: rng.randrange(9))}

    def text():
        return "x" * rng.randrange(20) + str(rng.randrange(99))

    rows = [
        {
            "id": i,
            "grid": several(lambda: several(text)),
            "s": maybe(lambda: {"n": rng.randrange(99), "in": maybe(point), "ps": several(point)}),
        }
        for i in range(count)
    ]
    rows[count // 2]["grid"] = [["long"] * 3000]  # It spans several of the module's blocks.
    return rows


class NestedTest(NestedFixture):
    def test_every_layout_gives_the_rows_that_were_written(self):
        rows = sample_rows(3000)
        table = pa.Table.from_pylist(rows)
        for version, coded, codec in (("1.0", True, "snappy"), ("2.0", False, "zstd")):
            options = {"data_page_version": version, "use_dictionary": coded, "compression": codec}
            pq.write_table(table, self.file, row_group_size=2500, max_rows_per_page=333, **options)
            for batch in ("2048", "7"):
                self.assertTrue(self.objects("FROM t", "--vector-size", batch) == rows)
                found = self.objects("FROM t WHERE id % 700 = 100", "--vector-size", batch)
                self.assertEqual(found, rows[100::700])

    def test_pyarrow_reads_what_copy_writes(self):
        rows = sample_rows(500)
        pq.write_table(pa.Table.from_pylist(rows), self.file)
        self.rows("COPY t TO 'u.parquet' (ROW_GROUP_SIZE 200)")
        self.assertEqual(pq.ParquetFile(self.folder / "u.parquet").read().to_pylist(), rows)

    def test_every_kind_of_list(self):
        values = [[1, None], None, [3, 4]]
        for kind in (pa.large_list(pa.int8()), pa.list_(pa.int8(), 2), pa.list_view(pa.int8())):
            self.write({"c": pa.array(values, kind)})
            self.assert_column("BIGINT[]", values)
        self.write({"c": [[None], [], None]})
        self.assert_column("NULL[]", [[None], [], None])

    def test_reads_only_the_fields_that_are_needed(self):
        self.write({"s": [{"a": 1, "in": {"b": "x", "c": [2]}}, {"a": 3, "in": None}, None]})
        query = "SELECT s.a, s.in.b FROM t WHERE s.a > 0"
        self.assertEqual(self.rows(query, "--verify"), ["1,x", "3,"])
        self.wreck([0], [2])
        self.assertEqual(self.rows(query), ["1,x", "3,"])
        for other in ("SELECT s.in FROM t", "SELECT s.a FROM (SELECT DISTINCT s FROM t)"):
            self.assert_fails(other, "cannot read row group 1 of 't.parquet'")

    def test_a_refused_value_fails_only_a_query_that_has_its_row(self):
        self.write({"id": [1, 2, 3], "c": [["a"], ["b", "mmm"], ["z"]]}, compression="none")
        self.replace(b"mmm", b"m\xffm")
        self.assertEqual(self.rows("SELECT c FROM t WHERE id <> 2"), ["[a]", "[z]"])
        self.assert_fails("FROM t", "row 2 of column 'c' is not UTF-8")

    def test_files_that_differ_are_matched_field_by_field(self):
        pq.write_table(pa.table({"c": [{"a": 1, "xs": []}, None]}), self.folder / "a.parquet")
        self.write({"c": [{"xs": [0.5], "b": "x", "a": 2.5}]})
        rows = [{"a": 1.0, "xs": [], "b": None}, None, {"a": 2.5, "xs": [0.5], "b": "x"}]
        self.assert_column("STRUCT(a DOUBLE, xs DOUBLE[], b VARCHAR)", rows, "'*.parquet'")
        self.assertEqual(self.rows("SELECT c.b FROM '*.parquet'"), ["", "", "x"])
        self.write({"c": [{"a": "one"}]})
        self.assert_fails("FROM '*.parquet'", "but STRUCT(a VARCHAR) in 't.parquet'")

    def test_a_given_type_converts_each_part(self):
        self.write({"c": [{"a": [1, 300], "b": "x"}]})
        given = "read_parquet('t.parquet', types = {{c: '{}'}}, exact = {})"
        narrow = "STRUCT(A VARCHAR[], z DATE)"
        self.assert_column(narrow, [{"A": ["1", "300"], "z": None}], given.format(narrow, "false"))
        self.assert_column("VARCHAR", ["{a: [1, 300], b: x}"], given.format("VARCHAR", "false"))
        self.assert_fails("FROM " + given.format(narrow, "true"), "in column 'c' is no STRUCT")
        self.assert_fails("FROM " + given.format("STRUCT(a TINYINT[])", "false"), "is no STRUCT")

    def test_sparks_intervals_are_intervals_at_any_depth(self):
        table = pa.table({"c": [[90_000_000]]})
        spark = {"name": "c", "type": {"type": "array", "elementType": "interval day to second"}}
        with pq.ParquetWriter(self.file, table.schema, store_schema=False) as writer:
            writer.write_table(table)
            key = "org.apache.spark.sql.parquet.row.metadata"
            writer.add_key_value_metadata({key: json.dumps({"fields": [spark]})})
        self.assert_column("INTERVAL[]", [["1 mins 30 secs"]])

    def test_a_large_row_group_streams_and_a_large_value_counts(self):
        count = 600_000
        lists = pa.ListArray.from_arrays(range(0, 10 * count + 1, 10), pa.repeat(7, 10 * count))
        self.write({"c": lists}, row_group_size=count)
        query = "SELECT COUNT(c) FROM t"
        self.assertEqual(self.rows(query, "--memory-limit", "30MB"), [str(count)])
        self.write({"c": pa.ListArray.from_arrays([0, 10 * count], lists.values)})
        self.assert_fails(query, "limit error", "--memory-limit", "30MB")

    def test_damage_is_an_error_and_no_crash(self):
        rows = [{"m": [("k", [1, None]), ("l", [])], "n": 2}, None] * 3
        kind = pa.struct({"m": pa.map_(pa.string(), pa.list_(pa.int8())), "n": pa.int64()})
        self.write({"c": pa.array(rows, kind)}, compression="none", store_schema=False)
        data = self.file.read_bytes()
        flips = list(itertools.product(range(len(data)), (1, 0x55)))
        for number, (at, bits) in enumerate(flips):
            damaged = data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :]
            (self.folder / f"{number}.parquet").write_bytes(damaged)
        script = "".join(f"FROM '{number}.parquet';\n" for number in range(len(flips)))
        done = self.run_tool(script, "--keep-going", "--format", "csv")
        self.assertEqual(done.returncode, 1)
        self.assertNotIn("internal error", done.stderr)


if __name__ == "__main__":
    unittest.main()
