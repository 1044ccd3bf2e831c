"""A PostgreSQL server of our own, in a temporary folder, reached only by a socket in there."""

import ctypes
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from against.engine import SECONDS_PER_STATEMENT, Engine, Kind, RefusedError, Rows, interval_text

LOG = "postgres.log"
INTERVAL_OID = 1186
SQLSTATE_FIELD, MESSAGE_FIELD = ord("C"), ord("M")
# By the class of the SQLSTATE.
KINDS: dict[str, Kind] = {
    "21": "data",
    "22": "data",
    "54": "data",
    "0A": "unsupported",
    "42": "invalid",
}
SETTINGS = [
    "listen_addresses=",
    "fsync=off",
    "jit=off",
    "max_parallel_workers_per_gather=0",
    "log_min_messages=fatal",
    f"statement_timeout={SECONDS_PER_STATEMENT}s",
]


def bin_folder() -> Path:
    """The one on the path, or else the newest of Debian's."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    if newest := max(found, key=lambda path: float(path.parts[-3]), default=None):
        return newest.parent
    raise OSError("no initdb was found; run `ci/setup postgres`")


def libpq() -> ctypes.CDLL:
    library = ctypes.CDLL("libpq.so.5")
    library.PQconnectdb.restype = library.PQexec.restype = ctypes.c_void_p
    library.PQgetvalue.restype = library.PQresultErrorField.restype = ctypes.c_char_p
    return library


class Connection:
    def __init__(self, folder: str, server: "subprocess.Popen[bytes]") -> None:
        self.pq = libpq()
        # No PG* variable of the user's may send us to another server.
        for name in [name for name in os.environ if name.startswith("PG")]:
            del os.environ[name]
        quoted = folder.replace("\\", "\\\\").replace("'", "\\'")
        address = f"host='{quoted}' user=qe dbname=postgres client_encoding=UTF8".encode()
        while self.pq.PQping(address) != 0:
            if server.poll() is not None:
                raise OSError(f"postgres ended: {Path(folder, LOG).read_text().strip()}")
            time.sleep(0.02)
        self.handle = ctypes.c_void_p(self.pq.PQconnectdb(address))
        # Temporary tables are cheaper to make.
        self.run("SET client_min_messages = error; SET search_path = pg_temp; SET TimeZone = 'UTC'")

    def run(self, statement: str) -> Rows:
        pq = self.pq
        result = ctypes.c_void_p(pq.PQexec(self.handle, statement.encode()))
        try:
            if pq.PQstatus(self.handle) != 0:
                raise RefusedError("broken", "the server crashed")
            if state := pq.PQresultErrorField(result, SQLSTATE_FIELD):
                message = pq.PQresultErrorField(result, MESSAGE_FIELD).decode()
                raise RefusedError(KINDS.get(state.decode()[:2], "broken"), message)
            columns = range(pq.PQnfields(result))
            return [[self.cell(result, i, j) for j in columns] for i in range(pq.PQntuples(result))]
        finally:
            pq.PQclear(result)

    def cell(self, result: ctypes.c_void_p, row: int, column: int) -> str | None:
        if self.pq.PQgetisnull(result, row, column):
            return None
        text: str = self.pq.PQgetvalue(result, row, column).decode()
        return interval_text(text) if self.pq.PQftype(result, column) == INTERVAL_OID else text


@contextmanager
def started() -> Iterator[Engine]:
    tools = bin_folder()
    with tempfile.TemporaryDirectory(prefix="qe-postgres-") as folder:
        how: dict[str, Any] = {
            "cwd": folder,
            "stdin": subprocess.DEVNULL,
            "env": {"LC_ALL": "C.UTF-8"},
        }
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        initdb = [str(tools / "initdb"), "--no-sync", "--auth=trust", "--username=qe", "data"]
        made = subprocess.run(initdb, capture_output=True, text=True, check=False, **how)
        if made.returncode != 0:
            raise OSError(made.stderr.strip())
        command = [str(tools / "postgres"), "-D", "data", "-k", folder]
        command += [f"--{setting}" for setting in SETTINGS]
        with (
            Path(folder, LOG).open("w") as log,
            subprocess.Popen(command, stdout=log, stderr=log, **how) as server,
        ):
            try:
                connection = Connection(folder, server)
                version = str(connection.run("SHOW server_version")[0][0]).split()[0]
                yield Engine(f"PostgreSQL {version}", connection.run, has_timeout=True)
            finally:
                server.send_signal(signal.SIGQUIT)
