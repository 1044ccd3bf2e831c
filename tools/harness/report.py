"""The results of a run, as text and as JUnit XML."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

Outcome = Literal["passed", "failed", "skipped"]

# XML cannot hold these, even escaped, and a terminal would act on some of them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Result:
    file: Path
    outcome: Outcome
    detail: str = ""
    seconds: float = 0


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def count(results: list[Result], outcome: Outcome) -> int:
    return sum(result.outcome == outcome for result in results)


def as_text(results: list[Result]) -> str:
    text = ""
    for result in results:
        if result.outcome == "failed":
            text += f"FAIL: {result.file}\n{result.detail.rstrip()}\n\n"
        elif result.outcome == "skipped":
            text += f"SKIP: {result.file}: {result.detail.strip()}\n"
    outcomes: list[Outcome] = ["passed", "failed", "skipped"]
    return printable(text) + ", ".join(f"{count(results, each)} {each}" for each in outcomes)


def as_junit(results: list[Result]) -> bytes:
    totals = {
        "tests": str(len(results)),
        "failures": str(count(results, "failed")),
        "skipped": str(count(results, "skipped")),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
    suites = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(suites, "testsuite", totals, name="qe-test")
    for result in results:
        case = ElementTree.SubElement(
            suite,
            "testcase",
            classname=printable(str(result.file.parent)),
            name=printable(result.file.name),
            file=printable(str(result.file)),
            time=f"{result.seconds:.3f}",
        )
        if result.outcome != "passed":
            detail = printable(result.detail)
            tag = "failure" if result.outcome == "failed" else "skipped"
            ElementTree.SubElement(case, tag, message=detail.partition("\n")[0]).text = detail
    ElementTree.indent(suites)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n%s\n' % ElementTree.tostring(suites)
