"""Runs statements on another engine, for `--against`.

Each line of input is a statement as a JSON string, and each line of output a JSON object. The
first has the engine's version.
"""

import faulthandler
import json
import os
import signal
import sys
from contextlib import ExitStack
from importlib import import_module

from against.engine import SECONDS_PER_STATEMENT, Engine, RefusedError


def say(**reply: object) -> None:
    print(json.dumps(reply), flush=True)


def serve(engine: Engine) -> None:
    say(version=engine.version)
    with open(os.devnull, "w") as nowhere:
        for line in sys.stdin:
            if not engine.has_timeout:
                faulthandler.dump_traceback_later(SECONDS_PER_STATEMENT, exit=True, file=nowhere)
            try:
                say(kind="rows", rows=engine.run(json.loads(line)))
            except RefusedError as error:
                say(kind=error.kind, message=error.message)
            faulthandler.cancel_dump_traceback_later()


def main(name: str) -> None:
    # So that a server is stopped, and its folder removed.
    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, lambda *_: sys.exit(1))
    with ExitStack() as stack:
        try:
            engine = stack.enter_context(import_module(f"against.{name}_engine").started())
        except ImportError as error:
            say(
                message=f"{error}; run `ci/peers engines`, or set QE_PYTHON to a Python that has it"
            )
        except OSError as error:
            say(message=str(error))
        else:
            serve(engine)


main(sys.argv[1])
