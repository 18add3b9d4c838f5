"""Finds the games, and starts a command or the window."""

import sys
from collections.abc import Sequence
from pathlib import Path

from gmtool.cli.app import run
from gmtool.core.system import Systems
from gmtool.systems import installed


def _open_window(database: Path, systems: Systems, language: str | None) -> int:
    from gmtool.gui.display import require_display

    require_display()

    from gmtool.gui.application import run_window

    return run_window(database, systems, language)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit code."""
    return run(sys.argv[1:] if arguments is None else arguments, installed(), _open_window)


if __name__ == "__main__":
    sys.exit(main())
