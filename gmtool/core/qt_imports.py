"""Imports Qt without PySide's import hook, which slows every later import."""

import builtins


def import_qt() -> None:
    """Imports PySide and removes its hook for `from __feature__ import`, which is never used."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
