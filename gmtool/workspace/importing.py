"""Imports files, folders and zips as one step, and reports what became of everything in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from gmtool.core.actions import Action, Outcome, View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, digests, unwatched
from gmtool.core.messages import Message, msg, nmsg, series
from gmtool.core.models import Model
from gmtool.core.records import Asset, Origin, Record
from gmtool.core.refusals import Refused, Unavailable, invalid
from gmtool.core.roller import Roller
from gmtool.core.system import System, Systems
from gmtool.decks.importer import deck_importer
from gmtool.files.sources import Sources, is_export
from gmtool.notes.importing import notes_importer
from gmtool.workspace.archives import open_archive
from gmtool.workspace.campaign_files import import_campaign
from gmtool.workspace.import_report import Report
from gmtool.workspace.merging import merge, pair_up
from gmtool.workspace.sharing import receive_records
from gmtool.workspace.views import StagedView, library_id
from gmtool.workspace.workspace import Workspace

DECKS, NOTES = deck_importer(), notes_importer()

_REASONS_SHOWN = 5


def import_paths(
    workspace: Workspace,
    campaign_id: str,
    paths: Iterable[Path],
    progress: Progress = unwatched,
    made_in: str = "",
    only: Importer | None = None,
) -> Report:
    """A bad file or record is skipped. If nothing at all can be read, the import is refused.

    What has no place in a library goes to the campaign `made_in`, as a step of that campaign.
    With `only`, the files are taken to be of that importer's format.
    """
    paths = list(paths)
    exports = [one for one in paths if is_export(one)]
    sources = Sources(one for one in paths if one not in exports)
    report = Report(skipped=sources.skipped)

    for path in exports:
        try:
            _read_export(workspace, path, campaign_id, made_in, report, progress)
            progress = unwatched  # It is stored, so it is too late to cancel.
        except Unavailable:
            raise
        except Refused as refusal:
            report.skipped.append(Remark(path.name, refusal.message))

    if sources.files:
        _read_files(workspace, campaign_id, sources, report, progress, made_in, only)

    report.skipped = [one for one in report.skipped if one.where not in sources.fetched]
    if not (report.by_kind() or report.campaigns):
        raise Refused(_nothing_imported(report.skipped))
    return report


def are_campaigns(paths: Sequence[Path]) -> bool:
    """Whether these are exports that need no campaign to go into, if they can be read at all."""

    def holds_records(path: Path) -> bool:
        with suppress(Refused), open_archive(path) as archive:
            return archive.manifest.holds == "records"
        return False

    return bool(paths) and all(is_export(one) and not holds_records(one) for one in paths)


def _read_export(
    workspace: Workspace,
    path: Path,
    campaign_id: str,
    made_in: str,
    report: Report,
    progress: Progress,
) -> None:
    """Shared records go to the campaign `made_in`, if there is one, unless they are a library."""
    with open_archive(path) as archive:
        if archive.manifest.holds == "campaign":
            report.campaigns.append(import_campaign(workspace, archive, progress))
            report.skipped += report.campaigns[-1].skipped
            return

        is_a_library = archive.manifest.id == library_id(archive.manifest.system)
        target = campaign_id if is_a_library else made_in or campaign_id
        received = receive_records(workspace, archive, target, progress, made_in)

    report.added += (one for one in received.added if not one.is_internal)
    report.unchanged += (one for one in received.unchanged if not one.is_internal)
    report.skipped += received.skipped


def _read_files(
    workspace: Workspace,
    campaign_id: str,
    sources: Sources,
    report: Report,
    progress: Progress,
    made_in: str,
    only: Importer | None,
) -> None:
    view = workspace.view(campaign_id)
    importers = importers_of(view.system) if only is None else [only]
    claimed = _sorted_out(sources.files, importers, view, workspace.systems, report)

    is_library = view.campaign.is_library
    personal = {
        one: claimed.pop(one)
        for one in list(claimed)
        if is_library and (one.for_campaigns or (one.prefers_campaigns and made_in))
    }
    workspace.perform(campaign_id, _reading(claimed, report, progress), made_in=made_in)
    if is_library and (report.added or report.updated):
        _fill_in_campaigns(workspace, view, report)

    if personal and made_in:
        # Something may be stored by now, so it is too late to cancel.
        workspace.perform(made_in, _reading(personal, report, unwatched))
    elif personal:
        reason = msg("It belongs in a campaign, not in a library.")
        report.skipped += (
            Remark(file.name, reason) for files in personal.values() for file in files
        )


def _reading(
    claimed: dict[Importer, list[SourceFile]], report: Report, progress: Progress
) -> Action[Model]:
    def run(view: View, args: Model, roller: Roller) -> Outcome:
        put: dict[str, Record] = {}
        assets: list[Asset] = []
        earlier = len(report.added) + len(report.updated)
        for importer, files in claimed.items():
            staged = StagedView(view, put.values())
            try:
                batch = importer.read(files, staged, progress)
            except ValidationError as error:
                raise invalid(error) from error
            put |= {record.id: record for record in _settle(batch, staged, report)}
            assets += batch.assets

        progress(1, 1)  # The last chance to cancel.
        count = len(report.added) + len(report.updated) - earlier
        label = nmsg("import {count} record", "import {count} records", count)
        records = sorted(put.values(), key=lambda one: view.system.kinds.index(type(one)))
        return Outcome(label, put=tuple(records), assets=tuple(assets))

    return Action("import", "", Model, run)


def _fill_in_campaigns(workspace: Workspace, library: View, report: Report) -> None:
    action, rule_set = library.system.after_import, library.campaign.rule_set
    for campaign in workspace.campaigns.all():
        if action and campaign.rule_set == rule_set:
            lines = workspace.perform(campaign.id, action).log
            report.warnings += (Remark(campaign.name, line) for line in lines)


def importers_of(system: System) -> Sequence[Importer]:
    """Decks come last, since nearly any table could be one."""
    return (*system.part("importers", "IMPORTERS"), NOTES, DECKS)


def _sorted_out(
    files: list[SourceFile],
    importers: Sequence[Importer],
    view: View,
    systems: Systems,
    report: Report,
) -> dict[Importer, list[SourceFile]]:
    """In the importers' own order."""
    claimed = defaultdict(list)
    for file in files:
        try:
            importer = importer_for(file, importers)
            if importer is None:
                raise Refused(_foreign(file, view.system, systems))
            claimed[importer].append(file)
        except Refused as refusal:
            report.skipped.append(Remark(file.name, refusal.message))
    return {one: claimed[one] for one in importers if one in claimed}


def importer_for(file: SourceFile, importers: Sequence[Importer]) -> Importer | None:
    """What looks like broken JSON to one importer may be a sound table to the next."""
    refusals = []
    for importer in importers:
        try:
            if importer.recognises(file):
                return importer
        except Refused as refusal:
            refusals.append(refusal)

    if refusals:
        raise refusals[0]
    return None


def _foreign(file: SourceFile, system: System, systems: Systems) -> Message:
    for other in (other for other in systems if other is not system):
        if importer := importer_for(file, importers_of(other)):
            return msg(
                "This is {format}, which needs a campaign of {games}.",
                format=importer.name,
                games=series((rule_set.name for rule_set in other.rule_sets), " / "),
            )

    known = series(importer.name for importer in importers_of(system))
    return msg("This is not a format that this game imports: {known}.", known=known)


def _settle(batch: Batch, view: View, report: Report) -> list[Record]:
    """Sorts a batch into the report, and returns the records to write."""
    report.skipped += batch.skipped
    report.warnings += batch.warnings
    report.notes += batch.notes
    report.unchanged += batch.unchanged

    incoming = _without_repeats(batch.records, report)
    completed = {record.id: record for record in batch.completed}
    kinds = {type(record) for record in incoming}
    stored = [completed.get(old.id, old) for kind in kinds for old in view.all(kind)]
    pairs = pair_up(incoming, stored)

    put = []
    for new in incoming:
        if new.id not in pairs:
            report.added.append(new)
            put.append(new)
            continue

        merged = merge(new, pairs[new.id])
        was_completed = completed.pop(merged.record.id, None) is not None
        (report.updated if merged.changed or was_completed else report.unchanged).append(
            merged.record
        )
        if was_completed or merged.record != pairs[new.id]:
            put.append(merged.record)
        if merged.kept:
            edits = msg(
                "Your own edits were kept: {fields}.",
                fields=series(name.replace("_", " ") for name in merged.kept),
            )
            report.warnings.append(Remark(merged.record.name, edits))

    report.updated += completed.values()
    return [*put, *completed.values()]


def _without_repeats(records: list[Record], report: Report) -> list[Record]:
    """An exact repeat loses nothing. A second record under one id is left out, and reported."""
    first: dict[object, Record] = {}
    for record in records:
        origin = record.origin or Origin(format="", key=record.id)
        earlier = first.setdefault((record.kind, origin.key or str(origin.digests)), record)
        if earlier is record:
            continue

        where = f"{origin.file}: {record.name}"
        if digests(earlier) == origin.digests:
            report.warnings.append(Remark(where, msg("It is there twice, and was taken once.")))
        else:
            reason = msg("It has the same id as “{name}”.", name=earlier.name)
            report.skipped.append(Remark(where, reason))
    return list(first.values())


def _nothing_imported(skipped: list[Remark]) -> Message:
    if not skipped:
        return msg("Nothing was imported: there are no records in what you chose.")

    reasons = [series((one.where, one.text), ": ") for one in skipped[:_REASONS_SHOWN]]
    more = "…" if len(skipped) > _REASONS_SHOWN else None
    return msg("Nothing was imported. {reasons}", reasons=series([*reasons, more], "\n"))
