"""A stat block's powers cost and reach what its text says."""

import pytest

from tests.support.bouts import Bout, told
from tests.support.force import Duel


def written(table, power, text, **her):
    abilities = [{"name": f"Force Power: {power}", "text": text}]
    return Duel(table, "Sense", her={"abilities": abilities} | her)


@pytest.mark.parametrize(
    ("power", "text", "args", "points"),
    [
        ("Bind", ":pip: to hold a foe. :pip::pip: to add two additional targets.", {}, 3),
        ("Harm", ":pip: to increase range, or the number of targets by one.", {}, 2),
        (
            "Harm",
            "It can increase the range by spending :pip::pip::pip:.",
            {"range": "short", "targets": ["Ogre"]},
            4,
        ),
        ("Enhance", ":pip::pip:: a leap within medium range.", {"way": "leap"}, 2),
        (
            "Harm",
            ":pip::pip: to increase wounds by 2.",
            {"targets": ["Ogre"], "upgrades": {"strength": 1}},
            3,
        ),
        ("Dread", ":pip::pip: to see far, or :pip: to see near.", {}, 1),
        ("Dread", "Everybody near is afraid.", {}, 0),
    ],
)
def test_a_stated_price_is_charged(table, power, text, args, points):
    done = written(table, power, text).power(
        power, "6 light", **{"targets": ["Ogre", "Rats"]} | args
    )

    assert done.result["points"] == points


def test_a_use_is_refused_on_a_stated_price_and_never_on_a_guessed_one(table):
    duel = written(table, "Harm", "Hurts one engaged. :pip: to affect one additional target.")
    args = {"targets": ["Ogre", "Rats"], "range": "medium"}
    assert duel.objection("Harm", "1 light", **args) == "That takes 2 Force points, and Ada has 1."

    done = duel.power("Harm", "2 light", may_fail=True, **args)
    assert (done.result["points"], duel.harm("Ogre")) == (2, (3, 0))
    assert "gives no price for Range" in told(done)


def test_a_belief_has_its_own_range_and_rounds(table):
    text = ":pip:: 2 strain, engaged. :pip:: one at long range will believe it for three rounds."
    duel = written(table, "Influence", text)
    done = duel.power("Influence", "1s 4 light", way="belief", target="Ogre", range="long")

    assert (done.result["points"], duel.effects("Ogre")) == (1, ["Influenced 3"])


def test_a_power_among_the_weapons_has_that_range_and_is_no_free_attack(table):
    bolt = {"name": "Unleash", "skill": "discipline", "damage": 8, "range": "extreme"}
    duel = written(table, "Unleash", "See the weapon.", weapons=[bolt])
    why = duel.refused("attack", attacker="Ada", target="Ogre", weapon="Unleash", result="1s")
    assert why == "Unleash takes Force points: use it as a Force power."

    done = duel.power("Unleash", "1s 9 light", target="Ogre", range="extreme")
    assert (done.result["points"], duel.harm("Ogre")) == (2, (9, 0))


@pytest.mark.parametrize(
    ("text", "symbols"),
    [("", (3, 0)), (":pip:: :advantage: for initiative.", (1, 2)), ("Sees tomorrow.", (1, 0))],
)
def test_foresee_buys_at_initiative_what_its_text_says(table, text, symbols):
    abilities = [{"name": "Force Power: Foresee", "text": text}]
    duel = Duel(table, "Sense", her={"abilities": abilities}, starts=False)
    duel.do("start", results={"Ada": "1s 2 light", "Ogre": "0", "Bo": "0", "Rats": "0"})

    slot = duel.fight.encounter.slots[0]
    assert (slot.successes, slot.advantages) == symbols


def test_the_real_stat_blocks_are_charged_their_own_prices(table_with):
    table = table_with("swa")
    bout = Bout(table)
    three = ["Ada", "Bo", "Ogre"]
    for name, power, args, points in (
        ("Emperor Palpatine", "Unleash", {"target": "Ada", "range": "extreme"}, 2),
        ("Asajj Ventress", "Bind", {"targets": three}, 3),
        ("Shelish", "Harm", {"targets": three[:2]}, 2),
        ("Jeela Scoria Harik", "Harm", {"targets": three, "range": "short"}, 4),
        ("Skyholme Astromancer", "Protect", {"targets": three}, 3),
        ("Suljo Warde", "Move", {"target": "Ada", "range": "long", "silhouette": 2}, 3),
    ):
        bout.do("add", adversaries=[{"adversary": name}])
        result = "1s 9 light 9 dark"
        done = bout.do("power.use", user=name, power=power, result=result, force=True, **args)
        assert done.result["points"] == points, name
