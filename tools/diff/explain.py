"""Reads qe-explain's report."""

import re
from collections import Counter


def _section(report: str, title: str) -> str:
    found = re.search(rf"^{title}:\n((?:  .*\n)*)", report, re.MULTILINE)
    return found[1] if found else ""


def fired_rules(report: str) -> Counter[str]:
    """How often each rule was applied."""
    return Counter(re.findall(r"\b[A-Z]\w*", _section(report, "fired rules")))


def plan_without_estimates(report: str) -> str:
    return re.sub(r" rows=\S+ cost=\S+$", "", _section(report, "chosen plan"), flags=re.MULTILINE)
