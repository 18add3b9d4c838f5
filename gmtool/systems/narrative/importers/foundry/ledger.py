"""Rebuilds the XP ledger of a Foundry character, from its journal or from its trees."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.foundry.modifiers import bonuses_of
from gmtool.systems.narrative.importers.foundry.talents import (
    POWERS,
    boxes_of,
    specialization,
    talent,
    tier_of,
    upgrades,
)
from gmtool.systems.narrative.importers.foundry.values import (
    Document,
    FoundryReading,
    at,
    is_on,
    listed,
)
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import Reading, text
from gmtool.systems.narrative.rules.advancement import costs
from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.options import Options, is_star_wars
from gmtool.systems.narrative.rules.profiles.characteristics import HIGHEST_RATING, Characteristic
from gmtool.systems.narrative.rules.profiles.talents import HIGHEST_TIER, Talent
from gmtool.systems.narrative.rules.special.powers import power_title

_Values = dict[str, Any]
_TALENT_ENTRIES = ("newtalent", "talentrank")


def journal_of(actor: Document) -> list[Document]:
    """The entries of a Genesys character's XP journal, each with its `data` and its `amount`."""
    return [
        Document(
            {
                "name": at(row, "data.name", "data.reason"),
                "type": row.get("type"),
                "system": Document({"data": row.get("data")}).system
                | {"amount": row.get("amount")},
            }
        )
        for row in listed(actor.get("experienceJournal.entries"))
    ]


def ledger_of(
    actor: Document, reading: FoundryReading, rule_set: str, starting_xp: int
) -> list[Line]:
    """Every award and purchase. `starting_xp` is what its species accounts for."""
    unpaid = dict(_ranks(actor, reading, rule_set))
    journal = [_entry(entry, unpaid) for entry in journal_of(actor) if entry.type != "starting"]
    started = sum(
        entry.number("amount") or 0 for entry in journal_of(actor) if entry.type == "starting"
    )
    earned = (actor.number("experience.total") or started) - starting_xp
    first = [{"kind": Dealing.AWARD, "xp": earned, "name": "Foundry VTT"}] if earned > 0 else []

    lines: list[Line] = []
    seen = Counter[str]()
    for values in (
        *first,
        *journal,
        *unpaid.values(),
        *_trees(actor, reading),
        *_powers(actor, reading),
    ):
        line = validated(Line, values)
        key = _lasting_id(line)
        seen[key] += 1
        lines.append(line.but(id=f"{key}:{seen[key]}"))
    return lines


def _lasting_id(line: Line) -> str:
    """An id for a line that stays the same when the file is imported again."""
    bought = line.power or line.specialization or line.talent
    parts = (
        line.kind,
        line.tree,
        bought.name if bought else line.key,
        line.level,
        *(line.spot or ()),
    )
    return ":".join(map(str, ("imported", *parts)))


def _ranks(
    actor: Document, reading: FoundryReading, rule_set: str
) -> Iterator[tuple[tuple[str, str, int], _Values]]:
    """A free line for each rank of the talents outside trees, by its item's id, name and rank."""
    held = Counter[str]()
    for item in actor.items("talent"):
        with reading.sparing(item):
            read = talent(item, reading)
            one_rank = read.but(rank=None if read.rank is None else 1)
            for _ in range(min(read.times, HIGHEST_RATING)):
                tier = min(tier_of(item) + held[read.name], HIGHEST_TIER)
                held[read.name] += 1
                values = _talent_line(one_rank, item) | {
                    "level": 0 if is_star_wars(rule_set) else tier
                }
                yield (item.id, slug(item.name), held[read.name]), values


def _talent_line(one_rank: Talent, item: Document) -> _Values:
    raised = (key for key, amount in bonuses_of(item).items() if amount > 0)
    characteristic = next((key for key in raised if key in tuple(Characteristic)), None)
    return {"kind": Dealing.TALENT, "talent": one_rank, "raised": characteristic}


def _entry(entry: Document, unpaid: dict[tuple[str, str, int], _Values]) -> _Values:
    """The line of a journal's entry. A talent that it paid for is taken out of `unpaid`."""
    amount, rank = entry.number("amount") or 0, entry.amount("rank")
    if entry.type == "award" or amount > 0:
        return {"kind": Dealing.AWARD, "xp": amount, "name": entry.name}

    paid = {"xp": -amount}
    if entry.type == "skill" and entry.name:
        skill = read_skill(entry.name, Reading())
        return paid | {"kind": Dealing.SKILL, "key": skill.id, "name": skill.name, "level": rank}
    if (key := entry.word("characteristic").lower()) in tuple(Characteristic):
        return paid | {
            "kind": Dealing.CHARACTERISTIC,
            "key": key,
            "level": rank,
            "at_creation": True,
        }
    if entry.type in _TALENT_ENTRIES:
        by_id = (held for held in unpaid if held[0] and held[0] == entry.word("id"))
        by_name = (held for held in unpaid if held[1] == slug(entry.name))
        if held := next(by_id, None) or next(by_name, None):
            return unpaid.pop(held) | paid
    return paid | {"kind": Dealing.OTHER, "name": entry.name or text(entry.whole["type"])}


def _trees(actor: Document, reading: FoundryReading) -> Iterator[_Values]:
    """The specializations and their talents, at the published costs."""
    options, unranked = Options(), set()
    in_career = {
        tree.name for one in actor.items("career") for tree in one.inner("specializations")
    }
    for number, item in enumerate(actor.items("specialization"), start=1):
        with reading.sparing(item):
            tree = specialization(item, reading)
            is_career = tree.universal or not in_career or tree.name in in_career
            cost = costs.specialization(options, number, is_career=is_career)
            yield {"kind": Dealing.SPECIALIZATION, "specialization": tree, "xp": cost}

            for spot, box in boxes_of(item):
                # An unranked talent may be ticked in every tree that has it, and is paid once.
                if is_on(box.get("islearned")) and box.name not in unranked:
                    read = talent(box, reading)
                    unranked |= {box.name} if read.rank is None else set()
                    place = {"tree": tree.ref, "spot": spot, "xp": costs.tier(options, spot[0] + 1)}
                    yield _talent_line(read, box) | place


def _powers(actor: Document, reading: FoundryReading) -> Iterator[_Values]:
    for item in actor.items(*POWERS):
        with reading.sparing(item):
            for box in (box for box, is_bought in upgrades(item, reading) if is_bought):
                yield {
                    "kind": Dealing.OTHER,
                    "power": {"name": power_title(item.name) or item.name},
                    "name": box.name,
                    "text": box.text,
                    "spot": box.spot,
                    "xp": box.cost,
                }
