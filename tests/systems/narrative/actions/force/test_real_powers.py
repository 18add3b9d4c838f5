"""The odds of Force points, the forecast, and the powers of real characters and adversaries."""

from fractions import Fraction

import icepool
import pytest

from gmtool.core.roller import RandomRoller
from gmtool.systems.narrative.actions.force import UsePower
from gmtool.systems.narrative.rules.advancement.power_purchases import box_line
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.powers.bought_powers import bought_powers
from gmtool.systems.narrative.rules.combat.force import lookup
from gmtool.systems.narrative.rules.combat.force.points import pip_odds
from gmtool.systems.narrative.rules.combat.forecast.runs import Forecaster
from gmtool.systems.narrative.rules.combat.forecast.tactics import left_out
from gmtool.systems.narrative.rules.library.entries import PowerEntry
from gmtool.systems.narrative.rules.profiles.held_powers import as_abilities, in_abilities
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.prose.power_prose import stated_in
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.text import force as words
from tests.support.bouts import FIGHT, Bout
from tests.support.force import Duel

LIGHT = icepool.Die([0] * 7 + [1] * 2 + [2] * 3)
DARK = icepool.Die([1] * 6 + [2] + [0] * 5)
EITHER = icepool.Die([1] * 8 + [2] * 4)


def test_the_worked_chances_of_two_light_pips():
    chances = [pip_odds(Character(name="Ada"), rating, 2).own for rating in (2, 3)]
    assert chances == [Fraction(67, 144), Fraction(1091, 1728)]


@pytest.mark.parametrize(("morality", "own"), [(50, LIGHT), (10, DARK)])
def test_the_chances_of_enough_pips_are_icepools(morality, own):
    user = Character(name="Ada", morality=morality)
    for rating in range(1, 9):
        for wanted in range(1, 2 * rating + 2):
            expected = [(rating @ die).probability(">=", wanted) for die in (own, EITHER)]
            assert list(pip_odds(user, rating, wanted)) == expected


def test_the_forecast_plays_a_committed_defence_once_a_round(table):
    def wounds():
        return Forecaster(duel.fight, 1).forecast(1500).party[0].wounds

    tough = {"wound_threshold": 999, "weapons": []}
    duel = Duel(table, "Sense (Defence, Strength)", her=tough, it={"wound_threshold": 12})
    duel.do("remove", target="Bo")
    duel.do("add", adversaries=[{"adversary": "Ogre"}])
    duel.do("remove", target="Rats")
    unguarded = wounds()
    duel.power("Sense", way="defence")
    once = wounds()
    assert list(map(str, left_out(duel.fight))).count("Sense: Defence") == 0

    table.undo()
    table.set("Ada", abilities=[{"name": "Force Power: Sense (Defence, Strength, Duration)"}])
    duel.power("Sense", way="defence")
    assert wounds() < once < unguarded


def test_a_talent_spends_force_points_as_a_power_does(table):
    bout = Bout(table, "Essential Kill", her={"force_rating": 2})
    use = {"talent:essential_kill:0": 1, "talent:essential_kill:2": 1}
    done = bout.attack("1f 3 light", use=use)
    assert (done.result["pool"], done.result["triumphs"]) == ("2g2p2w", 1)


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Spend :pip: to inflict 4 wounds on somebody engaged.", ("engaged", 4, None, {})),
        (":pip:: shift up to 3 objects of silhouette 2 at long range.", ("long", 2, 3, {})),
        (
            "Lifts a silhouette 0 thing at short range. Spend :pip: to increase the range to long, "
            "and :pip: to lift silhouette 3.",
            ("short", 0, None, {"range": 2, "strength": 3}),
        ),
        (
            "It deals 5 damage. Spend :pip: to increase damage by 2.",
            (None, 5, None, {"strength": 2}),
        ),
    ],
)
def test_a_stat_blocks_text_gives_its_figures(text, figures):
    assert stated_in(text)[:4] == figures


def test_a_stat_blocks_own_prices_steps_and_weapon_are_played(table):
    harm = (
        "Inflicts wounds on one engaged. Spend :pip: to increase wounds inflicted by {Intellect}."
    )
    unleash = "Hits at short range. Spend :dark: to increase range to medium."
    abilities = [{"name": "Force Power: Harm", "text": harm}]
    abilities += [{"name": "Force Power: Unleash", "text": unleash}]
    bolt = {"name": "Unleash", "skill": "discipline", "damage": 12, "critical": 1}
    duel = Duel(table, "Sense", her={"abilities": abilities, "weapons": [bolt]})
    duel.power("Harm", "2 light", target="Bo", way="harm", upgrades={"strength": 1})
    duel.power("Unleash", "1s 3 light", target="Ogre", range="medium", force=True, may_fail=True)
    assert (duel.harm("Bo"), duel.harm("Ogre")) == ((6, 0), (13, 0))


def test_the_keys_of_an_imported_adversarys_boxes_become_powers():
    keys = ["MOVEBASIC", "MOVERANGE", "MOVERANGE", "MOVECONTROL1", "BINDBASIC", "ODDBASIC"]
    names, others = as_abilities(keys)
    assert names == ["Force Power: Move (Hurl, Range 2)", "Force Power: Bind (basic power)"]
    assert others == ["ODDBASIC"]
    move, _ = in_abilities(Talent(name=name) for name in names)
    assert (move.owned, [way.id for way in move.ways]) == ({"range": 2}, ["hurl", "move"])


def use_every_way(table, user):
    """Previews each way of a combatant, with every upgrade, and returns how many there are."""
    ways = lookup.ways_of(table.fight(FIGHT).find(user).profile)
    for power, way in ways:
        upgrades = {part.id: 1 for part in power.upgrades_for(way) if power.count(part)}
        args = UsePower(encounter=FIGHT, user=user, power=power.known.id, way=way.id, target="Bo")
        args = args.but(upgrades={} if way.skills else upgrades, result="2s 12 light 12 dark")
        use = args.attempt(table.view, RandomRoller(1)).power
        assert way.skills or all(map(str, words.summary(use)))
        assert all(str(words.upgrade_effect(use, upgrade)) for upgrade in use.choices)
        done = table.do("power.use", force=True, **args.model_dump(mode="json"))
        assert done.result.get("works", True)
        table.undo()
    return len(ways)


def test_every_power_of_the_real_adversaries_can_be_used(table_with):
    table = table_with("swa")
    bout = Bout(table)
    users = [foe for foe in table.library.view.all(Adversary) if foe.powers]
    assert len(users) >= 60

    for foe in users:
        bout.do("add", adversaries=[{"adversary": foe.id}])
        assert use_every_way(table, bout.fight.fighters[-1].id)
        table.undo()


def test_every_real_force_power_can_be_used_with_all_its_boxes(table_with):
    table = table_with("oggdude/DataCustom.zip")
    Bout(table, her={"force_rating": 6})
    trees = [power for power in table.library.view.all(PowerEntry) if not power.nodes]
    assert len(trees) >= 21
    for power in table.library.view.all(PowerEntry):
        basic = box_line(power, power.tree.basic)
        assert bool(list(bought_powers([basic], 1))) == (power in trees), power.name

    for power in trees:
        lines = [box_line(power, spot).model_dump(mode="json") for spot in power.tree.boxes]
        table.edit("character", "Ada", ledger=lines)
        assert use_every_way(table, "Ada"), power.name
