"""The tracker's Scenario tab."""

from functools import partial
from itertools import zip_longest
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.decks.decks import Deck
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import BLANK, Choice
from gmtool.gui.widgets.forms import (
    InputForm,
    choice_input,
    flag_input,
    name_input,
    number_input,
    prose_input,
)
from gmtool.gui.widgets.labels import caption, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, Slot, column, grid, holder, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.carnevale.actions import set_up
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.rules.games import (
    FEWEST_PLAYERS,
    MOST_AGENDAS,
    MOST_PLAYERS,
    MOST_POINTS,
    MOST_ROUNDS,
    Game,
    Phase,
)
from gmtool.systems.carnevale.rules.gangs import Gang, find_gang
from gmtool.systems.carnevale.rules.legality import gang_warnings
from gmtool.systems.carnevale.rules.profiles import MOST_DUCATS
from gmtool.systems.carnevale.sample import agenda_deck
from gmtool.workspace import shared_actions
from gmtool.workspace.workspace import Done


class ScenarioPanel(Panel):
    """Sets a game up: which gangs play, and the scenario's ducats, rounds and agendas."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._shown: object = None
        self.seats = [
            Choice[str](tr("Seat {number}", number=number + 1)) for number in range(MOST_PLAYERS)
        ]
        self.warnings, self.form = RichLabel(glyph, Type.SMALL), Slot()

        places = grid(theme.GAP, theme.TIGHT)
        for number, seat in enumerate(self.seats):
            places.addLayout(
                row(label(str(number + 1), Type.SMALL, "muted"), (seat, 1), spacing=theme.TIGHT),
                *divmod(number, 2),
            )
            places.setColumnStretch(number % 2, 1)
            seat.chosen.connect(self._seat)

        self.agendas_button = Button(tr("Use the sample agendas"), self._add_agendas)
        content = column(
            caption(tr("Gangs, clockwise")),
            places,
            self.warnings,
            caption(tr("Scenario")),
            self.form,
            hint(
                tr(
                    "Agendas are the cards of any deck, "
                    "which you write or import on the Decks page."
                )
            ),
            row(self.agendas_button, STRETCH),
            STRETCH,
        )
        super().__init__((Scroller(holder(content)), 1))

    def refresh(self) -> None:
        view, game = self._play.campaign.view(), self._play.board.game
        is_open = game.phase is Phase.SET_UP
        gangs = [
            (entry.id, entry.name) for entry in (view.entries(Gang) if is_open else game.players)
        ]
        for seat, player in zip_longest(self.seats, game.players):
            seat.offer([("", BLANK), *gangs], player.id if player else "")
            seat.setEnabled(is_open)

        seated = (find_gang(view, player.id) for player in game.players if is_open)
        warnings = [
            msg("**{name}**: {what}", name=gang.name, what=warning)
            for gang in seated
            for warning in gang_warnings(gang, game.ducats)
        ]
        lacking = (
            msg("A game needs two to four gangs. Build them on the Gangs page.")
            if len(game.players) < FEWEST_PLAYERS
            else None
        )
        self.warnings.say(lacking, *warnings, bold_colour=theme.current().danger)

        self.agendas_button.setVisible(is_open and not game.deck)
        if (state := self._state(game)) != self._shown:
            self._shown = state
            self.form.put(self._build(game))

    def _state(self, game: Game) -> object:
        decks = [(entry.id, entry.name) for entry in self._play.campaign.view().search(Deck, "")]
        return game.fresh().but(players=()), game.phase is Phase.SET_UP, decks

    def _build(self, game: Game) -> InputForm:
        decks = [
            ("", tr("No agendas")),
            *((entry.id, entry.name) for entry in self._play.campaign.view().search(Deck, "")),
        ]
        form = InputForm(
            {},
            [name_input(game.name)],
            [
                number_input("ducats", tr("Ducats"), game.ducats, MOST_DUCATS),
                number_input("rounds", tr("Rounds"), game.rounds, MOST_ROUNDS, least=1),
                number_input(
                    "points_to_win",
                    tr("VP that win at once"),
                    game.points_to_win,
                    MOST_POINTS,
                    least=1,
                    optional=True,
                ),
            ],
            [
                choice_input("deck", tr("Deck of agendas"), decks, game.deck),
                number_input("agendas", tr("Agendas each"), game.agendas, MOST_AGENDAS),
            ],
            [flag_input("secret", tr("Agendas are secret until scored"), game.secret)],
            [flag_input("redraw", tr("A scored agenda is replaced"), game.redraw)],
            [prose_input("notes", tr("Deployment and victory conditions"), game.notes, 4)],
        )
        for key in ("deck", "agendas"):
            form.fields[key].setEnabled(game.phase is Phase.SET_UP)
        form.field_edited.connect(partial(self._edit, game.id))
        return form

    def _edit(self, game_id: str, field: str, value: Any) -> None:
        campaign = self._play.campaign

        def keep_the_form(done: Done) -> None:
            if not done.is_merged:
                self._shown = self._state(campaign.view().find(Game, game_id))

        def shown() -> Game | None:
            game = self._play.board.game
            return game if game.id == game_id else None

        call = shared_actions.edit(
            kind=Game.kind, record=game_id, values={field: value}, typing=True
        )
        campaign.perform_soon(
            f"{game_id} {field}",
            call,
            notice=self._play.notice,
            then=keep_the_form,
            shown=shown,
        )

    def _add_agendas(self) -> None:
        """Uses the sample deck of agendas, adding it to the campaign if it is not there yet."""
        campaign, game_id, deck = self._play.campaign, self._play.board.game.id, agenda_deck()

        def use(deck_id: str) -> None:
            call = shared_actions.edit(kind=Game.kind, record=game_id, values={"deck": deck_id})
            campaign.perform(call, notice=self._play.notice)

        held = (entry for entry in campaign.view().entries(Deck) if entry.name == deck.name)
        if entry := next(held, None):
            use(entry.id)
            return

        values = deck.model_dump(mode="json", exclude={"id", "name", "origin"})
        call = shared_actions.create(kind=Deck.kind, name=deck.name, values=values)
        campaign.perform(call, then=lambda done: use(done.result["id"]))

    def _seat(self) -> None:
        """Stores the seating. Choosing a gang that already has a seat swaps the two."""
        before = [player.id for player in self._play.board.game.players]
        before += [""] * (MOST_PLAYERS - len(before))
        chosen = [seat.value() or "" for seat in self.seats]
        for old, new in zip(before, list(chosen), strict=True):
            if new and new != old and new in before:
                chosen[before.index(new)] = old

        self._play.do(set_up.seat(game=self._play.id, gangs=list(filter(None, chosen))))
        self.refresh()
