"""Writing, reading and running notes in the window."""

from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QFileDialog

from gmtool.core.records import Place
from gmtool.gui.notes.rendering import link_in
from gmtool.notes.notes import Note
from tests.support import pdfs, pictures
from tests.support.calls import perform
from tests.support.notes import links_in, note_in, open_note, read_by_the_gm, text_of
from tests.support.table import contents


def click_link(gm, view, beginning):
    document = view.document()
    for position in range(1, document.characterCount()):
        cursor = QTextCursor(document)
        cursor.setPosition(position)
        if link_in(cursor.charFormat().anchorHref()).startswith(beginning):
            return gm.click(view.viewport(), view.cursorRect(cursor).center() + QPoint(3, 0))
    raise AssertionError(f"no link to {beginning}")


def test_from_an_empty_campaign_to_a_printed_packet(gm, genesys, tmp_path):
    gm.launch().press("Ctrl+N")
    gm.type("Ada")
    gm.press("Esc", "Ctrl+3")
    gm.type("Ambush")
    gm.press("Enter")
    gm.type("3 bandits")
    gm.press("Enter", "Ctrl+J")

    gm.menu("New handout", owner=gm.page.new_button)
    gm.type("Ransom note")
    gm.press("Enter")
    gm.type("Pay by dawn.")

    gm.press("Ctrl+0")
    gm.click("Plan a game session")
    gm.type("First night")
    gm.press("Enter")
    for start in ("They find [[ran", " and walk into [[amb"):
        gm.type(start)
        gm.press("Enter")

    gm.inputs = 0
    gm.click("Packet")
    gm.press("Ctrl+S")
    gm.wait_for(QFileDialog)
    gm.pick_file(tmp_path / "packet.pdf")

    assert gm.inputs == 3
    assert "They find Ransom note and walk into Ambush" in pdfs.pages(tmp_path / "packet.pdf")[0]
    assert {
        "First night",
        "Ambush",
        "bandits",
        "Ransom note",
        "Party summary",
        "Rules reference",
    } <= dict(pdfs.bookmarks(tmp_path / "packet.pdf")).keys()


def test_text_typed_just_before_the_window_closes_is_there_on_reopening(gm, table):
    gm.launch().press("Ctrl+J", "Ctrl+N", "Enter")
    gm.type("The last words")
    gm.quit()

    assert gm.launch().page.detail.reading.toPlainText() == "The last words"


def test_text_typed_just_before_a_click_on_another_note_stays_in_its_own(gm, sample):
    open_note(gm.launch(), "Mother Limpet")
    gm.press("Ctrl+E", "Ctrl+End")
    gm.type(" And more.")
    other = note_in(sample, "The Chart")
    gm.click(
        gm.page.tree.viewport(), gm.page.tree.visualRect(gm.page.tree.index_of(other.id)).center()
    )

    assert note_in(sample, "Mother Limpet").text.endswith(" And more.")
    assert gm.page.detail.record == other == note_in(sample, "The Chart")


def test_opening_a_note_for_writing_changes_nothing(gm, sample, database):
    open_note(gm.launch(), "Half a Chart")
    before = contents(database)
    gm.press("Ctrl+E")
    gm.pause()
    gm.press("Esc")

    assert contents(database) == before


def test_completion_links_the_very_record_that_was_picked(gm, table):
    table.create("note", "Guard")
    foe = table.library.create("adversary", "Guard")
    gm.launch().press("Ctrl+J", "Ctrl+N", "Enter", "Ctrl+L")
    gm.type("gua")
    gm.press("Down", "Enter", "Esc")

    assert note_in(table, "Note").text == "[[Guard]]"
    assert links_in(table, "Note") == [("Guard", f"record:adversary/{foe}")]


def test_a_pool_rolls_on_a_click(gm, sample):
    click_link(gm, open_note(gm.launch(), "Half a Chart").reading, "roll:")

    [line] = sample.workspace.log(sample.id, Place("dice"))
    assert gm.window.toast.text() == str(line)


def test_a_linked_encounter_asks_about_initiative_on_a_click_and_shows_on_the_overview(gm, sample):
    click_link(gm, open_note(gm.launch(), "The Chain Is Up").reading, "start:")
    tracker = gm.page.tracker
    assert tracker.side.initiative.isVisible() and not tracker.fight.is_running

    gm.press("I")
    click_link(gm, open_note(gm, "The Chain Is Up").reading, "start:")
    assert tracker.side.initiative.isVisible()
    gm.press("N")
    assert tracker.fight.is_running

    gm.press("Ctrl+0")
    assert [(row.name, str(row.detail)) for row in gm.page.fights.rows] == [
        ("Toll at Gull Bridge", "Round 1")
    ]


def test_a_link_opens_its_record_which_lists_the_way_back(gm, sample):
    click_link(gm, open_note(gm.launch(), "Mother Limpet").reading, "record:adversary")
    assert gm.page.detail.record.name == "Driftmarket Fence"

    gm.click("Mother Limpet")
    assert gm.page.detail.record.name == "Mother Limpet"


def test_a_broken_link_offers_to_make_its_note(gm, table):
    table.create("note", "Inn", text="[[Cellar]]")
    click_link(gm, open_note(gm.launch(), "Inn").reading, "broken:")
    gm.click("Make a note of that name")

    assert [name for _, name in gm.page.detail.backlinks.notes] == ["Inn"]


def test_html_stays_text_and_no_file_is_loaded(gm, table, tmp_path):
    (tmp_path / "a.png").write_bytes(pictures.png())
    html = f'<img src="{tmp_path}/a.png"><b>x</b>'
    table.create("note", "Inn", text=html)
    view = open_note(gm.launch(), "Inn").reading

    assert view.toPlainText() == html
    assert (
        view.loadResource(
            QTextDocument.ResourceType.ImageResource.value, QUrl.fromLocalFile(tmp_path / "a.png")
        )
        is None
    )


def test_a_picture_is_added_where_the_cursor_is(gm, table, tmp_path):
    (tmp_path / "Map.png").write_bytes(pictures.png())
    gm.launch().press("Ctrl+J", "Ctrl+N", "Enter")
    gm.type("Before")
    gm.click("Picture…")
    gm.pick_file(tmp_path / "Map.png")
    gm.type("After")
    gm.press("Esc")

    assert [(text_of([part]), bool(part.asset)) for part in read_by_the_gm(table, "Note")] == [
        ("Before", False),
        ("", True),
        ("After", False),
    ]


def test_a_handout_goes_to_the_player_screen_without_its_secrets_and_in_place_of_the_fight(
    gm, sample
):
    gm.launch().press("Ctrl+3", "Enter", "F5")
    fight = gm.page.tracker.player_screen
    detail = open_note(gm, "The Chart")
    gm.press("F5")
    detail.player_screen.grab()

    shown = detail.player_screen.document.toPlainText()
    assert "steer by ear" in shown and "automaton" not in shown and not fight.isVisible()


def test_a_game_session_is_run_and_closed_from_the_overview(gm, sample):
    gm.launch().press("Ctrl+0")
    assert "strongbox" in gm.page.recap.toPlainText() and len(gm.page.threads.rows) == 2

    gm.click("Start the game session")
    gm.press("Enter")
    gm.fill(gm.page.bar.xp, "20")
    gm.click("Close the game session")
    gm.press("Enter")
    assert "20 XP to Maren Okoro" in gm.page.recap.toPlainText()
    assert str(gm.page.party.rows[0].detail) == "35 XP"


def test_notes_are_narrowed_by_type_and_tag_and_a_folder_is_renamed(gm, sample):
    gm.launch().press("Ctrl+J")
    gm.choose(gm.page.tag, "#dive")
    assert gm.page.detail.record.name == "Under the Bell"

    gm.page.tree.setFocus()
    gm.press("Home", "F2")
    gm.type("Act 1")
    gm.press("Enter")
    gm.settle()
    assert note_in(sample, "The Chart").folder == "Act 1/Handouts"


def test_notes_are_exported_and_imported_from_the_page(gm, sample, table, tmp_path):
    gm.launch().window.open_campaign(sample.id)
    gm.settle()
    gm.press("Ctrl+J")
    gm.menu("Export to a folder…", owner=gm.page.files_button)
    gm.pick_file(tmp_path)

    gm.window.open_campaign(table.id)
    gm.settle()
    gm.press("Ctrl+J")
    gm.click("Import a folder…")
    gm.pick_file(tmp_path / "Saltwind Reach")
    gm.wait_until(lambda: len(table.view.entries(Note)) == len(sample.view.entries(Note)))


def test_planned_xp_is_stored_and_a_half_typed_date_erases_nothing(gm, table):
    table.create("note", "Night", type="session", day="2031-05-04")
    detail = open_note(gm.launch(), "Night")

    gm.fill(detail.bar.xp, "15")
    gm.press("Ctrl+E")
    gm.fill(detail.writing.form.fields["day"], "2031-0")
    gm.press("Esc")

    assert (note_in(table, "Night").xp, str(note_in(table, "Night").day)) == (15, "2031-05-04")


def test_typing_survives_a_write_by_another_program(gm, table):
    table.create("note", "Inn", text="Old")
    detail = open_note(gm.launch(), "Inn")
    gm.press("Ctrl+E", "Ctrl+End")
    gm.type(" and new")

    table.edit("note", "Inn", tags=["town"])
    gm.wait_until(lambda: detail.record.tags == ("town",))

    assert detail.writing.editor.plain() == "Old and new"


def test_a_command_of_another_page_is_found_and_run(gm, sample):
    gm.launch().press("Ctrl+K")
    gm.type("start the game s")
    gm.press("Enter", "Enter")

    assert note_in(sample, "Session 2").status == "running"


def test_the_tree_follows_renames_moves_and_deletions(gm, sample):
    tree = gm.launch().window.campaign_view._built("notes").tree
    gm.press("Ctrl+J")

    def rows(parent):
        children = (
            tree.model().index(row, 0, parent) for row in range(tree.model().rowCount(parent))
        )
        return [(child.data(), rows(child)) for child in children]

    for name, values in (
        ("Under the Bell", {"name": "A dive"}),
        ("The Chart", {"folder": "Threads"}),
        ("A Company Notice", {"folder": ""}),
    ):
        perform(
            gm.window.campaign, "record.edit", {"kind": "note", "record": name, "values": values}
        )
        mended = rows(tree.rootIndex())
        tree._build(sample.view.entries(Note), in_folders=True)
        assert mended == rows(tree.rootIndex())


def test_writing_in_a_blank_note_leaves_its_name_alone(gm, table):
    table.create("note", "Wanted poster")
    gm.launch().press("Ctrl+J")
    gm.window.campaign.opening.emit(Place("note", note_in(table, "Wanted poster").id))
    gm.press("Ctrl+E")
    gm.type("Dead or alive")
    gm.press("Esc")

    assert note_in(table, "Wanted poster").text == "Dead or alive"


def test_a_click_ticks_a_task(gm, table):
    table.create(
        "note", "Chores", text="```\n- [ ] Code\n```\n\n- [x] Maps\n\n> [!gm]\n> - [ ] Snacks"
    )
    gm.launch().press("Ctrl+J")
    gm.window.campaign.opening.emit(Place("note", note_in(table, "Chores").id))
    view = gm.page.detail.reading
    box = view.document().find("☐")
    box.setPosition(box.selectionStart())
    gm.click(view.viewport(), view.cursorRect(box).center() + QPoint(4, 0))

    assert note_in(table, "Chores").text.endswith(
        "[ ] Code\n```\n\n- [x] Maps\n\n> [!gm]\n> - [x] Snacks"
    )


def test_a_new_note_joins_those_of_its_type_unless_a_folder_is_selected(gm, genesys):
    genesys.create("note", "Map", type="handout", folder="Handouts")
    genesys.create("note", "Ford", type="scene", folder="Scenes")

    def folder_of_a_new(kind, *keys):
        gm.window.campaign.opening.emit(Place.of(genesys.view.find(Note, "Map")))
        gm.page.tree.setFocus()
        gm.press(*keys)
        gm.menu(f"New {kind}", owner=gm.page.new_button) if kind else gm.click("New game session")
        return genesys.view.get(Note, gm.page.chosen).folder

    gm.launch()
    assert [folder_of_a_new(kind) for kind in ("", "scene", "handout")] == [
        "",
        "Scenes",
        "Handouts",
    ]
    assert folder_of_a_new("scene", "Left") == "Handouts"


def test_a_number_typed_as_a_game_session_closes_is_its_xp_and_the_rolls_are_shown(gm, table):
    table.create("character", "Ada", morality=50)
    table.create("note", "First night", type="session")
    gm.launch().press("Ctrl+0", "F9", "Return", "F9")
    gm.type("5")
    gm.press("Return")

    assert table.sheet("Ada").xp.available == 5
    assert "Morality" in gm.window.campaign.toast.text()
