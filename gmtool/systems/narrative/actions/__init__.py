"""What a GM can do in a narrative campaign. Records are named by id or by name."""

from gmtool.core.actions import actions_in
from gmtool.systems.narrative.actions import (
    attacks,
    calls,
    characters,
    checks,
    corrections,
    creation,
    dice,
    effects,
    harm,
    party,
    positions,
    replays,
    roster,
    secrets,
    turns,
    xp,
)

ACTIONS = actions_in(
    attacks,
    calls,
    characters,
    checks,
    corrections,
    creation,
    dice,
    effects,
    harm,
    party,
    replays,
    roster,
    secrets,
    positions,
    turns,
    xp,
)

AFTER_IMPORT = characters.complete
