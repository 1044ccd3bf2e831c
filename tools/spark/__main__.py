"""Runs qe-spark's queries. Each line of input and of output is JSON.

The first line of input has the settings, and each later one a job. A job's answer is an array of
texts for each row, and then an object, which is empty unless the job failed. The end of the input
ends even a job that is running.
"""

import json
import os
import sys
from contextlib import ExitStack
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TextIO

from spark.failures import describe


def read_jobs(requests: TextIO, jobs: SimpleQueue[Any], ended: Event) -> None:
    for line in requests:
        jobs.put(json.loads(line))
    jobs.put(None)
    ended.set()


def serve(conf: dict[str, str], requests: TextIO, answers: TextIO) -> None:
    jobs: SimpleQueue[Any] = SimpleQueue()
    ended = Event()
    Thread(target=read_jobs, args=(requests, jobs, ended), daemon=True).start()
    with ExitStack() as stack:
        session = None
        while job := jobs.get():
            try:
                # Imported here, so that a missing pyspark is the job's failure.
                from spark import launch, views

                session = session or stack.enter_context(launch.started(conf, ended))
                for row in views.rows_of(session, job["views"], job["sql"]):
                    print(json.dumps(row), file=answers)
                outcome = {}
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
                outcome = describe(error)
            if ended.is_set():
                return
            print(json.dumps(outcome), file=answers, flush=True)


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w")
    settings = json.loads(requests.readline())
    # Java inherits the standard streams, and must not write among the answers.
    if not settings["shows_log"]:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    # Ctrl-C is for qe-spark, which then closes the input.
    os.setsid()
    serve(settings["conf"], requests, answers)


main()
