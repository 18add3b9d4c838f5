"""Turns a page into HTML. The templates escape every text."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gmtool.companion.parts import Card, Page, Picture, Tap
from gmtool.core.art.colours import DARK, LIGHT
from gmtool.core.art.glyphs import INK, GlyphSource
from gmtool.core.art.icons import SIZE, icon_path
from gmtool.core.caching import cached_by_identity
from gmtool.core.markup import with_addresses
from gmtool.core.messages import spans
from gmtool.core.paths import bundled
from gmtool.core.translation import language, tr

_SYMBOL = re.compile(r'<use href="#(glyph|icon)-([^"]+)"')


class Rendered(NamedTuple):
    """A page as it is sent, with all that it lets its player ask for."""

    title: str
    sections: Mapping[str, Markup]
    """The HTML of each section, by id. Only those that change are sent again."""
    taps: Mapping[str, Tap]
    pictures: frozenset[str]


def rendered(title: str, page: Page, notices: Sequence[Card], glyph: GlyphSource) -> Rendered:
    macros = _macros()
    sections = {
        "head": macros.parts(page.head),
        "notices": Markup().join(map(_card, notices)),
        **{tab.id: Markup().join(map(_card, tab.cards)) for tab in page.tabs},
        "tabs": macros.tabs([tab for tab in page.tabs if tab.cards]),
    }
    used = sorted({found for html in sections.values() for found in _symbols_in(html)})
    sections["symbols"] = Markup().join(_symbol(kind, name, glyph) for kind, name in used)

    cards = [*notices, *(card for tab in page.tabs for card in tab.cards)]
    parts = (part for card in cards for part in card.parts)
    return Rendered(
        title,
        sections,
        {tap.key: tap for card in cards for tap in card.taps()},
        frozenset(part.asset for part in parts if isinstance(part, Picture)),
    )


def document(page: Rendered, *, is_screen: bool) -> str:
    return (
        _templates()
        .get_template("page.html")
        .render(
            page=page,
            is_screen=is_screen,
            language=language(),
            offline=tr("No connection to the GM’s computer. Trying again…"),
        )
    )


@cache
def style_sheet() -> str:
    return _templates().get_template("style.css").render(dark=DARK, light=LIGHT)


@cached_by_identity(lambda card: (card, language()), size=1024)
def _card(card: Card) -> Markup:
    html: Markup = _macros().card(card)
    return html


@lru_cache(maxsize=256)
def _symbols_in(html: Markup) -> frozenset[tuple[str, str]]:
    """The glyphs and icons that some HTML draws. A user's text cannot match, as it is escaped."""
    return frozenset(_SYMBOL.findall(html))


@lru_cache(maxsize=512)
def _symbol(kind: str, name: str, source: GlyphSource) -> Markup:
    glyph = source(name) if kind == "glyph" else None
    path = icon_path(glyph.icon if glyph else name) if not glyph or glyph.icon else None
    html: Markup = _macros().symbol(f"{kind}-{name}", glyph, path, SIZE)
    return html


def _paint(colour: str | None) -> str:
    return "currentColor" if colour == INK else colour or "none"


@cache
def _macros() -> Any:
    return _templates().get_template("parts.html").module


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(bundled("resources", "companion")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "spans": spans,
        "with_addresses": with_addresses,
        "paint": _paint,
        "icon_path": icon_path,
        "kind": lambda part: type(part).__name__,
    }
    return templates
