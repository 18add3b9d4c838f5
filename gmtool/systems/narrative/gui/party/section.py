"""What the tabs of a character, and the steps of its creation, have in common."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.gui.session import Session
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.rules.ledger import Line
from gmtool.systems.narrative.rules.purchases import Shop
from gmtool.systems.narrative.rules.sheets import Sheet
from gmtool.workspace.workspace import Done


class Section(QWidget):
    edited = Signal(str, object)
    """A field that is being typed in, and its value as JSON."""

    def __init__(self, session: Session, sheet: Sheet, notice: Notice) -> None:
        super().__init__()
        self.session, self.sheet, self.notice = session, sheet, notice
        self.rule_set = session.view().campaign.rule_set

    @property
    def shop(self) -> Shop:
        return Shop(self.sheet, self.rule_set)

    def refresh(self) -> None:
        """Shows `sheet`, which something other than typing here has changed."""
        raise NotImplementedError

    def follow(self) -> None:
        """Shows what hangs on the fields that are being typed in, and leaves those alone."""

    def do(self, action: str, then: Callable[[Done], object] | None = None, **args: object) -> None:
        self.session.perform(
            action, {"character": self.sheet.id, **args}, notice=self.notice, then=then
        )

    def refund(self, line: Line | None) -> None:
        if line is not None:
            self.do("xp.refund", line=line.id)
