"""What qe-diff prints."""

import difflib
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from diff.compare import Change, Comparison, Difference, Severity

_LABELS = {
    Severity.ESTIMATES: "estimates only",
    Severity.SHAPE: "plan shape",
    Severity.CHOSEN: "chosen plan",
    Severity.WORK: "more work",
    Severity.ANSWER: "answer",
}
_QUERY_WIDTH = 96
_CLASSES = [severity.name.lower() for severity in Severity]


def _diff(change: Change, limit: int) -> list[str]:
    old, new = (side.text.split("\n")[:-1] for side in change.outputs)
    # difflib is quadratic, and of a large result only the first changes are shown.
    same = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    start = max(0, (min(len(old), len(new)) if same is None else same) - 1)
    end = start + max(500, limit)
    hunks = list(difflib.unified_diff(old[start:end], new[start:end], n=1, lineterm=""))[3:]
    lines = ["..." if line.startswith("@@") else line for line in hunks]
    cut = len(lines) > limit or end < max(len(old), len(new))
    return [f"  {change.stage}:", *(f"    {line}" for line in lines[:limit] + ["..."] * cut)]


def describe(name: str, difference: Difference, diff_lines: int) -> str:
    first, worst = difference.changes[0], difference.worst
    query = " ".join(difference.statement.text.split())
    lines = [
        f"{name}:{difference.statement.line}: {_LABELS[worst.severity]}, first at {first.stage}",
        "  " + (query if len(query) <= _QUERY_WIDTH else query[: _QUERY_WIDTH - 3] + "..."),
    ]
    notes = dict.fromkeys(change.note for change in difference.changes if change.note)
    lines += [f"  note: {note}" for note in notes]
    if (work := difference.work) and work.old != work.new:
        lines.append(f"  work: {work.old} -> {work.new} rows ({work.factor:.2f}x)")
        if work.misestimate:
            lines.append(f"  {work.misestimate}")
    old, new = difference.old_rules, difference.new_rules
    counts = [f"{rule} {old[rule]} -> {new[rule]}" for rule in sorted((old - new) + (new - old))]
    if counts:
        lines.append(f"  rules: {', '.join(counts)}")
    if diff_lines:
        # More work is told in one line above, and the plan that causes it says more than its run.
        texts = [change for change in difference.changes if change.stage != "work"]
        worst_text = max(texts, key=lambda change: change.severity, default=first)
        for change in difference.changes:
            tells_more = change.stage == "result" and change.note != first.note
            if change is first or change is worst_text or tells_more:
                lines += _diff(change, diff_lines)
    return "\n".join(lines) + "\n"


@dataclass
class Summary:
    totals: Counter[str] = field(default_factory=Counter)
    by_rule: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, comparison: Comparison) -> None:
        self.totals.update(scripts=1, queries=comparison.queries)
        self.totals["failing"] += comparison.failing_in_both
        for difference in comparison.differences:
            kind = difference.worst.severity.name.lower()
            self.totals[kind] += 1
            old, new = difference.old_rules, difference.new_rules
            for rule in old + new:
                self.by_rule[rule][kind] += 1
                self.by_rule[rule]["more"] += new[rule] > old[rule]
                self.by_rule[rule]["less"] += new[rule] < old[rule]

    def reaches(self, threshold: Severity) -> bool:
        return any(self.totals[kind.name.lower()] for kind in Severity if kind >= threshold)

    def text(self) -> str:
        keys = ["scripts", "queries", "failing", *_CLASSES]
        totals = " ".join(f"{key}={self.totals[key]}" for key in keys)
        return "\n".join([*self._table(), totals])

    def _table(self) -> list[str]:
        if not self.by_rule:
            return []

        def suspicion(rule: str) -> tuple[int, int, str]:
            counts = self.by_rule[rule]
            return -counts["more"] - counts["less"], -counts["answer"], rule

        columns = ["more", "less", *_CLASSES]
        width = max(map(len, self.by_rule))
        lines = ["  ".join(["rule".ljust(width), *columns])]
        for rule in sorted(self.by_rule, key=suspicion):
            cells = [str(self.by_rule[rule][column]).rjust(len(column)) for column in columns]
            lines.append("  ".join([rule.ljust(width), *cells]))
        return [*lines, ""]
