"""The repairs of a check. They take what is lost from the history and the backups."""

from itertools import chain

from gmtool.core.messages import Message, msg
from gmtool.core.records import Asset, Campaign, Place, Record
from gmtool.core.refusals import Refused
from gmtool.core.system import System
from gmtool.files.atomic import write_file
from gmtool.files.naming import safe_name
from gmtool.store.records import Image
from gmtool.workspace import images
from gmtool.workspace.workspace import Workspace


class Mender:
    """Of one campaign, inside a transaction. Each repair says what it did, or gives None.

    No repair is a step of the history: undoing it would only put the damage back.
    """

    def __init__(self, workspace: Workspace, campaign: Campaign, system: System) -> None:
        self._store, self._path = workspace.store, workspace.path
        self._id, self._system = campaign.id, system

    def replace(self, damaged: Image) -> Message | None:
        """Its text is written out first, since it may hold words that no earlier version has."""
        if self._store.records.image(self._id, damaged.id) != damaged:
            return None

        name = safe_name(f"{damaged.kind}-{Asset(damaged.body.encode()).id[:12]}.txt")
        path = self._path.with_name(f"{self._path.name}.damaged") / name
        write_file(path, damaged.body.encode())

        if self._bring_back(damaged.id):
            return msg(
                "Its last sound version is back. The damaged text is in {path}", path=str(path)
            )
        self._store.records.write(self._id, (), [damaged.id])
        return msg("No sound version was found. Its text has been moved to {path}", path=str(path))

    def list_again(self, record_id: str) -> Message | None:
        image = self._store.records.image(self._id, record_id)
        return msg("It has been listed again.") if image and self._put(image) else None

    def join(self, record_id: str, missing: Place) -> Message | None:
        if self._store.records.image(self._id, missing.id) or self._bring_back(missing.id):
            return msg("That record has been brought back.")

        image = self._store.records.image(self._id, record_id)
        if image is None:
            return None

        record = images.read(self._system.kind(image.kind), image)
        without = record.forget(Record(id=missing.id, name=missing.id))
        if without != record and self._put(images.of(without)):
            return msg("It now does without it.")
        return None

    def find_picture(self, asset_id: str) -> Message | None:
        for asset in map(Asset, self._store.inspection.backed_up_pictures(asset_id)):
            if asset.id == asset_id:
                self._store.assets.remove(asset_id)
                self._store.assets.put(asset)
                return msg("It has been taken from a backup.")
        return None

    def _bring_back(self, record_id: str) -> bool:
        versions = chain(
            self._store.history.images_of(self._id, record_id),
            self._store.inspection.backed_up(self._id, record_id),
        )
        return any(map(self._put, versions))

    def _put(self, image: Image) -> bool:
        """False if it cannot be read."""
        try:
            record = images.restored(self._system, image)
        except Refused:
            return False

        self._store.records.write(self._id, [record], ())
        return True
