"""Exports a whole campaign, history and all, and imports one exactly as it was."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pydantic import JsonValue

from gmtool.core.imports import Progress, Remark, unwatched
from gmtool.core.messages import Message, nmsg
from gmtool.core.models import Model, Name
from gmtool.core.records import Campaign
from gmtool.core.refusals import Unreadable, validated
from gmtool.core.system import System
from gmtool.files.json_files import read_json
from gmtool.files.limits import MEGABYTE
from gmtool.store.history import State, Step
from gmtool.store.snapshots import Change, Snapshot
from gmtool.store.store import Store
from gmtool.workspace import snapshots
from gmtool.workspace.campaigns import checked_options, known_options
from gmtool.workspace.exports.archive_format import FiledStep, Latest, Manifest
from gmtool.workspace.exports.archives import Archive
from gmtool.workspace.exports.library_needs import library_needs, sort_arrivals, with_other_ids
from gmtool.workspace.exports.packing import Packed, lost_pictures, pack, unpack
from gmtool.workspace.views import library_id
from gmtool.workspace.workspace import Workspace

LARGEST_UNDO = 128 * MEGABYTE
"""The most undo data in an export. Steps beyond it keep their log, but cannot be undone."""

_LARGEST_STEP = 16 * MEGABYTE
_HASH = re.compile(r"\b[0-9a-f]{64}\b")


def export_campaign(
    workspace: Workspace, campaign_id: str, path: Path, progress: Progress = unwatched
) -> Packed:
    """Exports a campaign with the library records it needs, or a library without its history."""
    store, pictures = workspace.store, set[str]()
    with store.snapshot():
        view = workspace.view(campaign_id)
        campaign, records = view.campaign, store.records.everything(campaign_id)
        library = library_needs(view, records)
        history = [] if campaign.is_library else _history(store, campaign_id, pictures, progress)

    manifest = Manifest(
        holds="records" if campaign.is_library else "campaign",
        system=campaign.rule_set,
        id=campaign.id,
        name=campaign.name,
        options=campaign.options,
    )
    return pack(workspace, path, manifest, records, library, history, pictures, progress)


def _history(
    store: Store, campaign_id: str, pictures: set[str], progress: Progress
) -> list[FiledStep]:
    """Returns the steps to export, oldest first, with as much undo and redo data as fits.

    The pictures that those steps need are added to `pictures`.
    """
    steps = store.history.steps(campaign_id, None)
    wanted = {step.id for step in steps if step.state is not State.FINAL}

    # A step that loses the one before it needs a whole snapshot, so the sizes are taken again.
    while (kept := _fitting(steps, filed := _filed(store, steps, wanted, progress))) != wanted:
        wanted = kept

    for change in (change for step in filed.values() for change in step.changes):
        pictures.update(_HASH.findall(change.model_dump_json()))
    return [
        filed.get(step.id) or FiledStep.of(replace(step, state=State.FINAL), (), {})
        for step in steps
        if step.id in filed or not step.is_undone
    ]


def _filed(
    store: Store, steps: list[Step], wanted: set[int], progress: Progress
) -> dict[int, FiledStep]:
    """Converts the wanted steps for export, by id, leaving out damaged ones."""
    filed, latest = {}, Latest()
    for step in (step for step in steps if step.id in wanted):
        progress(0, 0)
        with suppress(Unreadable):
            filed[step.id] = FiledStep.of(step, store.history.changes(step), latest)
    return filed


def _fitting(steps: list[Step], filed: dict[int, FiledStep]) -> set[int]:
    """The ids of the steps nearest to the present, up to the first that is lost or too large."""
    kept, room = set(), LARGEST_UNDO
    for state, outwards in ((State.DONE, steps[::-1]), (State.UNDONE, steps)):
        for step in (step for step in outwards if step.state is state):
            if step.id not in filed:
                break
            size = sum(len(change.model_dump_json()) for change in filed[step.id].changes)
            if size > min(room, _LARGEST_STEP):
                break
            room -= size
            kept.add(step.id)
    return kept


class Arrived(NamedTuple):
    """The result of importing a whole campaign."""

    campaign: Campaign
    records: int
    skipped: list[Remark]

    @property
    def line(self) -> Message:
        return nmsg(
            "Imported the campaign **{name}**, with {count} record.",
            "Imported the campaign **{name}**, with {count} records.",
            self.records,
            name=self.campaign.name,
        )


def import_campaign(
    workspace: Workspace, archive: Archive, progress: Progress = unwatched
) -> Arrived:
    """Imports a campaign in one transaction, skipping records that were exported damaged."""
    manifest, store = archive.manifest, workspace.store
    rule_set = workspace.systems.rule_set(manifest.system).id
    system = workspace.systems.of(rule_set)
    snapshots.as_text(manifest)
    checked_options(system, known_options(system, manifest.options))
    shared, skipped = unpack(archive.library(), manifest.name, system, progress)

    with store.transaction():
        lacking, other_ids = sort_arrivals(workspace.view(library_id(rule_set)), shared)
        store.records.write(library_id(rule_set), lacking, ())

        def relinked(snapshot: Snapshot) -> Snapshot:
            return with_other_ids(snapshot, other_ids)

        records, lost = unpack(map(relinked, archive.records()), manifest.name, system, progress)
        campaign = workspace.campaigns.receive(
            Campaign(
                id=manifest.id, name=manifest.name, rule_set=rule_set, options=manifest.options
            )
        )
        store.records.write(campaign.id, records, ())

        latest = Latest()
        for filed in archive.steps():
            progress(0, 0)
            step, changes = filed.in_campaign(campaign.id, latest)
            changes = [
                Change(key, before and relinked(before), after and relinked(after))
                for key, before, after in changes
            ]
            store.history.append(step, [_checked(change, campaign, system) for change in changes])
        for asset in archive.pictures():
            progress(0, 0)
            store.assets.put(asset)

    skipped += (*lost, *lost_pictures(workspace, (*records, *lacking)))
    return Arrived(campaign, len(records), skipped)


def _checked(change: Change, campaign: Campaign, system: System) -> Change:
    """Validates a change to the campaign's own settings, which undo would not validate."""
    own = [
        snapshot
        for snapshot in (change.before, change.after)
        if snapshot and snapshot.kind == snapshots.CAMPAIGN
    ]
    for snapshot in own:
        settings = validated(_Settings, read_json(snapshot.body.encode(), "utf-8"))
        checked_options(system, known_options(system, settings.options))
    return change._replace(record_id=campaign.id) if own else change


class _Settings(Model):
    name: Name
    options: dict[str, JsonValue]
