"""The packet of a game session, read back."""

import itertools

import pytest

from gmtool.notes.notes import Note, NotePage
from gmtool.notes.wikilinks import written
from tests.support import pdfs
from tests.support.notes import read_by_the_players
from tests.support.table import Table


def packet(gmtool, tmp_path, note="Session 2", flags=""):
    gmtool(f"print packet '{note}' {flags} -o", tmp_path / "packet.pdf")
    return tmp_path / "packet.pdf"


def test_it_holds_the_notes_each_fight_the_handouts_the_party_and_the_rules(
    sample, gmtool, tmp_path
):
    pdf = packet(gmtool, tmp_path)
    pages, marks = pdfs.pages(pdf), dict(pdfs.bookmarks(pdf))

    assert "one tide" in pages[0] and "Forty boats" in pages[marks["Half a Chart"]]
    assert all(
        phrase in pages[marks["Toll at Gull Bridge"]]
        for phrase in ("Initiative", "Tollmen ×4", "Maren Okoro")
    )
    assert "He yields at 12 wounds" in pages[marks["Captain Harrow"]]
    assert "Mast Lookouts" in pages[marks["Cards"]] and "Lure" in pages[marks["Lantern Eel"]]
    assert (
        pages[marks["A Company Notice"]].startswith("A Company Notice")
        and "Chart" not in pages[marks["A Company Notice"]]
    )
    assert (
        "Ysolde Quill" in pages[marks["Party summary"]]
        and "Critical injuries" in pages[marks["Rules reference"]]
    )


def test_gm_only_text_reaches_no_players_output(sample, gmtool, tmp_path):
    for note in sample.view.all(Note):
        secret = "%%SECRET%%\n\n> [!gm]\n> SECRET" if note.type == "handout" else "SECRET"
        sample.edit(
            "note",
            note.id,
            text=f"{note.text}\n\n{secret}",
            recap="SECRET",
            players_recap=f"{note.players_recap} %%SECRET%%",
            tags=["SECRET"],
            folder="SECRET",
        )
    sample.edit("note", "Session 2", name="Session 2 SECRET")
    sample.edit("character", "Maren", notes="SECRET")
    sample.edit("adversary", "Captain Harrow", notes="SECRET")

    assert " ".join(pdfs.pages(packet(gmtool, tmp_path))).count("SECRET") > 10
    theirs = packet(gmtool, tmp_path, flags="--players")
    text = " ".join((*pdfs.pages(theirs), *dict(pdfs.bookmarks(theirs))))
    assert all(
        phrase in text for phrase in ("You raised a strongbox", "steer by ear", "Maren Okoro")
    )
    assert (
        not any(phrase in text for phrase in ("SECRET", "Harrow", "Tollmen", "automaton’s"))
        and b"SECRET" not in theirs.read_bytes()
    )

    sample.do("session.start", note="Session 2")
    sample.do("session.close", note="Session 2")
    for note, page in itertools.product(sample.view.all(Note), NotePage):
        assert "SECRET" not in read_by_the_players(sample, note.id, page)
    assert "SECRET" not in gmtool("encounter post Toll --format text")


def test_a_long_note_loses_nothing_and_stays_on_the_paper(table, gmtool, tmp_path):
    words = [f"w{number}x" for number in range(3000)]
    table.create(
        "note",
        "Long",
        text="> " + " ".join(words) + "\n\n| a | b |\n|-|-|\n| <b>&amp; | " + "z" * 300 + " |",
    )
    pdf = packet(gmtool, tmp_path, "Long")

    text = " ".join(pdfs.pages(pdf))
    assert set(words) <= set(text.split()) and "<b>&amp;" in text
    assert all(
        left > 0 and right < width and bottom > 0
        for (width, _), (left, bottom, right, _) in pdfs.extents(pdf)
    )


@pytest.mark.parametrize(
    ("system", "wanted"),
    [("carnevale", {"Cards", "Rules reference"}), ("dungeon", {"Brunilda", "Rulebook"})],
)
def test_the_other_games_have_packets_too(workspace, gmtool, tmp_path, system, wanted):
    [(added, _)] = workspace.campaigns.add_samples(system)
    game = next(record for record in added.records if record.id == added.opens_on.id)
    Table(workspace, added.campaign.id).create(
        "note", "Night", type="session", text=written(game.name)
    )

    assert wanted <= dict(pdfs.bookmarks(packet(gmtool, tmp_path, "Night"))).keys()


@pytest.mark.parametrize("secret", ["%%[[Truth]]%%", "> [!gm] [[Truth]]"])
def test_a_handout_that_only_a_secret_links_to_is_left_out_for_the_players(
    table, gmtool, tmp_path, secret
):
    for name in ("Truth", "Rumour"):
        table.create("note", name, type="handout", text="Words.")
    table.create("note", "Night", type="session", text=f"[[Rumour]]\n\n{secret}")

    gmtool("print packet Night -o", tmp_path / "own.pdf")
    gmtool("print packet Night --players -o", tmp_path / "theirs.pdf")

    own, theirs = (dict(pdfs.bookmarks(tmp_path / name)) for name in ("own.pdf", "theirs.pdf"))
    assert "Truth" in own and "Rumour" in theirs and "Truth" not in theirs
