"""What an action, a page or a command can read."""

import json
from functools import cached_property

from gmtool.core.actions import R, View
from gmtool.core.messages import Message
from gmtool.core.records import Campaign, Entry, Record
from gmtool.core.refusals import Refused
from gmtool.core.system import System
from gmtool.store.records import Image
from gmtool.store.store import Store
from gmtool.workspace import images


def library_id(rule_set: str) -> str:
    return f"library:{rule_set}"


class StoredView(View):
    """Remembers the records that it has fetched, so it serves one action or one refresh."""

    def __init__(
        self, store: Store, campaign: Campaign, system: System, *, force: bool = False
    ) -> None:
        self.campaign = campaign
        self.system = system
        self.overruled: list[Message] = []
        self._store = store
        self._force = force
        self._fetched: dict[str, Image | None] = {}

    @cached_property
    def library(self) -> View | None:
        if self.campaign.is_library:
            return None

        library = self._store.campaigns.get(library_id(self.campaign.rule_set))
        return None if library is None else StoredView(self._store, library, self.system)

    def get(self, kind: type[R], record_id: str) -> R | None:
        if record_id not in self._fetched:
            self._fetched[record_id] = self._store.records.image(self.campaign.id, record_id)
        image = self._fetched[record_id]
        return images.read(kind, image) if image and image.kind == kind.kind else None

    def all(self, kind: type[R]) -> list[R]:
        stored = self._store.records.of_kind(self.campaign.id, kind.kind)
        return [images.read(kind, image) for image in stored]

    def entries(self, kind: type[Record], search: str = "") -> list[Entry]:
        rows = self._store.records.listing(self.campaign.id, kind.kind, search)
        summaries = json.loads(f"[{','.join(summary for _, _, summary in rows)}]")
        return [
            Entry(record_id, name, summary, self.campaign.is_library)
            for (record_id, name, _), summary in zip(rows, summaries, strict=True)
        ]

    def forbid(self, reason: Message) -> None:
        if not self._force:
            raise Refused(reason, overrulable=True)
        self.overruled.append(reason)
