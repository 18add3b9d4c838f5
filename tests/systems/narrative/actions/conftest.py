import pytest

from gmtool.systems.narrative.actions.attacks import Strike
from gmtool.systems.narrative.rules.dice.notation import write_pool
from gmtool.systems.narrative.rules.profiles.weapons import read_qualities


class Duel:
    """Ada and Bo against a nemesis and three minions of 5, in the order Ada, Ogre, Bo, Rats."""

    def __init__(self, table):
        self.table = table
        for name in ("Ada", "Bo"):
            table.create("character", name, wound_threshold=20)
        table.create(
            "adversary",
            "Ogre",
            tier="nemesis",
            wound_threshold=40,
            strain_threshold=20,
            weapons=[{"name": "Club", "damage": 4}],
        )
        table.create("adversary", "Rats", tier="minion", wound_threshold=5)
        self.arm("")
        table.do(
            "encounter.new",
            name="Duel",
            party=True,
            adversaries=[{"adversary": "Ogre"}, {"adversary": "Rats", "count": 3}],
        )
        self.do("start", results={"Ada": "4s", "Ogre": "3s", "Bo": "2s", "Rats": "1s"})

    def arm(self, qualities, **values):
        gun = {"name": "Gun", "damage": 6, "critical": 3, "range": "long"} | values
        gun["qualities"] = [quality.model_dump() for quality in read_qualities(qualities)]
        knife = {"name": "Knife", "skill": "melee", "damage": 4, "range": "engaged"}
        self.table.edit("character", "Ada", weapons=[gun, knife])

    def do(self, verb, /, **args):
        return self.table.do(verb if "." in verb else f"encounter.{verb}", encounter="Duel", **args)

    def attack(self, result, **args):
        return self.do("attack", result=result, **{"attacker": "Ada", "target": "Ogre"} | args)

    def pool(self, **args):
        strike = Strike(encounter="Duel", **{"attacker": "Ada", "target": "Ogre"} | args)
        return write_pool(strike.attempt(self.table.view, None).pool)

    def next(self, times=1):
        for _ in range(times):
            self.do("next")

    @property
    def fight(self):
        return self.table.fight("Duel")

    @property
    def turn(self):
        return f"{self.fight.encounter.round} {self.fight.acting.name}"

    def __getitem__(self, name):
        return self.fight.find(name)

    def effects(self, name):
        return [str(effect.label) for effect in self[name].combatant.effects]

    def injuries(self, name):
        return [str(injury.label) for injury in self[name].profile.injuries]


@pytest.fixture
def duel(table):
    return Duel(table)
