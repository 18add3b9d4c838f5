import sys
from functools import partial

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QDialog, QFileDialog

from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.studio import printer
from tests.support import pdfs


@pytest.fixture
def studio(gm, sample):
    gm.launch().press("Ctrl+7")
    gm.click_row(gm.page.list, "Twists")
    gm.press("Ctrl+P")
    return gm.page


@pytest.fixture
def printers(monkeypatch):
    """The names of the installed printers."""
    names = []
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: names)
    return names


with_qts_own_dialog = pytest.mark.skipif(
    sys.platform != "linux", reason="other systems show their own print dialog"
)


def shown(gm):
    gm.wait_until(lambda: not gm.page.preview.is_busy)
    return gm.page.preview.printed


def test_what_is_saved_is_the_very_pdf_that_is_shown_for_the_latest_options(gm, studio, tmp_path):
    gm.choose(studio.options.choices["backs"], "Duplex, long edge")
    gm.press("Ctrl+S")
    gm.wait_for(QFileDialog)
    gm.pick_file(tmp_path / "cards")

    assert (tmp_path / "cards.pdf").read_bytes() == shown(gm).pdf
    assert studio.preview.pdf.pageCount() == len(pdfs.pages(tmp_path / "cards.pdf")) == 4


def test_options_are_remembered_across_a_restart(gm, studio):
    options = studio.options
    gm.click("Letter")
    gm.choose(options.size_choice, "Another size")
    gm.fill(options.lengths["width"], "50,5")
    gm.choose(options.choices["backs"], "Duplex, short edge")
    gm.fill(options.lengths["offset_x"], "-2.5")
    gm.quit()
    gm.launch()

    front = pdfs.sheets(shown(gm).pdf)[0]
    assert sorted(front.size) == pytest.approx([215.9, 279.4])
    assert front.outlines[0].size == pytest.approx((50.5, 88.9), abs=0.01)
    gm.click("Measure the offset…")
    assert "2.5 mm to the right" in pdfs.pages(shown(gm).pdf)[1]


def test_a_card_larger_than_the_paper_says_so_in_the_place_of_the_pages(gm, studio):
    gm.choose(studio.options.size_choice, "Another size")
    gm.fill(studio.options.lengths["width"], "400")

    assert shown(gm) is None and "larger than the paper" in studio.preview.problem.text()
    assert not studio.save_button.isEnabled()


def test_what_went_wrong_is_listed_before_printing(gm, sample, studio):
    values = {"text": "word " * 400 + "\ue123", "picture": {"name": "gone.png"}}
    sample.do("deck.edit_cards", deck="Twists", cards=["Sirens"], values=values)
    gm.wait_until(studio.preview.warnings.isVisible)

    letter, continued, picture = studio.preview.warnings.text().splitlines()
    assert "Sirens (2)" in continued and "gone.png" in picture and letter.endswith("\ue123")


def test_everything_that_is_offered_can_be_printed(gm, sample, studio):
    sample.do("vehicle.own", vehicle="Covered wagon")
    for index in range(studio.subject.count()):
        gm.choose(studio.subject, studio.subject.itemText(index))
        assert shown(gm).pages >= 1
    assert index == 17


def test_a_sheet_takes_its_extras_and_its_records_from_the_ticks(gm, studio):
    gm.press("Ctrl+1", "Ctrl+P")
    gm.click("XP ledger")
    gm.click_row(studio.records.list, "Ysolde Quill")

    assert [name for name, _ in pdfs.bookmarks(shown(gm).pdf)] == [
        "Maren Okoro",
        "XP ledger",
        "Ysolde Quill",
        "XP ledger",
    ]


@with_qts_own_dialog
@pytest.mark.parametrize("orientation", ["Upright", "Landscape"])
def test_a_printer_gets_the_pages_at_their_true_size(gm, studio, printers, tmp_path, orientation):
    printers.append("Laser")
    gm.click("A4")
    gm.choose(studio.options.choices["orientation"], orientation)
    gm.press("Ctrl+P")
    dialog = gm.wait_for(QPrintDialog)
    dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
    QDialog.done(dialog, QDialog.DialogCode.Accepted)
    gm.wait_until(lambda: "Sent 2 pages" in gm.window.toast.text())

    def inked(image):
        return image.point(lambda level: level < 170).getbbox()

    expected = pdfs.picture(shown(gm).pdf, scale=3).rotate(
        90 * (orientation == "Landscape"), expand=True
    )
    assert inked(pdfs.picture(tmp_path / "spool.pdf", scale=3)) == pytest.approx(
        inked(expected), abs=2
    )


def test_with_no_printer_it_says_so_and_offers_the_pdf(gm, studio, printers, tmp_path):
    gm.press("Ctrl+P")
    gm.wait_until(lambda: "No printer is installed" in gm.window.toast.text())
    gm.press("Ctrl+Return")
    gm.pick_file(tmp_path / "cards.pdf")

    assert (tmp_path / "cards.pdf").read_bytes() == shown(gm).pdf


@with_qts_own_dialog
def test_a_macs_preview_finds_the_chosen_pages_as_the_dialog_closes(
    gm, studio, printers, tmp_path, monkeypatch
):
    on_a_mac = partial(printer.file_wanted_at_once, platform="darwin")
    monkeypatch.setattr(printer, "file_wanted_at_once", on_a_mac)
    printers.append("Laser")
    gm.press("Ctrl+P")
    dialog = gm.wait_for(QPrintDialog)
    dialog.printer().setOutputFileName(str(tmp_path / "preview.pdf"))
    dialog.printer().setFromTo(2, 2)
    QDialog.done(dialog, QDialog.DialogCode.Accepted)
    written = (tmp_path / "preview.pdf").read_bytes()

    assert pdfs.pages(written) == pdfs.pages(shown(gm).pdf)[1:2]


def test_pictures_go_into_a_folder_of_their_own(gm, studio, tmp_path):
    gm.menu("A PNG for each card…", owner=studio.pictures_button)
    gm.pick_file(tmp_path)
    gm.wait_until(lambda: "Wrote 7 files" in gm.window.toast.text())

    assert len(list((tmp_path / "Twists").glob("*.png"))) == 7


def test_long_work_shows_progress_and_can_be_cancelled(gm, sample, studio, tmp_path):
    shown(gm)
    sample.do(
        "deck.add_cards", deck="Twists", cards=[{"text": f"card {n} " * 30} for n in range(5000)]
    )
    gm.wait_until(studio.preview.cancel_button.isVisible)
    gm.click(studio.preview.cancel_button)
    assert shown(gm) is None and "Cancelled" in studio.preview.problem.text()

    gm.menu("A PNG for each card…", owner=studio.pictures_button)
    gm.pick_file(tmp_path)
    gm.wait_for(ProgressDialog)
    gm.press("Esc")
    gm.wait_until(lambda: gm.front is gm.window)
    assert "Cancelled" in gm.window.toast.text() and not list(tmp_path.rglob("*.png"))


def test_a_packets_backs_are_remembered_apart_from_those_of_cards(gm, studio):
    def backs(subject):
        gm.choose(gm.page.subject, subject)
        return gm.page.options.choices["backs"].value(), b"/Duplex" in shown(gm).pdf

    gm.choose(studio.options.choices["backs"], "Duplex, long edge")
    assert backs("Game session packet") == ("none", False)
    gm.choose(studio.options.choices["backs"], "Duplex, short edge")
    gm.quit()
    gm.launch()

    assert backs("Decks") == ("long-edge", True)
    assert backs("Players’ packet") == ("none", False)
    assert backs("Game session packet") == ("short-edge", True)


def test_a_packets_parts_are_ticked_off_and_remembered_apart_from_the_players(gm, studio):
    def text():
        return " ".join(pdfs.pages(shown(gm).pdf))

    gm.choose(studio.subject, "Game session packet")
    assert "On your turn" in text()
    gm.click("Rules reference")
    gm.quit()
    gm.launch()

    assert "On your turn" not in text() and "one tide" in text()
    gm.choose(gm.page.subject, "Players’ packet")
    boxes = gm.page.options.parts.boxes
    assert "On your turn" in text()
    assert [part for part in boxes if boxes[part].isVisible()] == [
        "recap",
        "handouts",
        "party",
        "rules",
    ]
