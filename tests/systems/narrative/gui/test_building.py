"""Building, levelling and equipping characters in the window, and the library's page."""

from gmtool.core.translation import set_language
from gmtool.files.tables import read_tables
from gmtool.gui.widgets.forms import InputForm
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.gui.library.tree_editor import TreeEditor
from gmtool.systems.narrative.gui.special_rules.rule_form import RuleForm
from gmtool.systems.narrative.gui.tracker.panels.check_panel import CheckPanel
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.library.entries import WeaponEntry
from tests.support import pictures
from tests.support.builds import sellsword, trooper
from tests.support.files import oggdude_files


def section(gm):
    return gm.page.detail.section


def deal(gm, title, zone="buy"):
    """Clicks a part of a row of the list in view."""
    offers = section(gm).list
    index = offers.model().index([offer.title for offer in offers.offers].index(title), 0)
    offers.scrollTo(index)
    gm.click(offers.viewport(), getattr(offers.zones(index), zone).center().toPoint())


def choose(gm, *names):
    for name in names:
        gm.type(name)
        gm.press("Enter")
        gm.settle()


def tick(gm, grant, *skills):
    for skill in skills:
        gm.click(section(gm).boxes[grant].boxes[skill])


def award(gm, text):
    gm.inputs = 0
    gm.press("Ctrl+G")
    choose(gm, text)
    assert gm.inputs <= 4


def test_a_star_wars_character_is_built_and_levelled(gm, table, tmp_path):
    (tmp_path / "face.png").write_bytes(pictures.png())
    gm.launch().press("Ctrl+B")
    choose(gm, "Kessa <b>", "brakkan", "trooper", "breacher")
    assert "0 of 4 free ranks" in gm.page.detail.guide.problems.text()

    tick(gm, "career", "athletics", "melee", "ranged_heavy", "discipline")
    tick(gm, "specialization", "melee", "coercion")
    gm.press("Ctrl+Tab")
    deal(gm, "Brawn")
    gm.click("Skills")
    deal(gm, "Melee")
    assert gm.page.detail.notice.text() == "Melee cannot go above 2 at creation."

    gm.click("Talents")
    gm.press("Enter", "Down", "Enter")
    gm.click("Equipment")
    choose(gm, "boarding axe")
    gm.click("Armour")
    gm.fill(section(gm).finder.search, "escort")
    gm.press("Enter")
    gm.click("Story")
    gm.fill(section(gm).form.fields["motivation"], "A debt")
    gm.click("Choose a portrait…")
    gm.pick_file(tmp_path / "face.png")
    assert gm.page.detail.guide.problems.text() == "Nothing is left to settle"
    gm.click("Finish")

    award(gm, "20 Held the bridge")
    gm.inputs = 0
    gm.click("Skills")
    deal(gm, "Melee")
    assert gm.inputs == 2
    gm.click("Talents")
    gm.choose(section(gm).another, "Trail Finder")
    gm.click("Buy for 20 XP")
    gm.click(section(gm).grid, section(gm).grid.box((0, 1)).center().toPoint())
    gm.click("Buy")

    sheet = table.sheet("Kessa <b>")
    assert [str(talent.label) for talent in sheet.talents] == [
        "Toughened 1",
        "Two on One 1",
        "Soft Tread 1",
    ]
    assert (
        sheet.wound_threshold,
        sheet.soak,
        sheet.rank("melee"),
        sheet.damage(sheet.weapons[0]),
    ) == (19, 5, 3, 7)
    assert (sheet.xp.earned, sheet.xp.spent, sheet.motivation, bool(sheet.portrait)) == (
        110,
        95,
        "A debt",
        True,
    )


def test_a_genesys_character_is_built_and_levelled(gm, genesys):
    genesys.do("campaign.configure", options={"setting": "steampunk"})
    gm.launch().click("Build a character")
    choose(gm, "Ada", "wanderer", "sawbones")
    tick(gm, "career", "medicine", "cool", "charm", "alchemy")
    tick(gm, "species-1", "riding", "stealth")
    gm.click("Characteristics")
    deal(gm, "Intellect")
    deal(gm, "Intellect")
    deal(gm, "Intellect", "refund")
    gm.click("Finish")

    award(gm, "10")
    gm.click("Talents")
    deal(gm, "Steady Needle")
    assert "needs 2 talents of the tier below" in gm.page.detail.notice.text()
    for title in ("Grit", "Toughened", "Steady Needle"):
        deal(gm, title)
    assert section(gm).grid.tiles[0, 1].title == "Steady Needle"

    gm.click("Ledger")
    deal(gm, "Grit", "refund")
    assert "Steady Needle" in gm.page.detail.notice.text()
    sheet = genesys.sheet("Ada")
    assert (sheet.xp.available, sheet.strain_threshold, sheet.pool("medicine")) == (
        65,
        13,
        Pool(1, 2),
    )


def test_the_advice_follows_the_chosen_difficulty(gm, sample):
    gm.launch().click("Skills")
    gm.choose(section(gm).difficulty, "Hard")
    offers = {offer.title: offer for offer in section(gm).list.offers}

    assert (offers["Stealth"].gain.before, offers["Stealth"].gain.after) == (
        Pool(2, 1, difficulty=3),
        Pool(3, difficulty=3),
    )
    assert (
        offers["Streetwise"].gain.change
        == odds.summary(Pool(2, 1, difficulty=3)).success
        - odds.summary(Pool(1, 2, difficulty=3)).success
    )


def test_closing_dedications_menu_buys_nothing(gm, genesys):
    sellsword(genesys)
    gm.launch().click("Talents")
    deal(gm, "Dedication")
    gm.press("Esc")
    assert genesys.sheet("Ada").lines == ()

    deal(gm, "Dedication")
    gm.press("Down", "Down", "Enter", "Ctrl+Return")
    assert genesys.sheet("Ada").characteristics.agility == 3


def test_the_form_shows_and_takes_final_figures(gm, table):
    trooper(table)
    table.do("character.equip", character="Ada", kind="armor", name="Work coat")
    gm.launch().press("Ctrl+E")
    numbers = gm.page.detail.body.content.numbers
    gm.fill(numbers["brawn"], "4")
    gm.pause()

    assert numbers["soak"].value() == table.sheet("Ada").soak == 5


def test_taking_armour_off_changes_soak_and_load(gm, table):
    trooper(table)
    table.do("character.equip", character="Ada", kind="armor", name="Boarding shell")
    gm.launch().click("Equipment")
    gm.choose(section(gm).items.forms[0].fields["carry"], "Carried")
    gm.pause()

    assert (section(gm).load.text(), table.sheet("Ada").soak) == (
        "Encumbrance 7 of 7 · Boarding shell (7)",
        2,
    )


def test_the_party_stands_side_by_side_and_rolls_obligation(gm, table):
    table.create(
        "character",
        "Ada",
        skills=[{"id": "charm", "rank": 2}],
        obligations=[{"name": "Debt", "size": 15}],
    )
    table.create("character", "Bo", skills=[{"id": "charm", "rank": 1}])
    table.create("character", "Cy", skills=[{"id": "charm", "rank": 5}])
    gm.launch().press("Ctrl+T")
    overview = gm.page.overview
    gm.choose(overview.attendance[table.character("Cy").id], "Absent")
    gm.fill(overview.calls["obligation"].real, "7")
    gm.click("Roll Obligation")

    rows = {row[0].text: row[1:] for row in overview.comparison.table.rows}
    assert [cell.is_best for cell in rows["Charm"]] == [True, False, False]
    assert not any(cell.is_best for cell in rows["Cool"])
    assert [cell.text for cell in rows["Strain"]] == ["0 / 10", "0 / 11", "0 / 12"]
    assert "Ada, Debt" in overview.log.lines.text()


def test_a_talents_toggle_joins_the_pool_of_a_check(gm, genesys):
    sellsword(genesys)
    genesys.buy("Ada", "talent", "Goat’s Footing")
    gm.launch().click("Athletics")
    gm.click("Goat’s Footing 1")
    assert gm.page.detail.quick_roll.result.pool == Pool(ability=2, boost=1, difficulty=2)

    gm.press("Ctrl+5")
    panel = gm.page.findChild(CheckPanel)
    gm.choose(panel.what, "Coordination")
    gm.click(panel.offers.rows[0].tick)
    assert panel.offers.rows[0].words.text().startswith("Goat’s Footing 1")
    assert panel.result.pool.boost == 1


def test_the_library_is_filtered_edited_and_copied_from(gm, table):
    gm.launch().press("Ctrl+6")
    gm.click("Weapons")
    gm.choose(gm.page.facet, "Gunnery (1)")
    assert [entry.name for entry in gm.page.list.entries] == ["Tripod lance"]

    gm.press("Ctrl+D", "Ctrl+E")
    gm.fill(gm.page.findChild(InputForm).fields["damage"], "20")
    gm.press("Esc")
    assert [scope.find(WeaponEntry, "Tripod lance").damage for scope in table.view.scopes()] == [
        20,
        14,
    ]


def test_a_talent_and_a_tree_of_ones_own_are_made_and_bought(gm, table):
    trooper(table)
    gm.launch().press("Ctrl+6")
    gm.click("Talents")
    gm.press("Ctrl+N")
    gm.type("Barnacled")
    gm.click("Add a rule")
    rule = gm.page.findChild(RuleForm)
    gm.choose(rule.fields["when"], "Always")
    gm.choose(rule.effects.forms[0].cells.fields["of"], "Wound threshold")
    gm.press("Esc")

    gm.click("Specializations")
    gm.press("Ctrl+N")
    gm.type("Wrecker")
    editor = gm.page.findChild(TreeEditor)
    gm.choose(editor.talent, "Grit")
    gm.click(editor.down)
    gm.click(editor.grid, editor.grid.box((1, 0)).center().toPoint())
    gm.choose(editor.talent, "Barnacled")
    gm.pause()

    table.buy("Ada", "specialization", "Wrecker")
    for name in ("Grit", "Barnacled"):
        table.buy("Ada", "talent", name, specialization="Wrecker")
    assert table.sheet("Ada").wound_threshold == 13


def test_a_character_says_what_it_waits_for_until_its_set_is_imported(gm, table, tmp_path):
    table.import_text(oggdude_files.character(), "pc.xml")
    gm.launch()

    def told():
        return " ".join(
            label.text() for label in gm.page.detail.body.content.findChildren(RichLabel)
        )

    assert "Only the keys are known of: NEWT" in told()
    gm.window.import_files([oggdude_files.write(tmp_path / "Data", oggdude_files.data_set())])
    gm.qtbot.waitUntil(lambda: gm.front.show_button.isVisible(), timeout=30_000)
    gm.qtbot.waitUntil(lambda: gm.front.files_button.isEnabled())
    gm.press("Esc")
    assert "Newt (11), Brawn (+4), Piel gruesa 1 (+2)" in told() and "keys" not in told()


def test_the_adversaries_in_the_list_are_exported(gm, sample, tmp_path):
    gm.launch().press("Ctrl+2")
    gm.type("harrow")
    gm.click("Export…")
    gm.pick_file(tmp_path / "foes.csv")

    assert [row.cells[0] for row in read_tables((tmp_path / "foes.csv").read_bytes())[0].rows] == [
        "Name",
        "Captain Harrow",
    ]


def test_a_cost_is_set_on_the_campaigns_page(gm, table):
    gm.launch().press("Ctrl+9")
    gm.fill(gm.page.options["skill_cost"], "4")
    gm.pause()

    assert table.view.campaign.options["skill_cost"] == 4


def test_a_tab_offers_what_was_added_to_the_library_meanwhile(gm, table):
    trooper(table)
    gm.launch().click("Skills")
    gm.press("Ctrl+6")
    gm.click("Skills")
    gm.press("Ctrl+N")
    gm.type("Fishing")
    gm.press("Ctrl+1")

    assert "Fishing" in [offer.title for offer in section(gm).list.offers]


def test_an_award_may_have_a_thousands_separator(gm, table):
    trooper(table)
    award(gm.launch(), "1,000 XP catching up")
    assert (table.sheet("Ada").lines[-1].xp, table.sheet("Ada").lines[-1].name) == (
        1000,
        "catching up",
    )


def test_a_tree_bought_in_one_language_is_not_offered_again_in_the_other(gm, table):
    trooper(table)
    set_language("es")
    gm.launch().click("Talentos")
    another = section(gm).another
    offered = {another.itemText(n) for n in range(another.count())}

    assert "Rastreador" in offered and "Zapador" not in offered


def test_an_empty_tab_of_the_library_offers_the_first_step(gm, genesys):
    gm.launch().press("Ctrl+6")
    gm.click("Powers")
    assert not gm.page.list.isVisible()

    gm.click(gm.page.content.currentWidget().findChildren(type(gm.page.new_button))[1])
    assert [entry.name for entry in gm.page.list.entries] == [
        "New entry"
    ] and gm.page.list.isVisible()


def test_a_species_with_an_option_asks_for_it_and_then_goes_on(gm, table):
    gifts = [{"key": "DIVE", "name": "Diver"}, {"key": "READ", "name": "Reader"}]
    table.library.create("species", "Otterkin", alternatives=[{"name": "Calling", "gifts": gifts}])
    gm.launch().press("Ctrl+B")
    for name in ("Ola", "Otterkin"):
        gm.type(name)
        gm.press("Return")
    gm.wait_until(lambda: gm.front is not gm.window)
    gm.press("Down", "Down", "Return")
    gm.settle()

    assert table.character("Ola").build.chosen == ("READ",)
    assert gm.page.detail.guide.buttons["career"].isChecked()
