"""Listens on one address, and serves the players' pages until it is stopped."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from types import FrameType

import uvicorn

from gmtool.companion.guards import LARGEST_HEAD, MOST_CONNECTIONS, Guard
from gmtool.companion.players import Players
from gmtool.companion.proposals import Briefing, Presence, authority
from gmtool.companion.routes import routes
from gmtool.companion.streams import Streams
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.core.translation import language
from gmtool.files.faults import cause

_WATCH_SECONDS = 0.1


def listening(host: str, port: int) -> socket.socket:
    """Opens a socket on one address of this computer. Port 0 picks a free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        if ipaddress.ip_address(address[0]).is_unspecified:
            raise Refused(
                msg("“{host}” means every network. Give this computer’s address on one.", host=host)
            )
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        why = cause(error) if isinstance(error, OSError) else str(error)
        where = authority(host, port)
        raise Refused(
            msg("Cannot listen on {address}: {cause}.", address=where, cause=why)
        ) from error

    # Without this, a small event can wait for the phone to acknowledge the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run_loop(serving: Coroutine[object, object, None]) -> None:
    """Runs a server on the same event loop on every system.

    Windows's usual one logs a fault for each phone that drops off, and stops listening for good
    if one does so while it connects.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)


class Server(uvicorn.Server):
    """The web server of one campaign's players. It logs no request, as each holds a token."""

    def __init__(
        self,
        players: Players,
        listener: socket.socket,
        host: str,
        report: Callable[[Presence], object] = lambda presence: None,
    ) -> None:
        self._players, self._listener, self._report = players, listener, report
        self._streams = Streams(players, self._tell_the_window)
        self._reported = Presence()
        self._version: int | None = None

        address, port = listener.getsockname()[:2]
        names = {host.lower(), address}
        if ipaddress.ip_address(address).is_loopback:
            names.add("localhost")
        # A browser leaves the usual port out.
        authorities = {authority(name, port).removesuffix(":80") for name in names}

        app = routes(players, self._streams, self._pass_on)
        super().__init__(
            uvicorn.Config(
                Guard(app, authorities, players.seat_of, language()),
                http="h11",
                ws="none",
                lifespan="off",
                log_config=None,
                log_level=logging.ERROR,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                limit_concurrency=MOST_CONNECTIONS,
                h11_max_incomplete_event_size=LARGEST_HEAD,
                timeout_graceful_shutdown=2,
            )
        )

    async def until_stopped(self) -> None:
        self._loop = asyncio.get_running_loop()
        watching = asyncio.create_task(self._watch())
        try:
            await self.serve([self._listener])
        finally:
            watching.cancel()

    def brief(self, briefing: Briefing) -> None:
        self._version = self._players.workspace.outside_version()
        self._players.brief(briefing)
        self._pass_on()

    def stop(self) -> None:
        self.should_exit = True
        self._streams.close()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self._loop.call_soon_threadsafe(self._streams.close)

    async def _watch(self) -> None:
        """Notices what any program writes to the file, and a file that has been replaced."""
        workspace = self._players.workspace
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            with suppress(Refused):
                if workspace.store.has_moved and workspace.path.exists():
                    workspace.reopen()
                    self._version = None
                if (version := workspace.outside_version()) not in (None, self._version):
                    self._version = version
                    self._players.read_again()
                    self._streams.wake()

    def _pass_on(self) -> None:
        self._tell_the_window()
        self._streams.wake()

    def _tell_the_window(self) -> None:
        presence = Presence(self._streams.seats, self._players.proposals)
        if presence != self._reported:
            self._reported = presence
            self._report(presence)
