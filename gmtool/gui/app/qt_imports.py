"""Spares later imports the cost of PySide's hook."""

import builtins


def import_qt() -> None:
    """The hook serves `from __feature__ import`, which gmtool never uses."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
