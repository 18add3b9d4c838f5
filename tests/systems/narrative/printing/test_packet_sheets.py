"""The paper tracker, the party's page and the rules reference, read back."""

from dataclasses import replace

import pytest

from gmtool.core.messages import spans
from gmtool.printing import fonts
from gmtool.printing.flow import SLACK, Piece, paginate
from gmtool.printing.paper import Paper
from gmtool.printing.pen import Pen
from gmtool.printing.sheets import page_room
from gmtool.systems.narrative.printing.sheet import profile_sheet
from gmtool.systems.narrative.printing.stat_block import stat_block
from gmtool.systems.narrative.text.spends import spends
from tests.support import pdfs

_LETTERS = {"proficiency": "y", "ability": "g", "boost": "b", "difficulty": "p", "setback": "k"}


@pytest.fixture
def printed(gmtool, tmp_path, monkeypatch):
    """Prints with a letter in the place of each die, and returns the text."""

    def as_a_letter(pen, x, y, name, size, ink):
        pen.text(x, y + 0.82 * size, _LETTERS.get(name, "?"), fonts.REGULAR, size * 1.6, ink)

    def text(command):
        gmtool(f"print {command} -o", tmp_path / "out.pdf")
        return "".join("".join(pdfs.pages(tmp_path / "out.pdf")).split())

    monkeypatch.setattr(Pen, "glyph", as_a_letter)
    return text


def test_the_tracker_has_adversary_ranks_real_pools_and_where_each_minion_falls(sample, printed):
    text = printed("packet 'Session 2' --without blocks --without cards")

    assert "Adversary1" in text
    assert "LongrifleyggbDamage" in text and "With1:gggb" in text
    assert "Onefallsat6,11,16,21" in text


def test_the_tracker_has_every_weapon(table, printed):
    weapons = [{"name": f"Knife{number}", "skill": "melee"} for number in range(4)]
    table.create("adversary", "Juggler", weapons=weapons)
    table.do("encounter.new", name="Fair", adversaries=[{"adversary": "Juggler"}])
    table.create("note", "Night", type="session", text="[[Fair]]")

    text = printed("packet Night --without blocks --without cards")
    assert all(weapon["name"] in text for weapon in weapons)


def test_the_party_page_has_force_ratings_powers_and_morality(table, printed):
    table.create("character", "Ada", force_rating=2, morality=62, conflict=3)
    table.create("character", "Bo")
    table.do("xp.award", amount=50, characters=["Ada"])
    for name in ("Basic", "Range"):
        table.buy("Ada", "upgrade", name, power="Move", force=True)

    text = printed("sheet --style summary")
    assert all(part in text for part in ("Forcerating2", "Morality62·Conflict3", "AdaMoveRange"))


def test_the_reference_gives_each_criticals_severity(table, printed):
    text = printed("sheet --style reference")

    assert "1–5pMinorNick" in text and "141–150pppp" in text and "151+Dead" in text


def test_the_table_of_spends_has_what_needs_a_turn_strain_cover_or_a_weapon():
    costs = {
        label: "".join(name[:3] for span in spans(cost) for name in span.glyphs)
        for _, good, bad in spends("genesys")
        for cost, bought in (*good, *bad)
        for label in str(bought).split(" · ")
    }

    assert costs.items() >= {
        ("Recover 1 strain", "adv"),
        ("A free manoeuvre", "advadv"),
        ("Lose aim or cover", "thr"),
        ("Activate Sunder", "adv"),
        ("Run out of ammunition", "des"),
        ("Learn their Fear", "advadvadv"),
        ("Break the implement", "desdes"),
    }


@pytest.mark.parametrize(("lay_out", "width"), [(stat_block, 250), (profile_sheet, 520)])
def test_no_page_ends_between_a_name_and_its_rows_of_figures(table, lay_out, width):
    table.create("adversary", "Ogre", tier="nemesis", soak=4, wound_threshold=20)
    room = replace(page_room(Paper.A4), width=width)
    pieces = lay_out(table.view, table.adversary("Ogre"), room)
    name, *rows = [piece for piece in pieces if piece.height > 15][:3]

    for left in range(0, SLACK, 5):
        above = Piece(room.height - left, lambda pen, x, y: None)
        pages = paginate([above, *pieces], room.height, SLACK)
        assert any(all(piece in page for piece in (name, *rows)) for page in pages)
