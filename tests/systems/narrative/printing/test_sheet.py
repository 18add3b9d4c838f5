import pytest

from gmtool.core.translation import set_language
from gmtool.printing.paper import Paper, usual_paper
from gmtool.printing.sheet_styles import SheetOptions
from gmtool.printing.sheets import MARGIN, print_sheets
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import as_wielded
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, unarmed
from tests.support import pdfs, pictures
from tests.support.bouts import RIFLE
from tests.support.builds import trooper


def printed(table, *records, paper=Paper.A4):
    return print_sheets(table.view, records, paper, SheetOptions("sheet"))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("paper", "size"), [(Paper.A4, (595.3, 841.9)), (Paper.LETTER, (612, 792))]
)
def test_each_sample_sheet_is_one_page_inside_its_margins(sample, language, paper, size):
    set_language(language)
    records = [*sample.view.all(Character), *sample.view.all(Adversary)]
    extents = pdfs.extents(printed(sample, *records, paper=paper).pdf)

    assert len(extents) == 16
    for page_size, (left, bottom, right, top) in extents:
        assert page_size == pytest.approx(size, abs=0.1)
        assert min(left, bottom, size[0] - right, size[1] - top) > MARGIN - 2


def test_a_characters_sheet_holds_its_figures_and_not_the_gms_notes(sample):
    sample.edit("character", "Tobiah", notes="Secretly a spy")
    [page] = pdfs.pages(printed(sample, sample.character("Tobiah")).pdf)

    for words in (
        "Tobiah Rusk",
        "4 Brawn",
        "Wounds threshold 16",
        "Soak 5",
        "Athletics Bra ★ 2",
        "Salvage maul 7",
        "Deep Lungs",
    ):
        assert words in page
    assert "spy" not in page


@pytest.mark.parametrize("rank", [0, 2])
def test_a_brawler_with_a_gun_has_a_row_for_bare_hands(table, rank):
    table.create("character", "Ada", weapons=[RIFLE], skills=[{"id": "brawl", "rank": rank}])
    [page] = pdfs.pages(printed(table, table.character("Ada")).pdf)
    assert ("Unarmed" in page) == (rank > 0)


def test_a_sheets_weapon_has_the_critical_rating_that_talents_give(table):
    table.create("character", "Ada", talents=[{"name": "Iron Body", "rank": 2}])
    assert as_wielded(table.sheet("Ada"), unarmed()).critical == 3


def test_a_minions_sheet_shows_the_group(sample):
    [page] = pdfs.pages(printed(sample, sample.adversary("Tollmen")).pdf)

    assert "Wounds to fell them all 11 16 21 26 31" in page


def test_a_users_text_prints_as_typed_in_any_alphabet(table):
    table.create("character", "HP <half & R&D", gear="<b>Łódź</b> Привет ☃ \ue123")
    result = printed(table, *table.view.all(Character))

    [page] = pdfs.pages(result.pdf)
    assert "HP <half & R&D" in page and "<b>Łódź</b> Привет ☃" in page
    assert list(map(str, result.warnings)) == ["No font has these characters: \ue123"]


def test_too_much_text_continues_on_numbered_pages_and_none_is_lost(table):
    words = [f"word{number}" for number in range(4000)]
    knife = {"name": "Knife", "notes": " ".join(words[3000:])}
    table.create(
        "adversary", "Bore", description=" ".join(words[:3000]) + " " + "x" * 400, weapons=[knife]
    )
    pdf = printed(table, table.adversary("Bore")).pdf

    pages = pdfs.pages(pdf)
    assert set(words) <= set(" ".join(pages).split())
    assert f"page 2 of {len(pages)}" in pages[1]
    assert all(
        right < size[0] - MARGIN + 2 and bottom > 10
        for size, (_, bottom, right, _) in pdfs.extents(pdf)
    )


@pytest.mark.parametrize(
    ("locale", "paper"), [("en_US.UTF-8", "letter"), ("es_MX", "letter"), ("es_ES.UTF-8", "a4")]
)
def test_paper_follows_the_region(monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)

    assert usual_paper() == paper


def test_a_built_characters_sheet_has_its_final_figures_belongings_and_portrait(table):
    trooper(table)
    table.buy("Ada", "talent", "Toughened")
    table.buy("Ada", "upgrade", "Hush", power="Stillness", force=True)
    table.do("character.equip", character="Ada", kind="armor", name="Boarding shell")
    table.do("character.portrait", character="Ada", image=pictures.in_base64())
    table.set("Ada", credits=70, obligations=[{"name": "<b>Debt", "size": 15}])

    pdf = printed(table, table.character("Ada")).pdf
    [page] = pdfs.pages(pdf)
    for words in (
        "Wounds threshold 14",
        "Soak 4",
        "Stillness • Hush. Spend",
        "Credits 70",
        "Encumbrance 4 of 7",
        "Obligation: <b>Debt 15",
    ):
        assert words in page
    assert b"/Subtype /Image" in pdf


def test_a_sheet_names_the_money_as_its_campaign_does_and_says_what_is_used_up(table):
    table.do("campaign.configure", options={"money": "**shells"})
    table.create("character", "Ada", credits=70, items=[{"name": "Salve", "count": 0}])

    [page] = pdfs.pages(printed(table, table.character("Ada")).pdf)
    assert "**shells 70" in page and "Salve ×0 none left" in page and "Credits" not in page


def test_a_motivation_that_is_told_in_full_is_printed_once(gmtool, table, tmp_path):
    story = "**Geese.** They hiss.\n\nTo row to the sea and back.\n\nOwes the miller."
    short = {"fear": "Geese", "desire": "To row to…", "flaw": "Pride"}
    table.create("character", "Ola", motivations=short, motivation=story)
    gmtool("print sheet Ola -o", tmp_path / "ola.pdf")

    text = "".join("".join(pdfs.pages(tmp_path / "ola.pdf")).split())
    assert (text.count("Geese"), text.count("Torow")) == (1, 1)
    assert "Desire.Torowtotheseaandback.Fear:Geese.Theyhiss.Flaw.PrideMotivation.Owes" in text

    gmtool("print sheet --style summary -o", tmp_path / "party.pdf")
    [summary] = pdfs.pages(tmp_path / "party.pdf")
    assert "Flaw: Pride" in summary and "hiss" not in summary
