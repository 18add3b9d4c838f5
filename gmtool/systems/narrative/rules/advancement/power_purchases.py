"""Buying the boxes of a power's tree, and what a refund would cut off from it."""

from gmtool.core.messages import Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.advancement import signatures
from gmtool.systems.narrative.rules.advancement.purchases import Quote, Shop
from gmtool.systems.narrative.rules.characters.careers import Specialization, Spot
from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.characters.powers.owned_powers import owned_power
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.entries import PowerEntry
from gmtool.systems.narrative.rules.profiles.perks import Feature


def boxes_bought(sheet: Sheet, power: PowerEntry) -> dict[Spot, Line]:
    return owned_power(sheet, power.ref, power.name).placed_in(power.tree)


def box_line(power: PowerEntry, spot: Spot) -> Line:
    box = power.tree.boxes[spot]
    return Line(
        kind=Dealing.OTHER,
        power=Feature(name=power.name, key=power.ref),
        name=box.name,
        key=box.key,
        text=box.text,
        spot=spot,
        xp=box.cost,
    )


def box_quote(
    shop: Shop, power: PowerEntry, spot: Spot, anchor: Specialization | None = None
) -> Quote:
    """Quotes one box. A signature ability's first hangs from `anchor`, or else where it can."""
    sheet, tree = shop.sheet, power.tree
    held = boxes_bought(sheet, power)
    is_hung = spot == tree.basic and bool(power.nodes)
    anchor = (anchor or signatures.anchor(sheet, power)) if is_hung else None
    line = box_line(power, spot).but(hangs_from=anchor.ref if anchor else "")
    if spot in held:
        raise Refused(shop.has_already(line.label))

    too_weak = msg(
        "{what} needs a Force rating of {rating}.", what=line.label, rating=power.force_rating
    )
    return shop.quote(
        line,
        signatures.objection(sheet, power, anchor) if is_hung else None,
        _unlinked(power, spot, line, held),
        too_weak if sheet.force_rating < power.force_rating else None,
    )


def cut_off(before: Sheet, after: Sheet, power: PowerEntry) -> list[Line]:
    """The purchases of a power that a change leaves with no chain of links to its top."""
    kept = {line.id for line in after.lines} - {line.id for line in _supported(after, power)}
    return [line for line in _supported(before, power) if line.id in kept]


def is_weakened(before: Sheet, after: Sheet, power: PowerEntry) -> bool:
    """Whether a change lowers the Force rating, to less than a power needs."""
    return after.force_rating < min(before.force_rating, power.force_rating)


def _unlinked(power: PowerEntry, spot: Spot, line: Line, held: dict[Spot, Line]) -> Message | None:
    tree = power.tree
    if spot != tree.basic and tree.basic not in held:
        return msg("{what} needs the basic power first.", what=line.label)
    if spot in tree.next_to(held):
        return None

    if linked := dict.fromkeys(box.name for box in tree.neighbours(spot)):
        return msg(
            "{what} is not linked to an upgrade that is owned. Its links lead to: {others}.",
            what=line.label,
            others=series(linked),
        )
    return msg("{what} has no link in its tree.", what=line.label)


def _supported(sheet: Sheet, power: PowerEntry) -> list[Line]:
    held = boxes_bought(sheet, power)
    return [held[spot] for spot in sorted(power.tree.supported(held))]
