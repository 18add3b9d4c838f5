"""When a Force power that goes on ends, and who gets to see it."""

import pytest

from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.characters.powers.bought_powers import bought_powers
from gmtool.systems.narrative.rules.combat.players_view import players_view
from tests.support.bouts import told
from tests.support.force import Duel, dark_lord, user


def ongoing(table, name="Ada"):
    return [effect.name for effect in table.character(name).ongoing]


@pytest.fixture
def bound(table):
    duel = Duel(table, "Bind")
    duel.power("Bind", "2 light", target="Ogre", upgrades={"Sustain": 1})
    assert duel.effects("Ogre") == ["Immobilised"]
    return duel


def test_removing_a_binder_frees_its_victim_and_its_dice(bound, table):
    bound.do("remove", target="Ada")
    assert (bound.effects("Ogre"), ongoing(table)) == ([], [])


def test_a_bind_that_is_ended_outside_the_fight_is_over_by_the_next_turn(bound, table):
    table.do("power.end", user="Ada")
    assert "“Immobilised” is over" in told(bound.do("next"))
    assert bound.effects("Ogre") == []


def test_a_bind_ends_once_its_binder_is_deleted(bound, table):
    table.do("record.delete", kind="character", record="Ada")
    bound.next()
    assert bound.effects("Ogre") == []


def test_dice_that_outlast_fights_stay_committed_when_their_owner_leaves_one(table):
    duel = Duel(table, "Sense")
    duel.power("Sense", way="defence")
    duel.do("remove", target="Ada")
    assert ongoing(table) == ["Sense: Defence"]


@pytest.fixture
def watchful(table):
    duel = Duel(table, "Sense; Enhance", 1, starts=False)
    table.do("power.use", user="Ada", power="Sense", way="defence")
    duel.start()
    return duel


def test_a_reset_gives_back_a_commitment_that_its_fight_ended(watchful, table):
    watchful.struck("20s")
    assert ongoing(table) == []
    watchful.do("reset")
    assert ongoing(table) == ["Sense: Defence"]


def test_a_reset_leaves_a_commitment_ended_elsewhere_ended(watchful, table):
    table.do("power.end", user="Ada")
    watchful.do("reset")
    assert ongoing(table) == []


def test_a_reset_does_not_commit_a_die_twice(watchful, table):
    watchful.do("power.end", user="Ada")
    table.do("power.use", user="Ada", power="Enhance", way="brawn")
    watchful.do("reset")
    assert ongoing(table) == ["Enhance: Brawn"]


def test_a_rest_ends_a_power_that_was_used_between_fights(table):
    table.create("character", "Ada", **user("Battle Meditation"))
    table.create("character", "Bo")
    table.do("power.use", user="Ada", power="Battle Meditation", target="Bo", result="1 light")
    assert table.fight(None).find("Bo").combatant.effects
    table.do("party.rest")
    assert table.fight(None).find("Bo").combatant.effects == ()


def test_a_secret_commitment_is_in_no_mark_pool_or_export(table):
    duel = Duel(table, "Enhance")
    before = players_view(duel.fight)
    duel.power("Enhance", way="agility", secret=True)

    assert ongoing(table) == ["Enhance: Agility"] and players_view(duel.fight) == before
    assert table.character("Ada").for_a_player(table.view).ongoing == ()


def test_what_a_hidden_users_power_leaves_behind_is_secret(table):
    duel = Duel(table, "Move", bo=user("Battle Meditation"))
    duel.do("hide", target="Bo")
    duel.power("Battle Meditation", "1 dark", user="Bo", target="Ada", dark=1, force=True)
    assert ongoing(table) and "Meditation" not in repr(players_view(duel.fight))


def test_the_players_are_not_told_the_name_of_a_foes_own_power(table):
    duel = Duel(table, "Move", it=dark_lord("Night Rite"))
    duel.next()
    assert "Night Rite" in told(duel.power("Night Rite", "2 dark", user="Ogre"))

    seen = repr(players_view(duel.fight))
    assert "a Force power" in seen and "Night Rite" not in seen


@pytest.mark.parametrize(
    ("name", "text", "is_a_power"),
    [
        ("Foresee", "Once per day, glimpse somebody's destiny.", True),
        ("Omen", "Glimpse somebody's destiny.", True),
        ("Last Stand", "Once per session,\nspend two Destiny points.", False),
    ],
)
def test_a_bought_power_is_told_from_a_signature_ability(name, text, is_a_power):
    line = Line(kind=Dealing.OTHER, power={"name": name}, name="Basic", text=text, spot=(0, 0))
    assert [str(power.name) for power in bought_powers([line], 2)] == [name] * is_a_power
