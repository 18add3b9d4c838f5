import pytest

from gmtool.core.refusals import Refused
from gmtool.core.translation import set_language


def new(table, name, *foes):
    recruits = [{"adversary": foe, "count": count} for foe, count in foes]
    table.do("encounter.new", name=name, party=True, adversaries=recruits)
    return table.fight(name)


def foes(fight):
    return [
        (fighter.name, fighter.standing) for fighter in fight.fighters if fighter.side == "foes"
    ]


def test_a_count_is_a_groups_size_or_else_numbered_copies(sample):
    fight = new(
        sample, "Raid", ("Wreckers", 5), ("Lantern Eel", 2), ("Wreckers", 2), ("Lantern Eel", 1)
    )

    assert foes(fight) == [
        ("Wreckers", 5),
        ("Lantern Eel 1", 1),
        ("Lantern Eel 2", 1),
        ("Wreckers 2", 2),
        ("Lantern Eel 3", 1),
    ]


def test_a_fight_uses_copies_so_neither_side_changes_the_other(sample):
    sample.do("encounter.damage", encounter="Toll", target="Captain Harrow", amount=9)
    sample.edit("adversary", "Captain Harrow", soak=9)

    assert sample.adversary("Captain Harrow").wounds == 0
    assert sample.fight("Toll").find("Captain Harrow").profile.soak == 4


@pytest.mark.parametrize(("name", "wounds"), [("Maren Okoro", 6), ("Factor Vesper Lisle", 6)])
def test_characters_and_recurring_foes_carry_their_wounds_into_the_next_fight(sample, name, wounds):
    new(sample, "First", ("Factor Vesper Lisle", 1))
    sample.do("encounter.damage", encounter="First", target=name, amount=9)

    assert new(sample, "Second", ("Factor Vesper Lisle", 1)).find(name).profile.wounds == wounds


def test_starting_one_fight_leaves_another_as_it_was(sample):
    sample.do("encounter.start", encounter="Toll")
    paused = sample.fight("Toll")
    new(sample, "Next week", ("Wreckers", 3))
    sample.do("encounter.start", encounter="Next week")

    assert sample.fight("Toll") == paused


def test_a_library_adversary_is_copied_and_the_campaigns_namesake_wins(table):
    table.library.create("adversary", "Wolf", soak=1, recurring=True)
    assert new(table, "One", ("wolf", 1)).fighters[0].combatant.adversary.soak == 1

    table.create("adversary", "Wolf", soak=7)
    assert new(table, "Two", ("wolf", 1)).fighters[0].profile.soak == 7


def test_deleting_a_character_takes_it_out_of_its_fights_until_undone(sample):
    sample.do("record.delete", kind="character", record="Sprocket")
    assert len(sample.fight("Toll").encounter.combatants) == 6

    sample.undo()
    assert sample.fight("Toll").find("Sprocket")


def test_a_duplicate_fight_starts_afresh(sample):
    sample.do("encounter.start", encounter="Toll")
    sample.do("encounter.damage", encounter="Toll", target="Tollmen", amount=30)
    sample.do("record.duplicate", kind="encounter", record="Toll", name="Again")

    again = sample.fight("Again")
    assert (again.encounter.round, again.find("Tollmen").standing) == (0, 4)


def test_an_attack_is_one_step_whose_arithmetic_the_log_shows_in_either_language(sample):
    sample.do(
        "encounter.attack", encounter="Toll", attacker="Maren", target="Tollmen", result="3s 1f 1a"
    )

    assert sample.log("Toll") == [
        "Maren Okoro hits Tollmen (Flare pistol): 2 successes, 1 advantage "
        "→ 7 + 2 − 3 soak = 6 wounds. 1 falls, 3 left."
    ]
    set_language("es")
    assert "7 + 2 − 3 de protección = 6 heridas" in sample.log("Toll")[0]


def test_stun_damage_is_soaked_and_lands_as_strain(sample):
    sample.do("encounter.attack", encounter="Toll", attacker="Ysolde", target="Harrow", result="1s")

    harrow = sample.fight("Toll").find("Harrow").profile
    assert (harrow.wounds, harrow.strain) == (0, 3)


def test_an_attack_out_of_range_is_refused_and_can_be_overruled(sample):
    shot = {
        "encounter": "Toll",
        "attacker": "Sprocket",
        "target": "Tollmen",
        "range": "long",
        "result": "1s",
    }
    with pytest.raises(Refused, match="does not reach"):
        sample.do("encounter.attack", **shot)

    sample.do("encounter.attack", force=True, **shot)
    assert sample.fight("Toll").find("Tollmen").profile.wounds == 5


def test_a_fight_has_a_stated_size(sample):
    with pytest.raises(Refused, match="200 combatants at most"):
        new(sample, "Horde", ("Lantern Eel", 99), ("Lantern Eel", 99))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"changes": {"bost": 1}}, "Did you mean boost"),
        ({"target": "Maren"}, "both attacker and target"),
        ({"weapon": "axe"}, "Flare pistol, Gutting knife"),
    ],
)
def test_a_mistaken_attack_is_refused(sample, changes, cause):
    with pytest.raises(Refused, match=cause):
        sample.do(
            "encounter.attack",
            **{"encounter": "Toll", "attacker": "Maren", "target": "Tollmen"} | changes,
        )


def test_no_action_makes_a_namesake_fight_or_one_in_the_library(sample):
    sample.create("encounter", "Raid")

    with pytest.raises(Refused, match="already an encounter"):
        sample.edit("encounter", "Toll", name="raid")
    with pytest.raises(Refused, match="belong to a campaign"):
        sample.library.create("encounter", "Raid")
