"""Shows the very PDF that will be saved."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QFileDialog, QFrame, QWidget

from gmtool.core.messages import msg, series
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.files.atomic import write_file
from gmtool.gui.dialogs.dialog import Dialog, file_chooser
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import Button, Segments
from gmtool.gui.widgets.layouts import STRETCH, row
from gmtool.gui.widgets.notice import Notice
from gmtool.printing.paper import Paper, usual_paper
from gmtool.printing.sheets import print_sheets


class SheetPreview(Dialog):
    def __init__(self, parent: QWidget, session: Session, records: Sequence[Record]) -> None:
        self._name = records[0].name if len(records) == 1 else session.view().campaign.name
        super().__init__(parent, tr("Print {name}", name=self._name))
        self._session, self._records = session, records
        self._pdf = b""

        self._document = QPdfDocument(self)
        self._buffer = QBuffer(self)
        view = QPdfView(self)
        view.setAccessibleName(tr("Preview"))
        view.setFrameShape(QFrame.Shape.NoFrame)
        view.setPageMode(QPdfView.PageMode.MultiPage)
        view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        view.setDocument(self._document)

        self.notice = Notice()
        self.paper = Segments(tr("Paper"), ((Paper.A4, "A4"), (Paper.LETTER, tr("Letter"))))
        last = session.preferences.get("paper", "")
        self.paper.set_value(Paper(last) if last in list(Paper) else usual_paper())
        self.paper.chosen.connect(self._render)
        self.save_button = Button(
            tr("Save PDF…"), self._choose_file, shown_key="Enter", primary=True
        )

        buttons = row(
            self.paper, STRETCH, Button(tr("Close"), self.reject, shown_key="Esc"), self.save_button
        )
        self.lay_out((view, 1), self.notice, buttons)
        self.resize(720, max(480, parent.window().height() - 60))
        self.save_button.setFocus()
        self._render()

    def _render(self) -> None:
        paper = self.paper.value() or usual_paper()
        self._session.preferences.set("paper", paper)
        printed = print_sheets(self._session.view(), self._records, paper)
        if printed.warnings:
            self.notice.tell(series(printed.warnings, " "), problem=True)

        self._pdf = printed.pdf
        self._document.close()
        self._buffer.close()
        self._buffer.setData(printed.pdf)
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self._document.load(self._buffer)

    def _choose_file(self) -> None:
        chooser = file_chooser(
            self, tr("Save PDF"), self._session.preferences, lambda paths: self._save(paths[0])
        )
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setNameFilter("PDF (*.pdf)")
        chooser.setDefaultSuffix("pdf")
        chooser.selectFile(re.sub(r'[<>:"/\\|?*]', "-", self._name)[:60] + ".pdf")
        chooser.open()

    def _save(self, path: Path) -> None:
        try:
            write_file(path, self._pdf)
        except Refused as refusal:
            self.notice.tell(refusal.message, problem=True)
            return

        address = QUrl.fromLocalFile(str(path))
        offer = (tr("Open to print"), lambda: QDesktopServices.openUrl(address))
        self._session.toast.tell(msg("Wrote {path}", path=str(path)), offer)
        self.accept()
