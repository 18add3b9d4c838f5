"""The print studio's page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QHideEvent
from PySide6.QtWidgets import QDialog, QMenu

from gmtool.core.actions import View
from gmtool.core.imports import Progress
from gmtool.core.messages import Argument, msg, nmsg
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.files.atomic import write_file
from gmtool.files.naming import unused_folder
from gmtool.gui.dialogs.choosers import ask_for_folder, choose_save
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.jobs import in_own_view
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.studio.options import OptionsPanel
from gmtool.gui.studio.preview import PdfPreview
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import caption
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.gui.widgets.record_checks import RecordChecks
from gmtool.printing.document import Printed
from gmtool.printing.orders import CALIBRATION, Order, Subject, subjects_of
from gmtool.workspace.touched import Touched

_LEFT_WIDTH, _RIGHT_WIDTH = 250, 290


class StudioPage(Page):
    """The Print page: choose what to print, preview it, and save it or send it to a printer."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign)
        self._subjects = {subject.id: subject for subject in subjects_of(campaign.system)}
        self._waiting: Callable[[Printed], None] | None = None

        titles = ((key, subject.title) for key, subject in self._subjects.items())
        self.subject = Choice(tr("What to print"), titles, campaign.recall("print subject", ""))
        self.records, self.options = RecordChecks(campaign), OptionsPanel(campaign)
        self.preview = PdfPreview(campaign)
        self.pictures_button = menu_button(tr("Pictures"), self._fill_pictures, tr("Pictures"))
        self.save_button = Button(
            tr("Save PDF…"), partial(self._when_ready, self._choose_file), key="Ctrl+S"
        )
        self.print_button = Button(
            tr("Print…"),
            partial(self._when_ready, self._choose_printer),
            key="Ctrl+P",
            primary=True,
        )

        left = Panel(caption(tr("What to print")), self.subject, (self.records, 99), STRETCH)
        right = Panel(caption(tr("Options")), (Scroller(self.options), 1))
        left.setFixedWidth(_LEFT_WIDTH)
        right.setFixedWidth(_RIGHT_WIDTH)
        header = self.header(
            tr("Print studio"), self.pictures_button, self.save_button, self.print_button
        )
        self.lay_out(header, (row(left, (self.preview, 1), right, spacing=theme.PAD), 1))
        self.setFocusProxy(self.subject)

        self.subject.chosen.connect(self.refresh)
        self.records.changed.connect(self._note_records)
        self.options.changed.connect(self._order)
        self.options.calibrating.connect(self._calibrate)
        self.preview.settled.connect(self._go_on)

    def choose(self, subject: str, records: Sequence[str]) -> None:
        self.subject.setCurrentIndex(list(self._subjects).index(subject))
        self.campaign.remember(f"print {subject}", list(records))
        self.records.search.clear()
        self.refresh()

    def follow(self, touched: Touched) -> None:
        if touched:
            self.refresh()

    def refresh(self) -> None:
        subject, campaign = self._subject(), self.campaign
        campaign.remember("print subject", subject.id)
        self.records.setVisible(subject.kind is not None)
        if subject.kind is not None:
            self.records.show_kind(
                subject.kind, campaign.recall(f"print {subject.id}", list[str]())
            )
            if not self.records.ticked():
                self.records.show_kind(subject.kind, subject.usual_records(campaign.view()))
        self.options.show_for(subject)
        self.pictures_button.setVisible(subject.is_cards)
        self._order()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.preview.stop()

    def _subject(self) -> Subject:
        return self._subjects[self.subject.value() or CALIBRATION]

    def _calibrate(self) -> None:
        self.choose(CALIBRATION, ())

    def _note_records(self) -> None:
        self.campaign.remember(f"print {self._subject().id}", self.records.ticked())
        self._order()

    def _current_order(self) -> Order:
        subject = self._subject()
        records = self.records.ticked() if subject.kind else []
        panel = self.options
        options = panel.options_for(subject)
        return Order(subject, records, options, panel.chosen_extras(), panel.parts.left_out())

    def _order(self) -> None:
        self._waiting = None
        self.preview.show_order(self._current_order())
        self._enable(True)

    def _enable(self, is_possible: bool) -> None:
        self.save_button.setEnabled(is_possible)
        self.print_button.setEnabled(is_possible)

    def _when_ready(self, step: Callable[[Printed], None]) -> None:
        """Runs `step` once the preview is up to date, so that the PDF matches the options."""
        self._waiting = step
        if not self.preview.is_busy:
            self._go_on()

    def _go_on(self) -> None:
        step, self._waiting = self._waiting, None
        self._enable(self.preview.printed is not None)
        if step and self.preview.printed:
            step(self.preview.printed)

    def _choose_file(self, printed: Printed) -> None:
        name = self._current_order().name(self.campaign.view())
        save = partial(self._save, printed.pdf)
        choose_save(self, tr("Save PDF"), self.campaign.preferences, save, name, "pdf")

    def _save(self, pdf: bytes, path: Path) -> None:
        try:
            write_file(path, pdf)
        except Refused as refusal:
            self._tell_of(refusal)
        else:
            self._offer_to_open(msg("Wrote {path}", path=str(path)), path)

    def _choose_printer(self, printed: Printed) -> None:
        from PySide6.QtPrintSupport import QPrintDialog

        from gmtool.gui.studio import printer as printing

        if not printing.has_printer():
            none = msg("No printer is installed. Add one, or save the PDF and print it elsewhere.")
            self.campaign.toast.tell(none, (tr("Save PDF…"), partial(self._choose_file, printed)))
            return

        order = self._current_order()
        printer = printing.prepared_printer(
            order.name(self.campaign.view()), order.options.paper, order.backs
        )

        def tell(pages: int) -> None:
            self.campaign.toast.tell(
                nmsg(
                    "Sent {count} page to the printer.", "Sent {count} pages to the printer.", pages
                )
            )

        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, printed.pages)

        def finish(result: int) -> None:
            dialog.deleteLater()
            if result != QDialog.DialogCode.Accepted:
                return
            if path := printing.file_wanted_at_once(printer):
                self._save(printing.chosen_pages(printed.pdf, printer), path)
            else:
                self._work(tr("Printing"), partial(printing.send, printed.pdf, printer), tell)

        dialog.finished.connect(finish)
        # PySide offers this dialog only the form of `open` that takes a slot's name.
        QDialog.open(dialog)

    def _fill_pictures(self, menu: QMenu) -> None:
        from gmtool.printing.cards.images import write_pngs, write_tabletop_sheets

        add_item(menu, tr("A PNG for each card…"), partial(self._choose_folder, write_pngs))
        add_item(
            menu,
            tr("Sheets for Tabletop Simulator…"),
            partial(self._choose_folder, write_tabletop_sheets),
        )

    def _choose_folder(self, write: Callable[..., Any]) -> None:
        """Asks for a folder, and writes the pictures into a new folder inside it."""
        order = self._current_order()
        name = order.name(self.campaign.view())

        def begin(paths: list[Path]) -> None:
            folder = unused_folder(paths[0], name)

            def work(view: View, progress: Progress) -> object:
                return write(order.run(view, progress), folder, progress).told

            tell = partial(self._offer_to_open, path=folder)
            self._work(tr("Pictures"), in_own_view(self.campaign, work), tell)

        ask_for_folder(self, tr("Pictures"), self.campaign.preferences, begin, saves=True)

    def _work(
        self, title: str, work: Callable[[Progress], object], then: Callable[[Any], None]
    ) -> None:
        dialog = ProgressDialog(self, title, work)
        dialog.succeeded.connect(then)
        dialog.job.refused.connect(self._tell_of)
        dialog.begin()

    def _tell_of(self, refusal: Refused) -> None:
        self.campaign.toast.tell(refusal.message, problem=True)

    def _offer_to_open(self, line: Argument, path: Path) -> None:
        address = QUrl.fromLocalFile(str(path))
        self.campaign.toast.tell(line, (tr("Open it"), lambda: QDesktopServices.openUrl(address)))
