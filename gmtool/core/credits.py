"""Lists the libraries, fonts and icons that gmtool uses, with their licences."""

import platform
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import PurePath
from typing import NamedTuple

from gmtool.core.names import fold
from gmtool.core.paths import bundled
from gmtool.core.translation import tr

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_REQUIRED_NAME = re.compile(r"[\w.-]+")
_LONGEST_LICENCE_NAME = 40


class Credit(NamedTuple):
    """One component of gmtool, with the name and the text of its licence."""

    name: str
    licence: str
    text: str


def all_credits(qt_version: str) -> list[Credit]:
    qt = tr(
        "The window is made with Qt and Qt for Python (PySide6), © The Qt Company Ltd. and other "
        "contributors, used unchanged under the GNU LGPL, version 3. You may replace these "
        "libraries with your own build. Their source is at https://code.qt.io."
    )
    gnu = _read("resources/licences/LGPL-3.0.txt", "resources/licences/GPL-3.0.txt")
    icons = tr(
        "The icons are by Lorc, Delapouite and the other contributors of game-icons.net. "
        "The dice, the symbols and the application’s icon are gmtool’s own."
    )
    icon_licence = _read("resources/icons/LICENSE-game-icons.md")
    return [
        Credit("gmtool", "MIT", _read("LICENSE")),
        Credit(f"Qt {qt_version}", "LGPL-3.0", f"{qt}\n\n{gnu}"),
        Credit("game-icons.net", "CC BY 3.0", f"{icons}\n\n{icon_licence}"),
        Credit("Source Sans 3", "OFL-1.1", _read("resources/fonts/LICENSE-SourceSans3.md")),
        Credit("Source Serif 4", "OFL-1.1", _read("resources/fonts/LICENSE-SourceSerif4.md")),
        Credit("Noto Emoji", "OFL-1.1", _read("resources/fonts/LICENSE-NotoEmoji.txt")),
        Credit("DejaVu Sans", "Bitstream Vera", _read("resources/fonts/LICENSE-DejaVu.txt")),
        *_python(),
        *sorted(
            map(_of_library, _libraries("gmtool", set())), key=lambda credit: fold(credit.name)
        ),
    ]


def _python() -> Iterator[Credit]:
    """Yields the Python that a bundle carries. Any other gmtool runs on the user's own."""
    if bundled("LICENSE-Python").exists():
        yield Credit(f"Python {platform.python_version()}", "PSF-2.0", _read("LICENSE-Python"))


def _read(*paths: str) -> str:
    return "\n\n".join(bundled(path).read_text(encoding="utf-8") for path in paths)


def _libraries(name: str, seen: set[str]) -> Iterator[metadata.Distribution]:
    """Yields a package's installed dependencies, direct and indirect, apart from Qt."""
    with suppress(metadata.PackageNotFoundError):
        for requirement in metadata.requires(name) or ():
            needed = _REQUIRED_NAME.findall(requirement)[0].lower().replace("_", "-")
            if "extra" in requirement or needed in seen or needed.startswith("pyside"):
                continue
            seen.add(needed)
            with suppress(metadata.PackageNotFoundError):
                yield metadata.distribution(needed)
            yield from _libraries(needed, seen)


def _of_library(library: metadata.Distribution) -> Credit:
    facts = library.metadata
    classified = (
        classifier.rpartition(" :: ")[2]
        for classifier in facts.get_all("Classifier", ())
        if "License ::" in classifier
    )
    names = (*facts.get_all("License-Expression", ()), *facts.get_all("License", ()), *classified)
    licence = next((name for name in names if len(name) <= _LONGEST_LICENCE_NAME), "")

    texts = []
    for file in filter(_is_licence, library.files or ()):
        with suppress(OSError):
            texts.append(file.read_binary().decode(errors="replace"))
    return Credit(f"{library.name} {library.version}", licence, "\n\n".join(texts) or licence)


def _is_licence(file: PurePath) -> bool:
    return file.parts[0].endswith(".dist-info") and bool(_LICENCE_FILE.search(str(file)))
