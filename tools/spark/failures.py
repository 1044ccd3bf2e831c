"""Turns an exception, with its Java trace, into one of qe's short errors."""

import re

# What views.py puts before a message of its own.
INPUT_MARK = "qe input: "
LONGEST_MESSAGE = 300
INPUT_FAULTS = ("FAILED_READ_FILE", "MALFORMED_", "PATH_NOT_FOUND", "PARQUET_")
LOG_HINT = "--spark-log shows Spark's own output"


def failure(category: str, message: str, hint: str = "") -> dict[str, str]:
    if len(message) > LONGEST_MESSAGE:
        message = message[:LONGEST_MESSAGE] + "..."
    return {"category": category, "error": message, "hint": hint}


def describe(error: Exception) -> dict[str, str]:
    text = str(error)
    if isinstance(error, ImportError):
        hint = "run `ci/peers spark`, or set QE_PYTHON to a Python that has pyspark"
        return failure("runtime", f"cannot start Spark: {text}", hint)
    if "JAVA_GATEWAY_EXITED" in text:
        hint = f"install Java 17 or later (openjdk-17-jre-headless), or set JAVA_HOME; {LOG_HINT}"
        return failure("runtime", "cannot start Spark: no Java, or a bad --master or --conf", hint)
    if own := re.search(
        rf"\[USER_RAISED_EXCEPTION\] {INPUT_MARK}(.*?)(?: SQLSTATE.*)?$", text, re.M
    ):
        return failure("input", own[1])
    # Spark names its errors in brackets. The outermost has the file, and the innermost the cause.
    named = re.findall(r"\[([A-Z][A-Z_.0-9]{5,})\] (.*?)(?:\.? +SQLSTATE.*|\. .*)?$", text, re.M)
    if named:
        category = "input" if named[0][0].startswith(INPUT_FAULTS) else "runtime"
        sentences = dict.fromkeys(message.rstrip(". ") for _, message in (named[0], named[-1]))
        return failure(category, "Spark: " + ": ".join(sentences))
    causes = re.findall(r"^(?:: |Caused by: )[\w.$]+: (.*)", text, re.M)
    message = causes[-1] if causes else text.partition("\n")[0] or type(error).__name__
    return failure("runtime", f"Spark: {message}", LOG_HINT)
