"""Finds the games, and starts a command or the window."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmtool.core.system import Systems


def collect_garbage_less_often(objects: int = 100_000) -> None:
    """Raises the garbage collector's threshold, since Qt and SQLAlchemy make many objects."""
    gc.set_threshold(objects)


def _open_window(
    database: Path, systems: "Systems", language: str | None, files: Sequence[Path]
) -> int:
    from gmtool.cli import faults
    from gmtool.core.qt_imports import import_qt
    from gmtool.core.refusals import Refused
    from gmtool.gui.app.alert import alert, window_takes_over
    from gmtool.gui.app.display import require_display

    require_display()
    window_takes_over()
    try:
        import_qt()

        from gmtool.gui.app.application import run_window

        return run_window(database, systems, language, files)
    except Refused:
        raise
    except Exception as error:
        alert(faults.report(error, database))
        return 1


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit code."""
    from gmtool.cli.app import run
    from gmtool.systems import installed

    return run(sys.argv[1:] if arguments is None else arguments, installed(), _open_window)


def start() -> None:
    """The entry point of the `gmtool` program."""
    if sys.stderr is None and sys.platform == "win32":
        from gmtool.gui.app.alert import without_console

        with without_console():
            _run_to_the_end()
    else:
        _run_to_the_end()


def _run_to_the_end() -> None:
    # A command is over before its garbage matters, and none uses a plug-in of pydantic's.
    collect_garbage_less_often(1_000_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        code = main()
    except Exception as error:
        from gmtool.cli import app, faults

        faults.report(error, app.database_in(sys.argv[1:]))
        code = 1

    # Spares the interpreter a last search for garbage on its way out.
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    start()
