"""How the simulator's party fights: heal, cast where it pays, run when beaten, else attack."""

from collections.abc import Iterator, Sequence

from gmtool.systems.dungeon.rules.classes import spell_card
from gmtool.systems.dungeon.rules.play import fights
from gmtool.systems.dungeon.rules.play.attacks import fit_targets
from gmtool.systems.dungeon.rules.play.casting import spells_of
from gmtool.systems.dungeon.rules.play.items import kind_of_item
from gmtool.systems.dungeon.rules.play.moves import Kind, Move
from gmtool.systems.dungeon.rules.play.referee import is_legal
from gmtool.systems.dungeon.rules.state import Creature, Side
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import EventKind, Spell, Trait

_CROWD = 3
_LAST_POWER = 2
"""The Power that a caster keeps in reserve, since morale is rolled against it."""


def fight_move(table: Table) -> Move:
    waiting = fights.due(table)
    if not waiting:
        return Move(Kind.MONSTERS)

    actor, foes = waiting[0], table.awake(Side.FOES)
    target = min(
        fit_targets(table, actor, foes), key=lambda creature: creature.life + creature.defence
    )
    if actor.hero_class:
        for move in _better_than_a_blow(table, actor, foes, target):
            if is_legal(table, move):
                return move
    return Move(Kind.ATTACK, actor.id, target.id)


def cures(table: Table, actor: Creature, friend: Creature) -> Iterator[Move]:
    if Spell.HEAL in spells_of(actor) and actor.power >= spell_card(Spell.HEAL).cost:
        yield Move(Kind.CAST, actor.id, friend.id, spell=Spell.HEAL)
    for item in actor.items:
        if kind_of_item(table, item) is EventKind.POTION:
            yield Move(Kind.USE, actor.id, friend.id, item=item)


def _better_than_a_blow(
    table: Table, actor: Creature, foes: Sequence[Creature], target: Creature
) -> Iterator[Move]:
    hardest = max([foe.damage for foe in foes])
    friends = table.heroes_in(actor.room)
    weakest = min(friends, key=lambda friend: friend.life)
    if weakest.life <= hardest:
        yield from cures(table, actor, weakest)

    spells = spells_of(actor)
    if Spell.RAY in spells and target.life == 1:
        yield Move(Kind.CAST, actor.id, target.id, spell=Spell.RAY)

    is_nearly_won = len(foes) == 1 and target.life == 1
    is_alone = sum([friend.life > 0 for friend in friends]) == 1
    is_beaten = actor.life <= hardest or (is_alone and len(friends) > 1)
    if is_beaten and not is_nearly_won and Trait.FEARLESS not in actor.traits:
        yield Move(Kind.FLEE, actor.id, weakest.id if weakest.life == 0 else "")

    if spells:
        yield from _spells(actor, foes, len(table.awake(Side.PARTY)))


def _spells(actor: Creature, foes: Sequence[Creature], friends: int) -> Iterator[Move]:
    wanted = {
        Spell.FIREBALL: len(foes) >= _CROWD and len(foes) > friends and actor.life > 3,
        Spell.SLEEP: len(foes) > friends,
        Spell.EXORCISM: sum([foe.life for foe in foes if Trait.UNDEAD in foe.traits]) >= 4,
        Spell.BLESS: friends >= _CROWD and not actor.blessed,
    }
    for spell in spells_of(actor):
        kept = 0 if spell is Spell.FIREBALL else _LAST_POWER
        if wanted.get(spell) and actor.power - spell_card(spell).cost >= kept:
            yield Move(Kind.CAST, actor.id, spell=spell)
