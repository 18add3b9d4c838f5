"""Reports uncaught exceptions from slots and jobs, and keeps the window running."""

from functools import partial
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from gmtool.core.refusals import Refused, unexpected
from gmtool.core.translation import tr
from gmtool.files.fault_log import log_fault
from gmtool.gui.shell.window import Window


class Faults(QObject):
    """Shows an uncaught exception in the window's toast, and logs it if it is a bug."""

    _escaped = Signal(object)

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        # Queued, since it may come from another thread, or from the middle of painting.
        self._escaped.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """The function to install as `sys.excepthook`."""
        self._escaped.emit(error)

    def _show(self, error: BaseException) -> None:
        window = self._window
        if isinstance(error, Refused):
            window.auto_backup.explain(error)
            return

        # A fault in painting comes again with each paint, the message's own included.
        message = unexpected(error)
        if window.toast.text() == str(message) and not window.toast.button.isHidden():
            return

        details = log_fault(window.workspace.path, error).details
        copy = partial(QGuiApplication.clipboard().setText, details)
        window.toast.tell(message, (tr("Copy details"), copy), problem=True)
