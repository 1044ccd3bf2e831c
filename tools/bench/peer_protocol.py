"""A peer's side of the protocol that peer.h describes."""

import sys
import time
from collections.abc import Callable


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
