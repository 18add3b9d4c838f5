"""Imports files, folders and zips as one step, and reports what became of everything in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from gmtool.core.actions import Action, Outcome, View
from gmtool.core.imports import Importer, Progress, Remark, SourceFile, unwatched
from gmtool.core.messages import Message, first_few, msg, nmsg, series
from gmtool.core.models import Model
from gmtool.core.records import Asset, Record, is_shipped
from gmtool.core.refusals import Refused, Unavailable, invalid
from gmtool.core.roller import Roller
from gmtool.files.sources import Sources, is_export
from gmtool.workspace.exports.archive_format import Manifest
from gmtool.workspace.exports.archives import open_archive
from gmtool.workspace.exports.campaign_files import import_campaign
from gmtool.workspace.exports.packing import lost_pictures
from gmtool.workspace.exports.receiving import Delivery, take_in, unwrap
from gmtool.workspace.import_report import Report
from gmtool.workspace.joint_history import linking_key
from gmtool.workspace.recognising import importers_of, sorted_out
from gmtool.workspace.settling import settle
from gmtool.workspace.views import StagedView, library_id
from gmtool.workspace.workspace import Workspace

_REASONS_SHOWN = 5


class NothingImported(Refused):
    """Raised when no file could be read. Its message has the first reasons, and its report all."""

    def __init__(self, report: Report) -> None:
        super().__init__(_nothing_imported(report.skipped))
        self.report = report


@dataclass
class _Load:
    """All that goes to one campaign or library, as one step."""

    deliveries: list[tuple[str, Delivery]] = field(default_factory=list)
    """The shared `.gmtool` files, each with its file name."""

    files: dict[Importer, list[SourceFile]] = field(default_factory=dict)


def import_paths(
    workspace: Workspace,
    campaign_id: str,
    paths: Iterable[Path],
    progress: Progress = unwatched,
    made_in: str = "",
    only: Importer | None = None,
) -> Report:
    """Imports files, skipping bad files and records. It refuses if nothing can be read.

    What has no place in a library goes to the campaign `made_in`, as a step of that campaign.
    With `only`, the files are taken to be of that importer's format.
    """
    paths = list(paths)
    exports = [path for path in paths if is_export(path)]
    with closing(Sources(path for path in paths if path not in exports)) as sources:
        report = Report(skipped=sources.skipped)
        loads: dict[str, _Load] = defaultdict(_Load, {campaign_id: _Load()})

        for path in exports:
            with _skipping(path.name, report), open_archive(path) as archive:
                if archive.manifest.holds == "campaign":
                    report.campaigns.append(import_campaign(workspace, archive, progress))
                    report.skipped += report.campaigns[-1].skipped
                    progress = unwatched  # It is stored, so it is too late to cancel.
                else:
                    target = _home_of(workspace, archive.manifest, campaign_id, made_in)
                    delivery = unwrap(workspace, archive, target, progress)
                    loads[target].deliveries.append((path.name, delivery))

        if campaign_id and sources.files:
            view = workspace.view(campaign_id)
            importers = importers_of(view.system) if only is None else [only]
            claimed = sorted_out(sources.files, importers, view, workspace.systems, report)
            scopes = workspace.view(made_in).scopes() if made_in else []
            for importer, files in claimed.items():
                _assign(
                    importer, files, _destination(importer, view, made_in), scopes, loads, report
                )

        link = linking_key()
        for target, load in loads.items():
            if load.files or load.deliveries:
                _store(workspace, target, load, report, progress, made_in, link)
                progress = unwatched

    report.skipped = [remark for remark in report.skipped if remark.where not in sources.fetched]
    if not (report.by_kind() or report.campaigns):
        raise NothingImported(report)
    return report


def are_campaigns(paths: Sequence[Path]) -> bool:
    """Whether all the paths are exports of whole campaigns, or unreadable exports."""

    def holds_records(path: Path) -> bool:
        with suppress(Refused), open_archive(path) as archive:
            return archive.manifest.holds == "records"
        return False

    return bool(paths) and all(is_export(path) and not holds_records(path) for path in paths)


@contextmanager
def _skipping(name: str, report: Report) -> Iterator[None]:
    try:
        yield
    except Unavailable:
        raise
    except Refused as refusal:
        report.skipped.append(Remark(name, refusal.message))


def _destination(importer: Importer, view: View, made_in: str) -> str:
    """Returns the id of the campaign or library for an importer's records, or "" if none fits."""
    is_personal = importer.for_campaigns or (importer.prefers_campaigns and made_in)
    return made_in if view.campaign.is_library and is_personal else view.campaign.id


def _home_of(workspace: Workspace, manifest: Manifest, campaign_id: str, made_in: str) -> str:
    """Chooses where shared records go. In the window, a record returns to where it already is."""
    if manifest.id == library_id(manifest.system):
        return campaign_id

    scopes = workspace.view(made_in).scopes() if made_in and not is_shipped(manifest.id) else []
    homes = (scope.campaign.id for scope in scopes if scope.located([manifest.id]))
    return next(homes, made_in or campaign_id)


def _assign(
    importer: Importer,
    files: list[SourceFile],
    target: str,
    scopes: Sequence[View],
    loads: dict[str, _Load],
    report: Report,
) -> None:
    """Assigns files to the target. Rows exported from one of the `scopes` go back there."""
    if not target:
        reason = msg("It belongs in a campaign, not in a library.")
        report.skipped += (Remark(file.name, reason) for file in files)
        return

    for file in files:
        found = {scope.campaign.id: importer.exported_from(file, scope) for scope in scopes}
        here = found.pop(target, set())
        away = {home: ids - here for home, ids in found.items() if ids - here}
        for home, ids in away.items():
            loads[home].files.setdefault(importer, []).append(replace(file, wants=ids.__contains__))

        gone = frozenset[str]().union(*away.values())
        rest = replace(file, wants=partial(_is_not_among, gone)) if gone else file
        loads[target].files.setdefault(importer, []).append(rest)


def _is_not_among(ids: frozenset[str], record_id: str) -> bool:
    return record_id not in ids


def _store(
    workspace: Workspace,
    target: str,
    load: _Load,
    report: Report,
    progress: Progress,
    made_in: str,
    link: str,
) -> None:
    action = _reading(load, report, progress)
    done = workspace.perform(target, action, made_in=made_in, merge_key=link)
    for _, delivery in load.deliveries:
        report.skipped += lost_pictures(workspace, delivery.indexed)

    view = workspace.view(target)
    if view.campaign.is_library and done.touched:
        _fill_in_campaigns(workspace, view, report, link)


def _reading(load: _Load, report: Report, progress: Progress) -> Action[Model]:
    def run(view: View, args: Model, roller: Roller) -> Outcome:
        put: dict[str, Record] = {}
        assets: list[Asset] = []
        earlier = len(report.added) + len(report.updated)
        for name, delivery in load.deliveries:
            with _skipping(name, report):
                taken = take_in(StagedView(view, put.values()), delivery, report)
                put |= {record.id: record for record in taken}
                assets += delivery.assets

        for importer, files in load.files.items():
            staged = StagedView(view, put.values())
            try:
                settled, pictures = settle(
                    partial(importer.read, files, staged, progress), staged, report
                )
            except ValidationError as error:
                raise invalid(error) from error
            put |= {record.id: record for record in settled}
            assets += pictures

        progress(1, 1)  # The last chance to cancel.
        count = len(report.added) + len(report.updated) - earlier
        label = nmsg("import {count} record", "import {count} records", count)
        records = sorted(put.values(), key=lambda record: view.system.kinds.index(type(record)))
        return Outcome(label, put=tuple(records), assets=tuple(assets))

    return Action("import", "", Model, run)


def _fill_in_campaigns(workspace: Workspace, library: View, report: Report, link: str) -> None:
    action, rule_set = library.system.after_import, library.campaign.rule_set
    for campaign in workspace.campaigns.all():
        if action and campaign.rule_set == rule_set:
            lines = workspace.perform(campaign.id, action, merge_key=link).log
            report.warnings += (Remark(campaign.name, line) for line in lines)


def _nothing_imported(skipped: list[Remark]) -> Message:
    if not skipped:
        return msg("Nothing was imported: there are no records in what you chose.")

    reasons = [series((remark.where, remark.text), ": ") for remark in skipped]
    return msg("Nothing was imported. {reasons}", reasons=first_few(reasons, _REASONS_SHOWN, "\n"))
