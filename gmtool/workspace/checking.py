"""Checks the database and its records, and repairs what needs no guessing."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import Argument, Message, msg, nmsg, series
from gmtool.core.names import fold, sort_name
from gmtool.core.records import Campaign, is_shipped
from gmtool.core.refusals import Refused, Unreadable
from gmtool.core.system import System
from gmtool.store.backups import Reason
from gmtool.store.copying import verify
from gmtool.store.history import State, Step
from gmtool.store.inspection import Listed
from gmtool.store.records import Indexed
from gmtool.workspace import snapshots
from gmtool.workspace.mending import Mender
from gmtool.workspace.views import library_id
from gmtool.workspace.workspace import Workspace

_MOST_PASSES = 4


class Problem(NamedTuple):
    """A fault that a check found, with the function that tries to repair it."""

    where: str
    what: Message
    mend: Callable[[], Message | None] = lambda: None
    """Tries the repair. Returns what it did, or None if it could do nothing."""


class Finding(NamedTuple):
    """A fault in a check's report, with its repair if there was one."""

    where: str
    what: Message
    repair: Message | None = None

    @property
    def line(self) -> Argument:
        return series((series((self.where, self.what), ": "), self.repair), " ")


@dataclass
class Verdict:
    """The report of a check."""

    records: int = 0
    findings: list[Finding] = field(default_factory=list)
    backup: Path | None = None
    """The backup that was made before any repair."""

    lost: list[str] = field(default_factory=list)
    """The names of the records that had to be taken out."""

    @property
    def is_sound(self) -> bool:
        """Whether no problem remains after the repairs."""
        return all(finding.repair for finding in self.findings)

    @property
    def summary(self) -> Message:
        left = sum(finding.repair is None for finding in self.findings)
        if left:
            return nmsg("**{count} problem** remains.", "**{count} problems** remain.", left)
        if self.lost:
            return msg(
                "**Not recovered, and taken out: {names}.** The rest is repaired.",
                names=series(self.lost),
            )
        if self.findings:
            return msg("**All is repaired.**")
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
            "lost": self.lost,
            "backup": backup,
        }


def check(workspace: Workspace, *, repairs: bool = True, progress: Progress = unwatched) -> Verdict:
    """Checks and repairs the data, in several passes. Raises `Damaged` for a corrupt file."""
    verify(workspace.path, progress)
    verdict = Verdict()

    for _ in range(_MOST_PASSES):
        survey, seen = _Survey(workspace, progress, verdict.lost), workspace.outside_version()
        # No record can be written while the index is damaged, so that is repaired by itself.
        problems = list(survey.in_search())
        if not (problems and repairs):
            problems += survey.in_campaigns()
        verdict.records = survey.count
        if not (problems and repairs):
            break

        # From here on something may be stored, so it is too late to cancel.
        if verdict.backup is None:
            verdict.backup = workspace.backups.make_once(Reason.REPAIR, progress).path
        progress = unwatched
        with workspace.store.transaction():
            if workspace.outside_version() != seen:
                continue  # Another program has written, so the survey is out of date.
            tried = [Finding(problem.where, problem.what, problem.mend()) for problem in problems]

        verdict.findings += (finding for finding in tried if finding.repair)
        problems = [
            problem for problem, finding in zip(problems, tried, strict=True) if not finding.repair
        ]
        if len(problems) == len(tried):
            break

    verdict.findings += (Finding(problem.where, problem.what) for problem in problems)
    return verdict


class _Survey:
    def __init__(self, workspace: Workspace, progress: Progress, lost: list[str]) -> None:
        self._workspace, self._store, self._progress = workspace, workspace.store, progress
        self._pictures: set[str] = set()
        self._lost = lost
        self.count = 0

    def in_search(self) -> Iterator[Problem]:
        if not self._store.inspection.search_is_sound():
            yield Problem("", msg("The search index is damaged."), self._rebuild_search)

    def in_campaigns(self) -> Iterator[Problem]:
        store, known = (
            self._store,
            {rule_set.id for rule_set in self._workspace.systems.rule_sets()},
        )
        self._pictures = {key for key in store.assets.ids() if self._is_whole(key)}
        for campaign in (
            campaign for campaign in store.campaigns.all() if campaign.rule_set in known
        ):
            system = self._workspace.systems.of(campaign.rule_set)
            mender = Mender(self._workspace, campaign, system, self._lost)
            is_garbled = store.inspection.has_garbled_options(campaign.id)
            if is_garbled or not mender.are_sound(campaign.options):
                unread = msg("Some of its options cannot be read.")
                yield Problem(campaign.name, unread, mender.reset_options)
            yield from self._in_records(campaign, system, mender)
            yield from self._in_history(campaign)

    def _is_whole(self, asset_id: str) -> bool:
        self._progress(0, 0)
        return self._store.assets.is_whole(asset_id)

    def _in_records(self, campaign: Campaign, system: System, mender: Mender) -> Iterator[Problem]:
        with self._store.snapshot():
            stored = self._store.records.everything(campaign.id)
            listed = self._store.inspection.listed(campaign.id)

        shared = self._store.inspection.listed(library_id(campaign.rule_set))
        for done, snapshot in enumerate(stored):
            self._progress(done, len(stored))
            self.count += 1
            where = f"{campaign.name} › {listed[snapshot.id].name}"
            try:
                indexed = snapshots.restored(system, snapshot)
            except Unreadable as fault:
                yield Problem(
                    where,
                    fault.message,
                    partial(mender.replace, snapshot, listed[snapshot.id].name),
                )
                continue
            except Refused as refusal:
                yield Problem(where, refusal.message)
                continue

            if not _agrees(listed[snapshot.id], indexed):
                stale = msg("Lists and searches show it wrongly.")
                yield Problem(where, stale, partial(mender.list_again, snapshot.id))

            record = snapshots.read(system.kind(snapshot.kind), snapshot)
            for place in record.references():
                if not (place.id in listed or place.id in shared or is_shipped(place.id)):
                    gone = msg("It needs a record that is missing.")
                    yield Problem(where, gone, partial(mender.join, snapshot.id, place))

            for asset in set(snapshots.pictures_in(snapshot)) - self._pictures:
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
    """Whether a record's list entry matches it. The entry may have extra, newer fields."""
    try:
        summary = json.loads(listed.summary)
    except ValueError:
        return False

    wanted = json.loads(json.dumps(record.summary))
    is_listed = isinstance(summary, dict) and summary | wanted == summary
    names = (record.name, sort_name(record.name), fold(record.name))
    return is_listed and (listed.name, listed.sort_name, listed.searched_name) == names
