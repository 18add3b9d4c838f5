"""The ledger of money, awards, handing over, the stash, and using things up."""

from datetime import timedelta

import pytest

from gmtool.core.translation import set_language
from gmtool.systems.narrative.rules.characters.goods.money import money_name
from tests.support.files import oggdude_files
from tests.support.purses import held, ledger, money


def test_every_change_of_money_is_a_line(party):
    party.do("character.equip", character="Ada", kind="gear", name="Salve", count=2, pay=True)
    party.do("trade.sell", character="Ada", item="Salve", agreed=20)
    party.do("money.award", amount=100, reason="Salvage")
    party.do("money.give", character="Ada", to="Bo", amount=60)
    party.set("Ada", credits=990)
    party.edit("character", "Ada", credits=5)

    assert ledger(party, "Ada") == [
        ("Before the ledger began", 1000, 1000),
        ("Bought: Salve ×2", -60, 940),
        ("Sold: Salve", 20, 960),
        ("Salvage", 100, 1060),
        ("Handed to Bo", -60, 1000),
        ("Corrected by hand", -10, 990),
        ("Corrected by hand", -985, 5),
    ]
    assert ledger(party, "Bo") == [("Salvage", 100, 100), ("Received from Ada", 60, 160)]


def test_the_digits_of_one_typed_sum_are_one_line_and_a_later_one_is_another(party):
    for typed in (1, 12, 125):
        party.do("character.set", character="Bo", values={"credits": typed}, typing=True)
    assert ledger(party, "Bo") == [("Corrected by hand", 125, 125)]

    bo = party.character("Bo")
    [line] = bo.money_ledger
    later = bo.but(money_ledger=(line.but(at=line.at - timedelta(minutes=5)),))
    corrected = later.but(credits=100).corrected_from(later, typing=True)
    assert [line.amount for line in corrected.money_ledger] == [125, -25]


def test_an_imported_character_keeps_its_files_money_and_imports_again(table):
    table.import_text(oggdude_files.character(Credits=70), "one.xml")
    [name] = [entry.name for entry in table.view.entries(table.view.system.kind("character"))]
    table.do("money.award", amount=30)
    report = table.import_text(oggdude_files.character(Credits=70), "one.xml")
    assert (len(report.updated), money(table, name)) == (0, 100)
    assert not any("ledger" in str(remark.text) for remark in report.warnings)

    table.do("money.give", character=name, to="stash", amount=30)
    table.import_text(oggdude_files.character(Credits=200), "one.xml")
    assert ledger(table, name)[-1] == ("Changed by an import", 130, 200)


def test_an_award_leaves_out_the_absent_and_a_shared_ones_rest_goes_to_the_stash(party):
    party.create("character", "Cy", attendance="absent")
    done = party.do("money.award", amount=101, split=True)

    assert [money(party, who) for who in ("Ada", "Bo", "Cy", "stash")] == [1050, 50, 0, 1]
    assert str(done.log[0]) == "Awarded: 50 credits for Ada, Bo · 1 credit for Party stash"


def test_giving_more_than_one_has_can_be_overruled(party):
    give = {"character": "Bo", "to": "Ada", "amount": 5}
    assert party.refused("money.give", **give) == "Bo has only 0 credits."
    party.do("money.give", force=True, **give)
    assert (money(party, "Bo"), money(party, "Ada")) == (-5, 1005)


@pytest.mark.parametrize(
    ("action", "args", "words"),
    [
        ("money.award", {"amount": 0}, "1 or more"),
        ("money.award", {"amount": 999_999_999}, "credits"),
        ("money.give", {"character": "Ada", "to": "Bo", "amount": -5}, "1 or more"),
        ("money.give", {"character": "Ada", "to": "ada", "amount": 5}, "somebody else"),
        (
            "item.give",
            {"character": "Ada", "to": "Bo", "item": "Salve", "count": 3},
            "only Salve ×2",
        ),
        ("item.give", {"character": "Ada", "to": "Bo", "item": "Harp"}, "belongings of Ada"),
        ("stash.set", {"values": {"money_ledger": []}}, "fields of the stash"),
        ("record.create", {"kind": "stash", "name": "Second"}, "one stash"),
    ],
)
def test_what_cannot_be_done_says_why_and_changes_nothing(party, action, args, words):
    party.do("character.equip", character="Ada", kind="gear", name="Salve", count=2)
    assert words in party.refused(action, **args)


def test_things_pass_whole_through_the_stash_and_arrive_unequipped(party):
    party.set(
        "Ada",
        items=[
            {"name": "Mail", "is_armour": True, "soak": 2, "carry": "equipped", "text": "Dented"}
        ],
    )
    party.do("item.give", character="Ada", to="stash", item="Mail")
    party.do("item.give", character="stash", to="Bo", item="Mail")

    [mail] = party.character("Bo").items
    assert (mail.text, mail.soak, mail.carry) == ("Dented", 2, "carried")
    assert (held(party, "Ada"), held(party, "stash"), party.sheet("Ada").soak) == ({}, {}, 2)


def test_part_of_a_pile_joins_the_receivers_own(party):
    for who in ("Ada", "Bo"):
        party.do("character.equip", character=who, kind="weapon", name="Pop bomb", count=3)
    party.do("item.give", character="Ada", to="Bo", item="pop", count=2)

    assert (held(party, "Ada"), held(party, "Bo")) == ({"Pop bomb": 1}, {"Pop bomb": 5})


def test_what_is_used_up_stays_listed_gives_nothing_and_can_be_restocked(party):
    party.do("character.equip", character="Ada", kind="armor", name="Wool Armor")
    party.do("item.use", character="Ada", item="Wool Armor")
    sheet = party.sheet("Ada")
    assert (held(party, "Ada"), sheet.soak, sheet.encumbrance) == ({"Wool Armor": 0}, 2, 0)
    assert party.refused("item.use", character="Ada", item="Wool") == "Ada has no Wool Armor left."

    party.do("character.equip", character="Ada", kind="armor", name="Wool Armor")
    assert (held(party, "Ada"), party.sheet("Ada").soak) == ({"Wool Armor": 1}, 4)


def test_money_has_a_usual_name_in_each_rule_set_and_language(table, genesys):
    assert [money_name(one.view.campaign) for one in (table, genesys)] == ["credits", "coins"]
    set_language("es")
    assert [money_name(one.view.campaign) for one in (table, genesys)] == ["créditos", "monedas"]


def test_the_command_line_uses_the_campaigns_own_name(party, gmtool):
    gmtool("campaign", "set", "Test", "--option", "money=Salt Marks")

    assert "Bo has 40 Salt Marks." in gmtool("money", "award", "party", "40", "--reason", "Toll")
    gmtool("money", "give", "Bo", "stash", "15")
    assert "Salt Marks: 25" in gmtool("show", "character", "Bo")
    assert "Salt Marks: 15" in gmtool("stash")
    assert "Handed to Party stash" in gmtool("money", "ledger", "Bo")

    shown = gmtool.json("show", "character", "Bo")
    lines = [(line["kind"], line["amount"], line["balance"]) for line in shown["money_ledger"]]
    assert (shown["credits"], lines) == (25, [("award", 40, 40), ("hand-over", -15, 25)])
    assert gmtool.json("money", "ledger", "stash") == gmtool.json("stash")["money_ledger"]
