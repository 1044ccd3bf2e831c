"""Runs TPC-H's queries through qe-run and qe-spark, and compares the answers row by row.

    python3 tools/spark/compare_tpch.py build/peers/tpch-sf0.1 [--parquet] [QE-SPARK OPTIONS]

DOUBLE values may differ by a relative 1e-9. All else must be the same text, in the same order.
"""

import argparse
import csv
import io
import math
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
TOLERANCE = 1e-9

Rows = list[list[str]]


def run(tool: str, data: Path, statements: list[str], *options: str) -> list[Rows]:
    """The result of each query, with its header."""
    command = [str(BIN / tool), "--data", str(data), "--format", "csv", *options]
    script = ";\n".join(statements)
    output = subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True)
    return [list(csv.reader(io.StringIO(text))) for text in output.stdout.split("\n\n")]


def agree(expected: Rows, actual: Rows, types: list[str]) -> bool:
    def same(left: str, right: str, type_name: str) -> bool:
        if left == right or type_name != "DOUBLE" or "" in (left, right):
            return left == right
        return math.isclose(float(left), float(right), rel_tol=TOLERANCE)

    return len(expected) == len(actual) and all(
        all(map(same, left, right, types)) and len(left) == len(right) == len(types)
        for left, right in zip(expected, actual, strict=True)
    )


def compare(data: Path, files: list[Path], options: list[str]) -> int:
    queries = [file.read_text().strip().rstrip(";") for file in files]
    described = run("qe-run", data, [f"DESCRIBE {query}" for query in queries])
    expected = run("qe-run", data, queries)
    actual = run("qe-spark", data, queries, *options)
    agreed = 0
    for file, columns, ours, sparks in zip(files, described, expected, actual, strict=True):
        is_same = agree(ours, sparks, [column[1] for column in columns[1:]])
        verdict = "identical" if ours == sparks else "within tolerance" if is_same else "DIFFERENT"
        print(f"{file.stem}: {len(ours) - 1} rows, {verdict}")
        agreed += is_same
    print(f"{agreed} of {len(files)} agree")
    return 0 if agreed == len(files) else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="as ci/peers makes it")
    parser.add_argument("--parquet", action="store_true", help="first copy the tables to Parquet")
    arguments, options = parser.parse_known_args()
    folder: Path = arguments.folder
    files = sorted((folder / "queries").glob("*.sql"))
    if not files:
        parser.error(f"{folder} has no queries")
    if not arguments.parquet:
        return compare(folder, files, options)
    with TemporaryDirectory() as copies:
        tables = [file.stem for file in folder.glob("*.csv")]
        run("qe-run", folder, [f"COPY {name} TO '{copies}/{name}.parquet'" for name in tables])
        return compare(Path(copies), files, options)


if __name__ == "__main__":
    sys.exit(main())
