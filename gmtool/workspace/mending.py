"""The repairs that a check makes, using the history and the backups."""

from contextlib import suppress
from typing import Any

from gmtool.core.messages import Message, msg
from gmtool.core.records import Asset, Campaign, Place, Record
from gmtool.core.refusals import Refused
from gmtool.core.system import System
from gmtool.files.atomic import write_file
from gmtool.files.naming import safe_name
from gmtool.store.snapshots import Snapshot
from gmtool.workspace import snapshots
from gmtool.workspace.campaigns import checked_options, known_options
from gmtool.workspace.workspace import Workspace


class Mender:
    """Repairs one campaign, inside a transaction. Each repair says what it did, or gives None.

    No repair is a step of the history: undoing it would only put the damage back.
    """

    def __init__(
        self, workspace: Workspace, campaign: Campaign, system: System, lost: list[str]
    ) -> None:
        self._store, self._path = workspace.store, workspace.path
        self._campaign, self._id, self._system = campaign, campaign.id, system
        self._lost = lost

    def are_sound(self, options: dict[str, Any]) -> bool:
        with suppress(Refused):
            checked_options(self._system, known_options(self._system, options))
            return True
        return False

    def reset_options(self) -> Message:
        options, inspection = self._campaign.options, self._store.inspection
        said = msg("They are back at their usual values.")
        if inspection.has_garbled_options(self._id):
            kept = next(inspection.backed_up_options(self._id), None)
            if kept is not None:
                options, said = kept, msg("They have been taken from a backup.")

        sound = {key: option for key, option in options.items() if self.are_sound({key: option})}
        self._store.campaigns.put(self._campaign.but(options=sound))
        return said

    def replace(self, damaged: Snapshot, name: str) -> Message:
        """Replaces a damaged record with an earlier version, after saving its text to a file."""
        file = safe_name(f"{damaged.kind}-{Asset(damaged.text.encode()).id[:12]}.txt")
        path = self._path.with_name(f"{self._path.name}.damaged") / file
        write_file(path, damaged.text.encode())

        outcome = self._bring_back(damaged.id)
        if outcome is None:
            self._store.records.write(self._id, (), [damaged.id])
            self._lost.append(name)
            outcome = msg("No sound version was found, so it has been taken out.")
        return msg("{outcome} The damaged text is in {path}", outcome=outcome, path=str(path))

    def list_again(self, record_id: str) -> Message | None:
        snapshot = self._store.records.snapshot(self._id, record_id)
        return msg("It has been listed again.") if snapshot and self._put(snapshot) else None

    def join(self, record_id: str, missing: Place) -> Message | None:
        if self._store.records.snapshot(self._id, missing.id):
            return msg("That record has been brought back.")

        # What the GM has deleted stays deleted, if the record can do without it.
        was_deleted = self._store.history.was_deleted(self._id, missing.id)
        forgotten = self._forget(record_id, missing) if was_deleted else None
        return forgotten or self._bring_back(missing.id) or self._forget(record_id, missing)

    def find_picture(self, asset_id: str) -> Message | None:
        for asset in map(Asset, self._store.inspection.backed_up_pictures(asset_id)):
            if asset.id == asset_id:
                self._store.assets.remove(asset_id)
                self._store.assets.put(asset)
                return msg("It has been taken from a backup.")
        return None

    def _forget(self, record_id: str, missing: Place) -> Message | None:
        snapshot = self._store.records.snapshot(self._id, record_id)
        if snapshot is None:
            return None

        record = snapshots.read(self._system.kind(snapshot.kind), snapshot)
        without = record.forget(Record(id=missing.id, name=missing.id))
        if without != record and self._put(snapshots.of(without)):
            return msg("It now does without it.")
        return None

    def _bring_back(self, record_id: str) -> Message | None:
        if any(map(self._put, self._store.history.snapshots_of(self._id, record_id))):
            return msg("Its last sound version is back, from the undo history.")

        for backup, snapshot in self._store.inspection.backed_up(self._id, record_id):
            if self._put(snapshot):
                return msg("It is back as the backup of {when} had it.", when=backup.when)
        return None

    def _put(self, snapshot: Snapshot) -> bool:
        """Stores a snapshot, or returns False if it cannot be read."""
        try:
            record = snapshots.restored(self._system, snapshot)
        except Refused:
            return False

        self._store.records.write(self._id, [record], ())
        return True
