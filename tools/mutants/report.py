"""The text of the results."""

from collections import defaultdict

from mutants.draw import Mutant
from mutants.judge import Verdict

_MOST_CHARACTERS = 90


def _quoted(code: str) -> str:
    text = " ".join(code.split())
    return f"`{text}`" if len(text) <= _MOST_CHARACTERS else f"`{text[:_MOST_CHARACTERS]}...`"


def heading(mutant: Mutant) -> str:
    return f"{mutant.path}:{mutant.line}: {mutant.fault.kind} [{mutant.id}]"


def fate(verdict: Verdict) -> str:
    if verdict.caught_by:
        return f"caught: {verdict.caught_by}"
    if verdict.reached_by == 0:
        return "not reached"
    return f"survived {verdict.reached_by} check{'' if verdict.reached_by == 1 else 's'}"


def _entry(verdict: Verdict) -> str:
    mutant = verdict.mutant
    change = _quoted(mutant.original)
    if mutant.fault.becomes:
        change += f" -> {_quoted(mutant.fault.becomes)}"
    if mutant.original.isdigit():
        change += f" at column {mutant.column} of {_quoted(mutant.line_text)}"
    return f"{heading(mutant)}: {fate(verdict)}\n    {change}\n"


def _table(verdicts: list[Verdict]) -> str:
    layers = defaultdict(list)
    for verdict in verdicts:
        layers[verdict.mutant.layer].append(verdict)
    text = f"{'layer':<20}{'caught':>8}{'survived':>10}{'not reached':>13}{'share caught':>14}\n"
    for layer, members in sorted(layers.items()):
        caught = sum(verdict.caught_by is not None for verdict in members)
        unreached = sum(verdict.reached_by == 0 for verdict in members)
        share = 100 * caught // len(members)
        text += f"{layer:<20}{caught:>8}{len(members) - caught:>10}{unreached:>13}{share:>13}%\n"
    return text


def summary(verdicts: list[Verdict], *, with_caught: bool) -> str:
    """The mutants by file and line, the table by layer, and the totals."""
    listed = [verdict for verdict in verdicts if with_caught or not verdict.caught_by]
    listed.sort(key=lambda verdict: (verdict.mutant.path, verdict.mutant.fault.order))
    caught = sum(verdict.caught_by is not None for verdict in verdicts)
    totals = f"{caught} caught, {len(verdicts) - caught} survived\n"
    return "\n".join(filter(None, ["".join(map(_entry, listed)), _table(verdicts), totals]))
