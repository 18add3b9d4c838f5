"""Shows a failure in a message box, for a GM who started from an icon and sees no terminal.

What failed may be Qt, so this module loads without it.
"""

import io
import os
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress

_MB_ICONERROR, _MB_ICONINFORMATION = 0x10, 0x40
_APPLE_SCRIPT = 'on run texts\ndisplay alert "gmtool" message (item 1 of texts)\nend run'


def alert(text: str, *, problem: bool = True) -> None:
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return

    if sys.platform == "win32":
        import ctypes

        icon = _MB_ICONERROR if problem else _MB_ICONINFORMATION
        ctypes.windll.user32.MessageBoxW(None, text, "gmtool", icon)
    elif sys.platform == "darwin":
        subprocess.run(["/usr/bin/osascript", "-e", _APPLE_SCRIPT, "--", text], check=False)
    else:
        with suppress(ImportError):
            _qt_box(text)


def _qt_box(text: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QMessageBox

    _application = QApplication.instance() or QApplication(sys.argv[:1])
    box = QMessageBox(QMessageBox.Icon.Critical, "gmtool", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


class _Unseen(io.StringIO):
    """Stands in for a console, and keeps what is written until it is told to stop."""

    is_wanted = True

    def write(self, text: str) -> int:
        return super().write(text) if self.is_wanted else len(text)


@contextmanager
def without_console() -> Iterator[None]:
    """Gives Windows's windowed program the streams that it lacks, and then shows what it wrote."""
    output, errors = _Unseen(), _Unseen()
    try:
        with redirect_stdout(sys.stdout or output), redirect_stderr(errors):
            yield
    except Exception:
        errors.is_wanted = True
        traceback.print_exc(file=errors)
        sys.exit(1)
    finally:
        if text := (output.getvalue() + errors.getvalue()).strip():
            alert(text, problem=bool(errors.getvalue()))


def window_takes_over() -> None:
    """Stops keeping output for a message box, since the window reports its own failures."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, _Unseen):
            stream.seek(0)
            stream.truncate()
            stream.is_wanted = False
