"""Rewrites a source so that it holds many mutants, each behind its switch."""

from mutants.draw import Mutant


def planted(source: str, mutants: list[Mutant]) -> str:
    """Every line keeps its number, so a compiler's error points into the original too."""
    outer_first = sorted(mutants, key=lambda mutant: mutant.fault.order)
    # Each edit is (start, rank, end, text). At one place, inner calls close before outer ones do,
    # and both before any call opens.
    edits: list[tuple[int, int, int, str]] = []
    for depth, mutant in enumerate(outer_first, 1):
        fault = mutant.fault
        opening = fault.opening.replace("@", f"0x{mutant.id}")
        edits.append((fault.start, depth, fault.start, opening))
        edits.append((fault.end, -depth, fault.end, fault.closing))
        if fault.comma:
            edits.append((fault.comma[0], 0, fault.comma[1], ","))
    pieces = []
    copied = 0
    for start, _, end, text in sorted(edits):
        pieces += [source[copied:start], text]
        copied = end
    return "".join(pieces) + source[copied:]
