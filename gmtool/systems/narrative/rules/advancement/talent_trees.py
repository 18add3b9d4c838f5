"""Which talents of a Star Wars tree a character holds, and how a Genesys pyramid stands."""

from collections.abc import Mapping, Sequence

from gmtool.core.names import slug
from gmtool.systems.narrative.rules.characters.careers import Cell, Specialization, Spot
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.ledger import Line
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import TalentEntry
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.talents import HIGHEST_TIER, Talent


def bought_in(character: Character, tree: Specialization) -> dict[Spot, Line]:
    return {line.spot: line for line in character.lines if line.spot and line.tree == tree.ref}


def passed_through(sheet: Sheet, tree: Specialization) -> set[Spot]:
    """The cells of a tree that count as bought, since their unranked talent is owned."""
    unranked = [talent for talent in sheet.own_talents if talent.rank is None]
    keys = {talent.key for talent in unranked if talent.key}
    names = {slug(talent.name) for talent in unranked}
    owned = {cell.spot for cell in tree.cells if cell.key in keys or slug(cell.name) in names}
    return owned - bought_in(sheet, tree).keys()


def held_in(sheet: Sheet, tree: Specialization) -> set[Spot]:
    return {*bought_in(sheet, tree), *passed_through(sheet, tree)}


def within_reach(sheet: Sheet, tree: Specialization) -> set[Spot]:
    return tree.within_reach(held_in(sheet, tree))


def talent_in(cell: Cell, catalogue: Catalogue) -> Talent:
    """One rank of the talent in a cell. If nothing describes it, it has only a name."""
    if entry := catalogue.entry(TalentEntry, cell.key, cell.name):
        return entry.one_rank()
    return cell.talent or Talent(name=cell.name, key=cell.key, rank=1, name_only=bool(cell.key))


def pyramid(character: Character) -> dict[int, list[Line]]:
    talents = [line for line in character.lines if line.talent and not line.spot]
    return {
        tier: [line for line in talents if line.level == tier]
        for tier in range(1, HIGHEST_TIER + 1)
    }


def room_in(tiers: Mapping[int, Sequence[Line]], tier: int) -> bool:
    """Whether a tier can take another talent. The tier below must still hold more afterwards."""
    return tier == 1 or len(tiers[tier - 1]) > len(tiers[tier]) + 1


def ranks_held(sheet: Sheet, talent: Feature) -> int:
    return sum(held.times for held in sheet.own_talents if held.is_called(talent))


def next_tier(sheet: Sheet, talent: Feature, tier: int | None) -> int:
    """The tier of a talent's next rank. Each rank is one tier higher, up to the last."""
    return min((tier or 1) + ranks_held(sheet, talent), HIGHEST_TIER)
