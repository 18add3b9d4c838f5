"""What the target of an attack can do about it."""

import pytest

from gmtool.systems.narrative.rules.combat.rolls.attack_offers import attack_offers
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.text.offers import change
from tests.support.bouts import RIFLE, SABER, Bout, arm, talents
from tests.support.table import contents

DUELLIST = {"wound_threshold": 13, "wounds": 8}


def test_parry_keeps_somebody_standing_and_spares_the_critical(table):
    bout = Bout(table, "Parry 2", her=DUELLIST)
    bout.struck("2s", weapon="Sword", use={"Parry": 1})

    assert (bout.harm("Ada"), bout["Ada"].is_down, bout["Ada"].profile.injuries) == (
        (12, 3),
        False,
        (),
    )


def test_an_offer_that_is_not_named_is_not_taken(table):
    bout = Bout(table, "Parry 2", her=DUELLIST)
    bout.struck("2s", weapon="Sword")

    assert (bout.harm("Ada"), len(bout["Ada"].profile.injuries)) == ((16, 0), 1)


def test_the_offer_says_what_it_would_change(table):
    bout = Bout(table, "Parry 2", her=DUELLIST)
    made, rolled = bout.attempt(attacker="Ogre", target="Ada", weapon="Sword"), Symbols(success=2)
    [parry] = made.after(rolled)

    assert str(change(made, parry, rolled)) == "8 → 4 wounds, 3 strain: stays standing"


def test_the_hit_the_reaction_and_its_cost_are_one_step(table):
    bout = Bout(table, "Parry 2, Dodge 1")
    before = contents(table.workspace.path)
    bout.struck("2s", weapon="Sword", use={"Parry": 1, "Dodge": 1})
    table.undo()

    assert contents(table.workspace.path) == before


@pytest.mark.parametrize(("qualities", "wounds"), [("", 2), ("Breach 1", 6)])
def test_resolve_does_not_lessen_the_strain_of_a_parry(table, qualities, wounds):
    axe = {"weapons": [arm("Axe", "melee", 9, "engaged", qualities)]}
    bout = Bout(table, "Parry 2, Resolve 1", her={"soak": 4}, it=axe)
    bout.struck("1s", use={"Parry": 1})

    assert bout.harm("Ada") == (wounds, 3)


@pytest.mark.parametrize(("amount", "strain"), [(5, 3), (2, 1), (1, 1)])
def test_resolve_lessens_unchosen_strain_to_no_less_than_one(table, amount, strain):
    bout = Bout(table, "Resolve 2")
    bout.do("damage", target="Ada", amount=amount, strain=True, no_soak=True)

    assert bout.harm("Ada") == (0, strain)


def test_resolve_does_not_lessen_the_price_of_a_second_manoeuvre(table):
    bout = Bout(table, "Resolve 2")
    for _ in range(2):
        bout.do("manoeuvre", actor="Ada")

    assert bout.harm("Ada") == (0, 2)


def test_a_hit_that_is_parried_to_nothing_allows_no_critical(table):
    bout = Bout(table, ogre="Parry 5")
    roll = {"attacker": "Ada", "target": "Ogre", "weapon": "Sword", "result": "1s 3a"}

    assert "“critical” was not found" in bout.refused(
        "attack", spend={"critical": 1}, use={"Parry": 1}, **roll
    )


def test_dodge_upgrades_the_difficulty_and_takes_the_strain(table):
    bout = Bout(table, ogre="Dodge 2, Adversary 1")
    assert (bout.pool(), bout.pool(use={"Dodge": 2})) == ("2g1r1p", "2g2r1p")

    bout.attack("1f", use={"Dodge": 2})
    assert bout.harm("Ogre") == (0, 2)


def test_a_rival_pays_in_wounds(table):
    bout = Bout(table, ogre="Parry 3", it={"tier": "rival"})
    bout.attack("1s", weapon="Sword", use={"Parry": 1})

    assert bout.harm("Ogre") == (2 + 3, 0)


@pytest.mark.parametrize(
    ("figures", "refusal"),
    [
        ({"strain": 10}, "Parry costs 3 strain, which would put Ada out of the fight."),
        ({"weapons": [RIFLE]}, "Parry needs a melee weapon at hand."),
        ({"injuries": [{"result": 82}]}, "Ada cannot choose to take strain."),
    ],
)
def test_a_reaction_that_cannot_be_afforded_says_why_and_can_be_overruled(table, figures, refusal):
    bout = Bout(table, "Parry 1", her=figures)
    bout.next()
    roll = {"weapon": "Sword", "result": "1s", "use": {"Parry": 1}}
    assert bout.refused("attack", attacker="Ogre", target="Ada", **roll) == refusal

    bout.struck(**roll)
    assert bout.harm("Ada")[0] == 4


def test_each_hit_can_be_reflected_for_its_own_strain(table):
    linked = {"weapons": [arm("Guns", "ranged_heavy", 8, "long", "Linked 2")]}
    bout = Bout(table, ogre="Reflect 1", her=linked, it={"weapons": [SABER]})
    bout.attack("1s 4a", spend={"linked": 2}, use={"Reflect": 2})

    assert bout.harm("Ogre") == (6 + 6 + 9, 6)


def test_improved_parry_strikes_back_with_base_damage_and_ends_there(table):
    both = "Parry 1, Parry (Improved)"
    bout = Bout(table, both, "Parry 1, Improved Parry", her={"soak": 5}, it={"weapons": [SABER]})
    bout.attack("1s 3t", weapon="Sword", use={"Parry": 1, "Parry (Improved)": 1})

    assert (bout.harm("Ogre"), bout.harm("Ada")) == ((4, 3), (6, 0))


def test_a_stat_block_that_lists_only_the_improved_form_has_the_plain_one_too(table):
    bout = Bout(table, ogre="Parry (Improved) 3")
    bout.attack("1s 1d 1s", weapon="Sword", use={"Parry": 1, "Parry (Improved)": 1})

    assert (bout.harm("Ogre"), bout.harm("Ada")) == ((2, 3), (6, 0))


def test_improved_parry_needs_the_parry_and_the_threat(table):
    bout = Bout(table, ogre="Parry 1, Parry (Improved)")
    roll = {"attacker": "Ada", "target": "Ogre", "weapon": "Sword"}

    assert "cannot pay" in bout.refused(
        "attack", result="1s 2t", use={"Parry": 1, "Parry (Improved)": 1}, **roll
    )
    bout.attack("1s 3t", weapon="Sword", use={"Parry (Improved)": 1})
    assert bout.harm("Ada") == (0, 0)


def test_improved_reflect_sends_the_hit_to_anyone_within_medium(table):
    bout = Bout(table, ogre="Reflect 1, Reflect (Improved)", it={"weapons": [SABER]})
    use = {"Reflect": 1, "Reflect (Improved)": 1}
    roll = {"attacker": "Ada", "target": "Ogre", "result": "2s 1d", "use": use}
    assert "does not reach Ada" in bout.refused("attack", range="long", **roll)

    [key] = [
        rule.key for rule in bout.attempt(use=use).after(Symbols(success=1)) if rule.rule.after
    ]
    bout.do("attack", aims={key: ["Bo"]}, **roll)
    assert (bout.harm("Bo"), bout.harm("Ada")) == ((9, 0), (0, 0))


def test_a_hit_that_is_typed_in_can_be_parried_too(table):
    bout = Bout(table, "Parry 2", her=DUELLIST)
    bout.do("damage", target="Ada", amount=8, use={"Parry": 1})

    assert bout.harm("Ada") == (12, 3)


def test_an_ally_pays_for_the_parry_that_it_lends(table):
    bout = Bout(table, bo={"talents": talents("Circle of Shelter, Parry 2")})
    bout.struck("1s", weapon="Sword", use={"Circle of Shelter": 1})

    assert (bout.harm("Ada"), bout.harm("Bo")) == ((3, 0), (0, 3))


@pytest.mark.parametrize(
    "armour",
    [
        {"gear": "Comlink, heavy armour (+2 Soak, +1 Defence, Cortosis)"},
        {"gear": "Armadura de cortosis"},
        {"abilities": [{"name": "Cortosis"}]},
    ],
)
def test_cortosis_armour_keeps_its_full_soak(table, armour):
    bout = Bout(table, her={"weapons": [SABER]}, it={"soak": 5} | armour)
    bout.attack("1s")

    assert bout.harm("Ogre") == (2, 0)


def test_a_cortosis_weapon_is_no_armour_and_cannot_be_sundered(table):
    staff = {
        "soak": 5,
        "gear": "Cortosis staff",
        "weapons": [arm("Staff", "melee", 4, "engaged", "Cortosis")],
    }
    bout = Bout(
        table,
        her={"weapons": [arm("Saber", "lightsaber", 6, "engaged", "Breach 1, Sunder")]},
        it=staff,
    )
    assert "sunder" not in {
        offer.key for offer in attack_offers(bout.attempt(), Symbols(success=1))
    }

    bout.attack("1s")
    assert bout.harm("Ogre") == (7, 0)


def test_a_talent_whose_characteristic_was_never_chosen_says_so(genesys):
    bout = Bout(genesys, "Lucky Strike")
    attack = {"attacker": "Ada", "target": "Ogre", "result": "1s", "use": {"Lucky Strike": 1}}
    assert "has no characteristic yet" in bout.refused("attack", **attack)

    genesys.edit("character", "Ada", talents=[{"name": "Lucky Strike", "chosen": ["cunning"]}])
    bout.do("attack", **attack)
    assert bout.harm("Ogre") == (8 + 1 + 2, 0)
