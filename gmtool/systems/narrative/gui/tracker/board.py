"""The roster and its log, with the bars and the side column that work on them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.tracker.screen import TrackerScreen
from gmtool.gui.widgets.buttons import ENTER_KEYS, Button, bind, menu_button
from gmtool.gui.widgets.layouts import Item, column, row
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.systems.narrative.actions import turns as turn_actions
from gmtool.systems.narrative.actions.scenes import exposure
from gmtool.systems.narrative.gui.tracker.chase.track import CHASE_KEY, ChaseStrip
from gmtool.systems.narrative.gui.tracker.commands import Commands
from gmtool.systems.narrative.gui.tracker.forecast.forecasting import MOST_UNASKED
from gmtool.systems.narrative.gui.tracker.forecast.strip import ForecastStrip
from gmtool.systems.narrative.gui.tracker.harm_bar import HarmBar
from gmtool.systems.narrative.gui.tracker.hazards.forms import Hazard
from gmtool.systems.narrative.gui.tracker.magic.lasting import ConcentrateButton
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.ranges.panel import RANGES_KEY, RangePanel
from gmtool.systems.narrative.gui.tracker.roster import Roster
from gmtool.systems.narrative.gui.tracker.rule_list import KEYED_RULES, rule_key
from gmtool.systems.narrative.gui.tracker.rule_menu import fill_with_rules, has_rules
from gmtool.systems.narrative.gui.tracker.side_column import SideColumn, Tab
from gmtool.systems.narrative.gui.tracker.slots import SlotStrip
from gmtool.systems.narrative.gui.tracker.social.motives_strip import MotivesStrip
from gmtool.systems.narrative.gui.tracker.spend_list import KEYED_ROWS
from gmtool.systems.narrative.gui.tracker.story_points import ARMING_KEYS, FightPoints
from gmtool.systems.narrative.gui.tracker.turn_bar import TurnBar
from gmtool.systems.narrative.gui.tracker.vehicles.vehicle_menu import fill_with_vehicles
from gmtool.systems.narrative.rules.combat.chases import teams
from gmtool.systems.narrative.rules.combat.encounters import Status
from gmtool.systems.narrative.rules.combat.hazards.exposure import is_exposed
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import arming_name


class Board(TrackerScreen):
    """The roster, bars, log and side column, used for a fight and for the party between fights."""

    play: Play
    side: SideColumn

    def __init__(self, campaign: OpenCampaign, *, is_scene: bool) -> None:
        super().__init__(campaign)
        play = self.play = Play(campaign, self)
        self._shown_id, self._phase = "", (False, False)

        self.slots, self.roster = SlotStrip(), Roster(campaign)
        self.story = FightPoints(play, lambda: self.side.attempt)
        self.turn = TurnBar(play)
        self.claim_button = Button(
            tr("Take the turn"), partial(play.on_target, turn_actions.claim), key="C"
        )
        self.more_button = menu_button(tr("More"), self._fill_menu)
        self.concentrate = ConcentrateButton(play)
        self.wait_button = Button(
            tr("A round passes"),
            lambda: play.do(exposure.wait(encounter=play.id)),
            key="N" * is_scene,
        )
        self.wait_button.hide()
        self.harm = HarmBar(
            play, self.concentrate, self.wait_button, self.claim_button, self.more_button
        )
        self.motives = MotivesStrip(play)
        self.side = SideColumn(play, self, is_scene=is_scene)
        self.forecast = ForecastStrip(
            self.side.forecasting, partial(self.side.toggle, Tab.FORECAST)
        )
        self.forecast.hide()
        self.chase = ChaseStrip(partial(self.side.toggle, Tab.CHASE))
        self._asked_in: tuple[str, int] | None = None
        """The fight and the round whose chase checks are due, and have been asked for."""

        self.ranges: RangePanel | None = None
        """The diagram of ranges, which exists only while it is open."""

        self._below = column((self.log, 1), (self.forecast, 1), spacing=theme.TIGHT)
        self._commands = Commands(
            self, play, self.harm, self.turn, partial(self.side.toggle, Tab.LOOT)
        )

        self.setFocusProxy(self.roster)
        play.changed.connect(self._follow)
        play.frightening.connect(partial(self.side.open_hazards, Hazard.FEAR))
        play.released.connect(self.roster.setFocus)
        self.roster.selected.connect(lambda: play.revise(target=self.roster.current_id() or ""))
        self.roster.doubleClicked.connect(self.claim_button.click)
        for index in range(KEYED_ROWS):
            bind(self, str(index + 1), partial(self._press_number, index))
        for index in range(KEYED_RULES):
            bind(self, rule_key(index), partial(self._press_rule, index))
        bind(self, "Shift+T", self._offer_talents, name=tr("Use a talent"))
        bind(self, "Shift+Z", self._toggle_hazards, name=tr("Fear and hazards"), command="hazards")
        bind(self, ".", self.more_button.showMenu, name=tr("More"))
        if not is_scene:
            bind(self, RANGES_KEY, self.toggle_ranges, name=tr("Ranges"))

    @property
    def fight(self) -> ResolvedEncounter:
        return self.play.fight

    def lay_out(self, header: Item) -> None:
        top = row((self.slots, 1), self.story)
        bars = (self.motives, self.turn, self.harm, self.play.notice)
        self._lay_out(
            header,
            column(top, self.chase, self.roster, *bars, (self._below, 1), spacing=theme.TIGHT),
        )

    def show_fight(self, fight: ResolvedEncounter) -> None:
        self.turn.setVisible(fight.has_turns)
        self.claim_button.setVisible(fight.has_turns)
        self.wait_button.setVisible(not fight.is_running and any(map(is_exposed, fight.fighters)))
        self.slots.show_fight(fight)
        self.chase.show_fight(fight)
        self.log.show_place(Place.of(fight.encounter))
        self.play.load(fight)

    def toggle_ranges(self) -> None:
        """Puts the diagram of ranges under the roster, or takes it away."""
        if self.ranges:
            self.ranges.hide()
            self.ranges.deleteLater()
            self.ranges = None
            self.play.released.emit()
        else:
            self.ranges = RangePanel(self.play, self.toggle_ranges)
            self._below.insertWidget(0, self.ranges, 1)
            self.ranges.show()
            self.ranges.refresh()
            self.ranges.diagram.setFocus()

        self._keep_the_forecast()

    def _follow(self) -> None:
        play = self.play
        is_new, self._shown_id = self._shown_id != play.fight.encounter.id, play.fight.encounter.id
        phase = (play.fight.is_running, play.fight.is_social and play.fight.is_running)
        if is_new:
            self.harm.close_prompt()
            self.side.start_on()
        elif phase != self._phase and (play.fight.is_running or play.fight.is_social):
            self.side.tab = self.side.home
        self._phase = phase
        self._ask_for_the_chase()

        for part in (self.story, self.motives, self.turn, self.concentrate, self.harm, self.side):
            part.refresh()
        if self.ranges:
            self.ranges.refresh()
        self.roster.show_fight(
            play.fight, play.draft.target, play.draft.actor if self.side.attempt else ""
        )
        self._keep_the_forecast()

        self.setFocusProxy(self.side.recruit if self.side.tab is Tab.ADD else self.roster)
        if is_new:
            self.setFocus()

    def _ask_for_the_chase(self) -> None:
        """Turns to the chase once as its checks fall due, unless another roll is waiting."""
        encounter = self.fight.encounter
        due = (encounter.id, encounter.round) if teams.are_checks_due(self.fight) else None
        if due and due != self._asked_in and not self.play.has_roll:
            self.side.tab = Tab.CHASE
        self._asked_in = due

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ctrl+Enter applies a roll even if it breaks a rule, which Enter alone would ask about."""
        is_forced = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if is_forced and event.key() in ENTER_KEYS and self.side.attempt:
            self.side.attempt.apply_button.click()
        elif is_forced and event.key() in ENTER_KEYS and self.side.tab is Tab.HAZARDS:
            self.side.hazards.apply_button.click()
        else:
            if event.key() == Qt.Key.Key_Escape:
                self._take_the_points_back()
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._keep_the_forecast()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.ranges:
            self._keep_the_forecast()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self.side.forecasting.stop()
            self._take_the_points_back()

    def _take_the_points_back(self) -> None:
        """Takes the story points out of a roll that is left before its dice are thrown."""
        if self.play.draft.story and not self.play.has_roll:
            self.play.drop_roll()

    def has_roll(self) -> bool:
        """Whether there is something for undo to take back first: dice, or a point put in."""
        others = self._has_hazard_dice() or self._has_chase_dice()
        return self.play.has_roll or bool(self.play.draft.story) or others

    def take_back(self) -> None:
        if self._has_chase_dice():
            self.side.chase.checks.take_back()
        elif self._has_hazard_dice():
            self.side.hazards.drop_rolls()
        else:
            super().take_back()

    def _has_chase_dice(self) -> bool:
        return self.side.tab is Tab.CHASE and self.side.chase.checks.has_dice

    def _has_hazard_dice(self) -> bool:
        return self.side.tab is Tab.HAZARDS and self.side.hazards.rolls.has_results

    def _keep_the_forecast(self) -> None:
        """Shows and updates the forecast, which replaces the log while a fight is prepared."""
        fight, is_open = self.fight, self.side.tab is Tab.FORECAST
        is_prepared = fight.encounter.status is Status.PREPARED and all(map(fight.on, Side))
        is_brief = (
            is_prepared
            and not (fight.is_scene or fight.is_social)
            and len(fight.fighters) <= MOST_UNASKED
        )

        is_brief = is_brief and not (self.ranges or is_open)
        self.log.setVisible(self._has_room_for_both(self.ranges) if self.ranges else not is_brief)
        self.forecast.setVisible(is_brief)
        if (is_brief or is_open) and self.isVisible():
            self.side.forecasting.follow(fight)
        else:
            self.side.forecasting.stop()

    def _has_room_for_both(self, ranges: RangePanel) -> bool:
        """Whether the log fits under the diagram of ranges, with the whole roster in view."""
        bars = (self.chase, self.motives, self.turn, self.harm, self.play.notice)
        shown = (part for part in (self.roster, *bars) if not part.isHidden())
        above = self.slots.height() + sum(part.sizeHint().height() + theme.TIGHT for part in shown)
        both = ranges.minimumSizeHint().height() + self.log.minimumHeight() + 2 * theme.TIGHT
        return above + both <= self.side.height()

    def _press_number(self, index: int) -> None:
        """Handles a number key: it spends symbols if there is a roll, or else picks who rolls."""
        panel, listed = self.side.attempt, self.roster.fighter_ids()
        if self.side.tab is Tab.HAZARDS:
            self.side.hazards.press(index)
        elif panel and self.play.draft.roll:
            panel.spending.press(index)
        elif index < len(listed):
            self.play.choose_actor(listed[index])

    def _press_rule(self, index: int) -> None:
        if self.harm.reaction.isVisible():
            self.harm.reaction.toggle()
        elif self.side.attempt:
            self.side.attempt.press_rule(index)

    def _offer_talents(self) -> None:
        if has_rules(self.play):
            (self.turn.rules if self.turn.isVisible() else self.more_button).showMenu()

    def _toggle_hazards(self) -> None:
        if self.side.tab is Tab.HAZARDS:
            self.side.back_out()
        else:
            self.side.open_hazards()

    def _fill_menu(self, menu: QMenu) -> None:
        if not self.turn.isVisible():
            fill_with_rules(menu, self.play)
        self._commands.fill(menu)
        fill_with_vehicles(menu, self.play)

        menu.addSeparator()
        for side, key in ARMING_KEYS.items():
            if self.side.attempt and self.fight.story.of(side):
                name = str(arming_name(self.fight.rule_set, side))
                add_item(menu, with_key(name, key), partial(self.story.arm, side))
        menu.addSeparator()
        if self.play.target:
            inner = menu.addMenu(with_key(tr("Fear and hazards"), "Shift+Z"))
            for hazard in Hazard:
                add_item(inner, f"{hazard.label}…", partial(self.side.open_hazards, hazard))
        if not self.fight.is_scene:
            add_item(menu, with_key(tr("Ranges"), RANGES_KEY), self.toggle_ranges)
            add_item(menu, with_key(tr("Chase"), CHASE_KEY), lambda: self.side.switch(Tab.CHASE))
        if not (self.fight.is_scene or self.fight.is_social):
            add_item(menu, with_key(tr("Forecast"), "L"), lambda: self.side.switch(Tab.FORECAST))
        add_item(menu, with_key(tr("Keys"), "?"), lambda: self.side.switch(Tab.KEYS))
