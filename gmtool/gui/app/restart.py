"""Starts gmtool again, with the same arguments."""

import os
import subprocess
import sys


def start_again() -> int:
    """Replaces this process with a new gmtool.

    Windows cannot do that, so there it starts another.
    """
    arguments = sys.argv[1:] if getattr(sys, "frozen", False) else sys.orig_argv[1:]
    if sys.platform == "win32":
        subprocess.Popen([sys.executable, *arguments])
    else:
        os.execv(sys.executable, [sys.executable, *arguments])
    return 0


def names_the_file() -> bool:
    """Whether `--db` or `GMTOOL_DB` fixes the database, whatever data folder is chosen."""
    has_option = any(argument.partition("=")[0] == "--db" for argument in sys.argv[1:])
    return has_option or bool(os.environ.get("GMTOOL_DB"))
