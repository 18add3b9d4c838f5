"""The cleric's spells, which work by touch: in the same room."""

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.dungeon.rules.play.items import patient, set_charm
from gmtool.systems.dungeon.rules.play.mage_spells import resistance
from gmtool.systems.dungeon.rules.play.moves import Move, Rule, within_touch
from gmtool.systems.dungeon.rules.play.wounds import hurt, restore
from gmtool.systems.dungeon.rules.state import Creature
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Spell, Trait

_BLESSED_TURNS = 2
"""A blessing lasts for the turn in which it is cast, and the next."""


def undead(table: Table, move: Move) -> list[Creature]:
    """Those whom an exorcism would reach."""
    caster = table.creature(move.actor)
    present = [
        creature
        for creature in table.creatures()
        if creature.room == caster.room and not creature.fled
    ]
    found = [
        creature for creature in present if Trait.UNDEAD in creature.traits and creature.life > 0
    ]
    return (
        [creature for creature in found if creature.id == move.target]
        if table.options.single_exorcism
        else found
    )


def exorcism_save(table: Table, victim: Creature) -> int | None:
    return resistance(table, victim) if table.options.single_exorcism else table.power_of(victim)


def _check_exorcism(table: Table, move: Move) -> None:
    caster = table.creature(move.actor)
    if move.slot:
        bearer = within_touch(table, caster, move.target)
        if bearer.bonus(move.slot) >= 0:
            raise Refused(msg("{name} has no curse there.", name=bearer.name))
    elif not (table.state.fight and undead(table, move)):
        raise Refused(msg("There is no undead within touch of {name} to fight.", name=caster.name))


def _exorcise(table: Table, move: Move) -> None:
    if move.slot:
        bearer = table.creature(move.target)
        set_charm(table, bearer, move.slot, None)
        table.narrate("The curse on {name} is lifted.", name=bearer.name)
        return

    for victim in undead(table, move):
        save = exorcism_save(table, victim)
        if save is None or not table.passes(victim, "resist", save):
            hurt(table, victim, victim.life - victim.life // 2)


def _to_bless(table: Table, move: Move) -> list[Creature]:
    party = table.party_in(table.creature(move.actor).room)
    friends = [
        member for member in party if member.side is table.fight.turn or member.id == move.actor
    ]
    if table.options.single_blessing:
        return [friend for friend in friends if friend.id == move.target and not friend.favoured]
    return [friend for friend in friends if friend.blessed < _BLESSED_TURNS]


def _check_blessing(table: Table, move: Move) -> None:
    if table.state.fight is None:
        raise Refused(msg("That spell is for a fight."))
    if not _to_bless(table, move):
        raise Refused(msg("A blessing needs a friend within touch who has none."))


def _bless(table: Table, move: Move) -> None:
    for friend in _to_bless(table, move):
        if table.options.single_blessing:
            friend.favoured = True
        else:
            friend.blessed = _BLESSED_TURNS


def _check_healing(table: Table, move: Move) -> None:
    patient(table, table.creature(move.actor), move)


def _heal(table: Table, move: Move) -> None:
    restore(table, table.creature(move.target))


SPELLS = {
    Spell.EXORCISM: Rule(_check_exorcism, _exorcise),
    Spell.BLESS: Rule(_check_blessing, _bless),
    Spell.HEAL: Rule(_check_healing, _heal),
}
