"""Combatants made on the spot."""

from gmtool.systems.narrative.rules.combatants import Combatant
from gmtool.systems.narrative.rules.encounters import Encounter
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles import Adversary
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import StoryPoints
from gmtool.systems.narrative.rules.weapons import Weapon, read_qualities


def fighter(name="Foe", side=Side.FOES, size=1, **values):
    profile = Adversary(name=name, **values)
    return Fighter(Combatant(side=side, adversary=profile, size=size), profile)


def minions(size, threshold=5, **values):
    return fighter("Guards", size=size, tier="minion", wound_threshold=threshold, **values)


def weapon(qualities="", **values):
    usual = {
        "name": "Pistol",
        "skill": "ranged_light",
        "damage": 6,
        "critical": 3,
        "range": "extreme",
    }
    return Weapon(**usual | values, qualities=read_qualities(qualities))


def fight_of(*fighters, options=None):
    empty = Fight(Encounter(name="Fight"), {}, options or Options(), "star-wars", StoryPoints())
    return empty.with_fighters(*fighters)
