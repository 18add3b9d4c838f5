"""The commands and terminal views of the narrative dice games."""

from gmtool.systems.narrative.cli import encounter, xp
from gmtool.systems.narrative.cli.presenters import PRESENTERS

COMMANDS = (encounter.commands, xp.commands)

__all__ = ["COMMANDS", "PRESENTERS"]
