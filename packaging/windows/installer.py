"""Builds the installer around a bundle, with NSIS."""

import tempfile
from pathlib import Path

from package import DIST, run
from PIL import Image, ImageQt
from PySide6.QtGui import QGuiApplication

from gmtool import __version__
from gmtool.core.art.colours import DARK
from gmtool.gui.look.app_icon import icon_image

_SIDE = (328, 628)
"""Twice the size of the picture beside the first and last page, so that it is sharp at 200%."""


def build(bundle: Path) -> Path:
    installer = DIST / f"gmtool-{__version__}-setup.exe"
    DIST.mkdir(exist_ok=True)

    with tempfile.TemporaryDirectory() as art:
        _draw(Path(art))
        values = {"VERSION": __version__, "BUNDLE": bundle, "ART": art, "OUTPUT": installer}
        definitions = (f"-D{name}={value}" for name, value in values.items())
        script = Path(__file__).with_name("installer.nsi")
        run("makensis", "-WX", "-INPUTCHARSET", "UTF8", *definitions, script)
    return installer


def _draw(folder: Path) -> None:
    _application = QGuiApplication.instance() or QGuiApplication([])
    icon = ImageQt.fromqimage(icon_image(256))
    icon.save(folder / "gmtool.ico")

    side = Image.new("RGB", _SIDE, DARK.window)
    side.paste(icon, ((side.width - icon.width) // 2, side.height // 5), icon)
    side.save(folder / "side.bmp")
