"""A peer's side of the protocol that peer.h describes."""

import sys
import time
from collections.abc import Callable, Iterable
from decimal import Decimal


def quote(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark * 2) + mark


def field(value: object) -> str:
    if value is None:
        return ""
    return quote(f"{value:f}" if isinstance(value, Decimal) else str(value), '"')


def record(values: Iterable[object]) -> str:
    return "|".join(map(field, values)) + "\n"


def serve(verbs: dict[str, Callable[[str], str]]) -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    while header := requests.readline():
        verb, size = header.decode().split()
        argument = requests.read(int(size)).decode(errors="surrogateescape")
        start = time.perf_counter_ns()
        text = verbs[verb](argument)
        elapsed = time.perf_counter_ns() - start
        reply = text.encode()
        replies.write(f"{elapsed} {len(reply)}\n".encode() + reply)
        replies.flush()
