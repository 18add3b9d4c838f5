"""Prepares the standard streams."""

import io
import sys
from contextlib import suppress


def use_utf8() -> None:
    """Makes files and pipes UTF-8, which on Windows they are not. A terminal keeps its encoding."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A script that calls `main` may have read from its input, or closed it.
            with suppress(ValueError):
                # A terminal that cannot show a letter must not stop the command.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
