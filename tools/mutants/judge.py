"""Learns which checks reach each mutant, and then runs only those against it."""

from dataclasses import dataclass

from mutants.checks import Check
from mutants.draw import Mutant
from mutants.errors import RunError
from mutants.runner import Outcome, Runner

_BASELINE_TIMEOUT_SECONDS = 600
# A mutant's time is up after this multiple of the unmutated time, and then these seconds.
_TIMEOUT_FACTOR = 5
_TIMEOUT_SLACK_SECONDS = 10

Baseline = dict[Check, Outcome]


@dataclass(frozen=True)
class Verdict:
    mutant: Mutant
    reached_by: int  # The number of checks.
    caught_by: str | None  # The check and how it ended, such as "goldens/a.sql failed".
    seconds: float


def run_unmutated(runner: Runner, check: Check) -> Outcome:
    """A check that depends on timing may fail on a busy machine, so each gets a second try."""
    for _ in range(2):
        outcome = runner.run(check, _BASELINE_TIMEOUT_SECONDS)
        if outcome.passed:
            return outcome
    raise RunError(f"{check.name} {outcome.failure} with no mutant on:\n{outcome.output}")


def judge(runner: Runner, baseline: Baseline, mutant: Mutant) -> Verdict:
    """Runs the cheapest checks first, and stops at the first that fails."""
    reaching = [check for check, outcome in baseline.items() if mutant.id in outcome.reached]
    seconds = 0.0
    for check in sorted(reaching, key=lambda check: baseline[check].seconds):
        timeout = baseline[check].seconds * _TIMEOUT_FACTOR + _TIMEOUT_SLACK_SECONDS
        outcome = runner.run(check, timeout, mutant.id)
        seconds += outcome.seconds
        if outcome.status is not None and outcome.status > 0:
            # It must fail twice, or a check that failed by chance would count as a catch.
            outcome = runner.run(check, timeout, mutant.id)
            seconds += outcome.seconds
        if not outcome.passed:
            return Verdict(mutant, len(reaching), f"{check.name} {outcome.failure}", seconds)
    return Verdict(mutant, len(reaching), None, seconds)
