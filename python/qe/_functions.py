"""SQL functions that are written in Python."""

import datetime as dt
import decimal
import threading
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any

from qe import _values
from qe._native import Type

_SQL_NAMES = {
    bool: "BOOLEAN",
    int: "BIGINT",
    float: "DOUBLE",
    str: "VARCHAR",
    bytes: "BLOB",
    dt.date: "DATE",
    dt.time: "TIME",
    dt.datetime: "TIMESTAMP",
    dt.timedelta: "INTERVAL",
}
_MOST_KEPT_EXCEPTIONS = 1000

running = threading.local()
"""`running.log` is the log of the session whose function this thread is in, if there is one."""


def _type_named(given: Any) -> Type:
    if isinstance(given, str):
        return Type.named(given)
    parts = [part for part in typing.get_args(given) if part is not types.NoneType]
    if typing.get_origin(given) is list:
        return Type.list_of(_type_named(parts[0]))
    if typing.get_origin(given) in (types.UnionType, typing.Union) and len(parts) == 1:
        return _type_named(parts[0])
    if given in _SQL_NAMES:
        return Type.named(_SQL_NAMES[given])
    example = "DECIMAL(18, 2)" if given is decimal.Decimal else "VARCHAR[]"
    raise TypeError(f"{given!r} stands for no one SQL type: name one, as in {example!r}")


def signature_of(
    function: Callable[..., Any], parameters: Sequence[Any] | None, returns: Any
) -> tuple[list[Type], Type]:
    """What is not given comes from the function's annotations."""
    if parameters is None or returns is None:
        import inspect

        signature = inspect.signature(function, eval_str=True)
        if parameters is None:
            parameters = [parameter.annotation for parameter in signature.parameters.values()]
        if returns is None:
            returns = signature.return_annotation
        if any(given is signature.empty for given in [*parameters, returns]):
            raise TypeError("annotate the function's types, or pass `parameters` and `returns`")
    if not parameters:
        raise TypeError("a function needs a parameter, since a pure one without any is a constant")
    return [_type_named(given) for given in parameters], _type_named(returns)


class FailureLog:
    """What a session's functions have raised during one statement.

    The engine reports a row's error only if the answer needs that row. So an exception waits here,
    under its message, until it is known which one ended the statement.
    """

    def __init__(self) -> None:
        self.by_message: dict[str, Exception] = {}
        self.interruption: BaseException | None = None


class Callback:
    """What the engine calls, as python/native/function.h describes."""

    def __init__(
        self,
        name: str,
        function: Callable[..., Any],
        signature: tuple[list[Type], Type],
        log: FailureLog,
    ) -> None:
        self.function = function
        self.spelling = [str(type_) for type_ in (*signature[0], signature[1])]
        self._name = name
        self._decoders = [_values.decoder_for(type_) for type_ in signature[0]]
        self._result_type = signature[1]
        self._log = log

    def __call__(self, raw: list[Any]) -> Any:
        outer, running.log = getattr(running, "log", None), self._log
        try:
            result = self.function(*[f(x) for f, x in zip(self._decoders, raw, strict=True)])
        finally:
            running.log = outer
        return _values.raw_of(result, self._result_type)

    def describe(self, exception: BaseException) -> str | None:
        if not isinstance(exception, Exception):
            self._log.interruption = exception
            return None
        message = f"{self._name} raised {type(exception).__name__}: {exception}"
        message = message.encode(errors="backslashreplace").decode().replace("\0", "\\0")
        if len(self._log.by_message) < _MOST_KEPT_EXCEPTIONS:
            self._log.by_message.setdefault(message, exception)
        return message
