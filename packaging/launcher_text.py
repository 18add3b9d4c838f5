"""The launcher's few sentences. It runs before gmtool's own translations can be loaded."""

from __future__ import annotations

import ctypes
import os
import sys

_SPANISH_ON_WINDOWS, _PRIMARY_LANGUAGE = 0x0A, 0x3FF

TEXTS = {
    "old-python": (
        "gmtool needs Python 3.11 or later, and this is Python {}.",
        "gmtool necesita Python 3.11 o posterior, y este es Python {}.",
    ),
    "old-macos": (
        "gmtool needs macOS 14 or later, and this is macOS {}.",
        "gmtool necesita macOS 14 o posterior, y este es macOS {}.",
    ),
    "installing": (
        "Installing gmtool's packages in {}. The first time takes a minute or two.",
        "Instalando los paquetes de gmtool en {}. La primera vez tarda uno o dos minutos.",
    ),
    "no-environment": (
        "Python could not make an environment in {}. The cause is above.",
        "Python no ha podido crear un entorno en {}. La causa aparece arriba.",
    ),
    "install-failed": (
        "The packages could not be installed. The cause is above; check the connection and retry.",
        "Error al instalar los paquetes. La causa está arriba; revisa la conexión y reinténtalo.",
    ),
    "missing": (
        "gmtool needs these parts of the system, which are missing: {}",
        "Faltan estos componentes del sistema, que gmtool necesita: {}",
    ),
    "run-this": (
        "Install them with this command, then start gmtool again:",
        "Instálalos con esta orden y vuelve a iniciar gmtool:",
    ),
}


def say(key: str, *details: object) -> str:
    english, spanish = TEXTS[key]
    return (spanish if _is_spanish() else english).format(*details)


def _is_spanish() -> bool:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not name:
        language: int = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return language & _PRIMARY_LANGUAGE == _SPANISH_ON_WINDOWS
    return name[:3].rstrip("_-.") == "es"
