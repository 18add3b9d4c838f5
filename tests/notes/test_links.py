"""Links, through renames and deletions."""

import pytest

from gmtool.notes.links import backlinks, with_current_names
from gmtool.notes.notes import Note
from gmtool.notes.wikilinks import written
from tests.support.notes import links_in, note_in, read_by_the_players


@pytest.fixture
def linked(table):
    table.foe = table.create("adversary", "The Stranger")
    table.create("note", "Inn", text="Meet [[the stranger]], or [[The Stranger|him]].")
    return table


def test_a_link_finds_any_record_whatever_its_case(linked):
    address = f"record:adversary/{linked.foe}"

    assert links_in(linked, "Inn") == [("The Stranger", address), ("him", address)]


def test_a_link_survives_a_rename_even_if_another_takes_the_old_name(linked):
    linked.edit("adversary", "The Stranger", name="Duke Orsino")
    linked.create("adversary", "The Stranger")

    assert links_in(linked, "Inn")[0] == ("Duke Orsino", f"record:adversary/{linked.foe}")
    assert (
        with_current_names(linked.view, note_in(linked, "Inn")).text
        == "Meet [[Duke Orsino]], or [[Duke Orsino|him]]."
    )


def test_a_rename_gives_nothing_away_to_the_players(linked):
    linked.create("note", "Letter", type="handout", text="From [[The Stranger]].")
    linked.edit("adversary", "The Stranger", name="Duke Orsino")
    current = with_current_names(linked.view, note_in(linked, "Letter"))
    linked.edit("note", "Letter", text=current.text, links=current.links)

    assert read_by_the_players(linked, "Letter") == "From The Stranger."


def test_a_link_to_a_deleted_record_is_broken_and_undo_mends_it(linked):
    whole = links_in(linked, "Inn")
    linked.do("record.delete", kind="adversary", record="The Stranger")
    assert links_in(linked, "Inn")[0] == ("the stranger", "broken:the stranger")

    linked.undo()
    assert links_in(linked, "Inn") == whole


def test_a_link_that_was_written_first_finds_its_record_and_keeps_it(table):
    table.create("note", "Inn", text="[[Cellar]]")
    cellar = table.create("note", "Cellar")
    assert [backlink.name for backlink in backlinks(table.view, cellar, "Cellar")] == ["Inn"]

    table.edit("note", "Cellar", name="Crypt")
    assert links_in(table, "Inn") == [("Crypt", f"record:note/{cellar}")]


def test_a_record_lists_what_links_to_it_until_the_link_is_taken_out(linked):
    assert [backlink.name for backlink in backlinks(linked.view, linked.foe, "The Stranger")] == [
        "Inn"
    ]

    linked.edit("note", "Inn", text="Nobody comes.")
    assert backlinks(linked.view, linked.foe, "The Stranger") == []


@pytest.mark.parametrize("name", ["Guard #2", "A|B [old]", "¿Qué?", "50/50", "…"])
def test_a_record_of_any_name_can_be_linked(table, name):
    record = table.create("adversary", name)
    table.create("note", "Inn", text=written(name))

    assert links_in(table, "Inn") == [(name, f"record:adversary/{record}")]


def test_a_link_reaches_the_library(table):
    record = table.library.create("adversary", "Trooper")
    table.create("note", "Inn", text="[[Trooper]]")

    assert links_in(table, "Inn") == [("Trooper", f"record:adversary/{record}")]


def test_a_folder_is_moved_with_all_that_is_in_it(table):
    for name, folder in (("A", "Act 1"), ("B", " Act 1 / Inn "), ("C", "Act 10")):
        table.create("note", name, folder=folder)
    table.do("folder.move", folder="Act 1", to="Old/First")

    assert [note.folder for note in table.view.all(Note)] == [
        "Old/First",
        "Old/First/Inn",
        "Act 10",
    ]


@pytest.mark.parametrize("margin", ["> ", "- > ", "1. > "])
def test_what_is_read_aloud_keeps_its_words_through_a_rename_for_the_gm_too(linked, margin):
    linked.create("note", "Scene", text=f"{margin}[[The Stranger#Looks]] waits.")
    linked.edit("adversary", "The Stranger", name="Duke")

    assert links_in(linked, "Scene")[0][0] == "The Stranger"
    current = with_current_names(linked.view, note_in(linked, "Scene"))
    assert current.text == f"{margin}[[Duke#Looks|The Stranger]] waits."


def test_a_record_that_is_made_again_mends_the_link_but_a_namesake_in_the_library_does_not(linked):
    linked.library.create("adversary", "The Stranger")
    linked.do("record.delete", kind="adversary", record=linked.foe)
    assert links_in(linked, "Inn")[0][1].startswith("broken:")

    again = linked.create("note", "The Stranger")

    assert links_in(linked, "Inn")[0][1] == f"record:note/{again}"
    assert [backlink.name for backlink in backlinks(linked.view, again, "The Stranger")] == ["Inn"]
