"""The rules as this campaign plays them, with our own rulings marked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gmtool.core import markup
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, Term, msg, spans
from gmtool.core.translation import language
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.terms import HeroClass, Spell, Trait, data
from gmtool.systems.dungeon.wording import spell_lines, trait_lines

OURS, THE_GAMES = "◆", "•"
_OF_MONSTERS = (Trait.SWEEP, Trait.SNARE, Trait.POISON, Trait.DISEASE, Trait.UNDEAD, Trait.LARGE)


class Section(NamedTuple):
    title: Argument
    lines: list[Block]


def legend() -> Message:
    return msg(
        "This game comes from an unfinished draft. {ours} marks a ruling of ours, where the draft "
        "is silent or at odds with itself. It is not its author’s.",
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
    """The draft names each ability and spell. The detail of every one is ours."""
    abilities = dict.fromkeys(trait for one in HeroClass for trait in class_card(one).traits)
    listed = (
        (msg("Abilities"), trait_lines(abilities)),
        (msg("Spells"), spell_lines(Spell, options)),
        (msg("Monsters"), trait_lines(_OF_MONSTERS)),
    )
    return [
        Section(title, [_item(spans(line), is_ours=True) for line in told])
        for title, told in listed
    ]
