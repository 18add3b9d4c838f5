"""Turns bytes into text, in whichever encoding an editor chose."""

import codecs
import unicodedata

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, and Windows-1252."""
    text = data.decode(_encoding(data), errors="replace")
    return unicodedata.normalize("NFC", text.lstrip("\ufeff"))


def _encoding(data: bytes) -> str:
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
        return "cp1252"
    return "utf-8"
