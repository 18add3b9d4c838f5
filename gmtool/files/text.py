"""Turns a file's bytes into text."""

import codecs
import unicodedata

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused


def decode(data: bytes, encoding: str = "") -> str:
    """Decodes bytes in the encoding named, or else in the one that chardet guesses."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding, errors="replace")
    except (LookupError, ValueError) as error:
        raise Refused(
            msg("There is no encoding “{name}”. Try utf-8, cp1252 or cp850.", name=encoding)
        ) from error
    return unicodedata.normalize("NFC", text.lstrip("\ufeff"))


def encoding_of(data: bytes) -> str:
    """Guesses the encoding, and returns Python's name for it. Binary data counts as UTF-8."""
    import chardet  # Slow to load, and only needed when a file is read.

    guess = chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    return codecs.lookup(guess or "utf-8").name


def first_characters(data: bytes, length: int) -> str:
    """Returns the start of a file, to recognise its format by. Only its ASCII is reliable."""
    return data[:length].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").decode("latin-1")
