"""Starts gmtool again, with the same options."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile


def start_again() -> int:
    """Replaces this process with a new gmtool.

    Windows cannot do that, so there it starts another.
    """
    whole = sys.argv if getattr(sys, "frozen", False) else sys.orig_argv
    arguments = [*whole[1 : len(whole) - len(sys.argv[1:])], *_options(sys.argv[1:])]
    if sys.platform == "win32":
        subprocess.Popen([sys.executable, *arguments])
    else:
        os.execv(sys.executable, [sys.executable, *arguments])
    return 0


def _options(arguments: Sequence[str]) -> Iterator[str]:
    """Leaves out the files to open, which have been offered already."""
    rest = iter(arguments)
    for argument in takewhile(lambda word: word.startswith(("--db", "--lang")), rest):
        yield argument
        if "=" not in argument:
            yield from islice(rest, 1)


def names_the_file() -> bool:
    """Whether `--db` or `GMTOOL_DB` fixes the database, whatever data folder is chosen."""
    has_option = any(argument.partition("=")[0] == "--db" for argument in sys.argv[1:])
    return has_option or bool(os.environ.get("GMTOOL_DB"))
