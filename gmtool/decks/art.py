"""Reads what people write for a card's picture, icon and colour."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from gmtool.core.art.emoji import SEQUENCE
from gmtool.core.art.framing import MIDDLE, Pair
from gmtool.core.art.icons import icon_called, icon_names, icon_path
from gmtool.core.names import slug
from gmtool.core.records import Asset
from gmtool.files.pictures import PICTURE_ENDINGS, read_picture

_SHORTEST_SIDE, _LONGEST_SIDE = 1500, 3200
"""In pixels. A photo of either orientation fills a tarot card and its bleed at 300 dpi."""

_FOCUS = re.compile(r" @ ?(100|\d\d?(?:\.\d+)?) ?% (100|\d\d?(?:\.\d+)?) ?%$")
_LONGEST_SYMBOL = 2
_NEAR_MISS = 88
_HEX = re.compile(r"(?:#|0x)?([0-9a-f]{6})(?:[0-9a-f]{2})?|#([0-9a-f]{3})")
_COLOUR_WORDS = {
    "firebrick": "rojo roja rouge rot rosso vermelho rood",
    "steelblue": "azul bleu blau blu blauw",
    "forestgreen": "verde vert grun groen",
    "gold": "amarillo amarilla dorado oro jaune gelb giallo amarelo geel",
    "darkorange": "naranja arancione laranja oranje",
    "rebeccapurple": "morado morada violeta purpura lila viola roxo paars",
    "hotpink": "rosa rose roze",
    "saddlebrown": "marron cafe brun braun marrone castanho bruin",
    "black": "negro negra noir schwarz nero preto zwart",
    "white": "blanco blanca blanc weiss bianco branco wit",
    "gray": "gris grau grigio cinza grijs",
}


def card_art(data: bytes) -> Asset:
    return read_picture(data, _LONGEST_SIDE, _SHORTEST_SIDE)


def names_a_picture(text: str) -> bool:
    path = read_focus(text)[0].lower()
    path = path.partition("?")[0] if "://" in path else path
    is_named_so = path.endswith((*PICTURE_ENDINGS, ".svg")) or path.startswith("data:image/")
    return is_named_so and "\n" not in text


def with_focus(path: str, focus: Pair) -> str:
    """Writes a picture for a table's cell, as in `fog.png @ 30% 75%`."""
    across, down = (round(100 * share, 2) for share in focus)
    return path if focus == MIDDLE else f"{path} @ {across:g}% {down:g}%"


def read_focus(text: str) -> tuple[str, Pair]:
    """Splits a cell into a picture's path and its point of focus."""
    match = _FOCUS.search(text) if text.endswith("%") else None
    if match is None:
        return text, MIDDLE
    across, down = (round(float(percent) / 100, 4) for percent in match.groups())
    return text[: match.start()].rstrip(), (across, down)


def base_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name


def is_symbol(icon: str) -> bool:
    return 0 < len(icon.replace("\ufe0f", "")) <= _LONGEST_SYMBOL or bool(SEQUENCE.fullmatch(icon))


def is_drawable(icon: str) -> bool:
    return bool(icon) and (is_symbol(icon) or icon_path(icon) is not None)


def read_icon(text: str) -> str | None:
    """Reads a symbol, or an icon's name however spelled: `fuego`, `lorc/fireball.svg`."""
    if is_symbol(text):
        return text

    name = re.sub(r"^game-icons?[-:]|\.svg$", "", base_name(text).lower())
    return icon_called(slug(name).replace("_", "-"))


@lru_cache(maxsize=1024)
def nearest_icon(text: str) -> str | None:
    from rapidfuzz import fuzz, process

    name = slug(text).replace("_", "-")
    near = process.extractOne(name, icon_names(), scorer=fuzz.ratio, score_cutoff=_NEAR_MISS)
    return near[0] if near else None


def read_colour(text: str) -> str | None:
    """Reads a hex code, a CSS colour, or a colour's name in a western European language."""
    if match := _HEX.fullmatch(text.lower()):
        return "#" + (match[1] or "".join(digit * 2 for digit in match[2]))

    from PIL import ImageColor

    name = next((css for css, words in _COLOUR_WORDS.items() if slug(text) in words.split()), text)
    try:
        channels = ImageColor.getrgb("".join(name.split()))[:3]
    except ValueError:
        return None
    return "#" + bytes(min(part, 255) for part in channels).hex()


def is_a_path(text: str) -> bool:
    """Whether text looks like a picture's path, rather than a note for the artist."""
    text = read_focus(text)[0]
    return names_a_picture(text) or ("/" in text and " " not in text)
