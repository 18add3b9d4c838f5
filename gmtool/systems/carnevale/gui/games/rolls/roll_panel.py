"""The tracker's Rolls tab."""

from typing import Any

from PySide6.QtWidgets import QWidget

from gmtool.core.actions import Action
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.layouts import Panel, column
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.carnevale.actions import rolling
from gmtool.systems.carnevale.gui.games.draft import Draft, RollKind, script_of
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.gui.games.rolls.fate_boxes import FateBoxes
from gmtool.systems.carnevale.gui.games.rolls.roll_form import RollForm
from gmtool.systems.carnevale.gui.pools_panel import OddsView, PoolsPanel
from gmtool.systems.carnevale.gui.throw_panel import ThrowPanel
from gmtool.systems.carnevale.rules.games import Gift
from gmtool.systems.carnevale.rules.play.attempts import Attempt
from gmtool.systems.carnevale.rules.play.character_actions import CharacterAction
from gmtool.systems.carnevale.rules.play.checks import Basic
from gmtool.systems.carnevale.rules.play.magic import Cast
from gmtool.workspace.workspace import Done

_DIE = 24

_ACTIONS: dict[RollKind, Action[Any]] = {
    RollKind.ATTACK: rolling.attack,
    RollKind.BASIC: rolling.basic,
    RollKind.OPPOSED: rolling.oppose,
    RollKind.SPELL: rolling.cast,
    RollKind.FALL: rolling.fall,
    RollKind.DAMAGE: rolling.damage,
}


class RollPanel(QWidget):
    """Prepares and applies any roll: its form, its pools and odds, its dice, and Apply."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._attempt: Attempt | None = None
        self._just_applied: Draft | None = None

        names = (tr("Attack"), tr("Basic"), tr("Opposed"), tr("Spell"), tr("Fall"), tr("Damage"))
        self.kind = Segments(tr("Kind of roll"), zip(RollKind, names, strict=True))
        for button in self.kind.buttons.values():
            button.setFont(Type.SMALL.font)
        self.form, self.pools, self.odds = (
            RollForm(play),
            PoolsPanel(can_step=True),
            OddsView(tall=False),
        )
        self.fate = FateBoxes(play)
        self.apply_button = Button(tr("Apply"), self._apply, shown_key="Enter", primary=True)
        self.throw = ThrowPanel(play.campaign, _DIE, self.apply_button)

        top = Panel(
            self.kind,
            self.form,
            self.fate,
            self.pools,
            self.odds,
            spacing=theme.SNUG,
            margin=theme.GAP + 2,
        )
        self.setLayout(column(top, (self.throw, 1), spacing=theme.SNUG))

        self.kind.chosen.connect(self._choose_kind)
        self.pools.changed.connect(
            lambda key, value: play.revise(play.draft.with_value(key, value))
        )
        self.pools.stepped.connect(lambda key, by: play.revise(play.draft.stepped(key, by)))
        self.throw.thrown.connect(lambda dice: play.revise(play.draft.with_dice(dice)))
        self.throw.released.connect(play.released)

    def refresh(self) -> None:
        play, board = self._play, self._play.board
        self.kind.set_value(play.draft.kind)

        roll = None
        try:
            board.require_play()
            attempt = play.draft.attempt(board)
            roll = attempt.roll(board)
            self.throw.show_script(
                script_of(board, attempt),
                play.draft.dice,
                board.game.last_roll,
                objects=play.draft != self._just_applied,
            )
            self._attempt = attempt.but(dice=self.throw.so_far.dice)
        except Refused as lack:
            self._attempt = roll = None
            self.throw.show_script(None, (), board.game.last_roll)
            self.form.show_lack(lack.message)

        self.form.refresh(self._attempt)
        self.fate.refresh(self._attempt, roll, self.throw.so_far)
        self.pools.setVisible(roll is not None)
        self.odds.setVisible(roll is not None)
        if roll is not None:
            self.pools.show_roll(roll, self.throw.so_far)
            self.odds.show_forecast(self.throw.so_far.knowing(roll).forecast())

    def confirm(self) -> None:
        """Handles Enter: throws the roll's next dice, or applies it if it needs no more."""
        self._play.released.emit()
        if self.throw.so_far.awaited:
            self.throw.roll()
        else:
            self._apply()

    def _choose_kind(self, kind: str) -> None:
        play = self._play
        self.kind.set_value(play.draft.kind)
        play.unless_rolling(lambda: play.revise(play.draft.of_kind(RollKind(kind))))

    def _apply(self) -> None:
        play = self._play

        attempt = self._attempt
        is_once = isinstance(attempt, Cast) or (
            isinstance(attempt, Basic)
            and (attempt.deed is CharacterAction.DIVE or attempt.test(play.board) is not None)
        )

        def finish(done: Done) -> None:
            play.draft = play.draft.applied()
            actor = play.board.actor
            if is_once and not (actor and play.board.has_gift(actor, Gift.BORROW)):
                play.draft = play.draft.of_kind(RollKind.ATTACK)
            self._just_applied = play.draft
            if play.board.actor and play.draft.actor != play.board.actor.id:
                play.draft = Draft(selected=play.draft.actor)

        if self._attempt:
            play.campaign.perform(
                _ACTIONS[play.draft.kind].given(self._attempt.but(game=play.id)),
                notice=self.throw.notice,
                then=finish,
                force=self.throw.is_overruled,
            )
