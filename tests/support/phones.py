"""The players' side in tests: a plain HTTP client, and phones in a real browser."""

import http.client
import json
import os
import re
import shutil
from html import unescape
from urllib.parse import urlsplit

import pytest
from markupsafe import Markup

from gmtool.companion.players import Players
from gmtool.companion.proposals import Briefing
from gmtool.companion.seats import seats_in

_QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def turn_on(gm):
    """Turns the phones on, for this computer only, and returns each seat's link by name."""
    gm.click("Players’ phones")
    gm.click("This computer only")
    phones = gm.window.phones_switch.phones
    gm.wait_until(lambda: phones.is_listening)
    gm.press("Esc")
    return {seat.name: link for seat, link in phones.links().items()}


def ask(link, path="", body=None, **headers):
    """Makes one request as a page would, and returns the response, with its text as `text`."""
    parts = urlsplit(link)
    assert parts.hostname == "127.0.0.1"
    sent = {"Origin": f"http://{parts.netloc}"} if body is not None else {}
    sent |= {name.replace("_", "-").title(): value for name, value in headers.items()}
    connection = http.client.HTTPConnection(parts.netloc, timeout=30)
    try:
        method = "GET" if body is None else "POST"
        target = path if path.startswith("/") else parts.path + path
        connection.request(method, target, body, {name: v for name, v in sent.items() if v})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response
    finally:
        connection.close()


class Listener:
    """An open stream of events."""

    def __init__(self, link):
        parts = urlsplit(link)
        self._connection = http.client.HTTPConnection(parts.netloc, timeout=30)
        self._connection.request("GET", parts.path + "events")
        self._response = self._connection.getresponse()

    def next(self):
        """The name and the data of the next event that is no beat."""
        name, data, _ = (self._response.readline().decode().partition(": ")[2] for _ in range(3))
        return self.next() if name == "beat\n" else (name.strip(), json.loads(data))

    def close(self):
        self._response.close()
        self._connection.close()


class Seated:
    """One player's page, without the network. It is read afresh each time."""

    def __init__(self, table, name):
        seats = seats_in(table.view)
        briefing = self.briefing = Briefing({seat.id: seat.id for seat in seats})
        self.players = Players(table.workspace, table.id, briefing, may_propose=True)
        self.id = next(seat.id for seat in seats if seat.name == name)

    @property
    def page(self):
        self.players.read_again()
        return self.players.page(self.id)

    def text(self, *sections):
        html = self.page.sections
        return words_of(" ".join(html[key] for key in sections or html))

    def tap(self, *labels):
        for label in labels:
            self.players.press(self.id, key_of(" ".join(self.page.sections.values()), label))


def words_of(html):
    """What some HTML says, with each row of glyphs as its label."""
    labelled = re.sub(r'<span class="glyphs" role="img" aria-label="([^"]*)">', r" \1 ", str(html))
    return Markup(labelled.replace("<", " <")).striptags()


def key_of(html, label):
    """The key of the first button whose words, or whose name, begin with a label."""
    for tag, key, inner in re.findall(
        r'(?s)<button([^>]*?)data-tap="([^"]*)"[^>]*>(.*?)</button>', html
    ):
        if words_of(inner).lstrip("✓ ").startswith(label) or f'aria-label="{label}"' in tag:
            return unescape(key)
    raise AssertionError(f"No button “{label}” in: {words_of(html)}")


def chromium_path():
    """Where Chromium is. Without it, the test is skipped."""
    path = os.environ.get("GMTOOL_CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("Chromium is not on the PATH, and GMTOOL_CHROMIUM does not name it")
    return path


class Browser:
    """A real Chromium, which opens links as phones of 360 pixels. It notes every page's errors."""

    def __init__(self, playwright):
        self._browser = playwright.chromium.launch(executable_path=chromium_path(), args=_QUIET)
        self.errors = []

    def phone(self, link, locale="en-GB", **options):
        small = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
        context = self._browser.new_context(
            locale=locale, **{"color_scheme": "dark"} | small | options
        )
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Policy" in line.text and self.errors.append(line.text))
        page.goto(link)
        return page

    def put_phones_away(self):
        for context in self._browser.contexts:
            context.close()

    def close(self):
        self._browser.close()
