"""What a GM can do in a narrative campaign. Records are named by id or by name."""

from gmtool.core.actions import actions_in
from gmtool.systems.narrative.actions import attacks, checks, harm, roster, turns

ACTIONS = actions_in(attacks, checks, harm, roster, turns)
