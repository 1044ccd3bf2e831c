"""Starts the tool in the package qe that this command is named after.

It is a package of its own, so that starting a tool does not load the extension module.
"""

import os
import signal
import sys


def main() -> None:
    package = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "qe")
    tool = os.path.join(package, "bin", os.path.basename(os.path.realpath(sys.argv[0])))
    os.environ.setdefault("QE_PYTHON", sys.executable)
    llvm = os.path.join(package, "share", "qe", "llvm")
    if os.path.isdir(llvm):
        os.environ.setdefault("QE_LLVM", llvm)
    # Python ignores these, and so would the tool.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)

    with open(tool, "rb") as program:
        is_python = program.read(2) == b"#!"
    command = [sys.executable, tool] if is_python else [tool]
    os.execv(command[0], command + sys.argv[1:])
