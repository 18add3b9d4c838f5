"""Looks among the user's own fonts for a letter that the bundled ones lack."""

import os
import struct
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_GROUPS, _SEGMENTS = 12, 4
"""The two formats in which a font lists its Unicode characters."""

_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "mono")


def font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", home), "Microsoft", "Windows", "Fonts")
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]

    own = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share", "fonts")
    return [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), home / ".fonts", own]


def files_with(letter: str) -> Iterator[Path]:
    """The plainest styles first."""
    for path in _font_files(tuple(font_folders())):
        if any(first <= ord(letter) <= last for first, last in _coverage(path)):
            yield path


@cache
def _font_files(folders: tuple[Path, ...]) -> list[Path]:
    found = (path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]"))
    return sorted(found, key=lambda path: (any(s in path.stem.lower() for s in _STYLED), path))


@cache
def _coverage(path: Path) -> list[tuple[int, int]]:
    """Reads the character map alone: loading hundreds of fonts whole would take a minute."""
    try:
        return list(_ranges(_character_map(path)))
    except (OSError, struct.error, KeyError):
        return []


def _character_map(path: Path) -> bytes:
    with path.open("rb") as file:
        head = file.read(16)
        file.seek(struct.unpack_from(">I", head, 12)[0] if head.startswith(b"ttcf") else 0)
        (count,) = struct.unpack(">4xH6x", file.read(12))
        directory = struct.iter_unpack(">4s4xII", file.read(16 * count))
        tables = {tag: (start, size) for tag, start, size in directory}
        # Without outlines of its own kind, as in a font of coloured emoji, reportlab draws nothing.
        if b"glyf" not in tables or b"COLR" in tables or b"sbix" in tables:
            return b""

        file.seek(tables[b"cmap"][0])
        return file.read(tables[b"cmap"][1])


def _ranges(table: bytes) -> Iterator[tuple[int, int]]:
    (count,) = struct.unpack_from(">H", table, 2)
    for (start,) in set(struct.iter_unpack(">4xI", table[4 : 4 + 8 * count])):
        kind, doubled, groups = struct.unpack_from(">H4xH4xI", table, start)
        if kind == _GROUPS:
            yield from struct.iter_unpack(">II4x", table[start + 16 : start + 16 + 12 * groups])
        elif kind == _SEGMENTS:
            lasts = struct.unpack_from(f">{doubled // 2}H", table, start + 14)
            firsts = struct.unpack_from(f">{doubled // 2}H", table, start + 16 + doubled)
            yield from zip(firsts, lasts, strict=True)
