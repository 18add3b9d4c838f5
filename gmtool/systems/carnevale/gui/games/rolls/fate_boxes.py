"""The boxes with which a roll takes the re-rolls that a spell has lent its gang."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.widgets.fields import check_box
from gmtool.gui.widgets.labels import menu_text
from gmtool.gui.widgets.layouts import column
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.pending_rolls import PendingRoll
from gmtool.systems.carnevale.rules.play.attempts import Attempt
from gmtool.systems.carnevale.rules.play.fate import fate_of
from gmtool.systems.carnevale.rules.play.magic import Cast
from gmtool.systems.carnevale.rules.pools import Pool
from gmtool.systems.carnevale.rules.profiles import HIGHEST
from gmtool.systems.carnevale.rules.rolls import Roll

_LONGEST_NAME = 16


class FateBoxes(QWidget):
    """For each side of a roll, a box for misses and one for the Destiny die. Hidden with none."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._worth: dict[str, int | bool] = {}
        self.boxes = {
            side + key: check_box("") for side in ("", "defence_") for key in ("fate", "destiny")
        }
        for key, box in self.boxes.items():
            box.clicked.connect(partial(self._toggle, key))
        self.setLayout(column(*self.boxes.values(), spacing=2))
        self.hide()

    def refresh(self, attempt: Attempt | None, roll: Roll | None, so_far: PendingRoll) -> None:
        self._worth = {}
        if attempt and roll:
            draft = self._play.draft
            roller = draft.actor if draft.kind.has_an_actor else draft.subject
            defender = next(
                iter(attempt.targets if isinstance(attempt, Cast) else ()), draft.subject
            )
            for side, key, pool in (("", roller, roll.pool), ("defence_", defender, roll.defence)):
                if pool:
                    self._offer(side, self._play.board.character(key), pool, so_far)

        for key, box in self.boxes.items():
            box.setVisible(key in self._worth)
        self.setVisible(bool(self._worth))

    def _offer(self, side: str, who: Character, pool: Pool, so_far: PendingRoll) -> None:
        """A box can be ticked after seeing the dice, but not once others are thrown."""
        counters = fate_of(self._play.board, who)
        if left := sum(counter.rerolls for counter in counters):
            self._worth[f"{side}fate"] = min(left, HIGHEST)
        if any(counter.destiny for counter in counters):
            self._worth[f"{side}destiny"] = True

        is_last = so_far.rolled[-1:] == (pool,) and len(so_far.dice[-1]) == pool.dice
        name = who.name[:_LONGEST_NAME]
        for key, is_on, text in (
            ("fate", pool.fate, tr("{name} re-rolls misses ({left} left)", name=name, left=left)),
            ("destiny", pool.destiny, tr("{name} re-rolls the Destiny die", name=name)),
        ):
            box = self.boxes[side + key]
            box.setText(menu_text(text))
            box.setChecked(bool(is_on))
            box.setEnabled(is_last or pool not in so_far.rolled)

    def _toggle(self, key: str) -> None:
        worth, is_on = self._worth[key], self.boxes[key].isChecked()
        self._play.revise(self._play.draft.with_value(key, worth if is_on else type(worth)()))
