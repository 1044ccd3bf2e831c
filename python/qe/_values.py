"""Python's values to and from the raw forms that python/native/values.h describes."""

import datetime as dt
import decimal
import operator
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from qe._native import Type

Convert = Callable[[Any], Any]

_EPOCH = dt.datetime(1970, 1, 1)
_EPOCH_IN_UTC = _EPOCH.replace(tzinfo=dt.UTC)
_MICROSECOND = dt.timedelta(microseconds=1)
_MOST_DIGITS = 38
# The caller's own context could round.
_EXACT = decimal.Context(prec=decimal.MAX_PREC, rounding=decimal.ROUND_HALF_UP)


class Interval(NamedTuple):
    """An interval with months, which a timedelta cannot hold."""

    months: int
    days: int = 0
    nanoseconds: int = 0


def _or_none(convert: Convert) -> Convert:
    return lambda value: None if value is None else convert(value)


def _zone_named(name: str) -> dt.tzinfo:
    if name == "UTC":
        return dt.UTC
    if name[0] in "+-":
        return dt.time.fromisoformat("00:00" + name).tzinfo or dt.UTC
    from zoneinfo import ZoneInfo

    return ZoneInfo(name)


def _timestamp_decoder(type_: Type) -> Convert:
    ticks = 1000 if type_.counts_nanoseconds else 1
    if not type_.zone:
        return lambda raw: _EPOCH + raw // ticks * _MICROSECOND
    zone = _zone_named(type_.zone)
    return lambda raw: (_EPOCH_IN_UTC + raw // ticks * _MICROSECOND).astimezone(zone)


def _decoded_interval(raw: tuple[int, int, int]) -> Interval | dt.timedelta:
    months, days, nanoseconds = raw
    if months or abs(days) >= dt.timedelta.max.days:
        return Interval(*raw)
    return dt.timedelta(days, microseconds=nanoseconds // 1000)


def _nested_decoder(type_: Type) -> Convert:
    if type_.kind == "map":
        [(_, key_type), (_, value_type)] = type_.children[0][1].children
        key, value = decoder_for(key_type), decoder_for(value_type)
        gather = list if key_type.children else dict  # A list cannot be a dict's key.
        return lambda raw: gather((key(k), value(v)) for k, v in raw)
    parts = [(name, decoder_for(child)) for name, child in type_.children]
    if type_.kind == "list":
        return lambda raw: list(map(parts[0][1], raw))
    return lambda raw: {name: decode(x) for (name, decode), x in zip(parts, raw, strict=True)}


def same(value: Any) -> Any:
    return value


def decoder_for(type_: Type) -> Convert:
    """The function that makes Python's value of a raw one. It is `same` if they do not differ."""
    match type_.kind:
        case "decimal":
            exponent = -type_.scale
            return _or_none(lambda raw: decimal.Decimal(raw).scaleb(exponent, _EXACT))
        case "date":
            return _or_none(lambda raw: dt.date.fromordinal(raw + _EPOCH.toordinal()))
        case "timestamp":
            return _or_none(_timestamp_decoder(type_))
        case "time":
            return _or_none(lambda raw: (_EPOCH + raw // 1000 * _MICROSECOND).time())
        case "interval":
            return _or_none(_decoded_interval)
        case "uuid":
            from uuid import UUID

            return _or_none(lambda raw: UUID(bytes=raw))
        case "list" | "struct" | "map":
            return _or_none(_nested_decoder(type_))
    return same


class _Instant(dt.datetime):
    """A datetime64 with its nanoseconds, under the name that pandas's Timestamp has for them."""

    nanosecond = 0


def _plain_time(value: Any) -> Any:
    """NumPy's datetime64 or timedelta64."""
    whole = value.astype(type(value).__name__ + "[us]")
    plain = whole.item()
    if isinstance(plain, int):
        raise ValueError(f"{value!r} is out of range")
    if plain is None or whole == value:
        return plain
    nanoseconds = int((value - whole).astype("timedelta64[ns]").astype(int))
    if isinstance(plain, dt.timedelta):
        return Interval(0, 0, _nanoseconds_in(plain) + nanoseconds)
    instant = _Instant.combine(plain, plain.time())
    instant.nanosecond = nanoseconds
    return instant


def _plain(value: Any) -> Any:
    """A value of NumPy or pandas as one of Python's own, and their missing values as None."""
    if type(value).__module__.partition(".")[0] not in ("numpy", "pandas"):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if type(value).__name__ in ("datetime64", "timedelta64"):
        return _plain_time(value)
    if type(value).__name__ == "float32":  # As in a table, it stands for its shortest decimal form.
        return float(str(value))
    if type(value).__name__ == "ndarray" and value.ndim and value.dtype.kind in "Mmf":
        return list(value)  # `tolist` would make integers of times in nanoseconds.
    return value.tolist() if hasattr(value, "tolist") else value


def _kind_of(value: Any) -> str:
    match value:
        case bool():
            return "BOOLEAN"
        case int():
            return "BIGINT" if -(2**63) <= value < 2**63 else "DECIMAL"
        case float():
            return "DOUBLE"
        case decimal.Decimal():
            return "DECIMAL" if value.is_finite() else "DOUBLE"
        case str():
            return "VARCHAR"
        case bytes() | bytearray() | memoryview():
            return "BLOB"
        case dt.datetime():
            zoned = "" if value.utcoffset() is None else "TZ"
            return f"TIMESTAMP{zoned}{'_NS' if getattr(value, 'nanosecond', 0) else ''}"
        case dt.date():
            return "DATE"
        case dt.time():
            return "TIME"
        case dt.timedelta() | Interval():
            return "INTERVAL"
        case list() | tuple():
            return "LIST"
        case Mapping():
            return "STRUCT"
    if "uuid" in sys.modules and isinstance(value, sys.modules["uuid"].UUID):
        return "UUID"
    raise TypeError(f"qe has no type for a {type(value).__name__}")


# Where values of both kinds are together, the first is read as the second.
_WIDENINGS = [
    ("BIGINT", "DECIMAL"),
    ("BIGINT", "DOUBLE"),
    ("DECIMAL", "DOUBLE"),
    ("TIMESTAMP", "TIMESTAMP_NS"),
    ("TIMESTAMPTZ", "TIMESTAMPTZ_NS"),
]


def _decimal_type(values: list[Any]) -> Type:
    numbers = [decimal.Decimal(value) for value in values]
    scale = max(max(-int(number.as_tuple().exponent), 0) for number in numbers)
    digits = max(max(number.adjusted() + 1, 0) for number in numbers) + scale
    if digits > _MOST_DIGITS:
        raise ValueError(f"a DECIMAL has at most {_MOST_DIGITS} digits, and this needs {digits}")
    return Type.named(f"DECIMAL({max(digits, 1)}, {scale})")


def type_of(values: Iterable[Any]) -> Type:
    """The one type that holds all the values."""
    present = [value for value in map(_plain, values) if value is not None]
    kinds = set(map(_kind_of, present))
    kinds -= {narrow for narrow, wide in _WIDENINGS if wide in kinds}
    if len(kinds) > 1:
        raise TypeError(f"no one type holds values of {' and '.join(sorted(kinds))}")
    match kinds.pop() if kinds else "NULL":
        case "DECIMAL":
            return _decimal_type(present)
        case "LIST":
            return Type.list_of(type_of(item for value in present for item in value))
        case "STRUCT":
            names = list(dict.fromkeys(name for value in present for name in value))
            if not names or not all(isinstance(name, str) for name in names):
                raise TypeError("a dict stands for a STRUCT, so it needs keys that are strings")
            return Type.struct_of(names, [type_of(v.get(name) for v in present) for name in names])
        case name:
            return Type.named(name)


def _nanoseconds_in(span: dt.timedelta) -> int:
    """pandas's spans and instants have nanoseconds too."""
    whole = (span.days * 86_400 + span.seconds) * 1_000_000 + span.microseconds
    return whole * 1000 + int(getattr(span, "nanoseconds", 0))


def _raw_instant(value: dt.datetime, type_: Type) -> int:
    if (value.utcoffset() is None) == bool(type_.zone):
        raise TypeError(f"a {type_} takes a datetime {'with' if type_.zone else 'without'} a zone")
    nanoseconds = _nanoseconds_in(value - (_EPOCH_IN_UTC if type_.zone else _EPOCH))
    if isinstance(value, _Instant):
        nanoseconds += value.nanosecond
    return nanoseconds if type_.counts_nanoseconds else nanoseconds // 1000


def raw_of(value: Any, type_: Type) -> Any:
    """Raises a TypeError if the value is not of that type."""
    value = _plain(value)
    match type_.kind, value:
        case _, None:
            return None
        case ("boolean", bool()) | ("text", str()):
            return value
        case "integer", int():
            return operator.index(value)
        case "double", int() | float() | decimal.Decimal():
            return float(value)
        case "decimal", int() | decimal.Decimal():
            scaled = decimal.Decimal(value).scaleb(type_.scale, _EXACT)
            return int(scaled.to_integral_value(context=_EXACT))
        case "blob", bytes() | bytearray() | memoryview():
            return bytes(value)
        case "uuid", _ if _kind_of(value) == "UUID":
            return value.bytes
        case "timestamp", dt.datetime():
            return _raw_instant(value, type_)
        case "date", dt.date() if not isinstance(value, dt.datetime):
            return value.toordinal() - _EPOCH.toordinal()
        case "time", dt.time(tzinfo=None):
            return _nanoseconds_in(dt.datetime.combine(_EPOCH, value) - _EPOCH)
        case "interval", Interval():
            return tuple(value)
        case "interval", dt.timedelta():
            return 0, 0, _nanoseconds_in(value)
        case "list", list() | tuple():
            element = type_.children[0][1]
            return [raw_of(item, element) for item in value]
        case "struct", Mapping() if value.keys() <= {name for name, _ in type_.children}:
            return [raw_of(value.get(name), child) for name, child in type_.children]
        case "map", Mapping():
            [(_, key), (_, item)] = type_.children[0][1].children
            return [[raw_of(k, key), raw_of(v, item)] for k, v in value.items()]
    raise TypeError(f"a {type(value).__name__} is no {type_}")
