"""Runs the server in a process of its own, so that no request can slow the window.

The window sends `Briefing`s. The process answers first with its port, or with a `Message` that says
why it cannot listen. Then it sends a `Presence` whenever that changes, and any `Fault`.
"""

import gc
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gmtool.companion.proposals import Briefing
from gmtool.core.refusals import Refused
from gmtool.core.system import System, Systems
from gmtool.core.translation import set_language

if TYPE_CHECKING:
    import socket
    from multiprocessing.connection import Connection

    from gmtool.companion.server import Server

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Task(NamedTuple):
    """What to serve, and where."""

    database: Path
    system: System
    campaign_id: str
    host: str
    port: int
    """If it is taken, any free port will do."""
    language: str
    briefing: Briefing


class Fault(NamedTuple):
    """An error in the server, which the window reports as its own."""

    traceback: str


class _ToTheWindow(logging.Handler):
    def __init__(self, connection: "Connection") -> None:
        super().__init__(logging.ERROR)
        self._connection = connection

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            self._connection.send(Fault(self.format(record)))


def serve(connection: "Connection", task: Task) -> None:
    """Serves until the window closes its end of the connection, or dies."""
    # Loaded here, since the window imports this module and needs none of them.
    from gmtool.companion.players import Players
    from gmtool.companion.server import Server, run_loop
    from gmtool.workspace.workspace import Workspace

    if sys.platform != "win32":
        # On a busy computer, the window goes first.
        os.nice(5)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    set_language(task.language)
    logging.getLogger().addHandler(_ToTheWindow(connection))

    with suppress(OSError, KeyboardInterrupt):
        try:
            with (
                _listening(task) as listener,
                Workspace(task.database, Systems([task.system])) as workspace,
            ):
                players = Players(workspace, task.campaign_id, task.briefing, may_propose=True)
                server = Server(players, listener, task.host, connection.send)
                connection.send(listener.getsockname()[1])
                run_loop(_briefed(server, connection))
        except Refused as refusal:
            connection.send(refusal.message)


def _listening(task: Task) -> "socket.socket":
    from gmtool.companion.server import listening

    try:
        return listening(task.host, task.port)
    except Refused:
        return listening(task.host, 0)


async def _briefed(server: "Server", connection: "Connection") -> None:
    """Serves, while a thread takes the briefings at once, so that sending one never blocks."""
    import asyncio
    import threading

    loop = asyncio.get_running_loop()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                loop.call_soon_threadsafe(server.brief, connection.recv())
        loop.call_soon_threadsafe(server.stop)

    threading.Thread(target=listen, daemon=True).start()
    await server.until_stopped()
