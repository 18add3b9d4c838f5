"""The games. Each is a package that holds a `SYSTEM`, and is found by being here."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from gmtool.core.system import System, Systems


def installed() -> Systems:
    return Systems(_loaded())


def _loaded() -> Iterator[System]:
    packages = (found.name for found in pkgutil.iter_modules(__path__) if found.ispkg)
    systems = [import_module(f"{__name__}.{name}").SYSTEM for name in packages]

    # The game with the most rule sets leads every list, and its dice are the default.
    yield from sorted(systems, key=lambda system: (-len(system.rule_sets), system.id))
