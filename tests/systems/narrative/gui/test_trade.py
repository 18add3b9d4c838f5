"""Shopping, selling, looting and handing over, by keys and clicks."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from tests.support.purses import held, ledger, money


def equipment(gm):
    gm.launch().click("Equipment")
    return gm.page.detail.section


def real_dice(gm, symbols):
    gm.press("T")
    gm.type(symbols)
    gm.press("Enter")


def test_the_shop_shows_the_figures_of_what_is_selected(gm, party):
    shop = equipment(gm).library
    gm.type("long gun")
    assert shop.figures.text().splitlines() == [
        "Damage 9 · Critical 3 · Long",
        "Stun Setting",
        "Encumbrance 4 · Rarity 5",
    ]

    gm.fill(shop.finder.search, "pop")
    assert shop.figures.text().endswith("Rarity 6 · Restricted")
    gm.click("Armour")
    gm.fill(shop.finder.search, "wool")
    assert shop.figures.text().splitlines() == ["Soak 2 · Defence 0", "Encumbrance 2 · Rarity 1"]


def test_goods_are_found_with_real_dice_and_paid_for_in_one_step(gm, party):
    section = equipment(gm)
    gm.type("long gun")
    gm.press("Ctrl+R")
    real_dice(gm, "1s")
    assert section.deal.apply_button.text() == "Pay 900"

    gm.press("Enter")
    assert (held(party, "Ada"), section.credits.value(), section.deal) == (
        {"Long gun": 1},
        100,
        None,
    )
    gm.press("Ctrl+Z")
    assert (held(party, "Ada"), money(party, "Ada")) == ({}, 1000)


def test_a_pasted_message_finds_goods(gm, party):
    section = equipment(gm)
    gm.type("long gun")
    QGuiApplication.clipboard().setText("Pregunto en el mercado.\n[b]éxitos: 1, ventajas: 0[/b]")
    gm.press("Ctrl+R", "Ctrl+V")

    assert section.deal.apply_button.text() == "Pay 900"
    assert "éxitos: 1" in section.deal.dice.result.read.text()


def test_a_sale_follows_the_place_and_a_changed_pool_drops_the_roll(gm, party):
    party.do("character.equip", character="Ada", kind="weapon", name="Long gun")
    section = equipment(gm)
    gm.menu("Sell…", owner=section.weapons.forms[0].tools["more"])
    gm.press("R")
    assert section.deal.apply_button.isEnabled()

    gm.choose(section.deal.terms.market, "Outer Rim (+2)")
    assert not section.deal.apply_button.isEnabled()
    assert "Hard: rarity 7 here" in [row.accessibleName() for row in section.deal.dice.parts.rows]

    gm.click("Type real dice")
    gm.type("2s")
    gm.press("Enter")
    gm.click("Sell for 450")
    assert (held(party, "Ada"), money(party, "Ada")) == ({}, 1450)


def test_talents_are_ticked_before_and_after_the_roll_and_charge_their_cost(gm, party):
    talents = [
        {"name": "Master Merchant"},
        {"name": "Natural Negotiator"},
        {"name": "Smooth Talker (Negotiation)", "rank": 2},
    ]
    party.edit("character", "Ada", talents=talents)
    party.do("character.equip", character="Ada", kind="weapon", name="Long gun")
    section = equipment(gm)
    gm.menu("Sell…", owner=section.weapons.forms[0].tools["more"])
    gm.press("Alt+1")
    real_dice(gm, "1f")
    gm.press("Alt+1")
    gm.type("1 triumph")
    gm.press("Enter")
    assert section.deal.apply_button.text() == "Sell for 281"

    gm.press("1")
    gm.click("Sell for 843")
    ada = party.character("Ada")
    assert (ada.credits, ada.strain, len(ada.spent)) == (1843, 2, 1)


def test_a_talent_that_applies_itself_is_named_while_it_applies(gm, party):
    party.edit("character", "Ada", talents=[{"name": "Wheel and Deal", "rank": 2}])
    party.do("character.equip", character="Ada", kind="weapon", name="Long gun")
    section = equipment(gm)
    gm.menu("Sell…", owner=section.weapons.forms[0].tools["more"])
    assert section.deal.applied.text() == "Wheel and Deal 2: Price +20%"

    gm.click("Restricted")
    assert section.deal.applied.text() == ""
    assert "Streetwise" in section.deal.dice.parts.rows[0].accessibleName()


def test_a_sale_at_an_agreed_sum_needs_no_check(gm, party):
    party.do("character.equip", character="Ada", kind="gear", name="Salve", count=3)
    section = equipment(gm)
    gm.menu("Sell…", owner=section.items.forms[0].tools["more"])
    gm.fill(section.deal.terms.count, "2")
    gm.fill(section.deal.agreed, "45")
    gm.press("Enter")

    assert (held(party, "Ada"), money(party, "Ada")) == ({"Salve": 1}, 1045)


def test_gear_is_counted_down_to_none_and_typed_up_again(gm, party):
    party.do("character.equip", character="Ada", kind="gear", name="Salve", count=2)
    section = equipment(gm)
    section.items.forms[0].tools["use"].setFocus()
    gm.press("Enter", "Enter")
    form = section.items.forms[0]
    assert (held(party, "Ada"), form.fields["count"].value()) == ({"Salve": 0}, 0)
    assert form.first.font().strikeOut()

    gm.fill(form.fields["count"], "5")
    gm.pause()
    assert (held(party, "Ada"), form.first.font().strikeOut()) == ({"Salve": 5}, False)


def test_things_and_money_are_handed_over(gm, party):
    party.do("character.equip", character="Ada", kind="gear", name="Salve", count=3)
    section = equipment(gm)
    gm.menu("Hand over…", owner=section.items.forms[0].tools["more"])
    gm.type("2")
    gm.press("Enter")
    assert (held(party, "Ada"), held(party, "Bo")) == ({"Salve": 1}, {"Salve": 2})

    gm.menu("Hand money over…", owner=gm.button("Credits"))
    gm.type("300")
    gm.choose(section.hand_over.to, "Party stash")
    gm.press("Enter")
    assert (section.credits.value(), money(party, "stash")) == (700, 300)


def test_the_stash_is_stocked_typed_in_and_undone(gm, party):
    gm.launch().press("Ctrl+Shift+T")
    section = gm.page.detail.section
    gm.type("long gun")
    gm.press("Enter")
    gm.fill(section.weapons.forms[0].fields["count"], "12")
    gm.pause()
    gm.fill(section.credits, "80")
    gm.pause()
    assert (held(party, "stash"), held(party, "Ada")) == ({"Long gun": 12}, {})
    assert ledger(party, "stash") == [("Corrected by hand", 80, 80)]

    gm.menu("Ledger of money", owner=gm.button("Credits"))
    assert [offer.price for offer in gm.page.detail.section.list.offers] == ["+80"]
    gm.press("Ctrl+Z")
    section = gm.page.detail.section
    assert (section.credits.value(), len(section.weapons.forms)) == (0, 1)


def test_money_is_awarded_to_all_by_its_key_or_by_its_name(gm, party):
    gm.launch().press("Ctrl+Shift+G")
    gm.type("200 Salvage")
    gm.press("Enter", "Ctrl+G")
    gm.type("1,000 credits: The toll")
    gm.press("Enter")

    assert ledger(party, "Bo") == [("Salvage", 200, 200), ("The toll", 1000, 1200)]
    assert party.sheet("Bo").xp.earned == 0


def test_the_campaigns_name_for_money_is_typed_and_shown(gm, party):
    gm.launch().press("Ctrl+9")
    gm.fill(gm.page.options["money"], "salt marks")
    gm.pause()
    gm.press("Ctrl+1")
    gm.click("Equipment")
    assert gm.page.detail.section.credits.accessibleName() == "Salt marks"

    gm.press("Ctrl+T")
    assert "Salt marks" in [row[0].text for row in gm.page.overview.comparison.table.rows]


def open_the_fight(gm):
    gm.launch().press("Ctrl+3", "Enter")
    return gm.page.tracker


def test_after_a_fight_everything_goes_to_the_stash_in_two_inputs(gm, brawl):
    for target in ("Thugs", "Boss"):
        brawl.do("encounter.damage", encounter="Brawl", target=target, amount=50)
    brawl.do("encounter.end", encounter="Brawl")
    tracker = open_the_fight(gm)
    gm.click("Loot")
    gm.press("Enter")

    assert (held(brawl, "stash")["Pop bomb"], money(brawl, "stash")) == (6, 1530)
    assert "Claws" not in held(brawl, "stash")
    assert "Party stash gets from Boss" in tracker.log.lines.text()


def test_in_a_fight_some_of_the_selected_foes_things_go_to_one_character(gm, brawl):
    for target in ("Thugs", "Boss"):
        brawl.do("encounter.damage", encounter="Brawl", target=target, amount=50)
    brawl.do(
        "encounter.add",
        encounter="Brawl",
        adversaries=[{"adversary": "Lookout", "unplanned": True}],
    )
    tracker = open_the_fight(gm)
    tracker.play.revise(target=brawl.fight("Brawl").find("Thugs").id)
    gm.menu("Loot", owner=tracker.more_button)
    panel = tracker.side.loot
    gm.click("Credits")
    gm.fill(next(iter(panel.counts.values())), "4")
    gm.choose(panel.to, "Bo")
    gm.press("Enter")

    assert (held(brawl, "Bo"), money(brawl, "Bo")) == ({"Pop bomb": 4, "Salve": 3}, 0)
    assert next(iter(panel.counts.values())).value() == 2


def test_a_typed_sum_outlasts_other_changes_and_a_sale_names_its_attachments(gm, party):
    sling = {"name": "Sling", "price": 40}
    party.set("Ada", weapons=[{"name": "Gun", "price": 100, "attachments": [sling]}])
    section = equipment(gm)
    gm.menu("Sell…", owner=section.weapons.forms[0].tools["more"])
    deal = section.deal
    assert deal.agreed.value() == 140
    assert any("attachments: Sling" in text.text() for text in deal.findChildren(QLabel))

    gm.fill(deal.agreed, "45")
    gm.choose(deal.terms.market, "Outer Rim (+2)")
    gm.click("Sell for this sum")
    assert money(party, "Ada") == 1045


def test_a_spare_attachment_is_handed_over_and_sold(gm, party):
    party.set("Ada", spare_attachments=[{"name": "Sling"}, {"name": "Sight", "price": 60}])
    section = equipment(gm)
    gm.menu("Hand over…", owner=gm.button("Sling"))
    gm.choose(section.hand_over.to, "Party stash")
    gm.press("Enter")

    gm.menu("Sell…", owner=gm.button("Sight"))
    gm.click("Sell for this sum")
    assert (held(party, "Ada"), held(party, "stash"), money(party, "Ada")) == (
        {},
        {"Sling": 1},
        1060,
    )
