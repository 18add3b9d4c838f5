"""Secrets in the editor and on the player screen, and typing that meets another edit."""

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from gmtool.core.records import Place
from gmtool.decks.decks import Deck
from gmtool.gui.widgets.fields import TextField
from gmtool.notes.reading import for_the_players
from tests.support import pictures
from tests.support.notes import note_in, open_note, read_by_the_players

LETTER = "Dear sir 😀\n\n> [!gm] ONE\n> TWO\nTHREE\n\nYours."


def write(gm, table, text, after):
    """Opens a handout for writing, with the cursor after a word."""
    table.create("note", "Letter", type="handout", text=text)
    detail = open_note(gm.launch(), "Letter")
    gm.press("Ctrl+E")
    editor = detail.writing.editor
    cursor = editor.document().find(after)
    cursor.clearSelection()
    editor.setTextCursor(cursor)
    return editor


def tinted(editor):
    block, words = editor.document().begin(), []
    while block.isValid():
        text = block.text().encode("utf-16-le")
        for run in block.layout().formats():
            if run.format.background().style().value:
                words += (
                    text[2 * run.start : 2 * (run.start + run.length)].decode("utf-16-le").split()
                )
        block = block.next()
    return words


@pytest.mark.parametrize("word", ["ONE", "TWO", "THREE"])
@pytest.mark.parametrize("tool", ["Heading", "List", "Read aloud", "picture", "paste", "enter"])
def test_no_tool_makes_part_of_a_gm_block_public(gm, table, tmp_path, tool, word):
    editor = write(gm, table, LETTER, word)
    if tool == "picture":
        (tmp_path / "map.png").write_bytes(pictures.png())
        gm.click("Picture…")
        gm.pick_file(tmp_path / "map.png")
    elif tool == "paste":
        QApplication.clipboard().setText(" FOUR\n\n## FIVE\n\nSIX")
        gm.press("Ctrl+V")
    elif tool == "enter":
        gm.press("Enter", "Enter")
    else:
        gm.click(tool)

    assert editor.plain() != LETTER and {"ONE", "TWO", "THREE"} <= set(tinted(editor))
    gm.press("Esc")
    assert read_by_the_players(table, "Letter") == "Dear sir 😀\nYours."
    assert not any(part.asset for part in for_the_players(table.view, note_in(table, "Letter")))


def test_a_paste_into_a_block_is_one_step_of_the_editors_undo_and_typing_goes_on_after_it(
    gm, table
):
    editor = write(gm, table, LETTER, "ONE")
    QApplication.clipboard().setText(" a\n\nb")
    gm.press("Ctrl+V")
    gm.type("c")
    assert "ONE a\n> \n> bc\n> TWO" in editor.plain()

    gm.press("Backspace", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert editor.plain() == LETTER


def test_the_tint_follows_an_aside_over_lines_and_past_an_emoji(gm, table):
    editor = write(gm, table, "😀 open **a\n\nb** c%% open", "open ")
    gm.type("%%")

    assert tinted(editor) == ["%%**a", "b**", "c%%"]


def test_the_player_screen_shows_what_was_sent_until_it_is_sent_again(gm, table):
    write(gm, table, "Dear sir", "sir")
    gm.press("F5")
    screen = gm.page.detail.player_screen

    def shown():
        screen.grab()
        return screen.document.toPlainText()

    gm.page.detail.writing.editor.setFocus()
    gm.type(", beware")
    gm.pause()
    assert (note_in(table, "Letter").text, shown()) == ("Dear sir, beware", "Dear sir")
    gm.press("F5")
    assert shown() == "Dear sir, beware"


@pytest.mark.parametrize(
    ("theirs", "both"),
    [
        ("First.\n\nOld text\n\nEnd.", "First.\n\nOld text mine and more\n\nEnd."),
        ("Old text, theirs\n\nEnd.", "Old text mine and more, theirs\n\nEnd."),
        ("Old text\n\nEnd. Theirs.", "Old text mine and more\n\nEnd. Theirs."),
    ],
)
@pytest.mark.parametrize("is_waiting", [True, False])
def test_an_edit_from_elsewhere_and_the_typing_are_both_kept(gm, table, theirs, both, is_waiting):
    editor = write(gm, table, "Old text\n\nEnd.", "text")
    if is_waiting:
        gm.type(" mine")
    table.edit("note", "Letter", text=theirs, tags=["new"])
    if not is_waiting:
        gm.type(" mine")
    gm.pause()
    gm.type(" and more")
    gm.pause()

    note = note_in(table, "Letter")
    assert editor.plain() == note.text and note.tags == ("new",)
    assert note.text == both


def test_what_is_typed_into_a_block_that_was_just_shortened_stays_secret(gm, table):
    write(gm, table, "> [!gm] Keep this in mind about the letter: ONE and the rest of it", "ONE")
    gm.type(" MINE")
    table.edit("note", "Letter", text="Keep this in mind about the letter: ONE and the rest of it")
    gm.pause()

    assert "MINE" in note_in(table, "Letter").text and "MINE" not in read_by_the_players(
        table, "Letter"
    )


def test_a_note_deleted_elsewhere_comes_back_with_the_typing(gm, table):
    write(gm, table, "Old", "Old")
    gm.type(" mine")
    table.do("record.delete", kind="note", record="Letter")
    gm.pause()

    assert note_in(table, "Letter").text == "Old mine"


def test_other_forms_keep_both_edits_too(gm, table):
    foe = table.create("adversary", "Gull", notes="Old", weapons=[{"name": "Beak"}])
    gm.launch().window.campaign.opening.emit(Place("adversary", foe))
    gm.press("Ctrl+E")
    [notes] = (field for field in gm.page.findChildren(TextField) if field.plain() == "Old")
    notes.setFocus()
    notes.moveCursor(QTextCursor.MoveOperation.End)
    gm.type(" mine")
    table.edit("adversary", "Gull", notes="Old theirs", soak=7)
    gm.pause()

    assert (table.adversary("Gull").notes, table.adversary("Gull").soak) == ("Old mine theirs", 7)
    assert "Both edits are kept" in gm.window.toast.text()


def test_so_does_a_card(gm, table):
    deck = table.create("deck", "Omens", cards=[{"title": "Fog", "text": "Old"}])
    gm.launch().window.campaign.opening.emit(Place("deck", deck))
    text = gm.page.detail.editor.form.texts["text"]
    text.setFocus()
    gm.press("Ctrl+End")
    gm.type(" mine")
    table.do("deck.edit_cards", deck=deck, cards=["Fog"], values={"text": "Old theirs"})
    table.do("deck.add_cards", deck=deck, cards=[{"title": "Rain"}])
    gm.pause()

    assert [card.text for card in table.view.get(Deck, deck).cards] == ["Old mine theirs", ""]
    assert text.plain() == "Old mine theirs"
