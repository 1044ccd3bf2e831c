"""Reads folders that a real Prometheus wrote, and others that are odd or damaged."""

import json
import math
import re
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import tsdb_writer as w

ROOT = Path(__file__).resolve().parent.parent
RUN = ROOT / "build" / "bin" / "qe-run"
RECORDED = ROOT / "goldens" / "data" / "prometheus"
A, B, C = (f"0{digit}".ljust(26, "0") for digit in "123")
UP = {"__name__": "up"}


def run(*arguments: object, text: str | None = None) -> subprocess.CompletedProcess[str]:
    command = [str(RUN), "--lang=promql", *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def stored_samples(path: Path) -> dict[str, list[str]]:
    """Every sample, staleness markers included. After `load`, a plan lists them all."""
    command = [RUN.with_name("qe-bind"), "--lang=promql", "--series", path, "-c", "load 1m\n\n1"]
    plan = subprocess.check_output(command, encoding="utf-8")
    listed = re.findall(r"^series (\{.*?\}) samples=\[(.*)\]$", plan, re.MULTILINE)
    return {labels.replace("'", '"'): samples.split(", ") for labels, samples in listed}


class RecordedTest(unittest.TestCase):
    """record_prometheus.py made this data."""

    def test_floats_are_those_that_promtool_dumps(self) -> None:
        for name in "data", "snapshot":
            with self.subTest(name):
                dump = (RECORDED / f"{name}.txt").read_text(encoding="utf-8")
                rows = (line.rsplit(" ", 2) for line in dump.splitlines())
                expected = [(labels, int(time), repr(float(v))) for labels, v, time in rows]
                found = [
                    (labels, round(float(time) * 1000), repr(float(v.replace("stale", "NaN"))))
                    for labels, samples in stored_samples(RECORDED / name).items()
                    for time, v in (sample.split("=") for sample in samples)
                    if not v.startswith("{{")
                ]
                self.assertGreater(len(expected), 500)
                self.assertEqual(found, sorted(expected))

    def test_a_query_for_everything_gives_what_the_server_gave(self) -> None:
        def rounded(value: Any) -> Any:
            """The bounds of buckets may differ in their last digit."""
            if isinstance(value, dict):
                return {key: rounded(item) for key, item in value.items()}
            if isinstance(value, list) and len(value) == 4 and isinstance(value[1], str):
                return [value[0], f"{float(value[1]):.12}", f"{float(value[2]):.12}", value[3]]
            return list(map(rounded, value)) if isinstance(value, list) else value

        answer = json.loads((RECORDED / "answer.json").read_text(encoding="utf-8"))
        query, time = answer["request"]["query"], answer["request"]["time"]
        for engine in "vectorized", "interpreted":
            with self.subTest(engine):
                options = ["--format=json", f"--engine={engine}", f"--time={time}", "-c", query]
                done = run("--series", RECORDED / "data", *options)
                self.assertEqual(done.stderr, "")
                self.assertEqual(rounded(json.loads(done.stdout)["data"]), rounded(answer["data"]))

    def test_matchers_select_the_same_series_as_in_a_dump(self) -> None:
        for selector in (
            'orders_total{city!="Oslo"}',
            '{city=~"Z.*|x"}',
            '{job="shop", city=""}',
            '{job="shop", __name__!~"scrape.*|odd"}',
            '{city="Oslo", __name__=~".*total"}',
            '{city="Oslo", __name__!~".*total"}',
            '{__name__=~"late|up", job=~"|x"}',
            '{city!=""}',
            'up{job="none"}',
        ):
            with self.subTest(selector):
                ours, dumped = (
                    run("--series", RECORDED / name, "--format=csv", "-c", f"{selector}[1h]")
                    for name in ("data", "data.txt")
                )
                without_nan = [re.sub(r".*,NaN\n", "", done.stdout) for done in (ours, dumped)]
                self.assertEqual((ours.returncode, without_nan[0]), (0, without_nan[1]))


class FolderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log = self.data / "wal" / "00000000"

    def assert_reads(self, expected: str, query: str = "up[1h]", note: str = "") -> None:
        """`expected` is such as "1=5 2=6", with times in seconds."""
        done = run("--series", self.data, "--format=csv", "-c", query)
        rows = [row.rsplit(",", 2) for row in done.stdout.splitlines()[1:]]
        self.assertEqual(done.stderr.replace(f"{self.data}/", "").strip(), note)
        self.assertEqual(" ".join(f"{time}={value}" for _, time, value in rows), expected)

    def assert_refuses(self, file: str, message: str) -> None:
        done = run("--series", self.data, "--memory-limit=200MB", "-c", "up[1h]")
        self.assertIn(f"input error: cannot read '{self.data}/{file}': {message}", done.stderr)
        self.assertEqual((done.returncode, done.stdout), (1, ""))

    def block(self, name: str, *samples: tuple[int, float | bytes], **compaction: Any) -> None:
        w.write_block(self.data / name, [(UP, [w.floats(*samples)])], **compaction)

    def flip(self, file: str, offset: int) -> None:
        data = bytearray((self.data / file).read_bytes())
        data[offset] ^= 1
        (self.data / file).write_bytes(data)


class BlockTest(FolderTest):
    def test_gaps_of_every_width(self) -> None:
        times = [-9, -8, 1, 9, 10, 100, 101, 1000, 1001, 3000, 3001]
        self.block(A, *((time * 1000, time / 4) for time in times))
        self.assert_reads(" ".join(f"{time}={time / 4:g}" for time in times))

    def test_overlapping_blocks_add_up_and_the_older_wins(self) -> None:
        self.block(A, (1000, 1), (3000, 3))
        self.block(B, (2000, 2), (3000, 9), (4000, 4))
        self.assert_reads("1=1 2=2 3=3 4=4")

    def test_replaced_and_unfinished_blocks_are_left_out(self) -> None:
        self.block(A, (1000, 1), (2000, 2))
        self.block(B, (2000, 2), parents=[{"ulid": A}])
        self.block(C, (3000, 3), deletable=True)
        self.block(C + ".tmp-for-creation", (4000, 4))
        self.assert_reads("2=2")

    def test_a_block_without_its_description_is_left_out_with_a_note(self) -> None:
        self.block(A, (1000, 1))
        self.block(B, (2000, 2))
        (self.data / B / "meta.json").unlink()
        self.assert_reads(
            "1=1", note=f"{B}:1: note: left out this block, since it has no meta.json"
        )

    def test_the_default_time_is_that_of_the_newest_sample_not_deleted(self) -> None:
        chunks = [w.floats((1000, 1), (2000, 2), (3000, 3), (4000, 4)), w.floats((5000, 5))]
        w.write_block(self.data / A, [(UP, chunks)], [(0, 2000, 2000), (0, 3500, 9000)])
        self.assert_reads("1=1 3=3")
        self.assert_reads("3=3", "up")

    def test_no_float_passes_for_a_histogram(self) -> None:
        forged = bytes.fromhex("7ff4000000001000")
        self.block(A, (1000, forged), (2000, forged), (3000, w.STALE))
        w.write_log(self.log, w.series_record(1, UP), w.samples_record((1, 4000, forged)))
        self.assertEqual(
            list(stored_samples(self.data).values()), [["1=NaN", "2=NaN", "3=stale", "4=NaN"]]
        )

    def test_custom_buckets(self) -> None:
        w.write_block(self.data / A, [(UP, [w.custom_histogram(1000, [-1, 0.25], [3, 1, 2])])])
        logged = w.samples_record((1, 2000, w.logged_histogram([5], [0.5, 2])), kind=10)
        w.write_log(self.log, w.series_record(1, UP), logged)
        ((first, second),) = stored_samples(self.data).values()
        for part in "schema:-53", "count:6", "custom_values:[-1 0.25]", "buckets:[3 1 2]":
            self.assertIn(part, first)
        for part in "schema:-53", "count:2.5", "custom_values:[5]", "buckets:[0.5 2]":
            self.assertIn(part, second)

    def test_only_the_chunks_that_a_query_selects_are_read(self) -> None:
        bad = w.Chunk(1000, 1000, 77, b"")
        up = [bad, w.floats((7_200_000, 1))]
        w.write_block(self.data / A, [({"__name__": "other"}, [bad]), (UP, up)])
        self.assert_reads("7200=1")
        self.assertIn("unknown encoding 77", run("--series", self.data, "-c", "up[3h]").stderr)

    def test_each_checksum_is_checked(self) -> None:
        w.write_block(self.data / A, [(UP, [w.floats((1000, 1))])], [(0, 5, 6)])
        for file, offset, what in (
            ("chunks/000001", 14, "a chunk"),
            ("tombstones", 6, "the tombstones"),
            ("index", 15, "the symbols"),
            ("index", 34, "a series"),
            ("index", 56, "a list of postings"),
            ("index", -60, "the table of postings"),
            ("index", -20, "the table of contents"),
        ):
            with self.subTest(what):
                self.flip(f"{A}/{file}", offset)
                self.assert_refuses(f"{A}/{file}", f"the checksum of {what} is wrong")
                self.flip(f"{A}/{file}", offset)

    def test_another_version_of_the_index_is_named(self) -> None:
        self.block(A, (1000, 1))
        self.flip(f"{A}/index", 4)
        self.assert_refuses(f"{A}/index", "it has version 3 of the index format")

    def test_impossible_contents(self) -> None:
        one = w.floats((1000, 1))
        endless = w.bytes_of("0" * 15 + "1" + "0" * 17 + w.varbit(1) + w.varbit(2**30) + "0")
        for labels, chunk, file, message in (
            ({**UP, "a": "\udcff"}, one, "index", "the label 'a' is not UTF-8"),
            (UP, w.floats((10**15 + 1, 1)), "index", "the time 1000000000000001 is more than"),
            (UP, w.Chunk(0, 0, 1, b"\xff\xff" + one.data[2:]), "chunks/000001", "a chunk ends"),
            (UP, w.floats((1, 1), (3, 1), (2, 1)), "chunks/000001", "the times in a chunk do not"),
            (UP, w.Chunk(0, 9, 1, one.data), "chunks/000001", "a chunk has other times"),
            (UP, w.Chunk(0, 0, 2, endless), "chunks/000001", "a histogram has more buckets"),
            (UP, w.custom_histogram(0, [2, 1], [1]), "chunks/000001", "a histogram is malformed"),
        ):
            with self.subTest(message):
                shutil.rmtree(self.data / A, ignore_errors=True)
                w.write_block(self.data / A, [(labels, [chunk])])
                self.assert_refuses(f"{A}/{file}", message)


class LogTest(FolderTest):
    def test_long_records_in_each_compression(self) -> None:
        many = [(1, 1000 * i + i % 3, math.sin(i)) for i in range(3000)]
        for compression in 0, w.SNAPPY, w.ZSTD:
            with self.subTest(compression):
                records = w.series_record(1, UP), w.samples_record(*many)
                w.write_log(self.log, *records, compression=compression)
                (samples,) = stored_samples(self.data).values()
                pairs = [tuple(map(float, sample.split("="))) for sample in samples]
                self.assertEqual(pairs, [(time / 1000, value) for _, time, value in many])

    def test_two_refs_are_one_series_and_a_deletion_spares_later_samples(self) -> None:
        w.write_log(
            self.log,
            w.series_record(1, UP),
            w.samples_record((1, 1000, 1), (1, 2000, 2)),
            w.tombstone_record(1, 2000, 2**63 - 1),
            w.series_record(2, UP),
            w.samples_record((2, 3000, 3), (1, 4000, 4)),
        )
        self.assert_reads("1=1 3=3 4=4")

    def test_a_late_sample_counts_only_in_its_own_log(self) -> None:
        self.block(A, (2000, 2))
        self.block(B, (9000, 9), hints=["from-out-of-order"])
        logged = w.samples_record((1, 1000, -1), (1, 5000, 5), (1, 4000, -4), (1, 5000, -5))
        w.write_log(self.log, w.series_record(1, UP), logged)
        w.write_log(self.data / "wbl" / "00000000", w.samples_record((1, 3000, 3), (1, 0, 0)))
        self.assert_reads("0=0 2=2 3=3 5=5 9=9")

    def test_the_newest_checkpoint_replaces_the_segments_before_it(self) -> None:
        for time, name in enumerate(
            ("checkpoint.00000001/00000000", "00000002", "checkpoint.00000002/00000000", "00000003")
        ):
            records = w.series_record(1, UP), w.samples_record((1, 1000 * time, time))
            w.write_log(self.data / "wal" / name, *records)
        (self.data / "wal" / "checkpoint.00000003.tmp").mkdir()
        self.assert_reads("2=2 3=3")
        (self.data / "wal" / "00000003").rename(self.data / "wal" / "00000004")
        self.assert_refuses("wal", "its file number 3 is missing")

    def test_a_last_record_that_is_cut_off_gives_a_note(self) -> None:
        records = w.series_record(1, UP), w.samples_record((1, 1000, 1))
        whole = len(w.log_segment(*records))
        w.write_log(self.log, *records, w.samples_record(*[(1, 2000, 2)] * 4000))
        data = self.log.read_bytes()
        note = "wal/00000000:1: note: the log's last record is cut off; it was read up to byte"
        for size in whole + 3, whole + 20, w.PAGE, len(data) - 1:
            with self.subTest(size):
                self.log.write_bytes(data[:size])
                self.assert_reads("1=1", note=f"{note} {whole}")
        w.write_log(self.log.with_name("00000001"))
        self.assert_refuses("wal/00000000", "it ends within a record, and is not the last")

    def test_samples_of_an_unknown_series_give_a_note(self) -> None:
        w.write_log(self.log, w.series_record(1, UP), w.samples_record((1, 0, 1), (2, 0, 2)))
        note = "wal/00000000:1: note: left out 1 sample of series that the log does not name"
        self.assert_reads("0=1", note=note)

    def test_damage(self) -> None:
        def fragment(kind: int, data: bytes) -> bytes:
            return struct.pack(">BH", kind, len(data)) + w.checksum(data) + data

        good = w.log_segment(w.series_record(1, UP))
        self.log.parent.mkdir()
        for data, message in (
            (good[:-1] + b"q", "the checksum of a record is wrong"),
            (fragment(1, b"\x63"), "a record has the unknown type 99"),
            (fragment(4, b"\1"), "the fragments of a record are out of order"),
            (fragment(1 | w.SNAPPY, w.uvarint(2**32 - 1)), "a record is not valid snappy"),
            (fragment(1 | w.ZSTD, b"\x28\xb5\x2f\xfd"), "a record is not valid zstd"),
            (fragment(1 | 32, b"\1"), "a record has the unknown compression 32"),
            (fragment(1, b"\1" + bytes(8) + w.uvarint(2**60)), "a size or an offset leads past"),
            (w.log_segment(w.samples_record((1, 2**62, 1))), "the time 4611686018427387904 is"),
            (good + b"\0\1", "the empty end of a page is not empty"),
        ):
            with self.subTest(message):
                self.log.write_bytes(data)
                self.assert_refuses("wal/00000000", message)


class SeveralSourcesTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.block(A, (1000, 1), (2000, 2))
        self.block(B, (3000, 3))

    def test_a_glob_matches_blocks_and_files_and_stays_in_plan_text(self) -> None:
        (self.data / "0.txt").write_text("up 2 2000\nup 4 4000\n")
        bind = [RUN.with_name("qe-bind"), "--lang=promql", f"--series={self.data}/0*"]
        plan = subprocess.check_output([*bind, "-c", "sum_over_time(up[1h])"], encoding="utf-8")
        self.assertIn(f"series path='{self.data}/0*'", plan)
        done = run("--from=plan", "--format=csv", text=plan)
        self.assertEqual(done.stdout, "series,time,value\n{},4,10\n")

    def test_a_load_block_leaves_the_folder_unread(self) -> None:
        w.write_block(self.data / C, [({"__name__": "other"}, [w.Chunk(0, 0, 77, b"")])])
        self.assert_reads("0=7 1=1 2=2 3=3", "load 1m\n  up 7\n\nup[1h]")

    def test_sources_must_agree(self) -> None:
        done = run("--series", self.data, "--series=-", "-c", "up", text="up 5 2000\n")
        self.assertIn("conflicting samples for up at time 2: 2 in one source, but 5", done.stderr)

    def test_another_folder_is_refused(self) -> None:
        done = run("--series", self.data / A / "chunks", "-c", "up")
        self.assertIn("is no Prometheus data folder, snapshot or block", done.stderr)
        self.assertIn("name the folder that holds it", done.stderr)
        done = run("--series", RECORDED, "-c", "up")
        self.assertIn(f"to read what it holds, write '{RECORDED}/*'", done.stderr)


if __name__ == "__main__":
    unittest.main()
