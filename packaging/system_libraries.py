"""Finds the Linux libraries that Qt really lacks, and the packages that hold them.

Qt's own error blames libxcb-cursor whatever is missing, so the dynamic linker is asked instead.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from pathlib import Path

QT_LIBRARIES = ("Widgets", "Svg", "Pdf", "PdfWidgets", "Test")

INSTALLERS = {
    "apt-get": [["apt-get", "update"], ["apt-get", "install", "-y"]],
    "dnf": [["dnf", "install", "-y"]],
    "zypper": [["zypper", "--non-interactive", "install"]],
    "pacman": [["pacman", "-S", "--needed", "--noconfirm"]],
}

# Debian names a package after its library and version, apart from these.
DEBIAN_PACKAGES = {
    "libbrotlicommon.so.1": "libbrotli1",
    "libbrotlidec.so.1": "libbrotli1",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}

# The first prefix that fits decides.
ARCH_PACKAGES = {
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
    "libxcb": "libxcb",
    "libxkbcommon-x11": "libxkbcommon-x11",
    "libxkbcommon": "libxkbcommon",
    "libX11": "libx11",
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libwayland": "wayland",
    "libglib": "glib2",
    "libgthread": "glib2",
    "libgssapi": "krb5",
    "libfreetype": "freetype2",
}


def missing(environment: Path, platform_plugin: str) -> list[str]:
    """The libraries that Qt's modules and the given platform plugin cannot find."""
    qt = next(environment.glob("lib/python*/site-packages/PySide6/Qt"), None)
    if qt is None or not shutil.which("ldd"):
        return []

    files = [qt / "lib" / f"libQt6{name}.so.6" for name in QT_LIBRARIES]
    files += qt.glob(f"plugins/platforms/libq{platform_plugin}*.so")
    listing = subprocess.run(
        ["ldd", *map(str, files)],
        capture_output=True,
        text=True,
        env={**os.environ, "LC_ALL": "C"},
        check=False,
    )
    return not_found(listing.stdout)


def not_found(listing: str) -> list[str]:
    return sorted(set(re.findall(r"(\S+) => not found", listing)))


def package_of(library: str, installer: str) -> str:
    stem, _, version = library.partition(".so.")

    if installer == "apt-get":
        name = stem.lower().replace("_", "-")
        joint = "-" if name[-1].isdigit() else ""
        return DEBIAN_PACKAGES.get(library, name + joint + version)

    if installer == "pacman":
        fitting = (name for prefix, name in ARCH_PACKAGES.items() if stem.startswith(prefix))
        return next(fitting, stem[3:].split("-")[0])

    # RPM installers look a library up by its own name.
    return f"{library}()(64bit)"


def install_commands(installer: str, packages: list[str]) -> list[list[str]]:
    *preparation, install = INSTALLERS[installer]
    return [*preparation, install + packages]


def commands_for(libraries: list[str]) -> list[list[str]]:
    """The commands that install the libraries here; none if the package manager is unknown."""
    installer = next((name for name in INSTALLERS if shutil.which(name)), None)
    if installer is None:
        return []

    packages = sorted({package_of(library, installer) for library in libraries})
    return install_commands(installer, packages)
