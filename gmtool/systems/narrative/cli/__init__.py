"""The commands and terminal views of the narrative dice games."""

from gmtool.systems.narrative.cli import encounter
from gmtool.systems.narrative.cli.presenters import PRESENTERS

COMMANDS = (encounter.commands,)

__all__ = ["COMMANDS", "PRESENTERS"]
