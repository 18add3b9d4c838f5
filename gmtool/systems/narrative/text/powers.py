"""A character's Force powers and signature abilities put into words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from gmtool.core.markup import Block
from gmtool.systems.narrative.rules.characters.ledger import Dealing
from gmtool.systems.narrative.rules.characters.powers.owned_powers import (
    OwnedPower,
    powers_in,
)
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.shipped_powers import in_this_language
from gmtool.systems.narrative.text.entries import titled


def worded_powers(sheet: Sheet) -> list[OwnedPower]:
    return powers_in(map(in_this_language, sheet.lines))


def power_blocks(sheet: Sheet) -> list[Block]:
    """A character's powers, each over a list of its upgrades, and then its other purchases."""
    others = Counter(
        (line.name, line.text)
        for line in sheet.lines
        if line.kind is Dealing.OTHER and line.power is None
    )
    blocks = [block for power in worded_powers(sheet) for block in _owned(power)]
    for (name, text), count in others.items():
        blocks += titled(f"{name} ×{count}" if count > 1 else name, text)
    return blocks


def _owned(power: OwnedPower) -> Iterator[Block]:
    upgrades = power.upgrades
    yield from titled(power.name, upgrades.pop(0).text if upgrades[0].is_basic else "")
    for upgrade in upgrades:
        first, *rest = titled(upgrade.label, upgrade.text)
        yield replace(first, depth=1, marker="•")
        yield from (replace(block, depth=block.depth + 1) for block in rest)
