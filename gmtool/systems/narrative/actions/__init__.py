"""What a GM can do in a narrative campaign. Records are named by id or by name."""

from gmtool.core.actions import actions_in
from gmtool.systems.narrative.actions import (
    attacks,
    checks,
    corrections,
    dice,
    effects,
    harm,
    party,
    roster,
    secrets,
    standing,
    turns,
)

ACTIONS = actions_in(
    attacks, checks, corrections, dice, effects, harm, party, roster, secrets, standing, turns
)
