"""Tables, series and functions, and the statements that run on them."""

import atexit
import datetime as dt
import os
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, Self

from qe import _frames, _functions, _native, _values, errors
from qe._cursor import Cursor
from qe._reports import Explanation, Verification
from qe._result import Result

Parameters = Sequence[Any] | Mapping[str, Any] | None
Language = Literal["sql", "promql"]
Stage = Literal[
    "syntax", "bound", "rewritten", "memo", "canonical", "alternatives", "best", "physical"
]
Time = dt.datetime | str | float
Path = str | os.PathLike[str]


def _typed(parameters: Parameters) -> dict[str, tuple[_native.Type, Any]]:
    if isinstance(parameters, str | bytes | set):
        raise TypeError("parameters are a list, a tuple or a dict")
    if not isinstance(parameters, Mapping):
        numbered = enumerate(() if parameters is None else parameters, 1)
        parameters = {str(number): value for number, value in numbered}
    typed = {}
    for name, value in parameters.items():
        type_ = _values.type_of([value])
        if type_.kind == "null":  # A NULL of this type takes whatever type it meets.
            type_ = _native.Type.named("VARCHAR")
        typed[name] = type_, _values.raw_of(value, type_)
    return typed


def _settings(options: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Spells options as the command line does."""
    settings = []
    for name, given in options.items():
        if isinstance(given, Mapping):
            values = [f"{key}:{value}" for key, value in given.items()]
        else:
            values = given if isinstance(given, list) else [given]
        settings += [(name, str(v).lower() if isinstance(v, bool) else str(v)) for v in values]
    return settings


def _bytes_in(size: int | str | None) -> int | None:
    if not isinstance(size, str):
        return size
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([KMGT]?)(?:I?B)?", size.upper())
    if match is None:
        raise ValueError(f"{size!r} is no size, such as '500MB'")
    return int(float(match[1]) * (1 << 10 * " KMGT".index(match[2] or " ")))


def _instant(time: Time) -> dt.datetime | str:
    return dt.datetime.fromtimestamp(time, dt.UTC) if isinstance(time, int | float) else time


def _subject(query: str, parameters: Parameters, language: Language) -> _native.Subject:
    if language not in ("sql", "promql"):
        raise ValueError(f"the language is 'sql' or 'promql', and not {language!r}")
    return _native.Subject(query, _typed(parameters), language == "promql")


class Session:
    """Made by `connect`. Threads may share one, and their statements then take turns."""

    def __init__(self, native: _native.Session) -> None:
        self._native: _native.Session | None = native
        self._lock = threading.Lock()
        self._user: int | None = None  # The thread that holds the lock.
        self._closed_because = "the session is closed"
        self._callbacks: dict[str, _functions.Callback] = {}
        self._failures = _functions.FailureLog()

    def sql(self, script: str, parameters: Parameters = None) -> Result:
        """Runs the statements, and returns the rows of the last query among them.

        A list has the values of `?`, or of `$1` and so on, and a dict those of `$name`. A value is
        never read as SQL.
        """
        typed = _typed(parameters)
        with self._turn() as native:
            return Result(*native.run(script, typed))

    def promql(
        self,
        query: str,
        *,
        time: Time | None = None,
        start: Time | None = None,
        end: Time | None = None,
        step: dt.timedelta | str | float | None = None,
    ) -> Result:
        """Runs an instant query, by default at the newest sample, or else a range query.

        The result has a row for each sample, and a column for each label. A time without a zone is
        in UTC, and a number counts seconds.
        """
        arguments: list[Any] = [query]
        if start is not None and end is not None and step is not None and time is None:
            length = dt.timedelta(seconds=step) if isinstance(step, int | float) else step
            arguments += [_instant(start), _instant(end), length]
        elif (start, end, step) != (None, None, None):
            raise TypeError("pass either `time`, or all of `start`, `end` and `step`")
        elif time is not None:
            arguments.append(_instant(time))
        return self.sql(f"FROM promql({', '.join('?' * len(arguments))})", arguments)

    def register(self, name: str, table: Any, **options: Any) -> None:
        """Makes a table of a data frame, a dict of columns, any other Arrow stream, or a path.

        It replaces a table of that name. Later changes to a data frame do not show in it, but a
        NumPy array under a Polars or Arrow table must not change. Only a path takes `options`, such
        as `delimiter=";"`.
        """
        if isinstance(table, str | os.PathLike):
            # A wrong option must raise before the old table is dropped.
            path, checked = os.fsencode(table), _native.FileOptions.of(_settings(options))
            self.unregister(name)
            with self._turn() as native:
                return native.add_file(name, path, checked)
        if options:
            raise TypeError("only a path takes options")
        stream = _frames.stream_of(table)
        with self._turn() as native:
            return native.borrow(name, stream)

    def unregister(self, name: str) -> None:
        """Drops the table, if there is one."""
        quoted = name.replace('"', '""')
        self.sql(f'DROP TABLE IF EXISTS "{quoted}"')

    def add_series(self, path: Path, **options: Any) -> None:
        """Adds a file of series, or a Prometheus data folder, for PromQL to read."""
        import glob

        # The engine would find out only later, and then fail every PromQL query of the session.
        if not os.path.exists(path) and not glob.glob(os.fspath(path), recursive=True):
            message = f"cannot read {os.fspath(path)!r}: No such file or directory"
            raise errors.error_of("input", f"input error: {message}", {"message": message})
        with self._turn() as native:
            native.add_series(os.fsencode(path), _settings(options))

    def create_function(
        self,
        name: str,
        function: Callable[..., Any],
        parameters: Sequence[Any] | None = None,
        returns: Any = None,
    ) -> None:
        """Lets SQL call `function`, which must give the same result for the same arguments.

        A type is a Python type or the name of an SQL type, and by default the annotation. A NULL
        argument gives NULL without a call. Calling this again replaces the function.
        """
        signature = _functions.signature_of(function, parameters, returns)
        callback = _functions.Callback(name, function, signature, self._failures)
        with self._turn() as native:
            known = self._callbacks.get(name.lower())
            if known is None:
                native.add_function(name, *signature, callback)
                self._callbacks[name.lower()] = callback
            elif known.spelling == callback.spelling:
                known.function = function
            else:
                raise TypeError(f"function {name} exists with other types")

    def tables(self) -> list[str]:
        """The names of the tables and views."""
        with self._turn() as native:
            return native.table_names()

    def stage(
        self,
        query: str,
        stage: Stage = "best",
        parameters: Parameters = None,
        *,
        language: Language = "sql",
        header: bool = False,
    ) -> str:
        """The query at one stage, as the tools print it.

        With `header`, a plan comes with its tables, and is valid input for `--from plan`.
        """
        subject = _subject(query, parameters, language)
        if stage != "syntax" and stage not in _native.Stage.__members__:
            raise ValueError(f"the stages are syntax, {', '.join(_native.Stage.__members__)}")
        with self._turn() as native:
            if stage == "syntax":
                return native.syntax_tree(subject)
            return native.stage(subject, _native.Stage[stage], header)

    def explain(
        self,
        query: str,
        parameters: Parameters = None,
        *,
        language: Language = "sql",
        analyze: bool = False,
        timing: bool = False,
    ) -> Explanation:
        """The chosen plan and how it was found. `analyze` and `timing` also run it."""
        import json

        subject = _subject(query, parameters, language)
        with self._turn() as native:
            return Explanation(json.loads(native.explain(subject, analyze, timing)))

    def verify(
        self, query: str, parameters: Parameters = None, *, language: Language = "sql"
    ) -> Verification:
        """Runs the plans that the optimizer considered, and holds each to a simple interpreter."""
        subject = _subject(query, parameters, language)
        with self._turn() as native:
            return Verification(**native.verify(subject))

    def interrupt(self) -> None:
        """Ends the statement that another thread is running, with a CancelledError."""
        if (native := self._native) is not None:
            native.cancel()

    def cursor(self) -> Cursor:
        return Cursor(self)

    def execute(self, sql: str, parameters: Parameters = None) -> Cursor:
        return self.cursor().execute(sql, parameters)

    def executemany(self, sql: str, parameters: Iterable[Parameters]) -> Cursor:
        return self.cursor().executemany(sql, parameters)

    def commit(self) -> None:
        """Does nothing, since each statement takes effect at once."""

    def rollback(self) -> None:
        raise errors.NotSupportedError("qe has no transactions")

    def close(self) -> None:
        """Frees the tables. Results stay usable."""
        if self._native is not None:
            with self._turn():
                self._native = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _turn(self) -> Iterator[_native.Session]:
        is_in_function = getattr(_functions.running, "log", None) is self._failures
        if is_in_function or self._user == threading.get_ident():
            raise errors.InterfaceError("a session cannot be used from within its own statement")
        with _listed(self), self._lock:
            _end_if_left_behind()
            if (native := self._native) is None:
                raise errors.InterfaceError(self._closed_because)
            try:
                self._user = threading.get_ident()
                yield native
            except errors.Error as error:
                _end_if_left_behind()
                if self._failures.interruption is not None:
                    raise self._failures.interruption from None
                error.__cause__ = self._failures.by_message.get(error.message)
                raise
            finally:
                self._user = self._failures.interruption = None
                self._failures.by_message.clear()
                notes = native.take_notes()
        for note in notes:
            warnings.warn(note, errors.Note, stacklevel=4)

    def _end_statement(self) -> None:
        while not self._lock.acquire(timeout=0.01):
            self.interrupt()
        self._lock.release()

    def _after_fork(self) -> None:
        """The thread that was running a statement is gone, and left the session half changed."""
        if self._lock.locked() and self._user != threading.get_ident():
            _abandoned.append(self._native)
            self._native, self._user, self._lock = None, None, threading.Lock()
            self._closed_because = "the process forked while another thread was using the session"


_in_use: list[Session] = []  # An entry for each thread that has a turn, or waits for one.
_abandoned: list[_native.Session | None] = []
_exiting_threads: list[int] = []


@contextmanager
def _listed(session: Session) -> Iterator[None]:
    _in_use.append(session)
    try:
        yield
    finally:
        _in_use.remove(session)


@atexit.register
def _end_statements() -> None:
    """Brings daemon threads out of the engine, where Python's way to end them would abort."""
    _exiting_threads.append(threading.get_ident())
    for session in _in_use.copy():
        session._end_statement()


def _end_if_left_behind() -> None:
    if _exiting_threads and threading.get_ident() not in _exiting_threads:
        raise SystemExit


def _after_fork() -> None:
    for session in _in_use:
        session._after_fork()


os.register_at_fork(after_in_child=_after_fork)


def connect(
    *,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    timeout: float | None = None,
    temp_dir: Path = "",
    time_zone: str = "UTC",
    reads_files: bool = True,
    writes_files: bool = True,
    experimental_promql: bool = False,
) -> Session:
    """Starts a session without tables.

    By default it has a thread for each core, and 80% of the memory, beyond which it spills to
    `temp_dir`. `timeout` is in seconds, for each call. Without `reads_files`, a statement can name
    no path, and without `writes_files` it cannot COPY.
    """
    memory = _bytes_in(memory_limit)
    for name, value in {"threads": threads, "memory_limit": memory, "timeout": timeout}.items():
        if value is not None and not 0 < value < 2**53:
            raise ValueError(f"`{name}` must be positive and finite")
    return Session(
        _native.Session(
            threads or 0,
            memory,
            timeout,
            os.fspath(temp_dir),
            time_zone,
            reads_files,
            writes_files,
            experimental_promql,
        )
    )
