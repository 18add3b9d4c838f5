"""Casting any spell: who knows it, and what it costs. It takes no roll."""

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.dungeon.rules.classes import class_card, spell_card
from gmtool.systems.dungeon.rules.play import cleric_spells, mage_spells
from gmtool.systems.dungeon.rules.play.mage_spells import travellers
from gmtool.systems.dungeon.rules.play.moves import Kind, Move, Rule, ready, spend_action
from gmtool.systems.dungeon.rules.state import Creature
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Spell, named

_SPELLS = mage_spells.SPELLS | cleric_spells.SPELLS


def spells_of(creature: Creature) -> tuple[Spell, ...]:
    return class_card(creature.hero_class).spells if creature.hero_class else ()


def cost_of(table: Table, move: Move) -> int:
    assert move.spell is not None
    cost = spell_card(move.spell).cost
    if move.spell is Spell.TELEPORT:
        cost += len(table.with_allies(travellers(table, move)))
    return cost


def _check(table: Table, move: Move) -> None:
    caster = ready(table, move)
    if move.spell is None or move.spell not in spells_of(caster):
        raise Refused(msg("{name} does not know that spell.", name=caster.name))

    cost = cost_of(table, move)
    if cost > caster.power:
        raise Refused(
            msg(
                "{spell} costs {cost} Power, and {name} has {power}.",
                spell=named(move.spell),
                cost=cost,
                name=caster.name,
                power=caster.power,
            )
        )
    _SPELLS[move.spell].check(table, move)


def _cast(table: Table, move: Move) -> None:
    assert move.spell is not None
    caster, cost = table.creature(move.actor), cost_of(table, move)
    spend_action(table, caster)
    caster.power -= cost
    table.narrate(
        "{name} casts **{spell}**, for {cost} Power.",
        name=caster.name,
        spell=named(move.spell),
        cost=cost,
    )
    _SPELLS[move.spell].play(table, move)


RULES = {Kind.CAST: Rule(_check, _cast)}
