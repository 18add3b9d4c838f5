"""The rules that come with gmtool make sense, are found, and cover real data."""

import pytest

from gmtool.systems.narrative.rules.advancement.talent_trees import talent_in
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.sheets import sheet_of
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import SpecializationEntry
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.critical_table import entries
from gmtool.systems.narrative.rules.profiles.effects import standard_effects
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.skills import Group, standard_skills
from gmtool.systems.narrative.rules.profiles.talents import Automation, Talent
from gmtool.systems.narrative.rules.special.sense import problems_in
from gmtool.systems.narrative.rules.special.shipped import (
    known_talent,
    known_talents,
    quality_rules,
    rule_terms,
)
from gmtool.systems.narrative.rules.special.vocabulary import (
    ONE,
    TALENT_RANKS,
    Ban,
    Checks,
    Do,
    Limit,
    Need,
    Per,
    Takes,
    When,
)
from gmtool.systems.narrative.rules.terms import terms


def every_rule():
    qualities = map(quality_rules, (*terms("quality"), "unarmed"))
    holders = (*known_talents(), *qualities, *standard_effects().values(), *entries())
    return [rule for holder in holders for rule in (*holder.rules, *getattr(holder, "armour", ()))]


def test_no_shipped_rule_is_one_that_the_form_would_refuse():
    assert list(map(str, problems_in(every_rule()))) == []


def test_shipped_rules_name_only_what_exists():
    ids = {talent.id for talent in known_talents()}
    checks = {*standard_skills(), *Characteristic, *Group, *Checks}
    numbers = {
        "",
        ONE,
        *Per,
        *Characteristic,
        *standard_skills(),
        *(TALENT_RANKS + key for key in ids),
    }
    names = {"", "easy", *checks, *Derived, *Ban, *Takes, *standard_effects(), *terms("quality")}

    for rule in every_rule():
        assert set(rule.after) <= ids
        assert {*rule.on, *filter(None, (rule.check, rule.opposed))} <= checks
        assert rule.say in {"", *rule_terms("say")}
        assert rule.crowd in numbers
        for effect in rule.do:
            assert {effect.per, effect.less, effect.turns} <= numbers
            assert effect.of in names
            assert set(effect.on) <= checks


@pytest.mark.parametrize(
    ("group", "words"),
    [("when", When), ("during", When), ("need", Need), ("do", Do), ("ban", Ban), ("limit", Limit)],
)
def test_the_whole_vocabulary_has_words(group, words):
    assert set(words) <= set(rule_terms(group))


def test_every_talent_is_found_by_its_key_and_by_either_name():
    for talent in known_talents():
        found = (
            known_talent(talent.name.en),
            known_talent(talent.name.es),
            known_talent("?", talent.key or talent.id),
        )
        assert found == (talent,) * 3


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Lethal Blow", "lethal_blows"),
        ("Nobody's fool", "nobodys_fool"),
        ("Improved Reflect", "reflect_improved"),
        ("Parada mejorada", "parry_improved"),
        ("Smooth Talker (Charm)", "smooth_talker"),
        ("Parry (Supreme)", None),
        ("Force Power: Move", None),
    ],
)
def test_names_are_matched_as_people_write_them(name, known):
    assert Talent(name=name).known_as == known


def test_an_item_is_no_talent_of_its_name():
    assert Item(name="Brace").working_rules == ()


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("When struck by a melee attack, the creature bursts.", When.STRUCK),
        ("May spend a maneuver to hover.", When.TURN),
        ("Halves the time that Mechanics checks take.", When.ROLL),
        ("Can breathe under water.", None),
    ],
)
def test_prose_that_cannot_be_played_is_a_reminder_at_its_moment(text, when):
    talent = Talent(name="Oddity", text=text)

    assert (talent.automation, [rule.when for rule in talent.working_rules]) == (
        "reminder",
        [when] * bool(when),
    )


def test_a_figure_is_not_counted_again_for_a_talent_that_a_file_named_by_key():
    named = Character(
        name="Ada",
        ledger=[
            {"kind": "talent", "talent": {"name": "SIXSENSE", "key": "SIXSENSE", "name_only": True}}
        ],
    )
    bought = Character(name="Ada", ledger=[{"kind": "talent", "talent": {"name": "Sixth Sense"}}])

    assert [sheet_of(each, Options()).ranged_defence for each in (named, bought)] == [0, 1]


def is_played(talent):
    """Whether it applies or is offered through data. Dice guessed from prose do not count."""
    return talent.but(text="").automation is not Automation.REMINDER


def test_most_talents_of_real_adversaries_and_trees_are_played(table, samples, capsys):
    table.import_files(samples / "swa", samples / "oggdude" / "DataCustom.zip")
    library, catalogue = table.view, Catalogue(table.view)
    held = [talent for foe in library.all(Adversary) for talent in foe.talents]
    trees = library.all(SpecializationEntry)
    cells = [talent_in(cell, catalogue) for tree in trees for cell in tree.cells]

    shares = [sum(map(is_played, found)) / len(found) for found in (held, cells)]
    with capsys.disabled():
        print(
            f"\nPlayed: {shares[0]:.1%} of {len(held)} talents held, "
            f"{shares[1]:.1%} of {len(cells)} cells"
        )
    assert (shares[0] >= 0.80, shares[1] >= 0.65) == (True, True)
