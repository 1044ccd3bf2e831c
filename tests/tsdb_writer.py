"""Writes Prometheus's storage formats, for the cases that a real server will not write."""

import json
import struct
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

Labels = dict[str, str]
STALE = bytes.fromhex("7ff0000000000002")
PAGE = 32768
SNAPPY, ZSTD = 8, 16


def uvarint(number: int) -> bytes:
    low, high = number & 127, number >> 7
    return bytes([low | 128]) + uvarint(high) if high else bytes([low])


def varint(number: int) -> bytes:
    return uvarint(number * 2 if number >= 0 else -number * 2 - 1)


def double(value: float | bytes) -> bytes:
    return value if isinstance(value, bytes) else struct.pack(">d", value)


def sized(data: str | bytes) -> bytes:
    raw = data.encode(errors="surrogateescape") if isinstance(data, str) else data
    return uvarint(len(raw)) + raw


def counted(items: Sequence[bytes]) -> bytes:
    return uvarint(len(items)) + b"".join(items)


def checksum(data: bytes) -> bytes:
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return struct.pack(">I", crc ^ 0xFFFFFFFF)


def snappy(data: bytes) -> bytes:
    """One literal, which is valid though no shorter."""
    return uvarint(len(data)) + b"\xfc" + struct.pack("<I", len(data) - 1) + data


def bits_of(data: bytes) -> str:
    return "".join(f"{byte:08b}" for byte in data)


def bytes_of(bits: str) -> bytes:
    return bytes(int(bits[i : i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))


def varbit(number: int, widths: Sequence[int] = (3, 6, 9, 12, 18, 25, 56, 64)) -> str:
    """Takes a width that suits both a signed and an unsigned reading."""
    if number == 0:
        return "0"
    ones, width = next((i, w) for i, w in enumerate(widths, 1) if abs(number) < 1 << (w - 1))
    return "1" * ones + "0" * (width < 64) + f"{number % (1 << width):0{width}b}"


def xor(before: float | bytes, value: float | bytes) -> str:
    changed = int.from_bytes(double(before), "big") ^ int.from_bytes(double(value), "big")
    return "11" + "0" * 11 + f"{changed:064b}" if changed else "0"


@dataclass
class Chunk:
    first: int
    last: int
    encoding: int
    data: bytes


def floats(*samples: tuple[int, float | bytes]) -> Chunk:
    times, values = zip(*samples, strict=True)
    bits = bits_of(struct.pack(">H", len(times)) + varint(times[0]) + double(values[0]))
    for i in range(1, len(times)):
        gap = times[i] - times[i - 1]
        if i == 1:
            bits += bits_of(uvarint(gap))
        else:
            bits += varbit(gap - (times[i - 1] - times[i - 2]), (14, 17, 20, 64))
        bits += xor(values[i - 1], values[i])
    return Chunk(times[0], times[-1], 1, bytes_of(bits))


def custom_histogram(time: int, bounds: Sequence[float], counts: Sequence[int]) -> Chunk:
    """One sample, whose sum is 1."""
    bits = bits_of(b"\0\1\0\0") + varbit(-53)
    bits += varbit(1) + varbit(len(counts)) + varbit(0) + varbit(0) + varbit(len(bounds))
    for bound in bounds:
        is_short = bound >= 0 and float(bound * 1000).is_integer()
        bits += varbit(int(bound * 1000) + 1) if is_short else "0" + bits_of(double(bound))
    bits += varbit(time) + varbit(sum(counts)) + varbit(0) + bits_of(double(1))
    bits += "".join(varbit(b - a) for a, b in zip([0, *counts], counts, strict=False))
    return Chunk(time, time, 2, bytes_of(bits))


def _section(entries: Sequence[bytes]) -> bytes:
    body = struct.pack(">I", len(entries)) + b"".join(entries)
    return struct.pack(">I", len(body)) + body + checksum(body)


def write_block(
    folder: Path,
    series: Sequence[tuple[Labels, Sequence[Chunk]]],
    deleted: Iterable[tuple[int, int, int]] = (),
    **compaction: object,
) -> None:
    """`deleted` holds a position in `series`, and the first and last time."""
    symbols = sorted({text for labels, _ in series for pair in labels.items() for text in pair})
    index = bytes.fromhex("baaad70002") + _section([sized(symbol) for symbol in symbols])
    segment = bytes.fromhex("85bd40dd01000000")
    postings: dict[tuple[str, str], list[int]] = {}
    for labels, chunks in series:
        index += bytes(-len(index) % 16)
        for pair in [("", ""), *labels.items()]:
            postings.setdefault(pair, []).append(len(index) // 16)
        pairs = [b"".join(uvarint(symbols.index(t)) for t in p) for p in sorted(labels.items())]
        entry = counted(pairs) + uvarint(len(chunks))
        time = ref = 0
        for i, chunk in enumerate(chunks):
            entry += (uvarint if i else varint)(chunk.first - time)
            entry += uvarint(chunk.last - chunk.first)
            entry += (varint if i else uvarint)(len(segment) - ref)
            time, ref = chunk.last, len(segment)
            body = bytes([chunk.encoding]) + chunk.data
            segment += uvarint(len(chunk.data)) + body + checksum(body)
        index += sized(entry) + checksum(entry)
    table = []
    for (name, value), ids in sorted(postings.items()):
        table.append(b"\2" + sized(name) + sized(value) + uvarint(len(index)))
        index += _section([struct.pack(">I", one) for one in ids])
    contents = struct.pack(">6Q", 5, 0, 0, 0, 0, len(index))
    index += _section(table) + contents + checksum(contents)
    stones = b"".join(uvarint(postings["", ""][i]) + varint(a) + varint(b) for i, a, b in deleted)
    every = [chunk for _, chunks in series for chunk in chunks]
    meta = {
        "version": 1,
        "ulid": folder.name,
        "minTime": min(chunk.first for chunk in every),
        "maxTime": max(chunk.last for chunk in every) + 1,
        "compaction": compaction,
    }
    (folder / "chunks").mkdir(parents=True)
    (folder / "chunks" / "000001").write_bytes(segment)
    (folder / "index").write_bytes(index)
    (folder / "tombstones").write_bytes(bytes.fromhex("0130ba3001") + stones + checksum(stones))
    (folder / "meta.json").write_text(json.dumps(meta))


def series_record(ref: int, labels: Labels) -> bytes:
    pairs = [sized(name) + sized(value) for name, value in sorted(labels.items())]
    return struct.pack(">BQ", 1, ref) + counted(pairs)


def samples_record(*samples: tuple[int, int, float | bytes], kind: int = 2) -> bytes:
    """Each sample is a series' ref, a time, and a float or what `logged_histogram` gave."""
    ref, time, _ = samples[0]
    rows = (varint(r - ref) + varint(t - time) + double(value) for r, t, value in samples)
    return struct.pack(">BQq", kind, ref, time) + b"".join(rows)


def logged_histogram(bounds: Sequence[float], counts: Sequence[float]) -> bytes:
    """For a record of kind 10: custom buckets with float counts. The sum is 1."""
    head = b"\0" + varint(-53) + b"".join(map(double, (0, 0, sum(counts), 1)))
    spans = counted([varint(0) + uvarint(len(counts))]) + counted([])
    buckets = counted([double(count) for count in counts]) + counted([])
    return head + spans + buckets + counted([double(bound) for bound in bounds])


def tombstone_record(ref: int, first: int, last: int) -> bytes:
    return struct.pack(">BQ", 3, ref) + varint(first) + varint(last)


def log_segment(*records: bytes, compression: int = 0) -> bytes:
    out = b""
    for record in records:
        rest = snappy(record) if compression == SNAPPY else record
        if compression == ZSTD:
            rest = subprocess.check_output(["zstd", "-c"], input=record)
        is_first = True
        while rest:
            if -len(out) % PAGE <= 7:
                out += bytes(-len(out) % PAGE)
            room = PAGE - len(out) % PAGE - 7
            part, rest = rest[:room], rest[room:]
            kind = (2 if rest else 1) if is_first else (3 if rest else 4)
            out += struct.pack(">BH", kind | compression, len(part)) + checksum(part) + part
            is_first = False
    return out


def write_log(file: Path, *records: bytes, compression: int = 0) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(log_segment(*records, compression=compression))
