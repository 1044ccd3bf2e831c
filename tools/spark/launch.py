"""Starts a Spark session with the settings that qe's SQL needs, and leaves nothing of it behind."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from pyspark import SparkConf, SparkContext
from pyspark.find_spark_home import _find_spark_home
from pyspark.sql import SparkSession

LOOPBACK = "127.0.0.1"
DEFAULTS = {
    "spark.master": "local[*]",
    "spark.app.name": "qe-spark",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.ansi.enabled": "true",
    "spark.sql.caseSensitive": "true",
    "spark.sql.decimalOperations.allowPrecisionLoss": "false",
    "spark.sql.variable.substitute": "false",
    "spark.sql.session.timeZone": "UTC",
    # With either, a row with too few or too many fields can go unnoticed.
    "spark.sql.csv.parser.columnPruning.enabled": "false",
    "spark.sql.csv.filterPushdown.enabled": "false",
}


def prepare_local_cluster(scratch: Path) -> None:
    """Its workers write into SPARK_HOME, so they get one that is made of links."""
    installed = Path(_find_spark_home())
    home = scratch / "home"
    home.mkdir()
    for entry in installed.iterdir():
        if entry.name != "work":
            (home / entry.name).symlink_to(entry)
    os.environ["SPARK_HOME"] = str(home)
    os.environ.setdefault("SPARK_SCALA_VERSION", "2.13")


@contextmanager
def java_running(settings: SparkConf, ended: Event) -> Iterator[None]:
    """Java shuts Spark down once its input is closed, even in the middle of a job."""
    SparkContext._ensure_initialized(conf=settings)
    java = SparkContext._gateway.proc

    def close_at_end() -> None:
        ended.wait()
        java.stdin.close()

    Thread(target=close_at_end, daemon=True).start()
    try:
        yield
    finally:
        java.stdin.close()
        java.wait()
        SparkContext._gateway = None


@contextmanager
def started(given: dict[str, str], ended: Event) -> Iterator[SparkSession]:
    with TemporaryDirectory(prefix="qe-spark-") as scratch:
        conf = DEFAULTS | {"spark.sql.warehouse.dir": f"{scratch}/warehouse"}
        master = (conf | given)["spark.master"]
        if master.startswith("local"):
            os.environ["SPARK_LOCAL_IP"] = os.environ["SPARK_LOCAL_HOSTNAME"] = LOOPBACK
            conf["spark.driver.host"] = conf["spark.driver.bindAddress"] = LOOPBACK
        if master.startswith("local-cluster"):
            prepare_local_cluster(Path(scratch))
        settings = SparkConf(loadDefaults=False).setAll(list((conf | given).items()))
        with java_running(settings, ended):
            yield SparkSession.builder.config(conf=settings).getOrCreate()
