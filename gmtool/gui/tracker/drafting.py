"""What a tracker's panels share: a draft of the next step, which is remembered for each record."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from gmtool.core.actions import Call
from gmtool.core.messages import msg
from gmtool.core.models import Model
from gmtool.core.roller import Roller
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.notice import Notice
from gmtool.workspace.workspace import Done

D = TypeVar("D", bound=Model)
Then = Callable[[Done], object] | None


class Drafting(QObject, Generic[D]):
    changed = Signal()
    released = Signal()
    """A field has finished with the keyboard."""

    def __init__(self, campaign: OpenCampaign, parent: QObject, blank: D) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.notice = Notice()
        self.draft = self._blank = blank
        self.id = ""
        """The record that is being played."""

        self._had_roll = False

    def fitted(self, draft: D) -> D:
        """A draft, brought into line with the record as it now stands."""
        raise NotImplementedError

    @property
    def has_roll(self) -> bool:
        """Whether the draft holds dice that have not been applied."""
        raise NotImplementedError

    def drop_roll(self) -> None:
        raise NotImplementedError

    def do(
        self, call: Call, then: Then = None, *, roller: Roller | None = None, force: bool = False
    ) -> None:
        self.campaign.perform(call, notice=self.notice, then=then, roller=roller, force=force)

    def follow(self, record_id: str) -> None:
        """Told that a record has been read, which may be another than before."""
        is_other = record_id != self.id
        self.id = record_id
        if is_other:
            self.notice.dismiss()
        self._settle(self._recalled() if is_other else self.draft)

    def revise(self, draft: D | None = None, **changes: object) -> None:
        """An offer to overrule belongs to what was refused, and so goes with any change."""
        self.notice.dismiss()
        self._settle((draft or self.draft).but(**changes))

    def unless_rolling(self, go_on: Callable[[], object]) -> None:
        """For whatever would throw away dice that have been rolled."""

        def drop() -> None:
            self.drop_roll()
            go_on()

        if self.has_roll:
            warning = msg("The roll has not been applied. Enter applies it.")
            self.notice.tell(warning, (tr("Drop it and go on"), drop))
        else:
            go_on()

    def _recalled(self) -> D:
        try:
            return self._blank.model_validate(self.campaign.recall(f"draft {self.id}", {}))
        except ValidationError:
            return self._blank

    def _settle(self, draft: D) -> None:
        self.draft = self.fitted(draft)
        self.campaign.remember(
            f"draft {self.id}", self.draft.model_dump(mode="json", exclude_defaults=True)
        )
        self.changed.emit()
        if self.has_roll != self._had_roll:
            self._had_roll = self.has_roll
            self.campaign.drafted.emit()
