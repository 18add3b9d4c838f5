"""The players' view as a forum post."""

from collections.abc import Mapping
from dataclasses import replace

from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.posts import PostFormat, nested, paragraph, section, write_post
from gmtool.systems.narrative.rules.combat.encounters import Seen, Status
from gmtool.systems.narrative.rules.combat.players_view import PlayersView, SeenSlot, Ship
from gmtool.systems.narrative.rules.combat.posting.news import Topic
from gmtool.systems.narrative.rules.dice.dice import Die
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.vehicles.parts import Arc
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.chases import chase_line
from gmtool.systems.narrative.text.ready_pools import listed_pools


def post(view: PlayersView, chosen: PostFormat) -> str:
    blocks = _between_fights(view) if view.is_scene else _of_a_fight(view)
    return write_post(list(map(_with_dice_in_words, blocks)), chosen)


def roll_post(title: Argument, pool: Pool, verdict: Argument, chosen: PostFormat) -> str:
    """A post of one roll that belongs to no fight."""
    name = msg("**{name}**", name=title) if str(title) else None
    dice = wording.pool_in_words(pool)
    what = series((name, msg("({note})", note=dice) if name and pool.size else dice), " ")
    return write_post(paragraph(series((what, verdict), ": ")), chosen)


def _of_a_fight(view: PlayersView) -> list[Block]:
    title = series((view.title, wording.status(view.status, view.round)), " · ")
    order = series((place_name(place) for place in view.order), " › ")
    return [
        *paragraph(msg("**{name}**", name=title)),
        *_story(msg("Since the last post"), view),
        *(block for side in Side for block in _side(view, side)),
        *paragraph(view.chase and chase_line(view.chase)),
        *section(msg("Ranges"), () if view.status is Status.ENDED else view.distances),
        *paragraph(view.story),
        *paragraph(msg("Order: {order}", order=order) if order.items else None),
        *paragraph(view.up_next),
        *_pools(view),
    ]


def _between_fights(view: PlayersView) -> list[Block]:
    """The checks and, if anything came of them, the party's state."""
    has_effects = any(change.topic is not Topic.ROLL for change in view.changes)
    return [
        *(_story(msg("Checks"), view) or paragraph(msg("No checks since the last post."))),
        *(_side(view, Side.PARTY) + paragraph(view.story) if has_effects else ()),
    ]


def _story(title: Message, view: PlayersView) -> list[Block]:
    return nested(title, ((line, topic is Topic.DETAIL) for line, topic in view.changes))


def _pools(view: PlayersView) -> list[Block]:
    items, lettered = listed_pools(view.pools())

    band = view.usual_range.label
    title = msg("Dice to roll (range: {range})", range=band)
    if view.distances or view.chase:
        title = msg("Dice to roll (any other range: {range})", range=band)
    passed = msg("The blue dice that an ally has passed go only to the first who rolls.")
    return [
        *nested(title, items),
        *section(msg("In place of the letter, add your target’s dice"), lettered),
        *paragraph(passed if items and view.has_passed_dice else None),
    ]


def _with_dice_in_words(block: Block) -> Block:
    """The text of a rule names dice as `:setback:`, which a forum cannot draw."""
    dice = {f":{die}:": die for die in Die}

    def in_words(span: Span) -> Span:
        die = dice.get(span.text) if span.glyphs else None
        return replace(span, text=str(wording.of_a_colour(die, 1))) if die else span

    return replace(block, spans=tuple(map(in_words, block.spans)))


def place_name(place: SeenSlot) -> Argument:
    """A slot's label: the name of whoever took it, or else its side."""
    name: Argument = place.name or place.side.label
    if place.is_current:
        return msg("**{name}**", name=name)
    return series(("✓" if place.is_done else None, name), " ")


def zones_line(defences: Mapping[Arc, int]) -> Message:
    """A vehicle's defence, by zone if it has several."""
    zones = (
        series((zone.label if len(defences) > 1 else None, str(value)), " ")
        for zone, value in defences.items()
    )
    return msg("Defence: {zones}", zones=series(zones))


def _side(view: PlayersView, side: Side) -> list[Block]:
    """A side's list, with each crew in a list under its vehicle."""
    listed = (seen for place in view.places(side) for seen in place)
    return nested(
        side.label, ((_state(seen, view.ships.get(seen.id)), bool(seen.role)) for seen in listed)
    )


def _state(seen: Seen, ship: Ship | None) -> Message:
    marks = (mark.label for mark in seen.marks)
    role = seen.role.station if seen.role else None
    parts = (role, seen.state, zones_line(ship.defences) if ship else None, *marks, *seen.motives)
    return msg("**{name}**: {what}", name=seen.name, what=series(parts, " · "))
