"""Turns bytes into text, in whichever encoding an editor chose."""

import codecs
import re
import unicodedata
from itertools import islice

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)

CODE_PAGES = ("cp1252", "cp850", "mac_roman", "cp1250", "cp1251")
"""What Excel saves on Windows, as "MS-DOS", on a Mac, and in central and eastern Europe."""

_NOT_ASCII = re.compile(rb"[\x00-\x7f]?[\x80-\xff]+(?:[\x00-\x7f][\x80-\xff]+)*[\x00-\x7f]?")
_STRETCHES_JUDGED = 2000
_ODD = r"""(?x) [\ufffd\u2500-\u25ff¤¦¨¯´¸ƒˆ˜˘ˇ˙˛‰†‡¬∑∏∫√≈≠∂∆◊⁄‹›‗]
    | [^\W\d_][‚„¢¥§¶¡¿±µ¹³¼¾÷]|[‚¢£¥¶¹³¼¾][^\W\d_]
    | [a-z][“”®™°ªº²½«»][a-z]
    | [a-z][À-ÖØ-ÞŒŠŸŽ]
    | [À-ÿ]{3}|[À-ſ]{5}
    | [a-zA-Z][Ѐ-ӿ]|[Ѐ-ӿ][a-zA-Z]"""
"""What a wrong code page makes of a letter: a rare sign, or a sign or a capital inside a word."""

_WESTERN = r"[a-zA-Z][áéíóúñàèçäöü]|[áéíóúñàèçäöü][a-z]| [–—] | [“¿¡«]\w|\w[”»][ .,\n]"
"""What Windows-1252 makes of its own text, and hardly ever of another's."""


def decode(data: bytes, encoding: str = "") -> str:
    """In the encoding named, or else in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        text = data.decode(encoding or _unicode(data) or "cp1252", errors="replace")
    except (LookupError, ValueError) as error:
        raise Refused(
            msg("There is no encoding “{name}”. Try utf-8, cp1252 or cp850.", name=encoding)
        ) from error
    return unicodedata.normalize("NFC", text.lstrip("\ufeff"))


def encoding_of(data: bytes) -> str:
    """For a table, which a spreadsheet may have saved in any of the `CODE_PAGES`."""
    return _unicode(data) or _code_page(data)


def _unicode(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding

    if data[1:4:2] == b"\0\0":
        return "utf-16-le"
    if data[0:4:2] == b"\0\0":
        return "utf-16-be"

    try:
        # Not final, so that a file cut off inside a letter still counts as UTF-8.
        codecs.getincrementaldecoder("utf-8")().decode(data, final=False)
    except UnicodeDecodeError:
        return None
    return "utf-8"


def _code_page(data: bytes) -> str:
    """The first of those that read best. Statistical detectors fail on a table's few accents."""
    stretches = islice(_NOT_ASCII.finditer(data), _STRETCHES_JUDGED)
    sample = b"\n".join(match[0] for match in stretches)
    texts = {page: sample.decode(page, "replace") for page in CODE_PAGES}
    oddities = {page: len(re.findall(_ODD, text)) for page, text in texts.items()}
    oddities["cp1252"] -= len(re.findall(_WESTERN, texts["cp1252"]))
    return min(oddities, key=oddities.__getitem__)
