import pytest

from gmtool.core.translation import set_language
from gmtool.decks.decks import Deck
from gmtool.decks.feeds import cards_of
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from tests.support.casters import MAGE
from tests.support.decks import printed

GUARD = {
    "tier": "minion",
    "wound_threshold": 5,
    "characteristics": {"agility": 3},
    "skills": [{"id": "ranged_heavy"}],
    "weapons": [{"name": "Car*bine*", "skill": "ranged_heavy", "damage": 8}],
}


def cards(table, name="D"):
    return cards_of(table.view, table.view.find(Deck, name))


def test_a_minions_card_shows_its_pool_and_its_boxes_at_each_size(table):
    table.create("adversary", "Guard", **GUARD)
    table.do("encounter.new", name="Dock", adversaries=[{"adversary": "Guard", "count": 3}])
    table.do("deck.from_records", source="encounter", records=["Dock"], name="D")

    [card] = cards(table)
    assert card.text.splitlines()[:5] == [
        "| Left | Car\\*bine\\* | Wounds |",
        "| --- | --- | --- |",
        "| **3** | :proficiency::proficiency::ability: | :boxes-6: |",
        "| **2** | :proficiency::ability::ability: | :boxes-5: |",
        "| **1** | :ability::ability::ability: | :boxes-5: |",
    ]


def test_a_deck_follows_its_records_until_it_is_detached(table):
    table.do("deck.from_records", source="adversaries", name="D")
    table.create("adversary", "Guard", soak=3)
    table.do("deck.draw", deck="D")
    table.edit("adversary", "Guard", soak=7)
    assert cards(table)[0].keyed_fields()["Soak", 0] == "7"
    assert "follows its records" in table.refused("deck.add_cards", deck="D")

    table.do("deck.detach", deck="D")
    table.do("record.delete", kind="adversary", record="Guard")
    assert table.do("deck.discard", deck="D").result["cards"][0]["title"] == "Guard"


def test_an_adversary_of_the_library_is_copied_into_the_campaign(table):
    table.library.create("adversary", "Guard", **GUARD)
    table.do("deck.from_records", source="adversaries", records=["Guard"], name="D")

    assert [card.id for card in cards(table)] == [table.view.find(Adversary, "Guard").id]


def test_a_characters_deck_holds_its_weapons_and_talents(sample):
    sample.do("deck.from_records", source="character", records=["Maren"], name="D")
    maren = sample.sheet("Maren")

    names = [weapon.name for weapon in maren.weapons] + [
        str(talent.label) for talent in (*maren.talents, *maren.abilities)
    ]
    assert [card.title for card in cards(sample)] == names


def test_the_injuries_cover_every_result(table):
    table.do("deck.from_records", source="injuries", name="D")

    assert [cards(table)[n].type for n in (0, -1)] == [
        "Critical injury · 1–5",
        "Critical injury · 151+",
    ]


def test_every_weapon_of_a_minion_has_its_pool(table):
    weapons = [
        {"name": name, "skill": skill}
        for name, skill in (
            ("Knife", "melee"),
            ("Bomb", "ranged_light"),
            ("Rifle", "ranged_heavy"),
            ("Gun", "ranged_heavy"),
        )
    ]
    table.create(
        "adversary",
        "Guard",
        **GUARD | {"weapons": weapons, "skills": [{"id": "ranged_heavy"}, {"id": "ranged_light"}]},
    )
    table.do("deck.from_records", source="brief", name="D")

    assert cards(table)[0].text.startswith("| Left | Group dice | Wounds |")
    assert "**Knife** :ability::ability: " in cards(table)[0].text


def test_a_named_spell_prints_as_a_card_with_its_pool_and_damage(genesys):
    genesys.create("character", "Ada", **MAGE, gear="Magic staff")
    recipe = {"additions": ["range", "burn"], "implement": "staff"}
    genesys.do("spell.save", caster="Ada", name="Cinder Dart", **recipe)
    genesys.do("deck.from_records", source="character", records=["Ada"], name="D")

    [card] = cards(genesys)
    assert (card.title, card.keyed_fields()["Damage", 0]) == ("Cinder Dart", "8")
    assert ":ability::difficulty::difficulty: |" in card.text and "Burn 2" in card.text


@pytest.mark.parametrize("code", ["en", "es"])
def test_a_real_stormtrooper_fits_one_card(table_with, code):
    table = table_with("swa")
    troopers = ["Imperial Stormtrooper", "Stormtrooper Sergeant"]
    table.do("deck.from_records", source="adversaries", records=troopers, name="D")
    set_language(code)

    assert printed(*cards(table), shop=True).pages == 2
