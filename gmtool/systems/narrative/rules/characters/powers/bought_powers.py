"""The Force powers in a character's ledger."""

import re
from collections.abc import Iterable, Iterator

from gmtool.systems.narrative.rules.characters.ledger import BASIC_POWER, Line
from gmtool.systems.narrative.rules.characters.powers.owned_powers import powers_in
from gmtool.systems.narrative.rules.profiles.held_powers import Box, HeldPower, bought
from gmtool.systems.narrative.rules.special.powers import powers_called

_SIGNATURE = re.compile("(?=.*once per)(?=.*destiny)", re.IGNORECASE | re.DOTALL)


def bought_powers(lines: Iterable[Line], force_rating: int) -> Iterator[HeldPower]:
    """Leaves out signature abilities, which are bought in the same way.

    One from a character's file hangs from no tree, and is told by its limit and its price.
    """
    for power in powers_in(lines):
        held = sorted(power.lines, key=lambda line: line.spot != BASIC_POWER)
        first = held[0]
        boxes = [Box(line.name, line.key, line.text, is_priced=True) for line in held]
        is_known = bool(powers_called(power.name, power.key))
        is_signature = first.hangs_from or (not is_known and _SIGNATURE.match(first.text))
        if not is_signature and (force_rating or is_known):
            yield from bought(power.name, power.key, boxes)
