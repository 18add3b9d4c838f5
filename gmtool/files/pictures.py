"""Reads pictures in the common formats, and converts them for storing."""

import base64
import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gmtool.core.messages import msg
from gmtool.core.records import Asset
from gmtool.core.refusals import Refused
from gmtool.files.limits import MOST_PIXELS

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


def read_picture(data: bytes, longest_side: int) -> Asset:
    """Turns a picture upright and shrinks it. It becomes a JPEG, or a PNG if transparent."""
    from PIL import ImageOps

    with _opened(data) as file:
        if _is_fit(file, longest_side):
            file.load()
            return Asset(data)

        file.draft(None, (longest_side, longest_side))
        ImageOps.exif_transpose(file, in_place=True)
        picture = (
            file if file.mode == "RGB" and not file.has_transparency_data else file.convert("RGBA")
        )
        picture.thumbnail((longest_side, longest_side))
        picture = picture.convert("RGBA")

    written = io.BytesIO()
    if picture.getchannel("A").getextrema() == (255, 255):
        picture.convert("RGB").save(written, "JPEG", quality=92)
    else:
        picture.save(written, "PNG")
    return Asset(written.getvalue())


def check_picture(data: bytes) -> None:
    """Refuses data that is not a picture, or is too large, by reading only its header."""
    with _opened(data):
        pass


@contextmanager
def _opened(data: bytes) -> Iterator["ImageFile"]:
    from PIL import Image

    too_large = msg("The picture is too large. Save it at a smaller size.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as file,
        ):
            if file.width * file.height > MOST_PIXELS:
                raise Refused(too_large)
            yield file
    except Image.DecompressionBombError as error:
        raise Refused(too_large) from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error) as error:
        raise Refused(
            msg("That is not a picture that gmtool can read. Try a PNG or a JPEG.")
        ) from error


def on_white(stored: bytes, longest_side: int) -> bytes:
    """Returns a small JPEG of a stored picture on a white background."""
    from PIL import Image

    with Image.open(io.BytesIO(stored)) as file:
        file.thumbnail((longest_side, longest_side))
        paper = Image.new("RGBA", file.size, "white")
        paper.alpha_composite(file.convert("RGBA"))

    written = io.BytesIO()
    paper.convert("RGB").save(written, "JPEG", quality=90)
    return written.getvalue()


def _is_fit(file: "ImageFile", longest_side: int) -> bool:
    """Whether a picture can be stored unchanged, so that re-importing it loses no quality."""
    is_plain = (file.format, file.mode) in (("JPEG", "RGB"), ("PNG", "RGBA"))
    is_a_drawing = (file.format, file.mode) == ("PNG", "P") and "transparency" not in file.info
    return (is_plain or is_a_drawing) and max(file.size) <= longest_side and not file.getexif()


def from_base64(text: str) -> bytes:
    """Decodes base64. Invalid text gives no bytes, which are later refused as a bad picture."""
    try:
        return base64.b64decode(text)
    except ValueError:
        return b""


def suffix_of(stored: bytes) -> str:
    return ".png" if stored.startswith(b"\x89PNG") else ".jpg"
