"""Turns Foundry's HTML, with the dice codes of either system, into our markup."""

import re
from xml.etree.ElementTree import Element

from gmtool.decks.html_tags import Tag, tags_and_text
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
_HAS_TAGS = re.compile(r"</[a-zA-Z]\w*>|<(?:p|br|hr|img|li|div|section)\b[^<>]*>")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SECRET = re.compile(r"\bsecret\b", re.IGNORECASE)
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
    for part in tags_and_text(_COMMENT.sub("", written)):
        if isinstance(part, str):
            piece = _ONE_BREAK.sub(" ", part).replace("<", "&lt;")
        else:
            piece = _SIMPLER.get(part.name, ("", ""))[part.is_closing]
            if depth and part.name == hiding:
                depth += -1 if part.is_closing else 1
            elif not depth and _starts_hiding(part):
                hiding, depth = part.name, 1

        if not (depth and hiding in _CODE):
            (secret if depth else public).append(piece)
    return "".join(public), "".join(secret)


def _starts_hiding(tag: Tag) -> bool:
    return not tag.is_closing and (tag.name in _CODE or bool(_SECRET.search(tag.value("class"))))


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
