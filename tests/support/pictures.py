"""Small pictures to use as portraits."""

import base64
import io

from PIL import Image


def png(size=(40, 60), colour=(200, 30, 30)):
    written = io.BytesIO()
    Image.new("RGB", size, colour).save(written, "PNG")
    return written.getvalue()


def in_base64():
    return base64.b64encode(png()).decode()
