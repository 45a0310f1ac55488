"""The command `planoracle` of a wheel, which hands over to the program in it."""

import os
import signal
import subprocess
import sys

from planoracle import _bundled_binary


def main() -> int:
    binary = _bundled_binary()
    if binary is None:
        sys.exit("planoracle: this installation lacks its program; install the wheel again")
    if sys.platform != "win32":
        os.execv(binary, [binary, *sys.argv[1:]])
    # Windows has no exec. The program gets Ctrl-C too, and decides the exit status.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([binary, *sys.argv[1:]])
