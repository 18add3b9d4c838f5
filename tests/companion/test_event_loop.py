"""The server's event loop."""

import asyncio

from gmtool.companion.server import run_loop


def test_the_server_never_runs_on_the_loop_that_the_system_prefers(monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    loops = []

    async def look():
        loops.append(asyncio.get_running_loop())

    run_loop(look())

    assert isinstance(loops[0], asyncio.SelectorEventLoop)
