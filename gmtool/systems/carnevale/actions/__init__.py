"""The actions of Carnevale."""

from gmtool.core.actions import actions_under


def __getattr__(name: str) -> object:
    """Loads every action only when all are asked for, since a page needs just its own."""
    if name == "ACTIONS":
        return actions_under(__name__)
    raise AttributeError(name)
