"""Takes a picture in any common format, and makes it fit to be stored."""

import base64
import io
import warnings
from typing import TYPE_CHECKING

from gmtool.core.messages import msg
from gmtool.core.records import Asset
from gmtool.core.refusals import Refused

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

_MOST_PIXELS = 80_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


def read_picture(data: bytes, longest_side: int) -> Asset:
    """Upright and no larger than asked: a JPEG, or a PNG where it has see-through parts."""
    from PIL import Image, ImageOps

    too_large = msg("The picture is too large. Save it at a smaller size.")
    written = io.BytesIO()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as file,
        ):
            if file.width * file.height > _MOST_PIXELS:
                raise Refused(too_large)
            if _is_fit(file, longest_side):
                file.load()
                return Asset(data)
            file.draft(None, (longest_side, longest_side))
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Refused(too_large) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refused(
            msg("That is not a picture that gmtool can read. Try a PNG or a JPEG.")
        ) from error

    picture.thumbnail((longest_side, longest_side))
    if picture.getchannel("A").getextrema() == (255, 255):
        picture.convert("RGB").save(written, "JPEG", quality=92)
    else:
        picture.save(written, "PNG")
    return Asset(written.getvalue())


def on_white(stored: bytes, longest_side: int) -> bytes:
    """A small JPEG of a stored picture, as it looks on paper."""
    from PIL import Image

    with Image.open(io.BytesIO(stored)) as file:
        file.thumbnail((longest_side, longest_side))
        paper = Image.new("RGBA", file.size, "white")
        paper.alpha_composite(file.convert("RGBA"))

    written = io.BytesIO()
    paper.convert("RGB").save(written, "JPEG", quality=90)
    return written.getvalue()


def _is_fit(file: "ImageFile", longest_side: int) -> bool:
    """Such a picture is kept as it is, so that it loses nothing however often it is imported."""
    is_plain = (file.format, file.mode) in (("JPEG", "RGB"), ("PNG", "RGBA"))
    is_a_drawing = (file.format, file.mode) == ("PNG", "P") and "transparency" not in file.info
    return (is_plain or is_a_drawing) and max(file.size) <= longest_side and not file.getexif()


def from_base64(text: str) -> bytes:
    """Broken text gives no bytes, which are then refused as any other bad picture is."""
    try:
        return base64.b64decode(text)
    except ValueError:
        return b""
