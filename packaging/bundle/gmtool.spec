# The PyInstaller recipe: python3 packaging/run.py package bundle
# The parts for macOS have never been run.

import shutil
import sys
import sysconfig
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from gmtool import __version__
from gmtool.gui.look.app_icon import icon_image

HERE = Path(SPECPATH)
ROOT = HERE.parent.parent

# PyInstaller turns this into an .ico or an .icns.
ICON = str(Path(workpath) / "gmtool.png")
icon_image(1024 if sys.platform == "darwin" else 256).save(ICON)

# On Windows, this file also has the licences of the libraries that come with Python.
PYTHON = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
PYTHON_LICENCE = shutil.copy(Path(PYTHON, "LICENSE.txt"), Path(workpath, "LICENSE-Python"))

datas = [
    (PYTHON_LICENCE, "gmtool/_bundled"),
    (ROOT / "resources", "gmtool/_bundled/resources"),
    (ROOT / "LICENSE", "gmtool/_bundled"),
    # Alembic reads its revisions as files.
    *((path, "gmtool/_bundled" / path.parent.relative_to(ROOT)) for path in ROOT.glob("db/**/*.py")),
    *((path, path.relative_to(ROOT)) for path in ROOT.glob("gmtool/systems/*/data")),
    # About reads the libraries' licences there.
    *copy_metadata("gmtool", recursive=True),
]

analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    datas=[(str(source), str(target)) for source, target in datas],
    # Games, pages and commands are imported by name.
    hiddenimports=collect_submodules("gmtool", on_error="raise"),
    # Libraries import these only if they are there, as they are beside the development tools.
    excludes=["_pytest", "babel", "hypothesis", "mypy", "pytest", "setuptools", "tkinter"],
)

# This file names the folder in which it was built.
analysis.datas = [data for data in analysis.datas if not data[0].endswith("direct_url.json")]
archive = PYZ(analysis.pure)


def program(name, *, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a program has a console always or never, so commands get one of their own.
programs = [program("gmtool", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("gmtool-cli", console=True))

folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="gmtool")

if sys.platform == "linux":
    for extra in (HERE / "gmtool.desktop", HERE / "gmtool-mime.xml", HERE / "add-to-menu.sh", ICON):
        shutil.copy(extra, Path(DISTPATH) / "gmtool")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="gmtool.app",
        icon=ICON,
        bundle_identifier="org.gmtool.gmtool",
        version=__version__,
        info_plist={
            "CFBundleLocalizations": ["en", "es"],
            "NSHighResolutionCapable": True,
            "LSMinimumSystemVersion": "14.0",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "gmtool export",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": ["org.gmtool.export"],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": "org.gmtool.export",
                    "UTTypeDescription": "gmtool export",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["gmtool"]},
                }
            ],
        },
    )
