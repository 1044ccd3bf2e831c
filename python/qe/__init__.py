"""qe, a query engine for SQL and PromQL, with the same answer on every run.

session = qe.connect()
session.register("t", frame)  # pandas, Polars, pyarrow, or any other Arrow stream
session.sql("SELECT city, SUM(amount) FROM t GROUP BY city").to_pandas()
"""

from qe._cursor import Cursor
from qe._native import version as __version__
from qe._reports import Determinacy, Equivalence, Explanation, Tie, Verification, check, equivalent
from qe._result import Result
from qe._session import Session, connect
from qe._values import Interval
from qe.errors import (
    BindError,
    CancelledError,
    DatabaseError,
    DataError,
    Error,
    InputError,
    IntegrityError,
    InterfaceError,
    InternalError,
    LimitError,
    Note,
    NotSupportedError,
    OperationalError,
    ParseError,
    ProgrammingError,
    UnsupportedError,
)
from qe.errors import RuntimeError as RuntimeError
from qe.errors import Warning as Warning

# What the DB-API asks a module to say of itself.
apilevel = "2.0"
threadsafety = 2
paramstyle = "qmark"

# RuntimeError and Warning are left out, so that `from qe import *` does not hide Python's own.
__all__ = [
    "BindError",
    "CancelledError",
    "Cursor",
    "DataError",
    "DatabaseError",
    "Determinacy",
    "Equivalence",
    "Error",
    "Explanation",
    "InputError",
    "IntegrityError",
    "InterfaceError",
    "InternalError",
    "Interval",
    "LimitError",
    "NotSupportedError",
    "Note",
    "OperationalError",
    "ParseError",
    "ProgrammingError",
    "Result",
    "Session",
    "Tie",
    "UnsupportedError",
    "Verification",
    "__version__",
    "check",
    "connect",
    "equivalent",
]
