"""All that the players may know of a fight. The player screen and forum posts show only this.

It is worked out from the fight with the hidden taken away, so they can leave no trace in it.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from gmtool.core.messages import Argument, Message, msg, nmsg, series
from gmtool.core.names import fold
from gmtool.core.roller import RandomRoller
from gmtool.systems.narrative.rules import turns
from gmtool.systems.narrative.rules.attack_pools import untargeted_parts, wear_parts
from gmtool.systems.narrative.rules.checks import assemble
from gmtool.systems.narrative.rules.conditions import own_parts
from gmtool.systems.narrative.rules.encounters import News, Seen, Status
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.options import Initiative
from gmtool.systems.narrative.rules.pools import Pool
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import points_name
from gmtool.systems.narrative.rules.weapons import Weapon


class Place(NamedTuple):
    """One place in the order of the round."""

    side: Side
    name: str = ""
    is_done: bool = False
    is_current: bool = False


class Hero(NamedTuple):
    """What the players know of their own characters, beyond what everyone sees."""

    wounds: tuple[int, int]
    strain: tuple[int, int] | None
    pools: tuple[tuple[Weapon, Pool], ...]


@dataclass(frozen=True)
class PlayersView:
    title: str
    status: Status
    round: int
    order: tuple[Place, ...]
    up_next: Message | None
    everyone: tuple[Seen, ...]
    heroes: dict[str, Hero]
    story: Message | None
    last_roll: Message | None
    changes: tuple[Argument, ...]
    """The public rolls and the differences since the last post."""


def players_view(whole: Fight) -> PlayersView:
    fight = _without_the_hidden(whole)
    encounter, names = fight.encounter, public_names(fight)

    everyone = tuple(_seen(one, names[one.id]) for one in fight.fighters)
    rolls = [
        (one, _told(one, names)) for one in encounter.news if names.keys() >= set(one.who.values())
    ]
    unposted = (line for news, line in rolls if not news.posted)
    return PlayersView(
        title=encounter.name,
        status=encounter.status,
        round=encounter.round,
        order=_order(fight, names),
        up_next=_up_next(fight, names),
        everyone=everyone,
        heroes={one.id: _hero(fight, one) for one in fight.fighters if one.is_character},
        story=_story(fight),
        last_roll=rolls[-1][1] if rolls else None,
        changes=(*unposted, *_differences(encounter.posted, everyone)),
    )


def as_posted(fight: Fight) -> Fight:
    news = tuple(one.but(posted=True) for one in fight.encounter.news)
    return fight.with_encounter(news=news, posted=players_view(fight).everyone)


def public_names(fight: Fight) -> dict[str, str]:
    """Namesakes are numbered among those in sight, so that a gap gives nobody away."""
    in_sight = (one for one in fight.fighters if not one.combatant.hidden)
    plain = {
        one.id: one.combatant.alias.strip() or one.combatant.plain_name or one.name
        for one in in_sight
    }

    totals, so_far = Counter(map(fold, plain.values())), Counter[str]()
    names = {}
    for key, name in plain.items():
        so_far[fold(name)] += 1
        names[key] = f"{name} {so_far[fold(name)]}" if totals[fold(name)] > 1 else name
    return names


def _without_the_hidden(fight: Fight) -> Fight:
    """While somebody hidden takes a turn, the players already see the one after it."""
    encounter, current = fight.encounter, fight.encounter.slot
    hidden = {one.id for one in fight.fighters if one.combatant.hidden}
    if not hidden and (fight.acting or current is None):
        return fight

    fight = fight.with_encounter(
        combatants=tuple(one for one in encounter.combatants if one.id not in hidden),
        slots=tuple(one for one in encounter.slots if one.owner not in hidden or one is current),
        passed=tuple(one for one in encounter.passed if one.giver not in hidden),
    )
    if current and not fight.acting and turns.anyone_stands(fight):
        return turns.next_turn(fight, RandomRoller(0))
    return fight


def _seen(fighter: Fighter, name: str) -> Seen:
    profile = fighter.profile
    effects = (one.label for one in fighter.combatant.effects if not one.secret)
    injuries = (one.label for one in profile.injuries)
    marks = tuple(msg("{text}", text=label) for label in (*effects, *injuries))
    return Seen(id=fighter.id, name=name, side=fighter.side, state=_state(fighter), marks=marks)


def _state(fighter: Fighter) -> Message:
    profile = fighter.profile
    word = msg("down") if fighter.is_down else msg("fled") if fighter.combatant.fled else None
    if fighter.is_character:
        wounds = msg("wounds {now}/{most}", now=profile.wounds, most=profile.wound_threshold)
        strain = msg("strain {now}/{most}", now=profile.strain, most=profile.strain_threshold or 0)
        return msg("{text}", text=series((wounds, strain if profile.tracks_strain else None, word)))

    if word:
        return word
    if fighter.size > 1:
        return nmsg("{count} standing", "{count} standing", fighter.standing)
    if 2 * profile.wounds > profile.wound_threshold:
        return msg("badly hurt")
    return msg("hurt") if profile.wounds else msg("unhurt")


def _hero(fight: Fight, fighter: Fighter) -> Hero:
    def ready(weapon: Weapon) -> Pool:
        usual = untargeted_parts(fighter.profile, weapon, 1, fight.encounter.default_range)
        return assemble(
            [
                *usual,
                *wear_parts(fighter, weapon),
                *own_parts(fight, openly, weapon.skill, weapon.characteristic),
            ]
        )

    profile = fighter.profile
    openly = fighter.with_state(
        effects=tuple(one for one in fighter.combatant.effects if not one.secret)
    )
    strain = (profile.strain, profile.strain_threshold or 0) if profile.tracks_strain else None
    pools = () if fighter.is_out else tuple((weapon, ready(weapon)) for weapon in fighter.weapons)
    return Hero((profile.wounds, profile.wound_threshold), strain, pools)


def _order(fight: Fight, names: dict[str, str]) -> tuple[Place, ...]:
    encounter, current = fight.encounter, fight.encounter.slot
    if current is None or fight.acting is None:
        return ()

    if encounter.initiative is Initiative.BLOCKS:
        sides = list(dict.fromkeys(slot.side for slot in encounter.slots if slot.owner in names))
        return tuple(
            Place(side, "", not turns.waiting(fight, side), side is current.side) for side in sides
        )

    taken = (slot for slot in encounter.slots if slot.claimed_by in names)
    places = [
        Place(slot.side, names[slot.claimed_by or ""], slot is not current, slot is current)
        for slot in taken
    ]
    return (*places, *(Place(slot.side) for slot in turns.upcoming(fight)))


def _up_next(fight: Fight, names: dict[str, str]) -> Message | None:
    acting = fight.acting
    if acting is None:
        return None

    others = [names[one.id] for one in turns.waiting(fight, acting.side) if one.id != acting.id]
    if not turns.has_begun(fight):
        return msg("**Waiting for:** {names}", names=series([names[acting.id], *others]))
    if others and fight.encounter.initiative is Initiative.BLOCKS:
        return msg("**Waiting for:** {names}", names=series(others))
    return msg("**Acting:** {name}", name=names[acting.id])


def _story(fight: Fight) -> Message | None:
    story = fight.story
    if not (story.party or story.foes):
        return None
    return msg(
        "{points}: players {party}, GM {foes}",
        points=points_name(fight.rule_set),
        party=story.party,
        foes=story.foes,
    )


def _told(news: News, names: dict[str, str]) -> Message:
    return news.message.but(
        args=news.message.args | {key: names[who] for key, who in news.who.items()}
    )


def _differences(posted: tuple[Seen, ...] | None, now: tuple[Seen, ...]) -> list[Argument]:
    """The first post has nothing to differ from."""
    if posted is None:
        return []

    before = {one.id: one for one in posted}
    lines: list[Argument] = []
    for one in now:
        old = before.pop(one.id, None)
        if old is None:
            lines.append(msg("**{name}** joins the fight.", name=one.name))
            continue

        parts = series(
            (
                msg("{old} → {new}", old=old.state, new=one.state)
                if old.state != one.state
                else None,
                msg("changes sides") if old.side is not one.side else None,
                *(msg("now {mark}", mark=mark) for mark in one.marks if mark not in old.marks),
                *(
                    msg("no longer {mark}", mark=mark)
                    for mark in old.marks
                    if mark not in one.marks
                ),
            ),
            "; ",
        )
        if parts.items:
            lines.append(msg("**{name}**: {what}", name=one.name, what=parts))
    return lines + [msg("**{name}** is gone.", name=old.name) for old in before.values()]
