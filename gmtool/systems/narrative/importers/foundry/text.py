"""Turns Foundry's HTML, with the dice codes of either system, into our markup."""

import re
from xml.etree.ElementTree import Element

from gmtool.decks.html_text import from_html
from gmtool.systems.narrative.importers.foundry.values import FoundryReading, bare
from gmtool.systems.narrative.importers.genesysref.text import read_text
from gmtool.systems.narrative.importers.oggdude.values import marked_up
from gmtool.systems.narrative.importers.swa.values import prose, text
from gmtool.systems.narrative.rules.dice.pools import Difficulty

_DICE = dict(
    zip(
        "APBDICS",
        ("ability", "proficiency", "boost", "difficulty", "difficulty", "challenge", "setback"),
        strict=True,
    )
)
_COLOURS = str.maketrans("GYPRK", "APDCS")
_DICE_CODE = re.compile(r"@dic?e\[(?:col(?:or)?s?,([GYBPRK]+)|([APBDICS]+))]", re.IGNORECASE)
_SYMBOL_CODE = re.compile(r"@sym(?:bols?)?\[(\w+)]", re.IGNORECASE)
_CHECK_CODE = re.compile(r"@skill-check\[([^][{}|]+), ?([0-5])]", re.IGNORECASE)
_LINK = re.compile(r"@[A-Z][A-Za-z]{1,20}\[([^][]*)](?:\{([^{}]*)})?")
_HAS_TAGS = re.compile(r"</[a-zA-Z]\w*>|<(?:p|br|hr|img|li|div)\b[^<>]*>")
_PIECE = re.compile(
    r"<!--[^<>]*>|<(?P<slash>/?)(?P<name>[a-zA-Z][\w:-]*+)[^<>]*+>|(?P<text><?[^<]++|<)"
)
_SECRET = re.compile(r"""class=["']?[\w -]{0,80}\bsecret\b""")
_CODE = ("script", "style")
_LONG_GAP = re.compile(r"\s{2,}")
_ONE_BREAK = re.compile(r"(?<!\n)\n(?!\n)")

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "section", "blockquote", "ul", "ol", "table", "pre", "details", "dl")
_SIMPLER = {
    **dict.fromkeys(_BLOCKS, ("\n\n", "\n\n")),
    **dict.fromkeys(_HEADINGS, ("\n\n<b>", "</b>\n\n")),
    **dict.fromkeys(("b", "strong"), ("<b>", "</b>")),
    **dict.fromkeys(("i", "em"), ("<i>", "</i>")),
    **dict.fromkeys(("li", "tr"), ("\n- ", "")),
    **dict.fromkeys(("td", "th"), ("", " · ")),
    **dict.fromkeys(("br", "dt", "dd"), ("\n", "")),
    "hr": ("\n\n", ""),
}
"""What stands for the opening and the closing of each tag that matters."""

_TIDYING = (
    (re.compile(r"[ \t]+"), " "),
    (re.compile(r"(?m)^-\s+"), "- "),
    (re.compile(r"(?<!\s)\s++· (?=\S)"), " · "),
    (re.compile(r"(?m)(?: ·)? ?$|^ "), ""),
    (re.compile(r"\n{3,}"), "\n\n"),
    (re.compile(r"(?m)^(- .*)\n\n(?=- )"), r"\1\n"),
)


def read_html(value: object, reading: FoundryReading) -> str:
    """Converts a text. Its secret sections are left out, and go into the GM's notes."""
    written = text(bare(value))
    if not written:
        return ""

    holder = Element("text")
    holder.text = _without_links(_LONG_GAP.sub(_shorter_gap, written))
    written = marked_up(holder, ".")
    if not _HAS_TAGS.search(written):
        return _finished(written)

    public, secret = _simplified(written)
    reading.note(_finished(secret))
    return _finished(public)


def plain(value: object, reading: FoundryReading) -> str:
    """A text on one line, without emphasis."""
    return " ".join(re.sub(r"\\(.)|\*", r"\1", read_html(value, reading)).split())


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _shorter_gap(gap: re.Match[str]) -> str:
    return "\n" * min(gap[0].count("\n"), 2) or " "


def _simplified(written: str) -> tuple[str, str]:
    """Reduces HTML to lines with bold and italics. Returns its public and its secret part."""
    public: list[str] = []
    secret: list[str] = []
    hiding, depth = "", 0
    for match in _PIECE.finditer(written):
        is_closing, name = bool(match["slash"]), (match["name"] or "").lower()
        if depth:
            depth += (-1 if is_closing else 1) * (name == hiding)
        elif name in _CODE or (name and _SECRET.search(match[0])):
            hiding, depth = name, int(not is_closing)

        if match["text"]:
            piece = _ONE_BREAK.sub(" ", match["text"]).replace("<", "&lt;")
        else:
            piece = _SIMPLER.get(name, ("", ""))[is_closing]
        if not (depth and hiding in _CODE):
            (secret if depth else public).append(piece)
    return "".join(public), "".join(secret)


def _without_links(written: str) -> str:
    """Replaces what Foundry shows as links and dice. A link with no label has only an id."""

    def dice(match: re.Match[str]) -> str:
        letters = match[1].upper().translate(_COLOURS) if match[1] else match[2].upper()
        return "".join(f":{_DICE[letter]}:" for letter in letters)

    def check(match: re.Match[str]) -> str:
        return f"{{@difficulty {list(Difficulty)[int(match[2])]}|{match[1]}}}"

    written = _CHECK_CODE.sub(check, _DICE_CODE.sub(dice, written))
    written = _SYMBOL_CODE.sub(lambda match: f"{{@symbols {match[1].lower()}}}", written)
    return _LINK.sub(lambda match: match[2] or match[1].rpartition(".")[2], written)


def _finished(simplified: str) -> str:
    finished = text(from_html(_LONG_GAP.sub(_shorter_gap, simplified)))
    for pattern, replacement in _TIDYING:
        finished = pattern.sub(replacement, finished)
    return prose(read_text(finished))
