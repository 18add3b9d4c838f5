"""What a player can put together on the phone, and what reaches the GM."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.companion.contexts import MOST_PROPOSALS
from gmtool.companion.proposals import Ruling
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller, TypedRoller
from gmtool.core.translation import set_language
from gmtool.systems.narrative.companion.intents import Intent, prepared
from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.pools import Pool
from tests.support.bouts import SWORD, Bout
from tests.support.depth import DEPTH
from tests.support.dogfights import TURRET
from tests.support.phones import Seated, key_of

pools = st.builds(Pool, *[st.integers(0, 3)] * 7)


def apply(table, player):
    """Applies a player's one proposal, as the window would."""
    [proposal] = player.players.proposals
    action, args = (
        prepared(proposal.roll, table.view).call
        if proposal.roll
        else (proposal.action, proposal.args)
    )
    done = table.workspace.perform(table.id, action, args, roller=RandomRoller(1))
    player.players.brief(player.briefing._replace(rulings=((proposal.id, Ruling.APPLIED),)))
    return done


def test_the_phone_rolls_the_pool_that_the_tracker_builds(table):
    bout = Bout(table, ada="Point Blank 1", ogre="Adversary 1", it={"ranged_defence": 1})
    bout.do("manoeuvre", actor="Ada", manoeuvre="aim", target="Ogre")
    ada = Seated(table, "Ada")
    ada.tap("Rifle")
    assert f"to hit {float(attack_odds(bout.attempt()).hit):.0%}" in ada.text("roll")
    assert "Adversary" not in ada.text()

    ada.tap("Roll")
    [proposal] = ada.players.proposals
    assert proposal.roll.pool == bout.attempt().pool == Pool(0, 2, 1, 1, 1, 1)
    assert [face.die for face in proposal.roll.faces] == proposal.roll.pool.dice()


def test_a_roll_cannot_be_thrown_again_or_taken_back(table):
    Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Rifle", "Roll")
    rolled = ada.players.proposals
    for key in ("roll", "back", "retype", "skill cool", f"withdraw {rolled[0].id}"):
        with pytest.raises(Refused, match="no longer on offer"):
            ada.players.press(ada.id, key)
    assert ada.players.proposals == rolled


def test_real_dice_and_their_spends_are_applied(table):
    bout = Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Rifle", "Enter real dice", "+ Successes", "+ Successes", *["+ Advantages"] * 4, "Done")
    assert "10 damage" in ada.text("roll") and not ada.players.proposals[0].is_ready

    ada.tap("Critical", "Boost the next ally")
    assert "All spent." in ada.text("roll")
    with pytest.raises(AssertionError, match="No button"):
        ada.tap("Setback for Ogre")

    ada.tap("Send to the GM")
    assert ada.players.proposals[0].is_ready
    apply(table, ada)
    assert bout.harm("Ogre") == (10, 0) and len(bout["Ogre"].profile.injuries) == 1
    assert len(bout.fight.encounter.passed) == 1


def test_a_talent_rolls_again_only_once(table):
    Bout(table, ada="Natural Marksman")
    ada = Seated(table, "Ada")
    ada.players.roller = TypedRoller([1, 1, 1, 1, 4, 4, 1, 1])
    ada.tap("Rifle", "Roll")
    assert "Miss" in ada.text("roll")
    ada.tap("Natural Marksman")
    assert "Hit" in ada.text("roll")
    with pytest.raises(AssertionError, match="No button"):
        ada.tap("Natural Marksman")

    apply(table, ada)
    assert "used in this game session" in ada.text("sheet")


def test_a_check_between_fights_takes_a_difficulty_dice_and_a_point(table):
    Bout(table, starts=False)
    ada = Seated(table, "Ada")
    assert "Ogre" not in ada.text()
    ada.tap("Athletics", "Hard", "+ Boost", "Spend a Destiny point", "Roll")
    assert apply(table, ada).result["pool"] == "1y1g1b3p"
    assert (table.fight(None).story.party, table.fight(None).story.foes) == (1, 2)


def test_medicine_treats_the_chosen_patient(table):
    Bout(table, bo={"wounds": 5}, starts=False)
    ada = Seated(table, "Ada")
    ada.tap("Medicine", "Bo", "Enter real dice", "+ Successes", "+ Successes", "Done")
    apply(table, ada)
    assert table.character("Bo").wounds == 3


def test_a_slot_a_manoeuvre_and_a_talent_are_proposed(table):
    bout = Bout(table, bo={"talents": [{"name": "Second Wind", "rank": 2}], "strain": 5})
    bo = Seated(table, "Bo")
    for label in ("Take the turn", "Take cover", "Second Wind"):
        bo.tap(label)
        assert f"Waiting for the GM {label}" in bo.text("notices")
        apply(table, bo)
    assert bout.fight.acting.name == "Bo" and bout.effects("Bo") == ["In cover"]
    assert bout.harm("Bo") == (0, 3)


def test_a_player_cannot_pile_up_proposals(table):
    Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Take cover")
    with pytest.raises(Refused, match="already waiting"):
        ada.players.press(ada.id, "manoeuvre cover None")
    ada.tap("Drop prone", "Rifle", "Aim", "Move closer")
    assert len(ada.players.proposals) == MOST_PROPOSALS
    with pytest.raises(Refused, match="yet to answer"):
        ada.tap("Move away")
    ada.tap("Take cover", "Move away")
    assert "Take cover" not in ada.text("notices")


def test_a_roll_whose_target_has_left_still_shows(table):
    bout = Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Rifle", "Roll")
    bout.do("remove", target="Ogre")
    assert "Rifle → Ogre" in ada.text("roll") and "Waiting for the GM" in ada.text("roll")


def test_xp_buys_only_what_is_within_reach(genesys):
    genesys.create("character", "Ada", career_skills=["cool"])
    genesys.do("xp.award", amount=5)
    ada = Seated(genesys, "Ada")
    ada.tap("Skills")
    assert "Cool" in ada.text("xp") and "Charm" not in ada.text("xp")

    ada.tap("Talents", "Grit", "Ask to buy it for 5 XP")
    assert genesys.sheet("Ada").xp.available == 5
    apply(genesys, ada)
    assert "Grit" in ada.text("sheet") and "Nothing here is within reach" in ada.text("xp")
    assert "5 XP" in ada.text("xp")


def test_all_that_a_real_character_is_offered_can_be_bought(table_with, samples):
    table = table_with("oggdude/DataCustom.zip")
    table.import_files(samples / "oggdude" / "character.xml")
    table.do("xp.award", amount=2000)
    [seat] = table.view.entries(table.view.system.kind("character"))
    table.set(seat.name, force_rating=2)
    player, bought = Seated(table, seat.name), set()

    # It comes with all 40 talents of its two trees, so it needs a third.
    player.tap("Talents")
    assert "There is nothing left to buy here." in player.text("xp")
    table.buy(seat.name, "specialization", "Mercenary Soldier")

    for category in ("Skills", "Talents", "Specializations", "Powers"):
        player.tap(category)
        for item in [key for key in player.page.taps if key.startswith("item ")][: 4 * DEPTH]:
            player.players.press(player.id, item)
            player.players.press(
                player.id, next(key for key in player.page.taps if key.startswith("buy "))
            )
            [proposal] = player.players.proposals
            outcome = table.do(proposal.action, **proposal.args)
            assert str(proposal.label).endswith(f"{outcome.result['cost']} XP")
            table.undo()
            player.players.press(player.id, f"withdraw {proposal.id}")
            bought.add(proposal.args["kind"])
    assert bought == {"skill", "talent", "specialization", "upgrade"}


@given(pools, pools, st.integers(0, 99))
def test_a_changed_pool_keeps_every_die_that_it_still_has(before, after, seed):
    thrown = Intent(encounter="", actor="").rolled(
        before.adding(dice.Die.ABILITY), RandomRoller(seed)
    )
    now = thrown.brought_up_to(after, RandomRoller(seed + 1))
    assert [face.die for face in now.faces] == after.dice() and now.symbols == dice.shown(now.faces)
    for die in dice.Die:
        old, new = ([face for face in roll.faces if face.die is die] for roll in (thrown, now))
        assert old[: len(new)] == new[: len(old)]


def test_real_dice_gain_a_die_but_cannot_lose_one():
    typed = Intent(encounter="", actor="", pool=Pool(ability=2), symbols=dice.Symbols(success=2))
    assert (
        typed.brought_up_to(Pool(ability=2, setback=1), TypedRoller([3])).symbols.net_successes == 1
    )
    assert typed.brought_up_to(Pool(ability=1, proficiency=1), RandomRoller(1)) == typed


def test_a_critical_that_comes_by_itself_starts_ticked_and_can_be_turned_down(table):
    table.do("campaign.configure", options={"criticals_are_automatic": True})
    bout = Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Rifle", "Enter real dice", "+ Successes", *["+ Advantages"] * 3, "Done")
    assert "All spent." in ada.text("roll")
    ada.tap("Critical", "Boost the next ally")
    apply(table, ada)
    assert bout.harm("Ogre") == (9, 0) and not bout["Ogre"].profile.injuries


def test_a_roll_has_the_die_of_an_aim_that_still_waits(table):
    bout = Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Rifle", "Aim", "Enter real dice", "+ Successes", "Done")
    aim, roll = ada.players.proposals
    assert roll.roll.pool.boost == 1 and not bout["Ada"].combatant.aim

    table.do(aim.action, **aim.args)
    assert roll.roll.pool == bout.attempt().pool


def test_a_player_is_warned_before_a_roll_that_breaks_a_rule(table):
    bout = Bout(table)
    bout.next()
    bo = Seated(table, "Bo")
    bo.tap("Rifle")
    assert "It is not Bo’s turn." in bo.text("roll")

    bout.next()
    assert "It is not" not in bo.text("roll")


def test_each_target_says_how_far_and_how_hurt_it_is_and_a_crowd_is_folded(table):
    bout = Bout(table)
    bout.do("range", range="long", between=["Ada", "Rats"])
    ada = Seated(table, "Ada")
    ada.tap("Rifle")
    assert "Ogre Medium · unhurt" in ada.text("roll")
    assert "Rats Long · 4 standing" in ada.text("roll")
    assert 'data-key="Ogre"' not in ada.page.sections["roll"]

    bout.do("add", adversaries=[{"adversary": "Rats", "count": 2}] * 2)
    ada.tap("Rats 3")
    assert 'data-key="Rats 3">' in ada.page.sections["roll"]


def test_a_player_sees_what_came_of_a_roll_and_their_own_state_without_turning_a_tab(table):
    bout = Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Rifle", "Enter real dice", "+ Successes", "Done")
    apply(table, ada)
    assert "Ada hits Ogre" in ada.text("roll") and "9 wounds" in ada.text("roll")

    bout.do("manoeuvre", actor="Ada", manoeuvre="cover")
    assert "In cover" in ada.text("head")


def test_an_ally_is_asked_for_only_once_a_spend_is_for_one(table):
    bout = Bout(table)
    table.create("character", "Cy")
    bout.do("add", characters=["Cy"])
    ada = Seated(table, "Ada")
    ada.tap("Rifle", "Enter real dice", "+ Advantages", "+ Advantages", "Done")
    assert "Cy" not in ada.text("roll")

    ada.tap("Boost Bo", "Cy")
    assert "✓ Boost Cy" in ada.text("roll")


def test_a_player_plays_on_a_motivation_once_it_is_known(table):
    bout = Bout(table, it={"motivations": {"fear": "Mice", "flaw": "Pride"}}, starts=False)
    bout.do("social", social=True)
    bout.do("start")
    bout.do("discover", target="Ogre", motivation="fear")
    ada = Seated(table, "Ada")
    ada.tap("Charm", "Ogre")
    assert "Mice" in ada.text("roll") and "Pride" not in ada.text()
    assert "Cool" not in ada.text("roll")
    assert not re.search(r"<article[^>]*>\s*</article>", ada.page.sections["fight"])

    ada.tap("Plays on: Fear", "Roll")
    assert apply(table, ada).result["pool"] == "2g2b2p"


def test_a_player_can_aim_twice_before_the_gm_has_ruled(table):
    Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Rifle")
    for _ in range(2):
        ada.players.press(ada.id, key_of(ada.page.sections["roll"], "Aim"))
    ada.tap("Roll")
    assert ada.players.proposals[-1].roll.pool.boost == 2


def test_taking_cover_never_leaves_it(table):
    bout = Bout(table)
    ada = Seated(table, "Ada")
    ada.tap("Take cover")
    bout.do("effect", target="Ada", effect="cover")
    with pytest.raises(Refused, match="so already"):
        apply(table, ada)
    assert bout.effects("Ada") == ["In cover"]


def test_a_phone_in_another_language_attacks_unarmed(table):
    bout = Bout(table)
    ada = Seated(table, "Ada")
    set_language("es")
    ada.tap("Sin armas", "Dados reales", "+ Éxitos", "Listo")
    set_language("en")
    apply(table, ada)
    assert bout.harm("Ogre") == (3, 0)


def test_a_player_asks_to_learn_a_motivation_without_seeing_which_are_written(table):
    bout = Bout(table, it={"motivations": {"desire": "Gold"}})
    bout.do("social", social=True)
    ada = Seated(table, "Ada")
    ada.tap("Charm", "Enter real dice", "+ Successes", *["+ Advantages"] * 3, "Done")
    assert all(offer in ada.text("roll") for offer in ("their Fear", "what they want"))
    assert "Gold" not in ada.text()

    ada.tap("Learn their Desire")
    apply(table, ada)
    assert "Gold" in ada.text("fight")


def test_the_other_weapons_are_offered_as_a_second_one(table):
    Bout(table, her={"weapons": [SWORD, SWORD | {"name": "Dirk"}]})
    ada = Seated(table, "Ada")
    ada.tap("Sword")
    assert "Second weapon" in ada.text("roll")

    ada.tap("Dirk", "Roll")
    assert prepared(ada.players.proposals[0].roll, table.view).attempt.second.name == "Dirk"


def test_second_weapons_of_one_name_are_told_apart(table):
    dirk = SWORD | {"name": "Dirk"}
    Bout(table, her={"weapons": [SWORD, dirk, dirk | {"attachments": [{"name": "Fine Edge"}]}]})
    ada = Seated(table, "Ada")

    ada.tap("Sword", "Dirk · Fine Edge", "Roll")
    assert prepared(ada.players.proposals[0].roll, table.view).attempt.second.attachments


def test_a_ships_gun_has_its_range_on_the_ships_scale(table):
    bout = Bout(table)
    table.create("vehicle", "Mule", owner="party", weapons=[TURRET | {"range": "engaged"}])
    bout.do("add", vehicles=[{"vehicle": "Mule"}])
    bout.do("board", vehicle="Mule", combatant="Ada", role="gunner")

    assert "· Close" in Seated(table, "Ada").text("roll")
