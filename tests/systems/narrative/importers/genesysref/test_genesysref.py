"""The books of GenesysRef."""

import pytest

from gmtool.systems.narrative.importers.genesysref.text import read_text
from gmtool.systems.narrative.rules.characters.free_ranks import grants
from gmtool.systems.narrative.rules.library.entries import (
    AttachmentEntry,
    SpecializationEntry,
    SpeciesEntry,
    SpellEntry,
    TalentEntry,
)
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from tests.support.table import contents

SCORES = {"brawn": 3, "agility": 2, "intellect": 2, "cunning": 2, "willpower": 2, "presence": 1}


def book(short="MB", **sections):
    return {"_meta": {"source": {"full": "Marsh Book", "abbreviation": short}}, **sections}


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            "Add {@dice setback|2} and spend {@symbols aht}.",
            "Add :setback::setback: and spend :advantage::threat::triumph:.",
        ),
        ("A {@difficulty easy|Cool}.", "A **Easy** (:difficulty:) Cool check."),
        (
            "{@b Use {@skill melee (light)|a blade|crb}} or {@quality Burn||crb}",
            "**Use a blade** or Burn",
        ),
        ("Cut short at {@skill Athl", "Cut short at Athl"),
        (["One", {"type": "list", "items": ["a", "{@i b}"]}], "One\n\n- a\n- *b*"),
    ],
)
def test_tags_become_our_markup(written, read):
    assert read_text(written) == read


def test_an_adversary_takes_the_texts_of_what_it_names(genesys):
    heron = {
        "name": "Heron",
        "type": "nemesis",
        "characteristics": SCORES,
        "derived": {"soak": 4, "wounds": 12, "strain": 10, "defense": [1, 2]},
        "skills": [
            {"name": "Fishing", "characteristic": "cunning", "ranks": 3},
            {"name": "Cool", "characteristic": "presence", "ranks": 1},
        ],
        "talents": ["Adversary 2", {"name": "Wary", "ranks": 3}],
        "abilities": ["Wader"],
        "weapons": [
            {
                "name": "Beak",
                "skill": {"name": "Brawl"},
                "damage": 5,
                "critical": 3,
                "range": "Engaged",
                "qualities": [{"name": "Pierce", "ranks": 2}],
            }
        ],
        "powerLevels": {"combat": 2},
    }
    sections = {
        "adversaryAbility": [{"name": "Wader", "description": ["Stands in water."]}],
        "setting": [{"name": "Fens"}],
    }
    report = genesys.import_json(book(adversary=[heron, {"type": "rival"}], **sections))

    foe = genesys.adversary("Heron")
    assert (
        foe.adversary_rank,
        foe.talents[1].rank,
        foe.ranged_defence,
        foe.skill("fishing").linked,
    ) == (2, 3, 2, "cunning")
    assert (foe.abilities[0].text, foe.weapons[0].rating("pierce"), foe.notes) == (
        "Stands in water.",
        2,
        "powerLevels: combat: 2",
    )
    assert [remark.where for remark in report.skipped] == [
        "foes.json: adversary #2",
        "foes.json: setting (1)",
    ]


def test_a_character_is_built_from_a_book_whose_talents_are_only_prose(genesys):
    picks = {"skills": ["any two non-career"], "ranksTotal": 2, "ranksEach": 1, "choice": True}
    sections = {
        "archetype": [
            {
                "name": "Reeve",
                "characteristics": SCORES,
                "wt": 11,
                "st": 9,
                "xp": 90,
                "skills": picks,
            }
        ],
        "career": [{"name": "Eeler", "skills": [{"name": "melee (light)"}]}],
        "talent": [
            {
                "name": "Toughened",
                "tier": 1,
                "ranked": True,
                "activation": "passive",
                "description": ["Tough."],
            }
        ],
        "gear": [
            {"name": "Waders", "type": "armor", "soak": "+2", "defense": 1, "price": "priceless"},
            {"name": "Creel", "type": "gear", "encumbrance": -4},
            {
                "name": "Gaff",
                "type": "weapon",
                "skill": {"name": "Melee"},
                "damage": "+1",
                "critical": 4,
                "range": "Engaged",
            },
        ],
    }
    genesys.library.import_json(book(**sections))
    genesys.create("character", "Ada", creating=True)
    genesys.do("character.species", character="Ada", species="Reeve")
    genesys.do("character.career", character="Ada", career="Eeler")
    genesys.buy("Ada", "talent", "Toughened")
    for kind, name in (("armor", "Waders"), ("gear", "Creel"), ("weapon", "Gaff")):
        genesys.do("character.equip", character="Ada", kind=kind, name=name)

    sheet = genesys.sheet("Ada")
    assert (
        sheet.wound_threshold,
        sheet.soak,
        sheet.encumbrance_threshold,
        sheet.damage(sheet.weapons[0]),
    ) == (16, 5, 12, 4)
    assert [(grant.count, grant.skills, grant.non_career) for grant in grants(sheet)] == [
        (4, ("melee_light",), False),
        (2, (), True),
    ]


@pytest.mark.parametrize(
    ("name", "counts"), [("core-rule-book", (26, 72)), ("expanded-players-guide", (49, 20))]
)
def test_the_public_books_give_their_true_counts_once(genesys, samples, name, counts):
    path = samples / "genesysref" / f"{name}.json"
    genesys.import_files(path)
    again = genesys.import_files(path)

    assert (len(genesys.view.all(Adversary)), len(genesys.view.all(TalentEntry))) == counts
    assert (again.added, again.updated) == ([], [])
    assert "{@" not in str(contents(genesys.workspace.path))


def test_a_skill_with_no_name_costs_no_other_adversary(genesys):
    figures = {"type": "rival", "characteristics": SCORES, "derived": {"soak": 2, "wounds": 9}}
    odd = {"name": "Odd", "skills": [{"characteristic": "cunning", "ranks": 3}], **figures}
    genesys.import_json(book(adversary=[odd, {"name": "Heron", **figures}]))

    assert genesys.adversary("Heron").wound_threshold == 9


def attachment(name, *description, **more):
    named = {"name": name, "type": "attachment", "class": "weapon", "hardPoints": 1}
    return named | {"description": list(description)} | more


def test_an_attachment_works_by_its_name_or_its_table_and_otherwise_stays_text(genesys):
    row = {"skill": "{@skill Melee}", "damage": "+2", "crit": 3, "range": "Engaged"}
    gear = [
        {"name": "Pike", "type": "weapon", "skill": "Melee", "damage": "+3", "critical": 3}
        | {"range": "engaged", "encumbrance": 5},
        {"name": "Shell", "type": "armor", "soak": 2, "special": [{"name": "reinforced"}]},
        attachment("Razor Edge"),
        attachment("Butt Spike", {"rows": [row | {"special": "{@quality Pierce|Pierce 1}"}]}),
        attachment("Pennant", {"items": ["{@b Use With:} Poles.", "{@b Modifiers:} It flutters."]}),
    ]
    genesys.import_json(book(gear=gear))
    genesys.create("character", "Ada")
    genesys.do("character.equip", character="Ada", kind="weapon", name="Pike")
    genesys.do("character.equip", character="Ada", kind="armor", name="Shell")
    on = {"character": "Ada", "item": "Pike"}
    for name in ("Razor Edge", "Butt Spike", "Pennant"):
        genesys.do("character.attach", attachment=name, **on)

    sheet = genesys.sheet("Ada")
    pike, spike = sheet.weapons
    assert (pike.critical, pike.rating("pierce"), pike.attachments[2].notes) == (
        2,
        2,
        "It flutters.",
    )
    assert (spike.name, sheet.damage(spike), spike.rating("pierce")) == ("Butt Spike", 4, 1)
    assert [quality.id for quality in sheet.items[0].qualities] == ["reinforced"]
    assert "has 0 free" in genesys.refused("character.attach", attachment="Whetted edge", **on)


def test_the_real_books_attachments_import(genesys, samples):
    genesys.import_files(samples / "genesysref" / "core-rule-book.json")
    entries = genesys.view.all(AttachmentEntry)

    as_text = [entry.name for entry in entries if not (entry.working_rules or entry.weapons)]
    assert (len(entries), as_text) == (22, ["Duelist Cross Guard", "Vacuum Sealed"])
    assert all(entry.notes for entry in entries)


FIGURES = {"type": "rival", "characteristics": SCORES, "derived": {"soak": 2, "wounds": 9}}


def test_archetypes_with_an_unnamed_ability_or_two_bodies_arrive(genesys):
    gifts = [{"description": ["Begins play with a jar."]}, {"description": ["{@b Glow:} Dimly."]}]
    wisp = {"name": "Wisp", "wt": 8, "st": 12, "xp": 100, "abilities": gifts}
    pair = {"name": "Frog and Rider", "wt": [5, 11], "st": [10, 7], "xp": 70}
    pair["characteristics"] = [SCORES, SCORES | {"brawn": 1}]
    report = genesys.import_json(book(archetype=[wisp, pair]))

    frog, rider, wisp = genesys.view.all(SpeciesEntry)
    assert report.skipped == []
    assert [(body.name, body.wounds, body.characteristics.brawn) for body in (frog, rider)] == [
        ("Frog and Rider (Frog)", 5, 3),
        ("Frog and Rider (Rider)", 11, 1),
    ]
    assert [(gift.name, gift.text) for gift in wisp.abilities] == [
        ("Begins play with a…", "Begins play with a jar."),
        ("Glow", "Dimly."),
    ]


def test_an_adversary_has_its_spells_motivations_and_the_rules_of_its_books_qualities(genesys):
    tongs = {"name": "{@gear rusty tongs}", "skill": "Brawl", "damage": 6, "range": "Engaged"}
    bolt = {"name": "Bolt", "description": "Make an {@difficulty average|Arcana}."}
    pincer = FIGURES | {
        "name": "Old Pincer",
        "weapons": [tongs | {"qualities": [{"name": "Sodden"}]}],
        "spells": {"skills": [{"name": "Arcana"}], "spells": [bolt]},
        "motivations": [{"name": "Desire (Wealth)", "description": "Hoards {@i spoons}."}],
    }
    qualities = [{"name": "Sodden", "description": ["It drips."]}, {"name": "Auto-Fire"}]
    report = genesys.import_json(book(adversary=pincer, quality=qualities))

    foe = genesys.adversary("Old Pincer")
    assert (foe.weapons[0].name, foe.weapons[0].notes) == ("rusty tongs", "Sodden: It drips.")
    assert (foe.abilities[0].is_a_spell, foe.notes) == (True, "")
    assert foe.motivations.desire == "Wealth: Hoards *spoons*."
    assert (report.skipped, len(report.added)) == ([], 2)
    assert str(report.notes[0].text).startswith("1 item quality is built into gmtool")


def test_an_implant_changes_figures_but_a_choice_of_characteristics_does_not(genesys):
    def modifier(name, kind, value):
        return {"name": name, "type": kind, "value": value}

    modifiers = [
        modifier("Brawn", "characteristic", "+1"),
        modifier("Agility", "characteristic", "+1"),
        modifier("Cool", "skill", 1),
        modifier("Strain Threshold", "derived", "-1"),
    ]
    genesys.import_json(book(gear=[{"name": "Gill", "type": "cybernetic", "modifiers": modifiers}]))
    genesys.create("character", "Ada")
    genesys.do("character.equip", character="Ada", kind="gear", name="Gill")

    ada = genesys.sheet("Ada")
    assert (ada.strain_threshold, ada.skill("cool").rank, ada.characteristics.brawn) == (11, 1, 2)


def test_a_book_adds_effects_to_the_spell_of_another(genesys):
    mire = {"name": "Mire", "difficulty": "easy", "skills": ["Primal"]}
    leeches = {"name": "Leeches", "description": ["They bite."], "difficultyMod": 2}
    effects = book(
        "FB", spellEffects=[{"spell": "Mire", "add": [leeches]}], skill=[{"name": "Eel"}]
    )
    alone = genesys.import_json(effects, "fens.json")
    assert "Import the two books together" in str(alone.skipped[0].text)

    for content, name in [(book(spell=[mire]), "marsh.json"), (effects, "fens.json")] * 2:
        genesys.import_json(content, name)
    (spell,) = genesys.view.all(SpellEntry)
    assert [(addition.name, addition.cost) for addition in spell.additions] == [("Leeches", 2)]


def test_what_has_no_place_is_counted_and_named(genesys, table):
    rows = {"row1": [{"name": "Grit", "down": True}], "row2": [{"name": "Dodge"}]}
    content = book(
        rule=[{"name": "Wading"}, {"name": "Tides"}],
        specialization=[{"name": "Poler", "talents": rows}],
        optionFeature=[{"name": "Second wind", "description": ["Breathe."]}],
    )
    report = genesys.import_json(content)
    table.import_json(content)

    assert [(remark.where, str(remark.text)) for remark in report.skipped] == [
        ("foes.json: rule (2)", "gmtool has no place for these: Wading, Tides."),
        ("foes.json: specialization (1)", "gmtool has no place for these: Poler."),
    ]
    assert [record.name for record in report.added] == ["Second wind"]
    assert list(table.view.find(SpecializationEntry, "Poler").links()) == [((0, 0), (1, 0))]


def test_nothing_of_the_public_books_is_skipped(genesys, samples):
    report = genesys.import_files(samples / "genesysref", samples / "genesysref-vehicles-spells")

    assert (report.skipped, report.warnings, len(report.added)) == ([], [], 607)


def born_with(genesys, name, text):
    species = {"name": "Marshborn", "abilities": [{"name": name, "text": text}]}
    genesys.create("character", "Ada", build={"species": species})


def test_an_archetypes_ability_is_not_played_as_the_talent_of_the_same_name(genesys):
    born_with(genesys, "Ready for Anything", "Each session, take a Story Point from the GM.")
    [rule] = genesys.sheet("Ada").abilities[0].working_rules
    assert (rule.limit, [effect.what for effect in rule.do]) == ("session", ["gain-point"])


@pytest.mark.parametrize(("worn", "defence"), [(0, 1), (1, 1), (2, 2)])
def test_an_archetypes_defence_is_on_the_sheet_and_does_not_add_to_armour(genesys, worn, defence):
    born_with(genesys, "Slippery", "The marshborn have a melee and ranged defense of 1.")
    coat = {"name": "Coat", "is_armour": True, "defence": worn, "carry": "equipped"}
    genesys.edit("character", "Ada", items=[coat])

    ada = genesys.sheet("Ada")
    assert (ada.melee_defence, ada.ranged_defence) == (defence, defence)
    assert ada.abilities[0].automation == "applies"
