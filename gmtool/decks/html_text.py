"""Translates the HTML that deck files hold into our markup. What only looks like a tag stays."""

import html
import html.entities
import re
from collections.abc import Callable
from functools import partial

from gmtool.core.art.icons import icon_path
from gmtool.decks.html_tags import Tag, replace_tags, tags_in

CONTROLS = r"[\x00-\x08\x0b-\x1f]"
"""The control characters that a workbook cannot hold."""

_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_ICON_NAME = re.compile(r"[a-z0-9-]+")
_ICON_CLASS = re.compile(r"game-icon-([a-z0-9-]+)")
_CARDMAKERS_PICTURE = re.compile(r"(?i)<img=([^<>;]*+)[^<>]*+>")
"""CardMaker writes `<img=path;offset>`, which is not HTML."""

_AROUND_A_PATH = " \"'"

_STRESS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_ALONE = {"br": "\n", "hr": "\n\n---\n\n", "li": "\n- ", "p": "\n\n"}
"""The markup for each tag that needs no closing tag."""

_CLOSED = {
    **dict.fromkeys(("div", "ul", "ol", "center", "table", "h1", "h2", "h3", "h4", "h5"), "\n\n"),
    **dict.fromkeys(("span", "font", "u", "s", "a", "small", "big", "sup", "sub", "tbody"), ""),
    "tr": "\n",
    "td": " ",
    "th": " ",
}

# Stand-ins for where emphasis opens and closes, from a part of Unicode that is never text.
_OPENS = {"**": "\ufdd0", "*": "\ufdd1"}
_CLOSES = {"**": "\ufdd2", "*": "\ufdd3"}


def from_html(text: str, *, plain: bool = False) -> str:
    """Converts HTML to markup. With `plain`, as for a title, emphasis is dropped."""
    if "<" in text:
        text = _replace_pictures(text, partial(_in_place_of_a_picture, plain))
        text = _without_tags(text, plain)
    return _ENTITY.sub(_character, text) if "&" in text else text


def inline_pictures(text: str) -> list[str]:
    """Returns the addresses of the pictures that `<img>` tags put in a text, other than icons."""
    sources = (tag.value("src") for tag in tags_in(_as_html(text)) if _is_a_picture(tag))
    return [source for source in sources if not _icon_at(source)]


def lone_picture(text: str) -> str | None:
    """Returns a picture's address, if the text shows nothing else."""
    found = inline_pictures(text)
    if len(found) != 1 or from_html(_replace_pictures(text, lambda tag: "")).strip():
        return None
    return found[0]


def _as_html(text: str) -> str:
    return _CARDMAKERS_PICTURE.sub(
        lambda match: f'<img src="{html.escape(match[1].strip(_AROUND_A_PATH))}">', text
    )


def _is_a_picture(tag: Tag) -> bool:
    return tag.name == "img" and any(value is not None for value in tag.attributes.values())


def _replace_pictures(text: str, replacement: Callable[[Tag], str]) -> str:
    text = _as_html(text)
    has_pictures = any(map(_is_a_picture, tags_in(text)))

    def replaced(tag: Tag) -> str:
        if has_pictures and tag.is_closing and tag.name == "img":
            return ""
        return replacement(tag) if _is_a_picture(tag) else tag.typed

    return replace_tags(text, replaced)


def _stem(source: str) -> str:
    if source.lower().startswith("data:"):
        return ""
    return re.split(r"[/\\]", source.partition("?")[0].rstrip("/"))[-1].rsplit(".", 1)[0]


def _icon_at(source: str) -> str:
    """Returns the name of the bundled icon that an address is a copy of, or nothing."""
    name = _stem(source).lower()
    return name if "icon" in source[:200].lower() and name and icon_path(name) else ""


def _in_place_of_a_picture(plain: bool, tag: Tag) -> str:
    """Returns the icon that an `<img>` shows, or else its description or name in brackets."""
    source = tag.value("src")
    if icon := _icon_at(source):
        return "" if plain else f":{icon}:"
    name = tag.value("alt") or re.sub(r"[\W_]+", " ", _stem(source)).strip()
    return f"[{name[:40] or '…'}]"


def guarded(text: str) -> str:
    """Escapes text so that it survives a spreadsheet and `from_html` unchanged."""
    return re.sub(
        rf"[&<\\\u00a0]|{CONTROLS}|_(?=x000D_)", lambda match: f"&#{ord(match[0])};", text
    )


def _character(match: re.Match[str]) -> str:
    """Decodes a known entity. Unlike a browser, it leaves `&copyright;` as text."""
    number = match[0][2:-1]
    if match[0][1] == "#" and number.isdecimal() and int(number) < ord(" "):
        return chr(int(number))

    is_known = match[0][1] == "#" or match[0][1:] in html.entities.html5
    return html.unescape(match[0]) if is_known else match[0]


def _icon_of(tag: Tag) -> str:
    """Returns the icon that a tag names, as in `<icon name="fire">`, or nothing."""
    if tag.name not in ("icon", "i", "span"):
        return ""
    if named := _ICON_NAME.match(tag.value("name").lower()):
        return named[0]
    classed = _ICON_CLASS.search(tag.value("class").lower())
    return classed[1] if classed else ""


def _without_tags(text: str, plain: bool) -> str:
    closed = {tag.name for tag in tags_in(text) if tag.is_closing}

    def translated(tag: Tag) -> str:
        name = tag.name
        if None in tag.attributes.values():
            return tag.typed  # Such as `a <b and c> d`.
        if icon := _icon_of(tag):
            return "" if plain else f":{icon}:"

        # A capital that is never closed, as in `pay <B> or <P>`, is a game's own symbol.
        is_meant = name in closed or tag.typed.startswith(f"<{name}")
        if name in _STRESS and is_meant:
            return "" if plain else (_CLOSES if tag.is_closing else _OPENS)[_STRESS[name]]
        if name in _ALONE and (name != "p" or is_meant):
            return "" if tag.is_closing and name == "li" else _ALONE[name]
        if name in closed and (name in _CLOSED or name == "icon"):
            return _CLOSED.get(name, "")
        return tag.typed

    changed = replace_tags(text, translated)
    if changed == text:
        return text

    for mark in ("*", "**"):
        opens, closes = _OPENS[mark], _CLOSES[mark]
        changed = re.sub(rf"(?s){opens}(.*?)(?:{closes}|\Z)", partial(_stressed, mark), changed)
        changed = changed.replace(opens, "").replace(closes, "")
    return re.sub(r"\n\s*\n\s*", "\n\n", changed).strip()


def _stressed(mark: str, match: re.Match[str]) -> str:
    """Adds emphasis marks, leaving outside them the spaces and signs that would void them."""
    start, end = match.span()
    before, after = match.string[start - 1 : start], match.string[end : end + 1]
    lead, tail = (r"\w" if side.isalnum() else r"\S" for side in (before, after))

    def marked(line: str) -> str:
        first, last = re.search(lead, line), re.search(tail, line[::-1])
        if not (first and last) or first.start() + last.start() >= len(line):
            return line
        opens, closes = first.start(), len(line) - last.start()
        return f"{line[:opens]}{mark}{line[opens:closes]}{mark}{line[closes:]}"

    return "\n".join(map(marked, match[1].split("\n")))
