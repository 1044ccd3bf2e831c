"""The CSV values that Spark's casts read as qe does."""

import re

# As in engine/io/text/respelling.cc.
MISSING_MARKERS = (
    *("NA", "N/A", "N.A.", "#N/A", "#NA", "<NA>", "NULL", "NONE", "NIL"),
    *("\\N", "-", "--", "?", "."),
)

DATE = r"(?!0000)\d{4}-\d\d-\d\d"
TIME = r"\d\d:\d\d(:\d\d(\.\d{1,6})?)?"


def pattern_of(spark_type: str, is_inferred: bool) -> str:
    """A type that was inferred takes no value that would have changed it, such as 007 or 1.255."""
    whole = r"-?(0|[1-9]\d*)" if is_inferred else r"[-+]?\d+"
    number = rf"({whole}(\.\d*)?|-?\.\d+)"
    if decimal := re.fullmatch(r"DECIMAL\(\d+,(\d+)\)", spark_type):
        pattern = rf"(?!.*\.\d{{{int(decimal[1]) + 1}}}){number}" if is_inferred else number
    else:
        pattern = {
            "BOOLEAN": "(?i)true|false",
            "DOUBLE": rf"(?i){number}(e[-+]?\d+)?|nan|[-+]?inf(inity)?",
            "DATE": DATE,
            # A cast to TIMESTAMP_NTZ would drop an offset, which qe applies.
            "TIMESTAMP_NTZ": rf"{DATE}([T ]{TIME}Z?)?",
        }.get(spark_type, whole)
    return rf"^(?:{pattern})\z"
