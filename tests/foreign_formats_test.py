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
