"""Tests the file and all that it holds, and repairs what can be repaired without a guess."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gmtool.core.imports import Progress
from gmtool.core.messages import Argument, Message, msg, nmsg, series
from gmtool.core.names import fold, sort_name
from gmtool.core.records import Asset, Campaign
from gmtool.core.refusals import Refused, Unreadable
from gmtool.core.system import System
from gmtool.store.backups import Reason
from gmtool.store.copying import unwatched, verify
from gmtool.store.history import State, Step
from gmtool.store.inspection import Listed
from gmtool.store.records import Indexed
from gmtool.workspace import images
from gmtool.workspace.campaigns import checked_options
from gmtool.workspace.mending import Mender
from gmtool.workspace.workspace import Workspace

_MOST_PASSES = 4


class Problem(NamedTuple):
    where: str
    what: Message
    mend: Callable[[], Message | None] = lambda: None
    """Says what it did, if it could do anything."""


class Finding(NamedTuple):
    where: str
    what: Message
    repair: Message | None = None

    @property
    def line(self) -> Argument:
        return series((series((self.where, self.what), ": "), self.repair), " ")


@dataclass
class Verdict:
    records: int = 0
    findings: list[Finding] = field(default_factory=list)
    backup: Path | None = None
    """Made before any repair."""

    @property
    def is_sound(self) -> bool:
        """Now, after any repairs."""
        return all(one.repair for one in self.findings)

    @property
    def summary(self) -> Message:
        left = sum(one.repair is None for one in self.findings)
        if left:
            return nmsg("**{count} problem** remains.", "**{count} problems** remain.", left)
        if self.findings:
            return msg("**All is repaired.** A backup has things as they were.")
        return nmsg(
            "**All is well**, in {count} record.",
            "**All is well**, in {count} records.",
            self.records,
        )

    def as_json(self) -> dict[str, Any]:
        problems = [
            {"where": where, "problem": str(what), "repair": str(repair) if repair else None}
            for where, what, repair in self.findings
        ]
        backup = str(self.backup) if self.backup else None
        return {
            "ok": self.is_sound,
            "records": self.records,
            "problems": problems,
            "backup": backup,
        }


def check(workspace: Workspace, *, repairs: bool = True, progress: Progress = unwatched) -> Verdict:
    """Raises `Damaged` if the file itself is. One repair may uncover the need for another."""
    verify(workspace.path, progress)
    verdict = Verdict()

    for _ in range(_MOST_PASSES):
        survey = _Survey(workspace, progress)
        problems = list(survey.problems())
        verdict.records = survey.count
        if not (problems and repairs):
            break

        # From here on something may be stored, so it is too late to cancel.
        verdict.backup = verdict.backup or workspace.backups.make(Reason.REPAIR, progress).path
        progress = unwatched
        with workspace.store.transaction():
            tried = [Finding(one.where, one.what, one.mend()) for one in problems]

        verdict.findings += (one for one in tried if one.repair)
        problems = [problem for problem, one in zip(problems, tried, strict=True) if not one.repair]
        if len(problems) == len(tried):
            break

    verdict.findings += (Finding(one.where, one.what) for one in problems)
    return verdict


class _Survey:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self._workspace, self._store, self._progress = workspace, workspace.store, progress
        self._pictures: set[str] = set()
        self.count = 0

    def problems(self) -> Iterator[Problem]:
        store, known = self._store, {one.id for one in self._workspace.systems.rule_sets()}
        if not store.inspection.search_is_sound():
            yield Problem("", msg("The search index is damaged."), self._rebuild_search)
            return

        self._pictures = {one for one in store.assets.ids() if self._is_whole(one)}
        for campaign in (one for one in store.campaigns.all() if one.rule_set in known):
            system = self._workspace.systems.of(campaign.rule_set)
            yield from self._in_options(campaign, system)
            yield from self._in_records(campaign, system)
            yield from self._in_history(campaign)

    def _is_whole(self, asset_id: str) -> bool:
        self._progress(0, 0)
        return Asset(self._store.assets.get(asset_id) or b"").id == asset_id

    def _in_options(self, campaign: Campaign, system: System) -> Iterator[Problem]:
        def is_sound(options: dict[str, Any]) -> bool:
            with suppress(Refused):
                checked_options(system, options)
                return True
            return False

        def reset() -> Message:
            sound = {key: one for key, one in campaign.options.items() if is_sound({key: one})}
            self._store.campaigns.put(campaign.but(options=sound))
            return msg("They are back at their usual values.")

        if not is_sound(campaign.options):
            yield Problem(campaign.name, msg("Some of its options cannot be read."), reset)

    def _in_records(self, campaign: Campaign, system: System) -> Iterator[Problem]:
        with self._store.snapshot():
            stored = self._store.records.everything(campaign.id)
            listed = self._store.inspection.listed(campaign.id)

        mender = Mender(self._workspace, campaign, system)
        for done, image in enumerate(stored):
            self._progress(done, len(stored))
            self.count += 1
            where = f"{campaign.name} › {listed[image.id].name}"
            try:
                indexed = images.restored(system, image)
            except Unreadable as fault:
                yield Problem(where, fault.message, partial(mender.replace, image))
                continue
            except Refused as refusal:
                yield Problem(where, refusal.message)
                continue

            if not _agrees(listed[image.id], indexed):
                stale = msg("Lists and searches show it wrongly.")
                yield Problem(where, stale, partial(mender.list_again, image.id))

            record = images.read(system.kind(image.kind), image)
            for place in (one for one in record.references() if one.id not in listed):
                gone = msg("It needs a record that is missing.")
                yield Problem(where, gone, partial(mender.join, image.id, place))

            for asset in set(images.pictures_in(image)) - self._pictures:
                lost = msg("One of its pictures is missing or damaged.")
                yield Problem(where, lost, partial(mender.find_picture, asset))

    def _in_history(self, campaign: Campaign) -> Iterator[Problem]:
        history = self._store.history

        def cut(step: Step) -> Message:
            history.cut_at(step)
            return msg("Undo and redo now stop short of it.")

        for step in history.steps(campaign.id, None):
            self._progress(0, 0)
            try:
                if step.state is not State.FINAL:
                    history.changes(step)
            except Unreadable as fault:
                yield Problem(f"{campaign.name} › {step.label}", fault.message, partial(cut, step))

    def _rebuild_search(self) -> Message:
        self._store.inspection.rebuild_search()
        return msg("It has been built again.")


def _agrees(listed: Listed, record: Indexed) -> bool:
    """A list may hold more of a record than this release asks for."""
    try:
        summary = json.loads(listed.summary)
    except ValueError:
        return False

    wanted = json.loads(json.dumps(record.summary))
    is_listed = isinstance(summary, dict) and summary | wanted == summary
    names = (record.name, sort_name(record.name), fold(record.name))
    return is_listed and (listed.name, listed.sort_name, listed.searched_name) == names
