"""The tracker's right-hand column, which shows one of its panels at a time."""

from enum import StrEnum

from PySide6.QtWidgets import QApplication, QWidget

from gmtool.core.translation import tr
from gmtool.gui.keys import key_name
from gmtool.gui.tracker.post_panel import PostPanel
from gmtool.gui.tracker.side_column import PanelColumn, panel
from gmtool.systems.carnevale.actions import scoring
from gmtool.systems.carnevale.gui.games.character_panel import CharacterPanel
from gmtool.systems.carnevale.gui.games.command_panel import CommandPanel
from gmtool.systems.carnevale.gui.games.initiative_panel import InitiativePanel
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.gui.games.rolls.roll_panel import RollPanel
from gmtool.systems.carnevale.gui.games.scenario_panel import ScenarioPanel
from gmtool.systems.carnevale.gui.games.score_panel import ScorePanel
from gmtool.systems.carnevale.post import post
from gmtool.systems.carnevale.rules.games import Phase
from gmtool.systems.carnevale.rules.play.agendas import may_swap
from gmtool.systems.carnevale.rules.play.players_view import players_view
from gmtool.systems.carnevale.rules.profiles import Point


class Tab(StrEnum):
    """The tabs of the side column. Each value names its panel."""

    SCENARIO = "scenario"
    INITIATIVE = "initiative"
    ROLL = "roll"
    COMMAND = "command"
    CHARACTER = "character"
    SCORE = "score"
    POST = "post"
    KEYS = "keys"


_HOMES = {
    Phase.SET_UP: Tab.SCENARIO,
    Phase.INITIATIVE: Tab.INITIATIVE,
    Phase.ACTIVATIONS: Tab.ROLL,
    Phase.END_OF_ROUND: Tab.SCORE,
    Phase.FINISHED: Tab.SCORE,
}


class SideColumn(PanelColumn[Tab]):
    """The panels beside a game."""

    def __init__(self, play: Play, tracker: QWidget) -> None:
        unbound = {
            "← ↑ ↓ →": tr("Select a character"),
            "0–9": tr("Type real dice"),
            key_name("Enter"): tr("Roll, and then apply"),
            "Esc": tr("Back to the game, or drop the roll"),
        }
        super().__init__(tracker, Tab.SCENARIO, unbound)
        self._play = play
        self._moment: tuple[object, ...] = ()

        tabs = {
            Tab.ROLL: ("", ""),
            Tab.COMMAND: (str(Point.COMMAND.label), "K"),
            Tab.CHARACTER: (tr("Character"), "I"),
            Tab.SCORE: (tr("Agendas"), "S"),
        }
        self._add_tabs(tabs)
        self.tabs.chosen.connect(
            lambda tab: self.switch(self._first if tab == Tab.ROLL else Tab(tab))
        )

    @panel
    def scenario(self) -> ScenarioPanel:
        return ScenarioPanel(self._play)

    @panel
    def initiative(self) -> InitiativePanel:
        return InitiativePanel(self._play)

    @panel
    def roll(self) -> RollPanel:
        return RollPanel(self._play)

    @panel
    def command(self) -> CommandPanel:
        return CommandPanel(self._play)

    @panel
    def character(self) -> CharacterPanel:
        return CharacterPanel(self._play)

    @panel
    def score(self) -> ScorePanel:
        return ScorePanel(self._play)

    @panel
    def post(self) -> PostPanel:
        play = self._play
        posting = PostPanel(
            play.campaign,
            lambda chosen: post(players_view(play.board), chosen),
            lambda then: play.do(scoring.mark_posted(game=play.id), then),
            tr("Secret agendas are never in it until they are scored."),
        )
        posting.copied.connect(lambda: self.switch(self.home))
        return posting

    @property
    def home(self) -> Tab:
        board = self._play.board
        return Tab.ROLL if board.actor else _HOMES[board.game.phase]

    @property
    def _first(self) -> Tab:
        """The panel that the first tab opens, which depends on the phase."""
        phase = self._play.board.game.phase
        return {Phase.END_OF_ROUND: Tab.ROLL, Phase.FINISHED: Tab.SCENARIO}.get(phase, self.home)

    def switch(self, tab: Tab) -> None:
        self._play.campaign.flush()
        self.tab = tab
        self._play.revise(self._play.draft)
        self._play.released.emit()

    def back_out(self) -> None:
        if self.tab is self.home:
            self._play.draft = self._play.draft.applied()
        self.switch(self.home)

    def confirm(self) -> None:
        if self.tab is Tab.ROLL:
            self.roll.confirm()
        elif self.tab is Tab.INITIATIVE:
            self.initiative.settle()
        elif self.tab is Tab.COMMAND:
            self.command.form.use()
        elif self.tab is Tab.POST:
            self.post.apply_button.click()

    def refresh(self) -> None:
        """Refreshes the panel in view. A new phase or an interruption switches to its own panel."""
        board, game = self._play.board, self._play.board.game
        moment = (game.id, game.phase, game.interrupter, board.opportunity)
        is_new, self._moment = moment != self._moment, moment
        if is_new:
            has_hands = any(player.hand for player in game.players)
            self.tab = Tab.SCORE if may_swap(game) and has_hands else self.home

        name = {
            Tab.SCENARIO: tr("Scenario"),
            Tab.INITIATIVE: tr("Initiative"),
            Tab.ROLL: tr("Rolls"),
        }[self._first]
        self.tabs.rename(Tab.ROLL, name)
        self.tabs.set_value(
            Tab.ROLL if self.tab is self._first else None if self.tab is Tab.ROLL else self.tab
        )

        had_the_keyboard = self.isAncestorOf(QApplication.focusWidget() or self.window())
        self._show(getattr(self, self.tab))
        if is_new and had_the_keyboard:
            self._play.released.emit()
