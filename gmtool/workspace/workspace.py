"""Performs actions, and undoes and redoes them."""

import json
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from gmtool.core.actions import Action, Call, Outcome, View, actions_in
from gmtool.core.merge.both_edits import with_both_edits
from gmtool.core.messages import Message, msg
from gmtool.core.names import unknown
from gmtool.core.records import Place, Record
from gmtool.core.refusals import Refused, validated
from gmtool.core.roller import RandomRoller, Roller
from gmtool.core.system import System, Systems
from gmtool.decks.decks import Deck
from gmtool.decks.layouts.layouts import CardLayout
from gmtool.decks.piles import Piles
from gmtool.notes.notes import Note
from gmtool.store.backups import Backups, Reason
from gmtool.store.data_folder import require_folder
from gmtool.store.history import State, Step
from gmtool.store.restoring import restore
from gmtool.store.snapshots import Change, Snapshot
from gmtool.store.store import Store
from gmtool.workspace import snapshots
from gmtool.workspace.campaigns import Campaigns
from gmtool.workspace.search import Search
from gmtool.workspace.touched import Touched
from gmtool.workspace.views import LibraryView, StagedView, StoredView

__all__ = ["Done", "Step", "Workspace", "actions_of", "with_shared_kinds"]


@dataclass(frozen=True)
class Done:
    """What `perform`, `undo` or `redo` did."""

    label: Message
    log: tuple[Message, ...]
    place: Place
    touched: Touched
    result: dict[str, Any] = field(default_factory=dict)
    is_merged: bool = False
    """True if another program had changed the shown record, and both edits were kept."""


def actions_of(system: System) -> dict[str, Action[Any]]:
    # Loaded late, since a start needs none.
    from gmtool.decks import editing, feeding, picturing, play
    from gmtool.decks.layouts import actions as layouts
    from gmtool.notes import actions as note_actions
    from gmtool.workspace import shared_actions

    return {
        action.name: action
        for action in (
            *actions_in(shared_actions, editing, feeding, picturing, play, layouts, note_actions),
            *system.actions,
        )
    }


def with_shared_kinds(systems: Systems) -> Systems:
    return Systems(
        replace(system, shared_kinds=(Deck, Piles, CardLayout, Note)) for system in systems
    )


class Workspace:
    """A database file and the games that can be played in it. Use it from one thread."""

    def __init__(self, path: Path, systems: Systems) -> None:
        self.path = path
        self.systems = with_shared_kinds(systems)
        self.backups = Backups(path)
        self.on_unreadable: Callable[[Refused], object] = lambda refusal: None
        """A callback for each unreadable record that had to be left out of a list."""

        require_folder(path)
        self._open()

    def _open(self) -> None:
        store = Store(self.path, lambda refusal: self.on_unreadable(refusal))
        try:
            self.campaigns = Campaigns(store, self.systems)
        except BaseException:
            store.close()
            raise
        self.store = store

    def reopen(self) -> None:
        """Reconnects to the file. If it cannot be opened, the old connection stays."""
        old = self.store
        self._open()
        old.close()

    def restore(self, backup: Path) -> Path | None:
        """Restores a backup, and returns the path where the replaced data was kept."""
        previous = restore(self.path, backup, let_go=self.close)
        self.reopen()
        return previous

    def follow_file(self) -> Message | None:
        """Reopens a file that was replaced while open, or rewrites one that was deleted.

        Returns a message for the user, or None if the file is still in place.
        """
        if not self.store.has_moved:
            return None

        if not self.path.exists():
            require_folder(self.path)
            self.store.copy_to(self.path)
            self.reopen()
            return msg("The data file was moved or deleted, so gmtool has put it back.")

        old = self.store
        self._open()
        with closing(old), suppress(Refused, OSError):
            self.backups.folder.mkdir(exist_ok=True)
            old.copy_to(self.backups.named(Reason.REPLACED).path)
        return msg("Another program has replaced the data file. The earlier one is in the backups.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def outside_version(self) -> int | None:
        """A number that changes when another program or thread writes.

        None while the file is locked.
        """
        return self.store.outside_version()

    def view(self, campaign_id: str, *, force: bool = False) -> StoredView:
        """Returns a view of a campaign.

        With `force`, rules that the GM may overrule are only noted.
        """
        campaign = self.campaigns.get(campaign_id)
        kind = LibraryView if campaign.is_library else StoredView
        return kind(self.store, campaign, self.systems.of(campaign.rule_set), force=force)

    def search(self, campaign_id: str) -> Search:
        view = self.view(campaign_id)
        return Search(view.index(view.scopes()), view)

    def perform(
        self,
        campaign_id: str,
        action: str | Action[Any],
        args: Mapping[str, object] | None = None,
        *,
        roller: Roller | None = None,
        force: bool = False,
        made_in: str = "",
        shown: Record | None = None,
        merge_key: str = "",
    ) -> Done:
        """Runs an action, and commits its records and its step together, or raises `Refused`.

        `shown` is a record as the user saw it while typing. If another program has changed it
        since, the action works on the one shown, and both edits are kept. A `merge_key` replaces
        the outcome's.
        """
        with self.store.transaction():
            view = self.view(campaign_id, force=force)
            if isinstance(action, str):
                action = _named(view.system, action)

            arguments = validated(action.arguments, {} if args is None else args)
            snapshots.as_text(arguments)
            outdated = shown if shown and view.get(type(shown), shown.id) != shown else None
            seen = StagedView(view, [outdated]) if outdated else view
            outcome = action.run(seen, arguments, roller or RandomRoller())
            if outdated:
                outcome = _merged(outcome, outdated, view)
            changes = self._write(view, outcome)

            records = (*outcome.put, *outcome.delete)
            place = outcome.place or (
                Place.of(records[0]) if records else Place(snapshots.CAMPAIGN)
            )
            log = (*(msg("Overruled: {rule}", rule=rule) for rule in view.overruled), *outcome.log)
            if changes or log:
                now = datetime.now(UTC)
                step = Step(
                    campaign_id,
                    action.name,
                    outcome.label,
                    log,
                    place,
                    now,
                    merge_key or outcome.merge_key,
                    made_in,
                )
                self.store.history.add(step, changes)

        return Done(outcome.label, log, place, Touched.by(changes), outcome.result, bool(outdated))

    def preview(
        self, campaign_id: str, call: Call, roller: Roller
    ) -> tuple[Outcome, list[Message]]:
        """Returns an action's outcome and the rules that it would break, and stores nothing."""
        view = self.view(campaign_id, force=True)
        action, args = call
        return action.run(view, validated(action.arguments, args), roller), view.overruled

    def undo(self, campaign_id: str) -> Done:
        with self.store.transaction():
            step = self.to_undo(campaign_id)
            if step is None:
                raise Refused(msg("There is nothing to undo."))
            return self._travel(step, State.UNDONE)

    def redo(self, campaign_id: str) -> Done:
        with self.store.transaction():
            step = self.to_redo(campaign_id)
            if step is None:
                raise Refused(msg("There is nothing to redo."))
            return self._travel(step, State.DONE)

    def to_undo(self, campaign_id: str) -> Step | None:
        return self.store.history.to_undo(campaign_id)

    def to_redo(self, campaign_id: str) -> Step | None:
        return self.store.history.to_redo(campaign_id)

    def history(self, campaign_id: str, limit: int | None = None) -> list[Step]:
        """Returns the latest steps, oldest first, including those that are undone."""
        return self.store.history.steps(campaign_id, limit)

    def log(self, campaign_id: str, place: Place, limit: int | None = None) -> list[Message]:
        """The messages of the latest `limit` steps at one place, oldest first."""
        return self.store.history.log(campaign_id, place, limit)

    def _write(self, view: StoredView, outcome: Outcome) -> list[Change]:
        """Stores an outcome, and returns the changes. Records that are unchanged are skipped."""
        campaign, records = view.campaign, {record.id: record for record in outcome.put}
        after: dict[str, Snapshot | None] = {
            key: snapshots.of(record) for key, record in records.items()
        }
        after |= {record.id: None for record in outcome.delete}

        before = view.snapshots_by_id(after)
        changes = [
            Change(key, before.get(key), snapshot)
            for key, snapshot in after.items()
            if snapshot != before.get(key)
        ]
        put = [
            snapshots.checked(records[change.record_id], change.after, change.before)
            for change in changes
            if change.after
        ]
        self.store.records.write(campaign.id, put, [record.id for record in outcome.delete])

        for asset in outcome.assets:
            self.store.assets.put(asset)

        if outcome.campaign is not None and outcome.campaign != campaign:
            self.campaigns.check_name(outcome.campaign)
            self.store.campaigns.put(outcome.campaign)
            changes.append(
                Change(campaign.id, *map(snapshots.of_campaign, (campaign, outcome.campaign)))
            )
        return changes

    def _travel(self, step: Step, state: State) -> Done:
        """Writes back one side of a step's snapshots. No rule runs."""
        view = self.view(step.campaign_id)
        changes = self.store.history.changes(step)

        put, remove = [], []
        for change in changes:
            snapshot = change.before if state is State.UNDONE else change.after
            if snapshot is None:
                remove.append(change.record_id)
            elif snapshot.kind == snapshots.CAMPAIGN:
                self.campaigns.put_back(view.campaign.but(**json.loads(snapshot.body)))
            else:
                put.append(snapshots.restored(view.system, snapshot))

        self.store.records.write(step.campaign_id, put, remove)
        self.store.history.mark(step, state)
        return Done(step.label, step.messages, step.place, Touched.by(changes))


def _merged(outcome: Outcome, shown: Record, view: View) -> Outcome:
    """Merges an edit of an outdated record with the stored one.

    If that was deleted, the edit wins.
    """
    theirs = view.get(type(shown), shown.id)

    def merged(ours: Record) -> Record:
        if theirs is None or ours.id != shown.id:
            return ours
        return with_both_edits(shown, ours, theirs)

    # As a step of its own, so that undoing it leaves the other program's edit.
    return replace(outcome, put=tuple(map(merged, outcome.put)), merge_key="")


def _named(system: System, name: str) -> Action[Any]:
    actions = actions_of(system)
    if name not in actions:
        raise unknown(name, actions, msg("actions"))
    return actions[name]
