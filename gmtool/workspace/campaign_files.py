"""Exports a whole campaign, history and all, and imports one exactly as it was."""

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
from gmtool.store.history import Change, State, Step
from gmtool.store.store import Store
from gmtool.workspace import images
from gmtool.workspace.archive_format import Manifest
from gmtool.workspace.archives import Archive
from gmtool.workspace.campaigns import checked_options
from gmtool.workspace.parcels import Packed, lost_pictures, pack, unpack
from gmtool.workspace.workspace import Workspace

LARGEST_UNDO = 128 * MEGABYTE
"""Of the images in an export. Steps beyond it keep their log, and cannot be undone."""

_LARGEST_STEP = 16 * MEGABYTE


def export_campaign(
    workspace: Workspace, campaign_id: str, path: Path, progress: Progress = unwatched
) -> Packed:
    """A library is exported as records, without its history."""
    store = workspace.store
    with store.snapshot():
        campaign = workspace.campaigns.get(campaign_id)
        records = store.records.everything(campaign_id)
        history = [] if campaign.is_library else _history(store, campaign_id, progress)

    manifest = Manifest(
        holds="records" if campaign.is_library else "campaign",
        system=campaign.rule_set,
        id=campaign.id,
        name=campaign.name,
        options=campaign.options,
    )
    return pack(workspace, path, manifest, records, history, progress)


def _history(store: Store, campaign_id: str, progress: Progress) -> list[tuple[Step, list[Change]]]:
    """Oldest first. Undo is kept as far back as it fits, and redo as far on."""
    steps, room = store.history.steps(campaign_id, None), LARGEST_UNDO
    kept: dict[int, list[Change]] = {}

    for state, outwards in ((State.DONE, steps[::-1]), (State.UNDONE, steps)):
        with suppress(Unreadable):
            for step in (one for one in outwards if one.state is state):
                progress(0, 0)
                changes = store.history.changes(step)
                size = sum(
                    len(image.body) for one in changes for image in (one.before, one.after) if image
                )
                room -= size
                if room < 0 or size > _LARGEST_STEP:
                    break
                kept[step.id] = changes

    return [
        (step, kept[step.id]) if step.id in kept else (replace(step, state=State.FINAL), [])
        for step in steps
        if step.id in kept or not step.is_undone
    ]


class Arrived(NamedTuple):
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
    """Wholly or not at all, apart from records that were damaged before they were exported."""
    manifest, store = archive.manifest, workspace.store
    rule_set = workspace.systems.rule_set(manifest.system).id
    system = workspace.systems.of(rule_set)
    images.as_text(manifest)
    checked_options(system, manifest.options)
    records, skipped = unpack(archive, system, progress)

    with store.transaction():
        campaign = workspace.campaigns.receive(
            Campaign(
                id=manifest.id, name=manifest.name, rule_set=rule_set, options=manifest.options
            )
        )
        store.records.write(campaign.id, records, ())
        for filed in archive.steps():
            progress(0, 0)
            step, changes = filed.in_campaign(campaign.id)
            store.history.append(step, [_checked(one, campaign, system) for one in changes])
        for asset in archive.pictures():
            progress(0, 0)
            store.assets.put(asset)
    return Arrived(campaign, len(records), skipped + lost_pictures(workspace, records))


def _checked(change: Change, campaign: Campaign, system: System) -> Change:
    """Undo reads a record's image as it reads any record, but it trusts the campaign's own."""
    own = [one for one in (change.before, change.after) if one and one.kind == images.CAMPAIGN]
    for image in own:
        settings = validated(_Settings, read_json(image.body.encode()))
        checked_options(system, settings.options)
    return replace(change, record_id=campaign.id) if own else change


class _Settings(Model):
    name: Name
    options: dict[str, JsonValue]
