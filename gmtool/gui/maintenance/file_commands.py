"""The commands that work on the whole file, behind a progress bar: check, export and import."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QFileDialog

from gmtool.core.imports import Progress
from gmtool.core.messages import Argument, series
from gmtool.core.translation import tr
from gmtool.gui.dialogs.choosers import file_chooser
from gmtool.gui.dialogs.progress import ProgressDialog
from gmtool.gui.host import Host
from gmtool.gui.jobs import in_own_workspace
from gmtool.gui.maintenance.auto_backup import AutoBackup
from gmtool.workspace.workspace import Workspace

if TYPE_CHECKING:
    from gmtool.workspace.checking import Verdict
    from gmtool.workspace.exports.packing import Packed
    from gmtool.workspace.import_report import Report

T = TypeVar("T")


class FileCommands:
    """Runs the check, export and import commands in background jobs, and reports their results."""

    def __init__(self, window: Host, auto_backup: AutoBackup) -> None:
        self._auto_backup = auto_backup
        self._window, self._workspace = window, window.workspace

    def check(self) -> None:
        from gmtool.workspace.checking import check

        self._run(
            tr("Checking"),
            lambda opened, progress: check(opened, progress=progress),
            self._show_verdict,
        )

    def export(self, *, library: bool = False) -> None:
        from gmtool.gui.maintenance.sharing import choose_export
        from gmtool.workspace.exports.campaign_files import export_campaign

        campaign = self._window.campaign
        assert campaign is not None
        record = campaign.record
        campaign_id, name = record.id, record.name
        if library:
            game = self._workspace.systems.rule_set(record.rule_set).name
            campaign_id, name = campaign.library_id, tr("The {game} library", game=game)

        def write(path: Path) -> None:
            self._run(
                tr("Export"),
                lambda opened, progress: export_campaign(opened, campaign_id, path, progress),
                self._show_export,
            )

        choose_export(self._window, campaign.preferences, name, write)

    def choose_campaign_file(self) -> None:
        window = self._window
        chooser = file_chooser(window, tr("Import"), window.preferences, window.import_files)
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.setNameFilters(["gmtool (*.gmtool)", "* (*)"])
        chooser.open()

    def import_campaigns(self, paths: Sequence[Path]) -> None:
        from gmtool.workspace.importing import import_paths

        self._run(
            tr("Importing"),
            lambda opened, progress: import_paths(opened, "", paths, progress),
            self._open_arrival,
        )

    def _open_arrival(self, report: "Report") -> None:
        self._window.open_campaign(report.campaigns[0].campaign.id)
        skipped = (series((remark.where, remark.text), ": ") for remark in report.skipped[:3])
        lines: list[Argument] = [*(campaign.line for campaign in report.campaigns), *skipped]
        self._window.toast.tell(series(lines, "\n"), problem=bool(report.skipped))

    def _run(
        self, title: str, work: Callable[[Workspace, Progress], T], then: Callable[[T], object]
    ) -> None:
        window = self._window
        self._auto_backup.follow_file()
        if window.campaign:
            window.campaign.flush()

        dialog = ProgressDialog(window, title, in_own_workspace(self._workspace, work))
        dialog.refused.connect(self._auto_backup.explain)
        dialog.run_then(then)

    def _show_verdict(self, verdict: "Verdict") -> None:
        from gmtool.gui.maintenance.verdict_dialog import VerdictDialog

        if verdict.findings:
            self._window.reload()
            VerdictDialog(self._window, verdict, self._workspace.systems).open()
        else:
            self._window.toast.tell(verdict.summary)

    def _show_export(self, packed: "Packed") -> None:
        """Reports a finished export, unless typing is unsaved, whose warning matters more."""
        campaign, toast = self._window.campaign, self._window.toast
        if campaign and not campaign.flush():
            return

        offer = (tr("Check and repair"), self.check) if packed.damaged else None
        toast.tell(series((packed.warning, packed.line), "\n"), offer, problem=bool(offer))
