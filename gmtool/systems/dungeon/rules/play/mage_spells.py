"""The mage's spells, which reach the same room or the next."""

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.dungeon.rules.play.attacks import d3
from gmtool.systems.dungeon.rules.play.exploring import read_room
from gmtool.systems.dungeon.rules.play.hazards import arrive
from gmtool.systems.dungeon.rules.play.moves import Move, Rule, foe, led_by, on_own_turn, room_at
from gmtool.systems.dungeon.rules.play.wounds import hurt
from gmtool.systems.dungeon.rules.state import Creature
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import Spell, Trait, named


def resistance(table: Table, victim: Creature) -> int | None:
    """The value that a creature rolls to resist magic, or None if it lacks that trait."""
    return table.power_of(victim) if Trait.RESISTS_MAGIC in victim.traits else None


def caught(table: Table) -> list[Creature]:
    """Everybody alive in the room of the fight."""
    room = table.fight.room
    return [
        creature
        for creature in table.creatures()
        if creature.room == room and not (creature.is_dead or creature.fled)
    ]


def fireball_save(table: Table, victim: Creature) -> tuple[str, int] | None:
    if (value := resistance(table, victim)) is not None:
        return "resist", value
    can_dodge = victim.side is not table.fight.turn.other and victim.life > 0 and not victim.asleep
    return ("dodge", victim.scores.manoeuvre) if can_dodge else None


def sleepers(table: Table, caster: Creature) -> list[Creature]:
    return [
        creature
        for creature in caught(table)
        if creature is not caster and creature.life > 0 and not creature.asleep
    ]


def travellers(table: Table, move: Move) -> list[Creature]:
    """The mage, and those in the room who are willing."""
    caster = table.creature(move.actor)
    return led_by(table, caster, move, willing(table, caster))


def willing(table: Table, caster: Creature) -> list[Creature]:
    """The heroes who can be teleported. In a fight, the fearless and the mage's foes stay."""
    heroes, fight = table.heroes_in(caster.room), table.state.fight
    if fight is None or caster.room != fight.room:
        return heroes
    enemy = (caster.side or fight.turn).other
    return [
        hero
        for hero in heroes
        if hero.side is not enemy and (hero.life == 0 or Trait.FEARLESS not in hero.traits)
    ]


def _in_a_fight(table: Table, move: Move) -> None:
    if table.state.fight is None:
        raise Refused(msg("That spell is for a fight."))


def _check_ray(table: Table, move: Move) -> None:
    _in_a_fight(table, move)
    foe(table, move.target)


def _ray(table: Table, move: Move) -> None:
    target = table.creature(move.target)
    value = resistance(table, target)
    if value is None or not table.passes(target, "resist", value):
        hurt(table, target, 1)


def _fireball(table: Table, move: Move) -> None:
    damage = d3(table, named(Spell.FIREBALL))
    for victim in caught(table):
        if victim not in table.creatures():
            continue
        save = fireball_save(table, victim)
        if not (save and table.passes(victim, *save)):
            hurt(table, victim, damage)


def _sleep(table: Table, move: Move) -> None:
    for victim in sleepers(table, table.creature(move.actor)):
        victim.asleep = not table.passes(victim, "sleep", table.power_of(victim))


def _check_levitation(table: Table, move: Move) -> None:
    caster = table.creature(move.actor)
    if caster.levitating:
        raise Refused(msg("{name} is levitating already.", name=caster.name))


def _levitate(table: Table, move: Move) -> None:
    table.creature(move.actor).levitating = True


def _check_teleport(table: Table, move: Move) -> None:
    fight = table.state.fight
    caster = table.creature(move.actor) if fight else on_own_turn(table, move)
    room = room_at(table, move)
    if room == caster.room:
        raise Refused(msg("{name} is there already.", name=caster.name))
    if fight and room == fight.room:
        raise Refused(msg("During a fight, teleporting is a way out of it."))


def _teleport(table: Table, move: Move) -> None:
    state, room, group = table.state, room_at(table, move), travellers(table, move)
    for creature in table.with_allies(group):
        creature.fled, creature.asleep = state.fight is not None, False

    read_room(table, room, group)
    arrive(table, group, room, on_foot=False)
    if not state.rooms[room].resolved:
        state.landing, state.ends_turn = room, True


SPELLS = {
    Spell.RAY: Rule(_check_ray, _ray),
    Spell.FIREBALL: Rule(_in_a_fight, _fireball),
    Spell.SLEEP: Rule(_in_a_fight, _sleep),
    Spell.LEVITATE: Rule(_check_levitation, _levitate),
    Spell.TELEPORT: Rule(_check_teleport, _teleport),
}
