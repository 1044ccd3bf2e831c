"""Names each fault of the engine, and puts them in the order that a seed gives."""

import hashlib
from dataclasses import dataclass

from mutants import scanner
from mutants.errors import RunError
from mutants.faults import Fault
from mutants.tokens import UnbalancedError


@dataclass(frozen=True)
class Mutant:
    # Eight hexadecimal digits. They come from the text of the line and not from its number, so
    # they outlast edits to the rest of the file.
    id: str
    path: str  # From the repository's root.
    line: int
    column: int
    line_text: str
    original: str  # The text that the fault changes.
    fault: Fault

    @property
    def last_line(self) -> int:
        return self.line + self.original.count("\n")

    @property
    def layer(self) -> str:
        return "/".join(self.path.split("/")[:2])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def all_mutants(sources: dict[str, str]) -> list[Mutant]:
    never_return = scanner.functions_that_never_return(sources.values())
    mutants: dict[str, Mutant] = {}
    for path, source in sources.items():
        lines = source.split("\n")
        try:
            found = scanner.scan(source, never_return)
        except UnbalancedError as error:
            raise RunError(f"{path}: {error}; is it formatted? Try ci/lint --fix") from error
        for fault in found:
            line = source.count("\n", 0, fault.start) + 1
            original = source[fault.start : fault.end]
            column = fault.start - source.rfind("\n", 0, fault.start)
            text = lines[line - 1].strip()
            name = _digest(f"{path} {text} {original} {fault.becomes}")[:8]
            while name in mutants:
                name = _digest(name)[:8]
            mutants[name] = Mutant(name, path, line, column, text, original, fault)
    return list(mutants.values())


def shuffled(mutants: list[Mutant], seed: int) -> list[Mutant]:
    """A uniform order, in which adding or removing a mutant does not move the others."""
    return sorted(mutants, key=lambda mutant: _digest(f"{seed} {mutant.id}"))
