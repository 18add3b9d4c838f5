"""What the tracker's panels share: the fight, the draft, and the way to act on them."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from gmtool.core.roller import Roller
from gmtool.gui.session import Session
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.gui.tracker.draft import Draft
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.workspace.workspace import Done


class Play(QObject):
    changed = Signal()
    released = Signal()
    """A field has finished with the keyboard."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.notice = Notice()
        self.fight = Fight.named(session.view(), None)
        self.draft = self._recalled()

    @property
    def actor(self) -> Fighter | None:
        return self.fight.get(self.draft.actor)

    @property
    def target(self) -> Fighter | None:
        """Whoever is selected in the roster."""
        return self.fight.get(self.draft.target)

    def load(self, fight: Fight) -> None:
        is_other = fight.encounter.id != self.fight.encounter.id
        self.fight = fight
        if is_other:
            self.notice.dismiss()
        self._settle(self._recalled() if is_other else self.draft)

    def revise(self, draft: Draft | None = None, **changes: object) -> None:
        """An offer to overrule belongs to what was refused, and so goes with any change."""
        self.notice.dismiss()
        self._settle((draft or self.draft).but(**changes))

    def choose_actor(self, combatant_id: str) -> None:
        if actor := self.fight.get(combatant_id):
            self.revise(self.draft.by(actor, self.fight))

    def do(
        self,
        action: str,
        then: Callable[[Done], object] | None = None,
        *,
        roller: Roller | None = None,
        overrule: bool = False,
        **args: object,
    ) -> None:
        args = {"encounter": self.fight.encounter.id, **args}
        self.session.perform(
            action, args, notice=self.notice, then=then, roller=roller, force=overrule
        )

    def on_target(self, action: str, **args: object) -> None:
        if self.target:
            self.do(action, None, roller=None, overrule=False, target=self.target.id, **args)

    def _recalled(self) -> Draft:
        try:
            return Draft.model_validate(self.session.recall(f"draft {self.fight.encounter.id}", {}))
        except ValidationError:
            return Draft()

    def _settle(self, draft: Draft) -> None:
        self.draft = draft.fitted_to(self.fight) if self.fight.fighters else Draft()
        self.session.remember(
            f"draft {self.fight.encounter.id}",
            self.draft.model_dump(mode="json", exclude_defaults=True),
        )
        self.changed.emit()
