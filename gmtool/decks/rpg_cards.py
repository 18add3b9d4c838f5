"""Reads the JSON that the rpg-cards generator saves."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby, zip_longest
from typing import Any

from gmtool.core import markup
from gmtool.core.art.icons import icon_path
from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.decks.art import read_colour
from gmtool.decks.card_text import boxes, written_table
from gmtool.decks.cards import Card
from gmtool.decks.cells import read_count
from gmtool.decks.html_text import from_html, lone_picture
from gmtool.decks.reading import Reading

_TELLING = {"icon_back", "title_size", "color_front", "icon_front", "card_font_size"}
_SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_PROSE = {"text", "center", "justify", "html", "rawhtml", "p2e_trait", "divider"}
_SILENT = {
    *("", "fill", "disabled", "table_start", "table_end", "pills_start", "pills_end"),
    *("p2e_start_trait_section", "p2e_end_trait_section"),
}
_OWN = {"subtitle", "footer", "dndstats", "picture"}
"""The elements that fill their own part of the card, rather than its text."""

_MISTYPED = re.compile(r"(text|bullet|section|subtitle|property|description|italic)\s*:(.*)", re.S)


def entries_in(content: object) -> list[Any] | None:
    """Returns the card entries of rpg-cards JSON, or None for any other JSON."""
    if isinstance(content, dict):
        content = content.get("cards", [content])
    if not isinstance(content, list):
        return None

    def is_a_card(entry: object) -> bool:
        if not isinstance(entry, dict):
            return False
        is_counted = "title" in entry and "count" in entry
        lines = entry.get("contents")
        has_lines = isinstance(lines, list) and any("|" in str(line)[:40] for line in lines)
        is_filled = has_lines or {"title", "contents"} <= entry.keys()
        return is_filled or is_counted or not _TELLING.isdisjoint(entry)

    return content if any(map(is_a_card, content)) else None


def read_entries(entries: Sequence[Any], reading: Reading) -> None:
    for number, entry in enumerate(entries, start=1):
        place = tr("{place}, card {number}", place=reading.where, number=number)
        if isinstance(entry, dict):
            reading.cards.append(_card(entry, reading, place))
        else:
            reading.warn(msg("It is not a card, and was left out."), place)
    reading.tell_of_lost_pictures()


def _card(entry: dict[str, Any], reading: Reading, place: str) -> Card:
    def text(*keys: str) -> str:
        return next((_words(entry[key]) for key in keys if entry.get(key) not in (None, "")), "")

    def icon(*keys: str) -> str:
        name = text(*keys)
        if name and reading.icon(name) is None:
            reading.warn(msg("There is no icon of these names: {names}", names=name), place)
        return name and (reading.icon(name) or name)

    contents = entry.get("contents") or []
    lines = contents if isinstance(contents, list) else str(contents).splitlines()
    elements = _with_a_picture([_element(_words(line)) for line in lines if line is not None])
    for name, parts in elements:
        reading.note_inline_pictures("" if name in _SILENT else " ".join((name, *parts)))
    reading.note_inline_pictures(text("title"))
    own = {
        name: [parts for kind, parts in elements if kind == name and any(parts)] for name in _OWN
    }

    def joined(name: str) -> list[str]:
        return [from_html(part, plain=True) for parts in own[name] for part in parts if part]

    written = text("color_front", "color")
    colour = read_colour(written) if written else ""
    if colour is None:
        reading.warn(msg("“{text}” is not a colour that gmtool knows.", text=written), place)

    title, body = from_html(text("title"), plain=True), _text(elements)
    back, pictures = icon("icon_back"), [parts[0] for parts in own["picture"] if parts[0]]
    background = text("background_image")
    if len(pictures) > 1:
        reading.warn(msg("A card has one picture, so only its first was kept."), place)
    return Card.model_validate(
        {
            "id": reading.next_id(title, body),
            "title": title,
            "type": " · ".join(filter(None, (text("card_type"), *joined("subtitle")))),
            "text": body,
            "fields": [
                {"label": label, "value": value}
                for label, value in zip(cycle(_SCORES), joined("dndstats"))
            ],
            "count": _count(entry.get("count"), reading, place),
            "colour": colour or "",
            "icon": icon("icon_front", "icon"),
            "picture": reading.picture(pictures[0]) if pictures else None,
            "back": f":{back}:" if icon_path(back) else "",
            "back_picture": reading.picture(background) if background else None,
            "footer": " · ".join(joined("footer")),
        }
    )


def _words(value: object) -> str:
    """Converts a value to text, replacing lone surrogates, which could not be stored."""
    return str(value).encode(errors="replace").decode().strip()


def _count(value: object, reading: Reading, place: str) -> int:
    """Reads a count. As in the generator, the number 0 gives one copy, and the text "0" none."""
    return (reading.count(_words(value), place) or 0) if value else 1


def _element(line: str) -> tuple[str, list[str]]:
    name, *parts = (" ".join(part.split()) for part in line.split("|"))
    if mistyped := _MISTYPED.fullmatch(name):
        return mistyped[1], [mistyped[2].strip(), *parts]
    is_an_element = re.fullmatch(r"\w+", name) and (parts or name.lower() in ("rule", "ruler"))
    return name.lower() if is_an_element else name, parts


def _with_a_picture(elements: list[tuple[str, list[str]]]) -> list[tuple[str, list[str]]]:
    """Makes the first `<img>` that stands alone the card's picture, unless it has one."""
    if all(name != "picture" for name, _ in elements):
        for index, (name, parts) in enumerate(elements):
            if name in _PROSE and (source := lone_picture(" ".join(parts))):
                return [*elements[:index], ("picture", [source]), *elements[index + 1 :]]
    return elements


def _text(elements: Sequence[tuple[str, list[str]]]) -> str:
    """Joins elements into a card's text, with no blank line between table rows or list items."""
    written = [line for name, parts in elements for line in _markup(name, parts) if line]
    while written and written[0] == "---":
        del written[0]

    runs = groupby(written, lambda line: line[:2] if line[:2] in ("| ", "- ") else object())
    return "\n\n".join("\n".join(run) for _, run in runs)


def _markup(name: str, parts: list[str]) -> Iterator[str]:
    cells = [from_html(markup.escape(part)) for part in parts]
    first, rest = cells[0] if cells else "", " ".join(filter(None, cells[1:]))
    whole = f"{first} {rest}".strip()

    match name:
        case _ if name in _OWN or (name in _SILENT and (name or not whole)):
            return
        case "rule" | "ruler" | "p2e_rule" | "p2e_ruler":
            yield "---"
        case "section":
            yield f"{_stressed(first, '**')} {rest}".strip()
        case "italic":
            yield _stressed(whole, "*")
        case "bullet":
            yield whole and f"- {whole}"
        case "description":
            yield f"{_stressed(first and first.rstrip('.:') + '.', '**')} {rest}".strip()
        case "property":
            for label, value in zip_longest(cells[::2], cells[1::2], fillvalue=""):
                yield f"{_stressed(label, '**')} {value}".strip()
        case "pill":
            yield first
        case "boxes":
            yield " ".join((boxes(read_count(first) or 1), *cells[2:])).strip()
        case "icon":
            yield first and f":{parts[0]}:"
        case "table_head" | "table_row":
            cells = [" ".join(cell.split()) for cell in cells]
            yield written_table(cells, []) if name == "table_head" else written_table([], [cells])
        case _ if name in _PROSE or name.startswith(("p2e_", "swstats", "sr6")):
            yield " · ".join(filter(None, cells)) if name not in _PROSE else whole
        case _:
            yield f"{from_html(markup.escape(name))} {whole}".strip()


def _stressed(text: str, mark: str) -> str:
    return f"{mark}{text}{mark}" if text and not re.search(r"(?<!\\)\*|\n", text) else text
