"""The rules that come up in every fight, on one page, as this campaign plays them."""

from collections.abc import Sequence
from itertools import zip_longest

from gmtool.core.actions import View
from gmtool.core.dice import percent
from gmtool.core.messages import Message, msg, series
from gmtool.core.records import Record
from gmtool.core.translation import tr
from gmtool.printing.flow import Piece, beside, stack
from gmtool.printing.furniture import BODY, Cell, heading, table
from gmtool.printing.notes import title_pieces
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import lines
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.printing.sheet import reminder
from gmtool.systems.narrative.rules import odds
from gmtool.systems.narrative.rules.attacks import Attack
from gmtool.systems.narrative.rules.combatants import Combatant
from gmtool.systems.narrative.rules.critical_table import DEATH, entry_for
from gmtool.systems.narrative.rules.encounters import Encounter
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.options import Options, options_of
from gmtool.systems.narrative.rules.pools import Difficulty, skill_pool
from gmtool.systems.narrative.rules.profiles import Adversary, unarmed
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.spending import general_offers
from gmtool.systems.narrative.rules.story_points import StoryPoints

_GUTTER = 16
_SMALL = BODY._replace(size=8.4, leading=1.2)
_SKILLS = ((2, 0), (2, 1), (3, 0), (3, 1), (3, 2), (4, 2), (4, 4))
"""Characteristics and ranks."""


def rules_reference(view: View, records: Sequence[Record], room: Room) -> list[Piece]:
    width, half = room.width, (room.width - _GUTTER) / 2
    return [
        *title_pieces(msg("Rules reference"), view.campaign.name, width),
        *reminder(width),
        heading(msg("Damage"), width),
        *(line for told in _damage(options_of(view.campaign)) for line in lines(told, width, BODY)),
        heading(msg("Spending symbols"), width),
        beside(
            (0, stack(_spending(half, good=True))),
            (half + _GUTTER, stack(_spending(half, good=False))),
        ),
        heading(msg("Chance of success"), width),
        *_chances(width),
        heading(msg("Critical injuries"), width),
        *_injuries(width),
    ]


def _damage(options: Options) -> list[Message]:
    hit = (
        msg("A hit does the weapon’s damage, and 1 more for each success.")
        if options.first_success_adds_damage
        else msg("A hit does the weapon’s damage, and 1 more for each success after the first.")
    )
    return [
        hit,
        msg(
            "Soak comes off it, less any Pierce. Whoever passes a threshold is down, and passing "
            "the wound threshold brings a critical."
        ),
        msg(
            "A critical is a d100, with 10 more for each injury not yet healed. Among minions, it "
            "fells one."
        ),
    ]


def _spending(width: float, *, good: bool) -> list[Piece]:
    """Read off the tracker's own offers, in a fight between stand-ins."""
    names = ((Side.PARTY, "–"), (Side.PARTY, tr("an ally")), (Side.FOES, tr("the target")))
    profiles = ((side, Adversary(name=name, strain=1)) for side, name in names)
    actor, ally, foe = (Fighter(Combatant(side=side, adversary=one), one) for side, one in profiles)
    fight = Fight(Encounter(name="–"), {}, Options(), "", StoryPoints()).with_fighters(
        actor, ally, foe
    )

    offers = general_offers(Attack(fight=fight, actor=actor, target=foe, weapon=unarmed()), ally)
    plain, wild = ("advantage", "triumph") if good else ("threat", "despair")
    rows: list[Sequence[Cell]] = [
        (wording.mark(plain, one.cost) if one.cost else wording.mark(wild), one.label)
        for one in offers
        if one.good == good
    ]
    return table((), rows, (42, width - 42), _SMALL)


def _chances(width: float) -> list[Piece]:
    levels = list(Difficulty)[1:]
    pools = [skill_pool(*one) for one in _SKILLS]
    rows: list[Sequence[Cell]] = [
        (
            series((level.label, wording.dice(level.pool)), " "),
            *(percent(odds.summary(pool.against(level.pool)).success) for pool in pools),
        )
        for level in levels
    ]
    return table(
        ("", *map(wording.dice, pools)),
        rows,
        (120, *[(width - 120) / len(pools)] * len(pools)),
        _SMALL,
    )


def _injuries(width: float) -> list[Piece]:
    firsts = {entry_for(result).name: result for result in range(DEATH, 0, -1)}
    cells: list[Cell] = [
        series((f"{first}+", name), "  ")
        for name, first in sorted(firsts.items(), key=lambda pair: pair[1])
    ]
    length = -(-len(cells) // 4)
    rows = list(
        zip_longest(
            *(cells[start : start + length] for start in range(0, len(cells), length)),
            fillvalue=series(()),
        )
    )
    return table((), rows, [width / 4] * 4, _SMALL)
