"""The rules as this campaign plays them, with our own rulings marked."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from gmtool.core import markup
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, Term, msg, series, spans
from gmtool.core.translation import language
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.terms import (
    Effect,
    Feature,
    HeroClass,
    Score,
    Spell,
    Trait,
    data,
    named,
    terms,
)
from gmtool.systems.dungeon.wording import spell_lines, trait_lines

OURS, THE_GAMES = "◆", "•"
_OF_MONSTERS = (Trait.SWEEP, Trait.SNARE, Trait.POISON, Trait.DISEASE, Trait.UNDEAD, Trait.LARGE)
_AS_DRAFTED = (
    *(Trait.DISARMS, Trait.FINDS_DOORS, Trait.CLIMBS, Trait.STEALS, Trait.FEARLESS, Trait.BEHEADS),
    *(Trait.SMALL, Trait.RESISTS_MAGIC, Trait.IMMUNE, Spell.RAY, Spell.LEVITATE, Spell.HEAL),
)
"""The cards whose text adds nothing to what the draft says."""


class Section(NamedTuple):
    title: Argument
    lines: list[Block]


def legend() -> Message:
    return msg(
        "This game comes from an unfinished draft. {ours} marks a line with a ruling of ours, "
        "where the draft is silent or at odds with itself. It is not its author’s.",
        ours=OURS,
    )


def sections(options: Options) -> list[Section]:
    chosen = {f"{key}={value}".lower() for key, value in options.model_dump().items()}
    written = [
        Section(
            Term(**row["title"]),
            [_line(one) for one in row["lines"] if one.get("when") in (None, *chosen)],
        )
        for row in data("rulebook")["section"]
    ]
    return [*written, *_from_the_cards(options)]


def _line(row: dict[str, Any]) -> Block:
    return _item(
        markup.parse_inline(row[language()], lambda token: None), is_ours=row.get("ours", False)
    )


def _item(parts: Sequence[Span], *, is_ours: bool) -> Block:
    return Block(tuple(parts), depth=1, marker=OURS if is_ours else THE_GAMES)


def _from_the_cards(options: Options) -> list[Section]:
    def section(title: Message, members: Sequence[StrEnum], told: Sequence[Message]) -> Section:
        pairs = zip(members, told, strict=True)
        return Section(
            title, [_item(spans(line), is_ours=one not in _AS_DRAFTED) for one, line in pairs]
        )

    abilities = list(dict.fromkeys(trait for one in HeroClass for trait in class_card(one).traits))
    return [
        section(msg("Abilities"), abilities, trait_lines(abilities)),
        section(msg("Spells"), list(Spell), spell_lines(Spell, options)),
        section(msg("Monsters"), _OF_MONSTERS, trait_lines(_OF_MONSTERS)),
    ]


def card_words() -> Section:
    """How to write cards that the game can play."""

    def either(members: Iterable[StrEnum]) -> Argument:
        return series(map(named, members))

    fields, goals = terms("field"), (Feature.ENTRANCE, Feature.KEY, Feature.EXIT)
    told = (
        msg(
            "**A room** may be of the type {types}. A deck needs one key and one exit. An E in "
            "its field “{corner}” draws an event.",
            types=either(goals),
            corner=fields["corner"],
        ),
        msg(
            "Its field “{field}” may list: {words}. It may have a “{level}” and a “{damage}”.",
            field=fields["features"],
            words=either(one for one in Feature if one not in goals),
            level=fields["level"],
            damage=fields["damage"],
        ),
        msg(
            "**A monster** has the fields {values}, and may have a “{damage}”. Its field "
            "“{field}” may list: {words}.",
            values=either(Score),
            damage=fields["damage"],
            field=fields["traits"],
            words=either(
                (*_OF_MONSTERS, Trait.ORC, Trait.TROLL, Trait.FEARLESS, Trait.RESISTS_MAGIC)
            ),
        ),
        msg(
            "**Any other event** has as its type or its “{field}” one of: {words}. A consecration "
            "may have a “{bonus}”.",
            field=fields["effect"],
            words=either(one for one in Effect if one is not Effect.MONSTER),
            bonus=fields["bonus"],
        ),
    )
    return Section(msg("Your own cards"), [Block(tuple(spans(line))) for line in told])
