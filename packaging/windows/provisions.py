"""Puts into a Wine prefix what a Windows machine would have: Python, wheels and a clone."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

from package import run
from run import ROOT, fingerprint, is_stamped

from windows.wine import Wine

_ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes", "tzdata")
"""pip judges markers by the machine that downloads, so it would leave these out."""

_CONDA_LIBRARIES = (
    "ffi",
    "libbz2",
    "libcrypto",
    "libexpat",
    "liblzma",
    "libssl",
    "sqlite3",
    "zlib",
)


def python(wine: Wine) -> Path:
    """Installs conda-forge's Python for Windows, once."""
    folder = wine.drive / "Python"
    if folder.exists():
        return folder / "python.exe"

    with tempfile.TemporaryDirectory() as scratch:
        unpacked = _from_conda_forge("python=3.11", Path(scratch))

        # Lay it out as python.org does, which is where PyInstaller looks for these libraries.
        for name in _CONDA_LIBRARIES:
            for library in unpacked.glob(f"Library/bin/{name}*.dll"):
                shutil.move(library, unpacked / "DLLs")
        (unpacked / "LICENSE.txt").write_text(_licences(unpacked), encoding="utf-8")
        for needless in ("Library", "lib", "conda-meta"):
            shutil.rmtree(unpacked / needless, ignore_errors=True)
        # Windows 10 has its own C runtime, and a bundle must not carry another.
        for runtime in (*unpacked.glob("api-ms-win-*.dll"), unpacked / "ucrtbase.dll"):
            runtime.unlink()

        shutil.move(unpacked, folder)
    return folder / "python.exe"


def wheels(wine: Wine) -> None:
    """Downloads the pinned wheels for Windows, so that pip needs no network under Wine."""
    folder = wine.drive / "wheels"
    stamp = folder / "downloaded"
    if is_stamped(stamp, fingerprint(ROOT)):
        return

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = [
        *settings["build-system"]["requires"],
        "editables",
        *settings["project"]["dependencies"],
        *settings["project"]["optional-dependencies"]["dev"],
        *_ONLY_ON_WINDOWS,
    ]
    system = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary=:all:")
    pins = ("--constraint", ROOT / "packaging" / "constraints.txt")

    shutil.rmtree(folder, ignore_errors=True)
    run(sys.executable, "-m", "pip", "download", *system, *pins, "--dest", folder, *wanted)
    _stand_ins(wine, next(folder.glob("[Pp]y[Ss]ide6_[Ee]ssentials-*.whl")))
    stamp.write_text(fingerprint(ROOT), encoding="ascii")


def clone(wine: Wine) -> Path:
    """Copies the working tree to drive C. The environment that the launcher made there is kept."""
    folder = wine.drive / "gmtool"
    for old in folder.glob("*"):
        if old.is_file():
            old.unlink()
        elif old.name != ".venv":
            shutil.rmtree(old)

    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)
    return folder


def require_no_stand_ins(bundle: Path) -> None:
    """Exits if PyInstaller took along a library made for Wine, which would break Windows."""
    for name in ("icuuc*", "icudt*", "bcryptprimitives", "mscms"):
        for library in bundle.rglob(f"{name}.dll"):
            sys.exit(f"The bundle holds {library.name}, which is only a stand-in for Wine.")


def _stand_ins(wine: Wine, qt_wheel: Path) -> None:
    """Supplies the three libraries of Windows 10 that Wine 8 lacks, by forwarding their calls."""
    system = wine.drive / "windows" / "system32"

    with tempfile.TemporaryDirectory() as scratch:
        icu = _from_conda_forge("icu=78", Path(scratch)) / "Library" / "bin"
        for name in ("icuuc78.dll", "icudt78.dll"):
            shutil.copy(icu / name, system)

        with zipfile.ZipFile(qt_wheel) as wheel:
            core = wheel.read("PySide6/Qt6Core.dll")
        converters = {name.decode() for name in re.findall(rb"\0\0?(ucnv_\w+)(?=\0)", core)}
        converters |= {"UCNV_FROM_U_CALLBACK_SUBSTITUTE", "UCNV_TO_U_CALLBACK_SUBSTITUTE"}

        # Every call for a colour profile is to fail, and this function always returns 0.
        profiles = (
            "CloseColorProfile",
            "GetColorProfileFromHandle",
            "OpenColorProfileW",
            "WcsCreateIccProfile",
        )
        libraries = {
            "icuuc": {name: f"icuuc78.{name}_78" for name in sorted(converters)},
            "bcryptprimitives": {"ProcessPrng": "advapi32.SystemFunction036"},
            "mscms": dict.fromkeys(profiles, "kernel32.IsDebuggerPresent"),
        }
        for name, forwards in libraries.items():
            exports = Path(scratch, f"{name}.def")
            lines = (f"{function} = {target}" for function, target in forwards.items())
            exports.write_text("\n".join(("EXPORTS", *lines, "")), encoding="ascii")
            run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", system / f"{name}.dll", exports)


def _licences(unpacked: Path) -> str:
    """Joins the licences of Python and of the libraries that a bundle takes along with it."""
    texts = []
    for name in ("python", "bzip2", "libexpat", "libffi", "liblzma", "libzlib", "openssl"):
        record = json.loads(next(unpacked.glob(f"conda-meta/{name}-[0-9]*.json")).read_bytes())
        files = sorted(Path(record["extracted_package_dir"], "info", "licenses").iterdir())
        texts += [f"{name}\n\n{file.read_text(encoding='utf-8')}" for file in files]
    return "\n\n".join(texts)


def _from_conda_forge(package: str, scratch: Path) -> Path:
    folder = scratch / "unpacked"
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "--yes", "--always-copy", *source, "--prefix", folder, package)
    return folder
