"""Shows files to Spark as views with qe's names and types, and runs a query over them."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql

from spark.failures import INPUT_MARK
from spark.spellings import MISSING_MARKERS, pattern_of

# As file_tables.cc and csv_files.cc write it.
Reading = dict[str, Any]

# Spark reads "" as NULL unless NULL has a spelling of its own. These are noncharacters.
NO_TEXT = "\ufdd0\ufdd1"


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def literal_paths(paths: list[str]) -> list[str]:
    """Spark takes each path for a glob, on the cluster's default file system."""
    return ["file://" + re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", path) for path in paths]


def input_error(*pieces: Column | str) -> Column:
    return sql.raise_error(sql.concat(*(sql.lit(piece) for piece in (INPUT_MARK, *pieces))))


def folder_values(part: Reading) -> dict[str, Column]:
    """The partition columns of some files as text, each named for its column's number."""
    return {f"c{n}": sql.lit(text).cast("string") for n, text in part["folders"].items()}


def read_parquet_part(session: SparkSession, reading: Reading, part: Reading) -> DataFrame:
    def value_of(ordinal: int, column: Reading) -> Column:
        if "field" not in column:
            return folder_values(part).get(f"c{ordinal}", sql.lit(None))
        field = sql.col(quoted(column["field"]))
        # qe reads a 32-bit float as the digits that it prints with.
        return field.cast("string") if column["stored"] == "FLOAT" else field

    columns = reading["columns"]
    fields = [f"{quoted(each['field'])} {each['stored']}" for each in columns if "field" in each]
    rows = session.read.schema(", ".join(fields) or f"{quoted(NO_TEXT)} INT")
    return rows.parquet(*literal_paths(part["paths"])).select(
        *(
            value_of(n, each).cast(each["type"]).alias(each["name"])
            for n, each in enumerate(columns)
        )
    )


def read_parquet(session: SparkSession, reading: Reading) -> DataFrame:
    return reduce(
        lambda above, below: above.union(below),
        (read_parquet_part(session, reading, part) for part in reading["parts"]),
    )


def typed(field: Column, column: Reading, nulls: list[str]) -> Column:
    """Spark's own CSV types would round 1.234 to fit, and read 1,5 as 15."""
    if "refusal" in column:
        # qe-spark has seen to it that the query does not use this column.
        return sql.lit(None).cast(column["type"])
    text = sql.trim(field)
    markers = [marker for marker in nulls if marker]
    fault = input_error(
        "cannot read '",
        sql.left(field, sql.lit(40)),
        f"' as {column['type']} for column '{column['name']}'",
        ", whose type comes from the first rows; set option types" if column["inferred"] else "",
    )
    if column["type"] == "STRING":
        if "was_empty" in column:
            # qe-run may give such a column a type, and then 10 is above 9.
            typeable = "|".join(pattern_of(each, True) for each in ("DOUBLE", "TIMESTAMP_NTZ"))
            field = sql.when(text.rlike(typeable), fault).otherwise(field)
        return sql.when(~text.isin(markers), field) if markers else field
    value = text.try_cast(column["type"])
    is_plain = text.rlike(pattern_of(column["type"], column["inferred"]))
    if markers:
        is_plain &= ~text.isin(markers)
    is_missing = text.isin("", *markers) if nulls else sql.upper(text).isin("", *MISSING_MARKERS)
    return (
        sql.when(is_plain, sql.coalesce(value, fault))
        .when(field.isNotNull() & ~is_missing, fault)
        .cast(column["type"])
    )


def read_csv_part(session: SparkSession, reading: Reading, part: Reading) -> DataFrame:
    """The fields of some files as text, each named for its column's number."""
    fields = [f"c{ordinal}" for ordinal in part["fields"]]
    rows = session.read.csv(
        literal_paths(part["paths"]),
        schema=", ".join(f"{field} STRING" for field in fields),
        mode="FAILFAST",
        sep=part["delimiter"].replace("\\", "\\\\"),
        header=reading["header"],
        escape='"',
        multiLine=True,
        unescapedQuoteHandling="RAISE_ERROR",
        nullValue=NO_TEXT,
        ignoreLeadingWhiteSpace=reading["trim"],
        ignoreTrailingWhiteSpace=reading["trim"],
    )
    # After a first line that ends in LF, Spark leaves the CR of a later CRLF in the last field.
    last = sql.nullif(rows[fields[-1]], sql.lit("\r"))
    rows = rows.withColumn(fields[-1], sql.regexp_replace(last, r"\r\z", ""))
    if part["skip_empty_rows"]:
        is_filled = (rows[field].rlike(r"^\z|\S") for field in fields)
        rows = rows.where(reduce(or_, is_filled))
    return rows.withColumns(folder_values(part))


def read_csv(session: SparkSession, reading: Reading) -> DataFrame:
    rows = reduce(
        lambda above, below: above.unionByName(below, allowMissingColumns=True),
        (read_csv_part(session, reading, part) for part in reading["parts"]),
    )
    return rows.select(
        *(
            typed(sql.col(f"c{ordinal}"), column, reading["nulls"]).alias(column["name"])
            for ordinal, column in enumerate(reading["columns"])
        )
    )


def rows_of(session: SparkSession, views: dict[str, Reading], query: str) -> Iterator[Any]:
    """Each value is text or None, since Python's types would change some."""
    for name, reading in views.items():
        read = read_csv if reading["format"] == "csv" else read_parquet
        read(session, reading).createOrReplaceTempView(quoted(name))
    result = session.sql(query)
    names = [f"c{ordinal}" for ordinal in range(len(result.columns))]
    texts = result.toDF(*names).select(*(sql.col(name).cast("string") for name in names))
    yield from texts.toLocalIterator(prefetchPartitions=True)
