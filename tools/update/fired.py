"""Checks a golden's claims that a rule fires, or does not, on the next statement.

They are no FileCheck lines, so an update leaves them alone.
"""

import difflib
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from diff.build import Build, InputError
from diff.explain import fired_rules
from diff.script import parse_script

CLAIM = re.compile(r"\s*(?:--|#)\s*(FIRED|NOT-FIRED):(.*)")
_LOOKS_LIKE_CLAIM = re.compile(r"(--|#).*\b(NOT[-_ ]?)?FIRED\s*:")


def _false_claims(golden: Path, build: Build) -> Iterator[str]:
    data = golden.read_bytes()
    lines = list(enumerate(data.decode(errors="replace").split("\n"), 1))
    leader = "#" if golden.suffix == ".promql" else "--"
    for number, line in lines:
        if _LOOKS_LIKE_CLAIM.search(line) and not CLAIM.match(line):
            spellings = f"`{leader} FIRED:` or `{leader} NOT-FIRED:`"
            yield f"{golden}:{number}: error: start a line with {spellings}"
    claims = [(number, claim) for number, line in lines if (claim := CLAIM.match(line))]
    if not claims:
        yield f"{golden}: error: no FIRED or NOT-FIRED line"
    script = parse_script(str(golden), data)
    command = [str(build.tool("qe-plan")), "--list-rules", "--lang", script.language]
    known = [
        name for name in subprocess.check_output(command, text=True).split() if "." not in name
    ]
    reports = list(zip(script.statements, build.outputs(["qe-explain"], script), strict=True))

    for number, claim in claims:
        error = f"{golden}:{number}: error:"
        report = next((report for statement, report in reports if statement.line > number), None)
        # No rule fires on such a statement, which would make any NOT-FIRED true.
        if report is None or report.failure or not report.text:
            why = f": {report.text.strip()}" if report and report.failure else ""
            yield f"{error} the next statement is not a query that can be planned{why}"
            continue
        fired = fired_rules(report.text)
        for rule in map(str.strip, claim[2].split(",")):
            if rule not in known:
                close = difflib.get_close_matches(rule, known, 1)
                hint = f"; did you mean '{close[0]}'?" if close else ""
                yield f"{error} unknown rule '{rule}'{hint}"
            elif claim[1] == "FIRED" and rule not in fired:
                yield f"{error} {rule} did not fire; qe-plan --why-not {rule} says why"
            elif claim[1] == "NOT-FIRED" and rule in fired:
                yield f"{error} {rule} fired"


def main(arguments: list[str]) -> int:
    explain = shutil.which("qe-explain")
    if not arguments or not explain:
        print("usage: rules-fired [OPTION...] GOLDEN, with the tools on the path", file=sys.stderr)
        return 2
    *options, golden = arguments
    try:
        errors = list(_false_claims(Path(golden), Build(Path(explain).parent, options)))
    except (InputError, OSError, subprocess.CalledProcessError) as error:
        errors = [f"{golden}: error: {error}"]
    sys.stderr.writelines(error + "\n" for error in errors)
    return 1 if errors else 0
