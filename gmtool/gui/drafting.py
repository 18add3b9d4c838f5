"""What a tracker's panels share: a draft of the next step, which is remembered for each record."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from gmtool.core.messages import msg
from gmtool.core.models import Model
from gmtool.core.translation import tr
from gmtool.gui.session import Session
from gmtool.gui.widgets.notice import Notice

D = TypeVar("D", bound=Model)


class Drafting(QObject, Generic[D]):
    changed = Signal()
    released = Signal()
    """A field has finished with the keyboard."""

    def __init__(self, session: Session, parent: QObject, blank: D) -> None:
        super().__init__(parent)
        self.session = session
        self.notice = Notice()
        self.draft = self._blank = blank
        self._record_id: str | None = None

    def fitted(self, draft: D) -> D:
        """A draft, brought into line with the record as it now stands."""
        raise NotImplementedError

    def follow(self, record_id: str) -> None:
        """Told that a record has been read, which may be another than before."""
        is_other = record_id != self._record_id
        self._record_id = record_id
        if is_other:
            self.notice.dismiss()
        self._settle(self._recalled() if is_other else self.draft)

    def revise(self, draft: D | None = None, **changes: object) -> None:
        """An offer to overrule belongs to what was refused, and so goes with any change."""
        self.notice.dismiss()
        self._settle((draft or self.draft).but(**changes))

    def warn_of_the_roll(self, drop: Callable[[], object]) -> None:
        self.notice.tell(
            msg("The roll has not been applied. Enter applies it."), (tr("Drop it and go on"), drop)
        )

    def _recalled(self) -> D:
        try:
            return self._blank.model_validate(self.session.recall(f"draft {self._record_id}", {}))
        except ValidationError:
            return self._blank

    def _settle(self, draft: D) -> None:
        self.draft = self.fitted(draft)
        self.session.remember(
            f"draft {self._record_id}", self.draft.model_dump(mode="json", exclude_defaults=True)
        )
        self.changed.emit()
