"""Reads qe-explain's report."""

import re
from collections import Counter
from dataclasses import dataclass

# Less than this is what an equally good plan, or a table of a few rows, can cause.
_CLEAR_FACTOR = 1.5
_CLEAR_ROWS = 1000


def _section(report: str, title: str) -> str:
    found = re.search(rf"^{title}:\n((?:  .*\n)*)", report, re.MULTILINE)
    return found[1] if found else ""


def fired_rules(report: str) -> Counter[str]:
    """How often each rule was applied."""
    return Counter(re.findall(r"\b[A-Z]\w*", _section(report, "fired rules")))


def plan_without_estimates(report: str) -> str:
    return re.sub(r" rows=\S+ cost=\S+$", "", _section(report, "chosen plan"), flags=re.MULTILINE)


@dataclass(frozen=True)
class Work:
    """The rows that each build handled for one query."""

    old: int
    new: int
    misestimate: str | None  # What the new build's report blames, if the old one's does not.

    @property
    def factor(self) -> float:
        return max(self.new, 1) / max(self.old, 1)

    @property
    def is_clearly_more(self) -> bool:
        return self.factor >= _CLEAR_FACTOR and self.new - self.old >= _CLEAR_ROWS


def compare_work(old: str, new: str) -> Work | None:
    """From two reports with --analyze. None unless both ran the query."""
    # A build that states no total is compared by its operators' rows.
    for pattern in (r"^work: (\d+) rows$", r" cost=\S+ actual=(\d+)"):
        before, after = (re.findall(pattern, report, re.MULTILINE) for report in (old, new))
        if before and after:
            blamed = re.search(r"^misestimate: (?!none).*", new, re.MULTILINE)
            is_new = blamed is not None and blamed[0] not in old
            misestimate = blamed[0] if blamed and is_new else None
            return Work(sum(map(int, before)), sum(map(int, after)), misestimate)
    return None
