"""The kinds of fault: what each one changes, and the call of switch.h that stands for it."""

from dataclasses import dataclass

from mutants.tokens import Node

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_NEIGHBOURS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_FUNCTIONS = {"<": "Less", "<=": "AtMost", ">": "Greater", ">=": "AtLeast"}
_OUTER_FIRST = ["dropped statement", "dropped condition", "flipped comparison", "off by one"]


@dataclass(frozen=True)
class Fault:
    """A change to source[start:end], which is planted by wrapping that text."""

    kind: str
    start: int
    end: int
    becomes: str  # What the text means when the fault is on, for the report.
    opening: str  # `@` stands for the mutant's number.
    closing: str
    comma: tuple[int, int] | None = None  # An operator that becomes the comma between arguments.

    @property
    def order(self) -> tuple[int, int, int]:
        """Sorts by place. Of two faults that overlap, the one that wraps the other is first."""
        return self.start, -self.end, _OUTER_FIRST.index(self.kind)


def _with_operator(source: str, nodes: list[Node], operator: Node, new: str) -> str:
    return source[nodes[0].start : operator.start] + new + source[operator.end : nodes[-1].end]


def of_comparison(source: str, nodes: list[Node], operator: Node) -> list[Fault]:
    """`a < b` becomes `a >= b`, or `a <= b`. The nodes are the operator and both operands."""
    start, end = nodes[0].start, nodes[-1].end
    flipped = _with_operator(source, nodes, operator, _OPPOSITES[operator.text])
    faults = [Fault("flipped comparison", start, end, flipped, " ::qe_mutant::Flip<@>(", ")")]
    if operator.text in _NEIGHBOURS:
        moved = _with_operator(source, nodes, operator, _NEIGHBOURS[operator.text])
        opening = f" ::qe_mutant::{_FUNCTIONS[operator.text]}<@>("
        comma = (operator.start, operator.end)
        faults.append(Fault("off by one", start, end, moved, opening, ")", comma))
    return faults


def of_literal(literal: Node) -> Fault:
    """`+ 1` becomes `+ 0`, and `= 0` becomes `= 1`."""
    becomes = str(1 - int(literal.text))
    return Fault("off by one", literal.start, literal.end, becomes, "::qe_mutant::Other<@>(", ")")


def of_condition(nodes: list[Node], value: bool) -> Fault:
    """The condition is still evaluated, but `value` is used in its place."""
    word = str(value).lower()
    opening = f" ::qe_mutant::Force<@>({word}, static_cast<bool>("
    return Fault("dropped condition", nodes[0].start, nodes[-1].end, word, opening, "))")


def of_statement(nodes: list[Node]) -> Fault:
    # With an `else` of its own, this `if` cannot take the one that follows the statement.
    opening = "if (::qe_mutant::On<@>()) {} else "
    return Fault("dropped statement", nodes[0].start, nodes[-1].end, "", opening, "")
