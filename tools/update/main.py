"""The command line of qe-update."""

import argparse
import difflib
import sys
from pathlib import Path

from update.golden import decode, encode, updated
from update.run_lines import UpdateError

SUFFIXES = (".sql", ".promql", ".plan", ".test")


def goldens_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.suffix in SUFFIXES and "data" not in file.relative_to(path).parts
    )


def update(golden: Path, bin_dir: Path, check_only: bool) -> bool:
    """Returns whether the file is now current."""
    old = golden.read_bytes()
    new = encode(updated(golden, decode(old), bin_dir))
    if new == old:
        return True
    if check_only:
        before, after = (data.decode(errors="replace").splitlines(True) for data in (old, new))
        print(f"stale: {golden}")
        sys.stdout.writelines(difflib.unified_diff(before, after, str(golden), "updated"))
        return False
    golden.write_bytes(new)
    print(f"updated: {golden}")
    return True


def main(arguments: list[str], bin_dir: Path, version: str = "unbuilt") -> int:
    parser = argparse.ArgumentParser(
        prog="qe-update",
        description="Rewrites goldens' CHECK lines from the tools' output.",
        epilog="Examples:\n  qe-update goldens/rules/join_commute.sql\n  qe-update --check goldens",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"qe-update {version}")
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a golden or a folder")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; show what is stale and exit with 1"
    )
    parser.add_argument(
        "--bin", type=Path, default=bin_dir, metavar="DIR", help="run the tools in this folder"
    )
    options = parser.parse_args(arguments)

    all_current = True
    for golden in (golden for path in options.paths for golden in goldens_in(path)):
        try:
            all_current &= update(golden, options.bin, options.check)
        except (UpdateError, OSError) as error:
            print(f"{golden}: error: {error}", file=sys.stderr)
            all_current = False
    return 0 if all_current else 1
