"""The tracker's right-hand column, which shows one of its panels at a time."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.keys import key_name
from gmtool.gui.tracker.post_panel import PostPanel
from gmtool.gui.tracker.side_column import PanelColumn, panel
from gmtool.gui.widgets.buttons import bind
from gmtool.gui.widgets.menu_items import with_key
from gmtool.systems.narrative.actions import secrets
from gmtool.systems.narrative.gui.tracker.chase.panel import ChasePanel
from gmtool.systems.narrative.gui.tracker.chase.track import CHASE_KEY
from gmtool.systems.narrative.gui.tracker.draft import Draft, Mode
from gmtool.systems.narrative.gui.tracker.forecast.forecasting import Forecasting
from gmtool.systems.narrative.gui.tracker.forecast.panel import ForecastPanel
from gmtool.systems.narrative.gui.tracker.hazards.forms import Hazard
from gmtool.systems.narrative.gui.tracker.hazards.panel import HazardPanel
from gmtool.systems.narrative.gui.tracker.magic.panel import SpellPanel
from gmtool.systems.narrative.gui.tracker.panels.attack_panel import AttackPanel
from gmtool.systems.narrative.gui.tracker.panels.attempt_panel import AttemptPanel
from gmtool.systems.narrative.gui.tracker.panels.check_panel import CheckPanel
from gmtool.systems.narrative.gui.tracker.panels.force_panel import ForcePanel
from gmtool.systems.narrative.gui.tracker.panels.initiative_panel import InitiativePanel
from gmtool.systems.narrative.gui.tracker.panels.recruit_panel import RecruitPanel
from gmtool.systems.narrative.gui.tracker.panels.sheet_panel import SheetPanel
from gmtool.systems.narrative.gui.tracker.panels.state_panel import StatePanel
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.rule_list import rule_key
from gmtool.systems.narrative.gui.tracker.vehicles.crew_panel import CrewPanel
from gmtool.systems.narrative.gui.tracker.vehicles.vehicle_menu import (
    BOARDING_KEY,
    board_the_party,
)
from gmtool.systems.narrative.gui.trade.loot_panel import LootPanel
from gmtool.systems.narrative.rules.combat.encounters import Status
from gmtool.systems.narrative.rules.combat.force.lookup import ways_of
from gmtool.systems.narrative.rules.combat.magic.aiming import casters_in
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.vehicles.crews import ship_to_board
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.text.posts import post


class Tab(StrEnum):
    """The tabs of the side column. Each value, but the first, names its panel."""

    PLAY = "play"
    """The initiative panel before the fight, and the attack panel during it."""

    CHECK = "check"
    FORCE = "force"
    SPELL = "spell"
    CREW = "crew"
    SHEET = "sheet"
    STATE = "state"
    ADD = "recruit"
    POST = "post"
    FORECAST = "forecast"
    LOOT = "loot"
    HAZARDS = "hazards"
    CHASE = "chase"
    KEYS = "keys"


_TABS = {
    Mode.ATTACK: Tab.PLAY,
    Mode.CHECK: Tab.CHECK,
    Mode.POWER: Tab.FORCE,
    Mode.SPELL: Tab.SPELL,
    Mode.CREW: Tab.CREW,
}
"""The tab in which each kind of roll is prepared."""

_MODES = {tab: mode for mode, tab in _TABS.items()}


class SideColumn(PanelColumn[Tab]):
    """The panels beside a fight, or beside the party between fights."""

    started = Signal()
    """Emitted when the initiative panel asks for the fight to begin."""

    def __init__(self, play: Play, tracker: QWidget, *, is_scene: bool) -> None:
        unbound = {
            "↑ ↓": tr("Select the target"),
            "1–9": tr("Choose who rolls; after a roll, spend its symbols"),
            f"{key_name(rule_key(0))}–9": tr("Take or leave a talent that is offered"),
            key_name("Enter"): tr("Apply"),
            "Esc": tr("Back to the fight"),
        }
        self._play, self._is_scene = play, is_scene
        self._power_tab = Tab.FORCE if is_star_wars(play.fight.rule_set) else Tab.SPELL
        super().__init__(tracker, self.home, unbound)
        self.forecasting = Forecasting(self)
        play.prepared.connect(self._prepare)

        tabs = {
            Tab.CHECK: (tr("Check"), "K"),
            self._power_tab: (tr("Force") if self._power_tab is Tab.FORCE else tr("Magic"), "G"),
            Tab.SHEET: (tr("Sheet"), "I"),
            Tab.STATE: (tr("Correct"), "O"),
        }
        if not is_scene:
            tabs = {Tab.PLAY: ("", ""), **tabs, Tab.ADD: (tr("Add"), "A")}
        self._add_tabs(tabs)
        self.tabs.chosen.connect(lambda tab: self.switch(Tab(tab)))
        bind(self.tabs, "?", partial(self.toggle, Tab.KEYS), name=tr("Keys"))
        if not is_scene:
            bind(self.tabs, "L", partial(self.toggle, Tab.FORECAST), name=tr("Forecast"))
            bind(self.tabs, CHASE_KEY, partial(self.toggle, Tab.CHASE), name=tr("Chase"))

    @panel
    def attack(self) -> AttackPanel:
        return AttackPanel(self._play)

    @panel
    def check(self) -> CheckPanel:
        return CheckPanel(self._play)

    @panel
    def force(self) -> ForcePanel:
        return ForcePanel(self._play)

    @panel
    def spell(self) -> SpellPanel:
        return SpellPanel(self._play)

    @panel
    def crew(self) -> CrewPanel:
        return CrewPanel(self._play)

    @panel
    def state(self) -> StatePanel:
        return StatePanel(self._play)

    @panel
    def initiative(self) -> InitiativePanel:
        initiative = InitiativePanel(self._play)
        initiative.finished.connect(self.started)
        initiative.looting.connect(partial(self.switch, Tab.LOOT))
        return initiative

    @panel
    def sheet(self) -> SheetPanel:
        return SheetPanel(self._play)

    @panel
    def recruit(self) -> RecruitPanel:
        recruit = RecruitPanel(self._play)
        recruit.added.connect(self._welcome)
        return recruit

    @panel
    def forecast(self) -> ForecastPanel:
        return ForecastPanel(self._play, self.forecasting)

    @panel
    def chase(self) -> ChasePanel:
        chase = ChasePanel(self._play)
        chase.checks.finished.connect(self.back_out)
        return chase

    @panel
    def loot(self) -> LootPanel:
        looting = LootPanel(self._play)
        looting.emptied.connect(self.back_out)
        return looting

    @panel
    def hazards(self) -> HazardPanel:
        hazards = HazardPanel(self._play)
        hazards.applied.connect(self.back_out)
        return hazards

    @panel
    def post(self) -> PostPanel:
        play = self._play
        posting = PostPanel(
            play.campaign,
            lambda chosen: post(players_view(play.fight), chosen),
            lambda then: play.do(secrets.posted(encounter=play.id), then),
            tr("Hidden foes, secret rolls and your notes are never in it."),
        )
        posting.copied.connect(self.back_out)
        return posting

    @property
    def home(self) -> Tab:
        fight = self._play.fight
        return Tab.CHECK if self._is_scene or (fight.is_social and fight.is_running) else Tab.PLAY

    @property
    def attempt(self) -> AttemptPanel | None:
        """The panel that prepares a roll, if one is in view."""
        shown = self.stack.currentWidget()
        return shown if isinstance(shown, AttemptPanel) else None

    def has_use_for(self, name: str) -> bool:
        if name == Tab.CREW:
            return bool(self._play.fight.vehicles)
        return name not in (Tab.FORCE, Tab.SPELL) or (
            name == self._power_tab and any(self._adepts())
        )

    def start_on(self) -> None:
        """Chooses the first tab for a newly opened fight. One with no foes opens on Add."""
        fight = self._play.fight
        needs_foes = fight.encounter.status is Status.PREPARED and not (
            fight.is_scene or fight.on(Side.FOES)
        )
        self.tab = Tab.ADD if needs_foes else _TABS[self._play.draft.mode]
        if "initiative" in vars(self):
            self.initiative.forget()

    def toggle(self, tab: Tab) -> None:
        """The key of a kind of roll never leaves it, or the next keys would make an attack."""
        if tab in _MODES:
            self.switch(tab)
        else:
            super().toggle(tab)

    def switch(self, tab: Tab) -> None:
        """Switches tabs. Moving to another kind of roll drops the one made, so it asks first."""
        play = self._play
        if tab is self._power_tab and not any(self._adepts()):
            return
        if tab in _MODES and _MODES[tab] is not play.draft.mode:
            if play.has_roll:
                self._turn_to(_TABS[play.draft.mode])
            play.unless_rolling(partial(self._turn_to, tab))
        else:
            self._turn_to(tab)

    def _turn_to(self, tab: Tab) -> None:
        self.tab = tab
        draft = self._for_an_adept() if tab is self._power_tab else self._play.draft
        if tab is Tab.SPELL and draft.mode is not Mode.SPELL:
            draft = draft.in_mode(Mode.SPELL).aimed_for_its_spell(self._play.fight)
        if tab is Tab.FORCE and (check := draft.for_its_only_powers(self._play.fight)):
            self.tab, draft = Tab.CHECK, check
        self._play.revise(draft.in_mode(_MODES[self.tab]) if tab in _MODES else draft)
        if self.tab in (Tab.ADD, Tab.STATE, Tab.LOOT):
            getattr(self, self.tab).setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._play.released.emit()

    def refresh(self) -> None:
        """Refreshes the panel in view, after making sure that the tab suits the draft."""
        fight = self._play.fight
        if self._play.actor is None and self.tab is not Tab.KEYS:
            self.tab = Tab.KEYS if fight.is_scene else Tab.ADD
        elif self.tab in _MODES and (self.tab is not Tab.PLAY or fight.has_turns):
            # A panel can work only on its own kind of draft, whatever an undo has brought back.
            self.tab = _TABS[self._play.draft.mode]
        self.tabs.buttons[self._power_tab].setVisible(any(self._adepts()))
        if Tab.PLAY in self.tabs.buttons:
            self.tabs.rename(Tab.PLAY, tr("Attack") if fight.has_turns else tr("Initiative"))
            self.tabs.buttons[Tab.PLAY].setVisible(not (fight.is_social and fight.has_turns))

        self.tabs.set_value(self.tab)
        if self.tab is Tab.PLAY:
            self._show(self.attack if fight.has_turns else self.initiative)
        else:
            self._show(getattr(self, self.tab))

    def confirm(self) -> None:
        if self.attempt:
            self.attempt.confirm()
        elif self.tab is Tab.POST:
            self.post.apply_button.click()
        elif self.tab is Tab.CHASE:
            self.chase.confirm()
        elif self.tab is Tab.LOOT:
            self.loot.take_button.click()
        elif self.tab is Tab.HAZARDS:
            self.hazards.confirm()
        elif self.tab is Tab.PLAY and self._play.fight.is_running:
            self.started.emit()

    def open_hazards(self, hazard: Hazard | None = None) -> None:
        """Opens the hazard panel, on one hazard or on the likeliest."""
        if self._play.target:
            self.hazards.start(hazard)
            self.switch(Tab.HAZARDS)

    def _adepts(self) -> Iterator[ResolvedCombatant]:
        """Those who can use the Force or, in Genesys, cast spells."""
        if self._power_tab is Tab.SPELL:
            return casters_in(self._play.fight)
        return (fighter for fighter in self._play.fight.fighters if ways_of(fighter.profile))

    def _for_an_adept(self) -> Draft:
        """The draft of the actor if it is an adept, or else of the likeliest one who is."""
        play, users = self._play, list(self._adepts())
        if play.actor in users or not users:
            return play.draft
        side = play.actor.side if play.actor else Side.PARTY
        user = min(users, key=lambda user: (user.is_out, user.side is not side))
        return play.draft.by(user, play.fight)

    def _prepare(self, draft: Draft) -> None:
        self._play.draft = draft
        is_too_early = draft.mode is Mode.ATTACK and not self._play.fight.has_turns
        self.switch(Tab.CHECK if is_too_early else _TABS[draft.mode])

    def _welcome(self, combatant_id: str) -> None:
        """Selects a combatant that was just added, unless a roll at somebody else is waiting."""
        if not self._play.has_roll:
            self._play.draft = self._play.draft.but(target=combatant_id)
        if (
            ship := ship_to_board(self._play.fight, self._play.draft.target)
        ) and ship.id == combatant_id:
            self._play.notice.tell(
                msg("The party is not aboard {name} yet.", name=ship.name),
                (with_key(tr("All aboard"), BOARDING_KEY), partial(board_the_party, self._play)),
            )
