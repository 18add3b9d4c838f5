"""What a GM can do in a narrative campaign. Records are named by id or by name."""

from gmtool.core.actions import actions_under


def __getattr__(name: str) -> object:
    """Loads every action only when all are asked for, since a page needs just its own."""
    if name == "ACTIONS":
        return actions_under(__name__)
    if name == "AFTER_IMPORT":
        from gmtool.systems.narrative.actions.characters import complete

        return complete
    raise AttributeError(name)
