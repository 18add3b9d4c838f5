"""Awarding, spending and refunding XP."""

import pytest

from gmtool.systems.narrative.rules.advancement.purchases import Shop
from gmtool.systems.narrative.rules.library.entries import TalentEntry
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from tests.support.builds import sellsword, trooper
from tests.support.table import Table


def cost(table, kind, name, **args):
    return table.buy("Ada", kind, name, **args).result["cost"]


def no(table, kind, name, **args):
    return table.refused("xp.buy", character="Ada", kind=kind, name=name, **args)


def no_refund(table, line):
    return table.refused("xp.refund", character="Ada", line=line)


def test_a_career_skill_costs_five_a_rank_and_any_other_five_more(table):
    trooper(table)

    assert [cost(table, "skill", "Athletics") for _ in range(3)] == [5, 10, 15]
    assert [cost(table, "skill", "Carisma") for _ in range(2)] == [10, 15]
    assert cost(table, "skill", "coercion") == 5  # By its specialization.
    assert (table.sheet("Ada").rank("athletics"), table.sheet("Ada").xp.spent) == (3, 60)


def test_characteristics_cost_ten_a_point_and_only_at_creation(table):
    trooper(table, xp=500, finished=False)

    assert [cost(table, "characteristic", "Fortaleza") for _ in range(3)] == [30, 40, 50]
    assert "Brawn cannot go above 5 at creation" in no(table, "characteristic", "brawn")
    table.do("character.creating", character="Ada", creating=False)
    assert "only at creation" in no(table, "characteristic", "agility")


def test_skills_stop_at_two_during_creation_and_at_five_after(table):
    trooper(table, finished=False)
    table.do("character.free_ranks", character="Ada", grant="career", skills=["melee"])

    assert cost(table, "skill", "melee") == 10
    assert "above 2 at creation" in no(table, "skill", "melee")
    table.do("character.creating", character="Ada", creating=False)
    assert [cost(table, "skill", "melee") for _ in range(3)] == [15, 20, 25]
    assert "cannot go above 5" in no(table, "skill", "melee")


def test_xp_can_be_spent_down_to_exactly_nothing(table):
    trooper(table)
    table.buy("Ada", "other", "A favour", cost=100)
    cost(table, "skill", "melee")

    assert table.sheet("Ada").xp.available == 0
    assert no(table, "skill", "brawl") == "Brawl 1 costs 5 XP, and Ada has 0."


def test_the_gm_can_overrule_and_the_log_says_so(table):
    trooper(table)
    done = table.buy("Ada", "characteristic", "brawn", force=True)

    assert str(done.log[0]).startswith("Overruled")
    assert (table.sheet("Ada").soak, table.sheet("Ada").wound_threshold) == (3, 12)


def test_thresholds_follow_later_raises_only_by_option(table):
    trooper(table)
    table.buy("Ada", "characteristic", "willpower", force=True)
    assert table.sheet("Ada").strain_threshold == 12

    table.do("campaign.configure", options={"thresholds_follow": True})
    assert table.sheet("Ada").strain_threshold == 13


def test_costs_and_caps_are_options_that_a_style_of_play_leaves_alone(table):
    trooper(table)
    options = {"skill_cost": 3, "non_career_skill_cost": 1, "skill_cap": 1, "talent_cost": 2}
    table.do("campaign.configure", options=options)
    system = table.view.system
    table.do("campaign.configure", options=system.options_for(system.presets[1]))

    assert (cost(table, "skill", "charm"), cost(table, "talent", "Grit")) == (4, 2)
    assert "above 1" in no(table, "skill", "charm")
    assert system.preset_of(table.view.campaign).id == "forum"


def test_a_tree_is_entered_at_the_top_and_followed_along_its_links(table):
    trooper(table)

    assert "nor linked" in no(table, "talent", "Parade Voice")
    assert [
        cost(table, "talent", name) for name in ("Toughened", "Two on One", "Parade Voice")
    ] == [5, 10, 10]
    assert "not on offer in any tree" in no(table, "talent", "Soft Tread")
    assert "Two on One" in no_refund(table, "Toughened")


def test_of_several_ranks_in_a_tree_the_cheapest_within_reach_is_bought(table):
    trooper(table)
    cost(table, "talent", "Toughened")
    assert "nor linked" in no(table, "talent", "Toughened")

    cost(table, "talent", "Grit")
    assert cost(table, "talent", "Toughened") == 10
    assert (table.sheet("Ada").wound_threshold, table.sheet("Ada").strain_threshold) == (16, 13)


def test_further_specializations_cost_by_number_career_and_universality(table):
    trooper(table, xp=100)

    assert [
        cost(table, "specialization", name) for name in ("Trail Finder", "Go-Between", "Listener")
    ] == [20, 40, 40]
    assert "already has" in no(table, "specialization", "Listener")
    assert table.sheet("Ada").force_rating == 1
    assert "Listener" in no_refund(table, "Go-Between")


def test_an_unranked_talent_owned_elsewhere_is_passed_through(table):
    trooper(table)
    cost(table, "specialization", "Listener")
    cost(table, "talent", "Light Sleeper", specialization="Breacher")

    assert "already has" in no(table, "talent", "Light Sleeper", specialization="Listener")
    assert cost(table, "talent", "Count to Ten") == 10
    assert "Count to Ten" in no_refund(table, "Light Sleeper")


def test_a_specialization_stays_while_its_talents_or_its_cheap_skills_do(table):
    trooper(table)
    for kind, name in (
        ("specialization", "Trail Finder"),
        ("talent", "Soft Tread"),
        ("skill", "Stealth"),
    ):
        cost(table, kind, name)

    assert "Stealth 1, Soft Tread" in no_refund(table, "Trail Finder")
    for _ in range(3):
        table.do("xp.refund", character="Ada")
    assert (table.sheet("Ada").xp.spent, table.sheet("Ada").rank("stealth")) == (0, 0)


def test_each_tier_of_the_pyramid_holds_fewer_than_the_one_below(genesys):
    sellsword(genesys)
    cost(genesys, "talent", "Grit")

    assert "needs 2 talents of the tier below. That tier has 1" in no(genesys, "talent", "Grit")
    cost(genesys, "talent", "Light Sleeper")
    assert cost(genesys, "talent", "Grit") == 10
    assert "already has" in no(genesys, "talent", "Light Sleeper")
    assert "Grit" in no_refund(genesys, "Light Sleeper")


def test_ranks_beyond_the_fifth_tier_go_on_costing_25(genesys):
    sellsword(genesys, xp=100)

    assert [cost(genesys, "talent", "Toughened", force=True) for _ in range(7)] == [
        5,
        10,
        15,
        20,
        25,
        25,
        25,
    ]
    assert genesys.sheet("Ada").wound_threshold == 26


@pytest.mark.parametrize(
    ("build", "rule_set", "cap"), [(trooper, "star-wars", 6), (sellsword, "genesys", 5)]
)
def test_dedication_raises_a_characteristic_up_to_the_rule_sets_cap(
    workspace, build, rule_set, cap
):
    table = Table(workspace, workspace.campaigns.create("Caps", rule_set).id)
    build(table)
    table.set("Ada", characteristics={"brawn": cap - 1})
    shop = Shop.of(table.view, "Ada")
    entry = table.view.find_anywhere(TalentEntry, "Dedication")
    assert "above" not in str(shop.talent(entry, Characteristic.BRAWN).objections)

    assert "which characteristic" in no(table, "talent", "Dedication", force=True)
    table.buy("Ada", "talent", "Dedication", characteristic="brawn", force=True)
    quote = Shop.of(table.view, "Ada").talent(entry, Characteristic.BRAWN)

    assert (table.sheet("Ada").characteristics.brawn, table.sheet("Ada").soak) == (cap, cap)
    assert f"Brawn cannot go above {cap}." in map(str, quote.objections)


def test_a_refund_reverses_both_halves_and_only_the_top_rank(table):
    trooper(table)
    before = table.character("Ada")
    assert [cost(table, "skill", "melee") for _ in range(2)] == [5, 10]

    assert "Melee 2" in no_refund(table, "Melee 1")
    table.do("xp.refund", character="Ada", line="melee")
    table.do("xp.refund", character="Ada", line="melee")
    assert table.character("Ada") == before


def test_an_award_that_has_been_spent_cannot_be_taken_back(table):
    table.create("character", "Ada")
    table.do("xp.award", amount=10, reason="=The bridge")
    cost(table, "skill", "melee")

    assert "Refund 10 XP" in no_refund(table, "The bridge")


def test_a_powers_first_purchase_stays_while_its_upgrades_do(table):
    trooper(table)
    assert "Force rating of 1" in no(table, "upgrade", "Basic power", power="Stillness")
    table.set("Ada", force_rating=1)
    assert [
        cost(table, "upgrade", name, power="Stillness") for name in ("Basic power", "Hush")
    ] == [10, 15]

    assert "already has" in no(table, "upgrade", "Hush", power="Stillness")
    assert "Hush" in no_refund(table, "Basic power")


@pytest.mark.parametrize("away", ["absent", "retired"])
def test_those_who_are_away_get_no_xp_and_join_no_new_fight(table, away):
    table.create("character", "Ada")
    table.create("character", "Bo", attendance=away)
    table.do("xp.award", amount=15)
    table.do("encounter.new", name="Duel", party=True)

    assert [table.sheet(name).xp.earned for name in ("Ada", "Bo")] == [15, 0]
    assert [fighter.name for fighter in table.fight("Duel").fighters] == ["Ada"]
    assert away in table.refused("xp.award", amount=5, characters=["Bo"]).lower()


@pytest.mark.parametrize("amount", [0, -5])
def test_an_award_is_a_positive_number(table, amount):
    table.create("character", "Ada")
    assert "1 XP or more" in table.refused("xp.award", amount=amount)


def test_a_skill_of_the_library_can_be_bought_and_keeps_its_characteristic(table):
    table.library.create("skill", "Fishing", characteristic="cunning")
    trooper(table)
    cost(table, "skill", "fishing")

    skill = table.sheet("Ada").skill("fishing")
    assert (skill.label, skill.linked, skill.rank) == ("Fishing", "cunning", 1)


def test_a_refund_takes_back_one_purchase_even_beside_its_double(table):
    trooper(table)
    table.do("character.free_ranks", character="Ada", grant="career", skills=["melee"])
    cost(table, "skill", "melee")
    table.do("character.free_ranks", character="Ada", grant="career", skills=[])
    cost(table, "skill", "melee")
    table.do("xp.refund", character="Ada")

    assert (table.sheet("Ada").rank("melee"), table.sheet("Ada").xp.spent) == (1, 10)


def test_a_rank_typed_down_and_then_refunded_can_be_bought_again(table):
    trooper(table)
    cost(table, "skill", "charm")
    table.set("Ada", skills=[])
    table.do("xp.refund", character="Ada")
    cost(table, "skill", "charm")

    assert table.sheet("Ada").rank("charm") == 1


def test_the_first_specialization_is_not_refunded_and_an_upgrade_needs_its_power(table):
    trooper(table)

    assert "changed in creation" in no_refund(table, "Breacher")
    assert "basic power first" in no(table, "upgrade", "Hush", power="Stillness")


def test_a_name_means_a_purchase_before_an_award(table):
    trooper(table)
    cost(table, "skill", "melee")
    table.do("xp.award", amount=5, reason="A fine melee")
    table.do("xp.refund", character="Ada", line="melee")

    assert table.sheet("Ada").xp.available == 110


def test_an_exact_name_is_refunded_before_one_that_holds_it(table):
    trooper(table)
    for name in ("Driver", "Master Driver"):
        table.buy("Ada", "other", name, cost=5)
    table.do("xp.refund", character="Ada", line="driver")

    assert table.sheet("Ada").lines[-1].name == "Master Driver"


def test_a_typed_career_that_the_library_knows_sets_the_prices(table):
    table.create("character", "Ada", xp={"earned": 50})
    table.set("Ada", career="envoy")
    assert cost(table, "skill", "charm") == 5

    table.set("Ada", career="Envoy of nobody")
    assert cost(table, "skill", "cool") == 10


@pytest.mark.parametrize(
    ("name", "cause"), [("Adversary", "adversaries only"), ("Grit (Improved)", "needs Grit first")]
)
def test_some_talents_are_not_for_everybody(genesys, name, cause):
    sellsword(genesys)
    genesys.library.create("talent", name, tier=1)
    assert cause in no(genesys, "talent", name)
