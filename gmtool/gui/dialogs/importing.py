"""Chooses files, imports them in the background, and reports on them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtool.core.imports import Importer, Progress, Remark, SourceFile
from gmtool.core.messages import Argument, first_few, msg, nmsg, series
from gmtool.core.records import Place
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.decks.deck_files import Choices, tables_of
from gmtool.decks.importer import deck_importer
from gmtool.files.sources import Sources
from gmtool.gui.dialogs.choosers import file_chooser
from gmtool.gui.dialogs.deck_columns import ColumnsDialog
from gmtool.gui.dialogs.dialog import Dialog
from gmtool.gui.dialogs.import_offer import file_names
from gmtool.gui.jobs import Job, JobBar, in_own_workspace
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import Elided, caption, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.odds import Statistic, Statistics
from gmtool.gui.widgets.rich_text import LogView
from gmtool.gui.widgets.segments import Segments
from gmtool.workspace.import_report import Report
from gmtool.workspace.importing import NothingImported, import_paths
from gmtool.workspace.recognising import DECKS, importer_for, importers_of
from gmtool.workspace.workspace import Workspace

_NAMES_SHOWN = 200
_HEIGHT_WITH_A_REPORT = 660


class ImportDialog(Dialog):
    """The dialog that imports files in a background job and shows the report."""

    imported = Signal()

    def __init__(self, parent: QWidget, campaign: OpenCampaign, *, as_decks: bool = False) -> None:
        super().__init__(parent, tr("Import"))
        self._campaign, self._as_decks = campaign, as_decks
        self._job: Job | None = None

        game = campaign.workspace.systems.rule_set(campaign.record.rule_set).name
        self.destination = Segments(
            tr("Import into"),
            ((True, tr("The {game} library", game=game)), (False, tr("This campaign only"))),
        )
        self.destination.set_value(campaign.recall("import to library", True))
        self.files_button = Button(
            tr("Choose files…"),
            lambda: self._choose(QFileDialog.FileMode.ExistingFiles),
            primary=True,
        )
        self.folder_button = Button(
            tr("Choose a folder…"), lambda: self._choose(QFileDialog.FileMode.Directory)
        )

        self._offered: Sequence[Path] = ()
        self._names = Elided("", Type.STRONG)
        self.import_button = Button(tr("Import"), lambda: self.start(self._offered), primary=True)

        formats = series(importer.name for importer in importers_of(campaign.system))
        self._formats = label(
            tr(
                "Reads {formats}: files, folders or zips. You can also drop them on the window.",
                formats=formats,
            ),
            wrap=True,
        )
        self._start = holder(
            column(
                self._formats,
                self._names,
                row(label(tr("Import into")), self.destination, STRETCH),
                hint(
                    tr(
                        "Every {game} campaign can use what is in its library. "
                        "Characters, notes and decks always go into this campaign.",
                        game=game,
                    )
                ),
                row(self.files_button, self.folder_button, STRETCH),
            )
        )
        self._bar = JobBar()
        self.notice = Notice()
        self.figures = Statistics()
        self.details = LogView(tr("Report"), campaign.system.glyph)
        self._report = Panel(caption(tr("Report")), self.figures, (self.details, 1))
        self._report.setMinimumHeight(250)
        self._arrived = Place("")
        self.show_button = Button(tr("Show them"), self._go_to_them)
        self.close_button = Button(tr("Close"), self.reject, shown_key="Esc")

        self.lay_out(
            self._start,
            self._bar,
            self.notice,
            (self._report, 1),
            row(STRETCH, self.show_button, self.close_button, self.import_button),
        )
        self.setMinimumWidth(680)
        self._bar.hide()
        self.show_button.hide()
        self._report.hide()
        self.offer(())

    def offer(self, paths: Sequence[Path]) -> None:
        """Shows files that are already chosen, and waits for the GM to say where they go.

        With none, it shows the buttons that choose some.
        """
        self._offered = paths
        self._names.setText(file_names(paths))
        is_offer = bool(paths)
        for widget in (self._names, self.import_button):
            widget.setVisible(is_offer)
        for other in (self._formats, self.files_button, self.folder_button):
            other.setVisible(not is_offer)
        (self.import_button if is_offer else self.files_button).setFocus()

    def start(self, paths: Sequence[Path]) -> None:
        """Imports some files.

        A single table of cards first opens a dialog to confirm its columns.
        """
        file = self._lone_deck_table(paths)
        if file is None:
            self.read(paths, deck_importer(Choices()) if self._as_decks else None)
            return

        dialog = ColumnsDialog(self, file)
        dialog.accepted.connect(lambda: self.read(paths, deck_importer(dialog.choices())))
        dialog.open()

    def _lone_deck_table(self, paths: Sequence[Path]) -> SourceFile | None:
        """Returns the file if `paths` is a single table of cards.

        The import itself reports any errors.
        """
        if len(paths) != 1 or paths[0].suffix.lower() == ".zip" or not os.path.isfile(paths[0]):  # noqa: PTH113
            return None

        with suppress(Refused):
            for file in Sources(paths).files[:1]:
                importers = importers_of(self._campaign.system)
                if tables_of(file) and (self._as_decks or importer_for(file, importers) is DECKS):
                    return file
        return None

    def read(self, paths: Sequence[Path], only: Importer | None) -> None:
        campaign = self._campaign
        campaign.flush()
        campaign.remember("import to library", self.destination.value())
        scope = campaign.library_id if self.destination.value() else campaign.id

        def work(workspace: Workspace, progress: Progress) -> Report:
            return import_paths(workspace, scope, paths, progress, campaign.id, only)

        self._job = Job(self, in_own_workspace(campaign.workspace, work))
        self._bar.follow(self._job)
        self._job.succeeded.connect(self._show_report)
        self._job.refused.connect(self._show_refusal)
        self._job.finished.connect(lambda: self._set_busy(False))
        self._set_busy(True)
        self._job.begin()

    def event(self, event: QEvent) -> bool:
        """Keeps the dialog tall enough for its wrapped text, which Qt's own minimum ignores."""
        may_differ = event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize)
        if may_differ and (layout := self.layout()):
            self.setMinimumHeight(layout.totalMinimumHeightForWidth(self.width()))
        return super().event(event)

    def done(self, result: int) -> None:
        """Closes the dialog. During an import it only cancels, since a report may still come."""
        if self._job and self._job.isRunning():
            self._job.cancel()
        else:
            super().done(result)

    def _choose(self, mode: QFileDialog.FileMode) -> None:
        chooser = file_chooser(self, tr("Import"), self._campaign.preferences, self.start)
        chooser.setFileMode(mode)
        chooser.open()

    def _set_busy(self, busy: bool) -> None:
        self._start.setEnabled(not busy)
        self._bar.setVisible(busy)
        self.close_button.set_label(tr("Cancel") if busy else tr("Close"))
        if busy:
            self.offer(())
            self.notice.dismiss()
        self.close_button.setFocus()

    def _show_refusal(self, refusal: Refused) -> None:
        self.show_button.hide()
        if isinstance(refusal, NothingImported) and len(refusal.report.skipped) > 1:
            self._show_report(refusal.report)
        else:
            self._report.hide()
            self.notice.tell(refusal.message, problem=True)

    def _show_report(self, report: Report) -> None:
        counts = (
            (report.added, tr("added")),
            (report.updated, tr("changed")),
            (report.unchanged, tr("unchanged")),
            (report.skipped, tr("skipped")),
        )
        self.figures.show_figures([Statistic(str(len(group)), name) for group, name in counts])
        self.details.say(_details(report, self._campaign.record.rule_set))
        self.details.moveCursor(QTextCursor.MoveOperation.Start)
        self._report.show()
        self._make_room()
        self.imported.emit()
        if report.by_kind():
            self._arrived = report.first_place(self._campaign.system)
            self.show_button.show()

    def _make_room(self) -> None:
        """Grows for the report, and moves up if its buttons would then be off the screen."""
        screen = self.screen().availableGeometry()
        self.resize(self.width(), max(self.height(), min(_HEIGHT_WITH_A_REPORT, screen.height())))
        if (over := self.frameGeometry().bottom() - screen.bottom()) > 0:
            self.move(self.x(), max(screen.top(), self.y() - over))

    def _go_to_them(self) -> None:
        self.accept()
        self._campaign.opening.emit(self._arrived)


def _details(report: Report, rule_set: str) -> list[Argument]:
    lines: list[Argument] = [
        msg(
            "**{kind}**: {added} added, {updated} changed, {unchanged} unchanged",
            kind=kind.title_in(rule_set),
            **counts,
        )
        for kind, counts in report.by_kind().items()
    ]
    lines += (campaign.line for campaign in report.campaigns)
    if report.updated:
        names = [record.name for record in report.updated]
        lines += ["", msg("**Changed**"), first_few(names, _NAMES_SHOWN)]

    skipped = nmsg("**{count} skipped**", "**{count} skipped**", len(report.skipped))
    warned = nmsg("**{count} warning**", "**{count} warnings**", len(report.warnings))
    return [
        *(lines or [msg("Nothing was imported.")]),
        *_remarks(skipped, report.skipped),
        *_remarks(warned, report.warnings),
        *_remarks(msg("**How the files were read**"), report.notes),
    ]


def _remarks(heading: Argument, remarks: list[Remark]) -> list[Argument]:
    return (
        ["", heading, *(series((remark.where, remark.text), ": ") for remark in remarks)]
        if remarks
        else []
    )
