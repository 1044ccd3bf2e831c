"""An exception for each of qe's categories of error, within the DB-API's hierarchy."""

from typing import Any


class Warning(UserWarning):
    """The base of qe's warnings."""


class Note(Warning):
    """A remark that is no error, such as which lines of a file were passed over."""


class Error(Exception):
    """The base of qe's errors. Its text is the whole diagnostic, as the tools print it."""

    category = ""
    message = ""
    """What is wrong, without the place or the hint."""
    hint = ""
    file: str | None = None
    """A path, or a name such as `<sql>`. It is None, as are the next two, without a place."""
    line: int | None = None
    column: int | None = None
    """In characters. Lines and columns count from 1."""


class InterfaceError(Error):
    """A session or a cursor was used in a way that cannot work, such as after closing it."""


class DatabaseError(Error):
    pass


class ProgrammingError(DatabaseError):
    pass


class DataError(DatabaseError):
    pass


class OperationalError(DatabaseError):
    pass


class NotSupportedError(DatabaseError):
    pass


class IntegrityError(DatabaseError):
    """The DB-API asks for this name. qe reports a broken constraint as a RuntimeError."""


class ParseError(ProgrammingError):
    category = "parse"


class BindError(ProgrammingError):
    """An unknown name, or types that do not fit."""

    category = "bind"


class UnsupportedError(NotSupportedError):
    category = "unsupported"


class RuntimeError(DataError):
    """A value could not be computed or stored, as in a division by zero."""

    category = "runtime"


class InputError(OperationalError):
    """A file or a data frame could not be read."""

    category = "input"


class LimitError(OperationalError):
    """A statement ran out of time or memory, or is too large."""

    category = "limit"


class CancelledError(LimitError):
    """Another thread has called `Session.interrupt`."""


class InternalError(DatabaseError):
    """A fault in qe."""

    category = "internal"


_KINDS = (ParseError, BindError, UnsupportedError, RuntimeError, InputError, LimitError)
_BY_CATEGORY = {"cancelled": CancelledError, **{kind.category: kind for kind in _KINDS}}


def error_of(category: str, diagnostic: str, fields: dict[str, Any]) -> Error:
    """Makes the exception for a failure in the engine."""
    error = _BY_CATEGORY.get(category, InternalError)(diagnostic)
    vars(error).update(fields)
    return error
