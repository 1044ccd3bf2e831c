"""A binary format is named, when it is read as text and when COPY is given its extension."""

import bz2
import gzip
import io
import lzma
import sqlite3
import subprocess
import tarfile
import tempfile
import unittest
import zipfile
from contextlib import closing
from pathlib import Path

QE_RUN = Path(__file__).resolve().parent.parent / "build/bin/qe-run"
TEXT = b"a,b\n1,2\n"


def zipped(member: str, data: bytes = TEXT) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(member, data)
    return packed.getvalue()


class ForeignFormatsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_sql(self, sql: str) -> subprocess.CompletedProcess[str]:
        command = [str(QE_RUN), "--format", "csv", "-c", sql]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def test_a_file_is_named_by_its_first_bytes(self) -> None:
        with closing(sqlite3.connect(self.folder / "made")) as database:
            database.execute("CREATE TABLE t (a)")
        cases = [
            ("t.zip", zipped("t.csv"), "a zip archive"),
            ("large.csv", zipped("t.csv", TEXT * 600_000), "a zip archive"),
            ("t.csv", zipped("xl/workbook.xml"), "an Excel workbook (xlsx)"),
            ("t.XLSX", zipped("docProps/app.xml"), "an Excel workbook (xlsx)"),
            ("t.csv.xz", lzma.compress(TEXT), "an xz file"),
            ("t.csv.gz", bz2.compress(TEXT), "a bzip2 file"),
            ("t.tar.gz", gzip.compress(tarfile.TarInfo("t.csv").tobuf()), "a tar archive"),
            ("t.json", (self.folder / "made").read_bytes(), "an SQLite database"),
        ]
        for name, data, described in cases:
            with self.subTest(name):
                (self.folder / name).write_bytes(data)
                done = self.run_sql(f"FROM '{name}'")
                self.assertIn(f"input error: '{name}' is {described}, not text", done.stderr)

    def test_each_signature_has_its_name_and_advice(self) -> None:
        unpack = "unpack it first; qe undoes only gzip and zstd"
        sheet = "save the sheet as CSV"
        convert = "convert it to Parquet or CSV"
        ods = zipped("mimetype", b"application/vnd.oasis.opendocument.spreadsheet")
        cases = [
            (ods, "an OpenDocument spreadsheet (ods)", sheet),
            (b"\xd0\xcf\x11\xe0", "an Excel workbook (xls) or another Office file", sheet),
            (b"PK\5\6", "a zip archive", unpack),
            (lzma.compress(TEXT, lzma.FORMAT_ALONE), "an lzma file", unpack),
            (b"\x04\x22\x4d\x18", "an lz4 file", unpack),
            (b"\xff\6\0\0sNaPpY", "a Snappy file", unpack),
            (b"7z\xbc\xaf\x27\x1c", "a 7z archive", unpack),
            (b"Rar!\x1a\7", "a RAR archive", unpack),
            (b"FEA1", "a Feather (Arrow IPC) file", convert),
            (b"ORC", "an ORC file", convert),
            (b"Obj\1", "an Avro file", convert),
            (b"\x89HDF\r\n\x1a\n", "an HDF5 file", convert),
            (b"checksumDUCK", "a DuckDB database", convert),
            (b"PAR1", "a Parquet file", "use read_parquet, or set option format to parquet"),
        ]
        for start, described, advice in cases:
            with self.subTest(described):
                (self.folder / "t.csv").write_bytes(start + b"\0")
                lines = self.run_sql("FROM 't.csv'").stderr.splitlines()
                self.assertIn(f"input error: 't.csv' is {described}, not text", lines[0])
                self.assertEqual(lines[-1], advice)

    def test_text_that_starts_like_a_signature_is_text(self) -> None:
        for header in ("ORCID", "PAR1", "BZh", "ARROW1"):
            (self.folder / "t.csv").write_text(f"{header}\n1\n")
            self.assertEqual(self.run_sql("FROM 't.csv'").stdout, f"{header}\n1\n")

    def test_copy_writes_no_text_under_such_a_name(self) -> None:
        for name in ("t.xlsx", "t.XLS", "t.csv.xz", "t.json.bz2", "t.feather", "t.tar.gz", "t.pq"):
            for options in ("", "(FORMAT csv)"):
                done = self.run_sql(f"COPY (SELECT 1) TO '{name}' {options}")
                self.assertIn("bind error: this name promises", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_long_extension_of_gzip_compresses(self) -> None:
        self.run_sql("COPY (SELECT 1 AS a, 2 AS b) TO 't.csv.gzip'")
        self.assertEqual(gzip.decompress((self.folder / "t.csv.gzip").read_bytes()), TEXT)
