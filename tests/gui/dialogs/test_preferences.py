"""Preferences, the data folder, and the Help menu."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLabel

from gmtool.__main__ import main
from gmtool.core.paths import default_database
from gmtool.core.refusals import Refused
from gmtool.core.translation import language, set_language
from gmtool.gui import keys
from gmtool.gui.look import text_size, theme
from gmtool.gui.maintenance.recovery import FolderAwayDialog
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.labels import Elided
from gmtool.printing.paper import Paper
from gmtool.store.backups import Backups, Reason
from gmtool.store.data_folder import choose_folder, copy_data
from gmtool.store.holdings import contents_of
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace
from tests.support.calls import perform
from tests.support.table import run_sql


def names_in(database):
    return [holding.name for holding in contents_of(database)]


@pytest.fixture
def at_home(gm, table, database, monkeypatch):
    """The window, on data that neither --db nor GMTOOL_DB has named."""
    monkeypatch.delenv("GMTOOL_DB")
    choose_folder(database.parent)
    gm.launch().press("Ctrl+,")
    return gm.front


def change_folder(gm, folder):
    folder.mkdir(exist_ok=True)
    gm.click("Change…")
    gm.wait_for(QFileDialog)
    gm.pick_file(folder)


def test_language_theme_and_paper_hold_at_once(gm, sample):
    gm.launch().menu("Edit", "Preferences…")
    gm.click("Light")
    gm.click("Letter")
    gm.click("Español")
    assert gm.front.windowTitle() == "Preferencias" and theme.current() is theme.LIGHT

    gm.click("El del sistema")
    gm.press("Esc", "Ctrl+8")
    assert language() == "en" and gm.page.options.options.paper is Paper.LETTER


def test_a_text_size_offers_a_restart_which_keeps_what_was_typed(gm, sample):
    gm.launch().press("Ctrl+E")
    gm.type("Marina")
    gm.press("Ctrl+,")
    gm.click("90%")
    gm.click("Restart now")

    assert gm.window.wants_restart and not gm.window.isVisible()
    assert sample.character("Marina") and text_size.chosen_size(gm.window.preferences) == 90


def test_the_text_size_scales_the_window_and_no_program_that_it_starts():
    script = """
import os
from PySide6.QtWidgets import QApplication
from gmtool.gui.look.text_size import scaled_to
with scaled_to(150):
    application = QApplication()
print(application.primaryScreen().devicePixelRatio(), os.environ.get("QT_SCALE_FACTOR"))
"""
    environment = {key: value for key, value in os.environ.items() if key != "QT_SCALE_FACTOR"}

    said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert said == "1.5 None\n"


def test_a_size_fits_if_it_leaves_the_room_of_a_small_laptop():
    full_hd = QSize(1920, 1040)

    assert [text_size.fits(size, full_hd, 100) for size in (150, 175)] == [True, False]
    assert text_size.fits(125, full_hd / 2, 200)


def test_the_data_is_copied_to_a_new_folder_with_its_backups(gm, table, at_home, tmp_path, capsys):
    table.workspace.backups.make(Reason.MANUAL)
    change_folder(gm, tmp_path / "Año nuevo")
    gm.wait_until(lambda: gm.window.wants_restart)

    moved = default_database()
    assert moved == tmp_path / "Año nuevo" / "gmtool.db" and len(Backups(moved).all()) == 1
    assert names_in(moved) == names_in(table.workspace.path) == ["Test"]
    assert main(["campaign", "rename", "Test", "Moved"]) == 0 and names_in(moved) == ["Moved"]


@pytest.mark.parametrize(
    ("answer", "opened"), [("Open those", "Theirs"), ("Put mine there", "Test")]
)
def test_campaigns_that_are_in_the_new_folder_are_never_lost(gm, at_home, tmp_path, answer, opened):
    theirs = tmp_path / "synced" / "gmtool.db"
    with Workspace(theirs, installed()) as other:
        other.campaigns.create("Theirs", "genesys")
        other.backups.make(Reason.AUTOMATIC)
    change_folder(gm, theirs.parent)
    gm.click(answer)
    gm.wait_until(lambda: gm.window.wants_restart)

    kept = theirs if opened == "Theirs" else theirs.parent / "gmtool.earlier" / "gmtool.db"
    assert names_in(default_database()) == [opened] and names_in(kept) == ["Theirs"]
    assert [names_in(backup.path) for backup in Backups(kept).all()] == [["Theirs"]]


def test_a_cancelled_move_leaves_the_folder_as_it_was(table, tmp_path):
    def cancel_after_the_backup(done, total):
        if done:
            raise KeyboardInterrupt

    table.workspace.backups.make(Reason.MANUAL)
    (tmp_path / "there").mkdir()
    with pytest.raises(KeyboardInterrupt):
        copy_data(table.workspace.path, tmp_path / "there", cancel_after_the_backup)

    assert list((tmp_path / "there").iterdir()) == []


def test_the_data_of_a_newer_gmtool_is_not_switched_to(gm, at_home, database, tmp_path):
    theirs = tmp_path / "newer" / "gmtool.db"
    Workspace(theirs, installed()).close()
    run_sql(theirs, "UPDATE alembic_version SET version_num = '9999'")
    change_folder(gm, theirs.parent)
    gm.click("Open those")

    assert "newer gmtool" in at_home.folder.notice.text() and default_database() == database


def test_a_restart_keeps_the_options_and_opens_no_file_again(tmp_path):
    script = tmp_path / "again.py"
    script.write_text(
        "import pathlib, sys\n"
        "from gmtool.gui.app import restart\n"
        "mark = pathlib.Path(sys.argv[0] + '.ran')\n"
        "if not mark.exists():\n"
        "    mark.touch()\n"
        "    sys.exit(restart.start_again())\n"
        "print(sys.argv[1:], restart.names_the_file())\n"
    )
    command = [sys.executable, script, "--db=a b.db", "--lang", "es", "party.gmtool"]

    assert (
        subprocess.check_output(command, env=os.environ | {"GMTOOL_DB": ""}, text=True)
        == "['--db=a b.db', '--lang', 'es'] True\n"
    )


def test_a_folder_that_is_away_is_not_started_afresh(qtbot, monkeypatch, tmp_path, capsys):
    monkeypatch.delenv("GMTOOL_DB")
    choose_folder(tmp_path / "drive")
    assert main(["list", "campaigns"]) == 1 and "connect it" in capsys.readouterr().err

    with pytest.raises(Refused) as away:
        Workspace(default_database(), installed())
    dialog = FolderAwayDialog(away.value, Preferences(tmp_path / "any.db"))
    qtbot.addWidget(dialog)
    dialog.usual_button.click()
    assert not (tmp_path / "drive").exists()
    assert default_database() == tmp_path / "data" / "gmtool" / "gmtool.db"


def test_a_folder_that_goes_away_while_open_gets_no_second_copy(workspace, tmp_path):
    folder = tmp_path / "drive"
    folder.mkdir()
    copy_data(workspace.path, folder)
    choose_folder(folder)

    with Workspace(folder / "gmtool.db", installed()) as opened:
        folder.rename(tmp_path / "elsewhere")
        with pytest.raises(Refused, match="not in its folder"):
            opened.follow_file()
    assert not folder.exists()


def test_enter_in_preferences_changes_nothing(gm):
    gm.launch().menu("View", "Language", "Español")
    gm.press("Ctrl+,", "Enter")

    assert language() == "es"


def test_the_folder_cannot_be_changed_while_an_option_names_the_file(gm):
    gm.launch().press("Ctrl+,")

    assert not gm.front.folder.change_button.isEnabled()


def test_about_says_that_it_is_unofficial_and_holds_every_licence(gm):
    gm.launch().menu("Help", "About gmtool")
    about, texts = gm.front, {}
    for entry in about.list.entries:
        gm.click_row(about.list, entry.name)
        texts[entry.name.split()[0]] = about.text.toPlainText()

    assert "unofficial" in about.statement.text() and all(texts.values())
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["Qt"] and "Lorc" in texts["game-icons.net"]
    assert "SIL OPEN FONT LICENSE" in texts["Source"].upper() and "Permission" in texts["gmtool"]
    assert {"reportlab", "sqlmodel", "SQLAlchemy"} <= texts.keys() and "pytest" not in texts


def test_the_keys_of_the_page_and_of_the_menus_are_listed(gm, sample):
    gm.launch().press("Ctrl+3", "Enter", "Shift+F1")
    shown = [child.text() for kind in (QLabel, Elided) for child in gm.front.findChildren(kind)]

    assert {"N", "Start the fight", "Ctrl+K", "Search everything…"} <= set(shown)


def test_the_edit_menu_works_on_the_field_that_has_the_keyboard(gm, sample):
    gm.launch().press("F1")
    gm.type("soak")
    for item in ("Select all", "Cut", "Paste", "Paste"):
        gm.menu("Edit", item)

    assert (gm.page.search.text(), QGuiApplication.clipboard().text()) == ("soaksoak", "soak")


def test_a_mac_keeps_command_tab_for_itself(qapp):
    assert keys.sequence("Ctrl+Tab", "darwin").toString() == "Meta+Tab"
    assert keys.sequence("Ctrl+Tab", "win32").toString() == "Ctrl+Tab"


def test_the_player_screen_comes_back_as_it_was_left(gm, sample):
    gm.launch().press("Ctrl+3", "Enter", "F5")
    gm.page.tracker.player_screen.resize(500, 400)
    gm.quit()
    gm.launch().press("F5")

    assert gm.page.tracker.player_screen.size() == QSize(500, 400)


def shown_rules(gm):
    return "\n".join(panel.words.text() for panel in gm.page.panels if panel.isVisible())


@pytest.mark.parametrize(
    ("game", "code", "query", "found", "hidden"),
    [
        ("narrative", "en", "pierce", "Ignores N soak", "Aiming"),
        ("narrative", "es", "amenaza", "Sufrir 1 de tensión", "Apuntar"),
        ("carnevale", "es", "oportunidad", "es gratis", "Iniciativa"),
        ("dungeon", "es", "MALDICION", "maldición", "Descanso"),
    ],
)
def test_each_games_rules_are_searched(gm, workspace, game, code, query, found, hidden):
    set_language(code)
    workspace.campaigns.add_samples(game)
    gm.launch().press("F1")
    assert hidden in shown_rules(gm)

    gm.type(query)
    assert found in shown_rules(gm) and hidden not in shown_rules(gm)


def test_escape_clears_the_search_of_the_rules_and_then_goes_back(gm, table):
    gm.launch().press("Ctrl+3")
    before = gm.page
    gm.press("F1", "F1")
    gm.type("cover")

    gm.press("Esc")
    assert gm.page.search.text() == ""
    gm.press("Esc")
    assert gm.page is before


def test_the_rules_follow_the_campaigns_options(gm, table):
    gm.launch().press("F1")
    assert "is a slot" in shown_rules(gm) and "Destiny point" in shown_rules(gm)

    perform(gm.window.campaign, "campaign.configure", {"options": {"initiative": "blocks"}})
    gm.settle()
    assert "is a slot" not in shown_rules(gm) and "whoever posts first" in shown_rules(gm)
