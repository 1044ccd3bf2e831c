"""Compares two builds on one script, and classes each difference."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

from diff.build import Build, Output
from diff.explain import Work, compare_work, fired_rules, plan_without_estimates
from diff.script import Script, Statement

_PLAN = ("qe-plan", "--no-header", "--stage")
_RUN = ("qe-run", "--format", "csv")
_ANALYZE = ("qe-explain", "--analyze")
STAGES = {
    "parse": ("qe-parse",),
    "bind": ("qe-bind", "--no-header"),
    "rewritten": (*_PLAN, "rewritten"),
    "memo": (*_PLAN, "memo"),
    "best": (*_PLAN, "best"),
    "physical": (*_PLAN, "physical"),
    "estimates": ("qe-explain",),
    "result": _RUN,
}

Pair = tuple[Output, Output]  # Old, then new.


class Severity(IntEnum):
    ESTIMATES = 1
    SHAPE = 2
    CHOSEN = 3
    WORK = 4
    ANSWER = 5


@dataclass(frozen=True)
class Change:
    stage: str
    outputs: Pair
    severity: Severity
    note: str = ""


@dataclass(frozen=True)
class Difference:
    statement: Statement
    changes: list[Change]  # In the order of the stages.
    old_rules: Counter[str]
    new_rules: Counter[str]
    work: Work | None

    @property
    def worst(self) -> Change:
        return max(self.changes, key=lambda change: change.severity)

    @property
    def rank(self) -> tuple[Severity, float]:
        """Larger is worse."""
        return self.worst.severity, self.work.factor if self.work else 1


@dataclass(frozen=True)
class Comparison:
    name: str
    queries: int
    failing_in_both: int
    differences: list[Difference]


def compare(old: Build, new: Build, script: Script) -> Comparison:
    outputs = {
        stage: list(zip(old.outputs(command, script), new.outputs(command, script), strict=True))
        for stage, command in STAGES.items()
        if not (stage == "parse" and script.holds_plans)
    }
    runs = list(zip(old.outputs(_ANALYZE, script), new.outputs(_ANALYZE, script), strict=True))
    differences = []
    failing = 0
    for index, statement in enumerate(script.statements):
        pairs = {stage: column[index] for stage, column in outputs.items()}
        failing += statement.is_query and all(side.failure for side in pairs["result"])
        if statement.is_explain and not any(side.failure for side in pairs["result"]):
            del pairs["result"]  # Its rows are the report, and no answer.
        both_valid = partial(_both_valid, old, new, script, index)
        changes = [
            Change(stage, pair, *_classify(stage, pairs, both_valid))
            for stage, pair in pairs.items()
            if pair[0] != pair[1]
        ]
        work = compare_work(*(side.text for side in runs[index]))
        if work and work.is_clearly_more:
            changes.append(Change("work", runs[index], Severity.WORK))
        if changes:
            old_rules, new_rules = (fired_rules(side.text) for side in pairs["estimates"])
            differences.append(Difference(statement, changes, old_rules, new_rules, work))
    queries = sum(statement.is_query for statement in script.statements)
    return Comparison(script.name, queries, failing, differences)


def _classify(
    stage: str, pairs: dict[str, Pair], both_valid: Callable[[], bool]
) -> tuple[Severity, str]:
    old, new = pairs[stage]
    if old.failure != new.failure:
        return Severity.ANSWER, f"{_outcome(old)} before, {_outcome(new)} now"
    if old.failure:
        # Of two errors in a query, the plan decides which comes first.
        return Severity.SHAPE, "fails in both builds, with different messages"
    if stage == "result":
        return _classify_rows(pairs, both_valid)
    if stage == "estimates" and len({plan_without_estimates(s.text) for s in (old, new)}) == 1:
        return Severity.ESTIMATES, ""
    if stage in ("best", "physical"):
        return Severity.CHOSEN, ""
    if stage in ("rewritten", "memo") and _same_plan(pairs):
        return Severity.SHAPE, "the chosen plan is the same"
    return Severity.SHAPE, ""


def _classify_rows(pairs: dict[str, Pair], both_valid: Callable[[], bool]) -> tuple[Severity, str]:
    old, new = (re.findall(r'(?:"[^"]*"|[^"\n])*\n', side.text) for side in pairs["result"])
    if old[:1] != new[:1]:
        return Severity.ANSWER, "the columns differ"
    # One plan has one order, so only a change of plan can excuse another.
    replanned = not _same_plan(pairs)
    operators = set(re.findall(r"^ *(\w+)\[", pairs["bind"][0].text, re.MULTILINE))
    if Counter(old) == Counter(new):
        if replanned and "Sort" not in operators:
            return Severity.SHAPE, "the same rows in another order, which the query leaves open"
        if replanned and both_valid():
            return Severity.SHAPE, "the same rows in another order, which ORDER BY leaves open"
        return Severity.ANSWER, "the same rows in another order"
    if replanned and "Limit" in operators and len(old) == len(new) and both_valid():
        return Severity.SHAPE, "LIMIT picks other rows, which the query leaves open"
    return Severity.ANSWER, "the rows differ"


def _both_valid(old: Build, new: Build, script: Script, index: int) -> bool:
    """Whether the builds agree on the bound plan's rows, and each verifies its plans against them.

    The verifier knows which rows tie, even on keys that the query does not return.
    """
    tables = [statement for statement in script.statements[:index] if not statement.is_query]
    # A plan may use the tables of an earlier one.
    before = script.statements[:index] if script.holds_plans else tables
    alone = replace(script, statements=[*before, script.statements[index]])
    bound = {build.outputs((*_RUN, "--plan", "bound"), alone)[-1] for build in (old, new)}
    verdicts = (build.outputs((*_RUN, "--verify"), alone)[-1].text for build in (old, new))
    return len(bound) == 1 and all(verdict.startswith("verified:") for verdict in verdicts)


def _same_plan(pairs: dict[str, Pair]) -> bool:
    return all(pairs[stage][0] == pairs[stage][1] for stage in ("best", "physical"))


def _outcome(output: Output) -> str:
    if output.failure in (None, "crash", "timeout"):
        return output.failure or "success"
    return f"{output.failure} error"
