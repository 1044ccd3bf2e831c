"""Finds every fault that can be planted in a source file.

Only the bodies of functions and lambdas are changed. Whatever the compiler must evaluate is left
alone, and so is code that cannot change behaviour, such as an invariant's check or a prefetch.
"""

import re
from collections.abc import Callable, Iterable

from mutants import faults, tokens
from mutants.faults import Fault
from mutants.tokens import Node

_INERT_CALL = re.compile(r"Check|FailInvariant|reserve|shrink_to_fit|madvise|\w*[pP]refetch\w*")
_COMPILE_TIME = {"constexpr", "constinit", "static_assert", "using"}
_UNEVALUATED = {"alignas", "decltype", "noexcept", "requires", "sizeof", "static_assert"}
_SCOPES = {"class", "enum", "namespace", "struct", "union"}
_JUMPS = {"break", "continue", "return", "throw"}
_ASSIGNMENTS = frozenset(["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="])
_SEPARATORS = _ASSIGNMENTS | {",", ";", "?", ":", "return", "throw"}
_SIGNS = frozenset(["+", "-"])
# From the loosest to the tightest.
_LEVELS = [frozenset(level.split()) for level in ("||", "&&", "| ^ &", "== !=", "< <= > >=")]


def _split(nodes: list[Node], at: Callable[[Node], bool]) -> list[tuple[list[Node], Node | None]]:
    """Returns each part with the separator that ends it."""
    parts: list[tuple[list[Node], Node | None]] = []
    start = 0
    for index, node in enumerate(nodes):
        if at(node):
            parts.append((nodes[start:index], node))
            start = index + 1
    return [*parts, (nodes[start:], None)]


def _find(nodes: list[Node], text: str, start: int = 0) -> int:
    """The index of the next such node, or else the number of nodes."""
    return next((i for i in range(start, len(nodes)) if nodes[i].text == text), len(nodes))


def _is_body(previous: Node, node: Node) -> bool:
    """Whether braces hold statements, as in `[&] {`, and not values, as in `T{` or `= {`."""
    if node.text != "{}" or not node.space_before or previous.text == "return":
        return False
    ends_type = previous.text in ("*", "&", "&&", "<>")
    return previous.is_word or ends_type or previous.text in ("()", "[]", "{}")


def _is_expression(statement: list[Node]) -> bool:
    """A declaration has a space between its type and its name: `T x = 1`, but `x.y = 1`."""
    for node in statement[1:]:
        if node.is_binary(_ASSIGNMENTS | {"<<"}):
            break
        if node.space_before and node.text not in (".", "->"):
            return False
    return bool(statement)


def _callee(statement: list[Node]) -> str:
    """The name of the function, if the statement is just a call."""
    is_call = len(statement) > 1 and statement[-1].text == "()" and _is_expression(statement)
    return statement[-2].text if is_call else ""


class _Scanner:
    def __init__(self, source: str, never_return: frozenset[str]) -> None:
        self.source = source
        self.never_return = never_return
        self.found: list[Fault] = []

    def declarations(self, nodes: list[Node]) -> None:
        head: list[Node] = []
        for node in nodes:
            words = {part.text for part in head}
            if node.text == ";":
                self.lambdas(head)
            elif node.text == "{}" and words & _SCOPES:
                self.declarations(node.children)
            elif head and _is_body(head[-1], node):
                name = head[_find(head, "()") - 1].text
                is_constraint = head[-1].text == "requires" or "concept" in words
                if not (_INERT_CALL.fullmatch(name) or is_constraint or "consteval" in words):
                    self.lambdas(head)
                    self.block(node.children)
            else:
                head.append(node)
                continue
            head = []

    def lambdas(self, nodes: list[Node]) -> None:
        """A lambda runs later, even if it is written in a constant."""
        for index, node in enumerate(nodes):
            before = {part.text for part in nodes[max(index - 2, 0) : index]}
            if node.text == "<>" or before & _UNEVALUATED:
                continue
            if index and _is_body(nodes[index - 1], node):
                self.block(node.children)
            else:
                self.lambdas(node.children)

    def block(self, nodes: list[Node]) -> None:
        at = 0
        while at < len(nodes):
            node = nodes[at]
            if node.text == "{}":
                self.block(node.children)
                at += 1
            elif node.text in ("else", "do", "try", "[]"):
                at += 1
            elif node.text in ("case", "default"):
                at = _find(nodes, ":", at) + 1
            elif node.text == "if":
                at = self.branch(nodes, at)
            elif node.text in ("for", "while", "switch", "catch"):
                if node.text == "for":
                    self.loop_start(nodes[at + 1].children)
                self.expressions(nodes[at + 1].children)
                at += 2
            else:
                end = _find(nodes, ";", at)
                self.statement(nodes[at:end])
                at = end + 1

    def branch(self, nodes: list[Node], at: int) -> int:
        """Scans the condition of the `if` at nodes[at], and returns where to go on."""
        if nodes[at + 1].text == "constexpr":
            return at + 3
        head = nodes[at + 1].children
        end = _find(nodes, ";", at)
        body = nodes[at + 2 : end]
        if _INERT_CALL.fullmatch(_callee(body)):
            return end + 1
        self.expressions(head)
        condition = _split(head, lambda node: node.text == ";")[-1][0]
        if _find(condition, "=") == len(condition):
            # Where the body is one statement, dropping that has the effect of `false` already.
            self.found.append(faults.of_condition(condition, self.can_drop(body)))
        return at + 2

    def loop_start(self, head: list[Node]) -> None:
        end = _find(head, ";")
        if [node.text for node in head[:end][-2:]] == ["=", "0"]:
            self.found.append(faults.of_literal(head[end - 1]))

    def can_drop(self, statement: list[Node]) -> bool:
        # What follows a jump may not be written to run. Dropping its condition does the job.
        return (
            _is_expression(statement)
            and statement[0].text not in _JUMPS | {"{}"}
            and _callee(statement) not in self.never_return
        )

    def statement(self, nodes: list[Node]) -> None:
        words = {node.text for node in nodes}
        if not nodes or _INERT_CALL.fullmatch(_callee(nodes)):
            return
        if nodes[0].text in _SCOPES:
            self.declarations(nodes)
        elif words & _COMPILE_TIME:
            self.lambdas(nodes)
        elif self.can_drop(nodes):
            self.found.append(faults.of_statement(nodes))
            self.expressions(nodes)
        elif nodes[0].text in _JUMPS:
            self.expressions(nodes)
        else:
            # The size of an array that is being declared is a constant.
            value = _find(nodes, "=")
            self.expressions([node for node in nodes[:value] if node.text != "[]"] + nodes[value:])

    def expressions(self, nodes: list[Node]) -> None:
        if any(node.text in ("...", "requires") for node in nodes):
            return
        for part, separator in _split(nodes, lambda node: node.text in _SEPARATORS):
            if part and separator and separator.text == "?":
                self.found.append(faults.of_condition(part, False))
            self.operators(part, 0)
        for index, node in enumerate(nodes):
            previous = nodes[index - 1] if index else None
            if node.text == "<>" or (previous and previous.text in _UNEVALUATED):
                continue
            if previous and _is_body(previous, node):
                self.block(node.children)
            elif node.children:
                self.expressions(node.children)
            elif node.text == "1" and previous and previous.is_binary(_SIGNS):
                self.found.append(faults.of_literal(node))

    def operators(self, nodes: list[Node], level: int) -> None:
        if level == len(_LEVELS):
            return
        parts = _split(nodes, lambda node: node.is_binary(_LEVELS[level]))
        if (operator := parts[0][1]) and all(part for part, _ in parts):
            if operator.text in ("&&", "||"):
                neutral = operator.text == "&&"
                self.found += [faults.of_condition(part, neutral) for part, _ in parts]
            elif operator.text not in ("|", "^", "&") and len(parts) == 2:
                self.found += faults.of_comparison(self.source, nodes, operator)
        for part, _ in parts:
            self.operators(part, level + 1)


def functions_that_never_return(sources: Iterable[str]) -> frozenset[str]:
    pattern = re.compile(r"\[\[noreturn[^(]*?(\w+)\(")
    return frozenset(name for source in sources for name in pattern.findall(source))


def scan(source: str, never_return: frozenset[str] = frozenset()) -> list[Fault]:
    """Returns the faults in the order of the source. Of two that overlap, the outer is first."""
    scanner = _Scanner(source, never_return)
    scanner.declarations(tokens.read(source))
    return sorted(scanner.found, key=lambda fault: fault.order)
