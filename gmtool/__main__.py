"""Finds the games, and starts a command or the window."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmtool.core.system import Systems

# Loading Qt and SQLAlchemy makes many objects and little garbage. At the default of 700, the
# collector goes over them again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def _open_window(database: Path, systems: "Systems", language: str | None) -> int:
    from gmtool.gui.display import require_display

    require_display()

    from gmtool.gui.application import run_window

    return run_window(database, systems, language)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit code."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    from gmtool.cli.app import run
    from gmtool.systems import installed

    return run(sys.argv[1:] if arguments is None else arguments, installed(), _open_window)


def start() -> None:
    """The `gmtool` program."""
    code = main()

    # Spares the interpreter a last search for garbage on its way out.
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    start()
