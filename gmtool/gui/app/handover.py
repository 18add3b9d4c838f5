"""Hands files from a gmtool that is starting to a window already open on the same data file."""

import hashlib
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

_PATIENCE_MILLISECONDS = 5000
_ANY_PROCESS = -1


def hand_over(database: Path, files: Sequence[Path]) -> bool:
    """Sends files to the open window, and returns whether there is one."""
    socket = _connected(database)
    if socket is None:
        return False

    if sys.platform == "win32":
        import ctypes

        # Only the program that the user has just started may bring another to the front.
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    socket.write(json.dumps([str(file.absolute()) for file in files]).encode() + b"\n")
    socket.waitForBytesWritten(_PATIENCE_MILLISECONDS)
    if socket.state() is QLocalSocket.LocalSocketState.ConnectedState:
        socket.waitForDisconnected(_PATIENCE_MILLISECONDS)
    return True


class FileListener(QLocalServer):
    """Takes the files that this user's later starts hand over, unless another window does."""

    received = Signal(list)

    def __init__(self, database: Path) -> None:
        super().__init__()
        self.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.newConnection.connect(self._answer)
        if _connected(database) is None:
            QLocalServer.removeServer(_name(database))  # One that a crash left behind.
            self.listen(_name(database))

    def _answer(self) -> None:
        while socket := self.nextPendingConnection():
            socket.readyRead.connect(partial(self._read, socket))
            socket.disconnected.connect(socket.deleteLater)
            self._read(socket)

    def _read(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            line = bytes(socket.readLine().data())
            socket.disconnectFromServer()
            with suppress(ValueError, TypeError):
                self.received.emit([Path(name) for name in json.loads(line)])


def _connected(database: Path) -> QLocalSocket | None:
    socket = QLocalSocket()
    socket.connectToServer(_name(database))
    return socket if socket.waitForConnected(_PATIENCE_MILLISECONDS) else None


def _name(database: Path) -> str:
    """The socket's name, which is one for each user and data file."""
    paths = (os.path.normcase(os.path.realpath(path)) for path in (Path.home(), database))
    return "gmtool-" + hashlib.sha256(os.fsencode("\0".join(paths))).hexdigest()[:20]
