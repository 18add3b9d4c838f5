"""The tracker's Force tab."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from gmtool.core.dice import percent
from gmtool.core.messages import Argument, first_few, msg
from gmtool.core.translation import tr
from gmtool.gui.widgets.buttons import bind, menu_button
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.labels import label, tooltip
from gmtool.gui.widgets.layouts import holder, row
from gmtool.gui.widgets.menu_items import add_item, with_key
from gmtool.gui.widgets.odds import Statistic, exactly
from gmtool.gui.widgets.rich_text import RichLabel, lines
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.actions import force as force_actions
from gmtool.systems.narrative.actions import positions
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.tracker.panels.attempt_panel import AttemptPanel
from gmtool.systems.narrative.gui.tracker.panels.hit_details import HitDetails
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.power_draft import PowerDraft
from gmtool.systems.narrative.gui.tracker.rule_list import Offered, RuleList
from gmtool.systems.narrative.rules.combat.force import lookup
from gmtool.systems.narrative.rules.combat.force.commitments import committed
from gmtool.systems.narrative.rules.combat.force.points import (
    OTHER_SIDE,
    most_pips,
    own_spread,
    pips_lacking,
)
from gmtool.systems.narrative.rules.combat.force.power_rolls import PowerAttack, PowerRoll
from gmtool.systems.narrative.rules.combat.force.power_uses import UPGRADE, PowerUse
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.spending import MOST_TIMES, Offer
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.range_bands import BANDS, Range
from gmtool.systems.narrative.rules.special.powers import Aim
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.text import force as words

_ANYWAY = "force:anyway"


class ForcePanel(AttemptPanel):
    """Prepares a Force power: its targets and upgrades, over the points that they need."""

    action = force_actions.use_power

    def __init__(self, play: Play) -> None:
        super().__init__(play, tr("Force"))
        self._use: PowerUse | None = None

        self.what: Choice[str] = Choice(tr("Power"))
        self.what.setToolTip(with_key(tr("The next power"), "W"))
        self.range = Segments(tr("Range"), ((band, str(band.label)) for band in BANDS))
        self.silhouette = NumberField(tr("Silhouette"), 0, 0, lookup.LARGEST_SILHOUETTE)
        self.objects = NumberField(tr("Objects"), 1, 1, MOST_TIMES)
        self._sizes = holder(
            row(
                label(tr("Silhouette"), role="muted"),
                (self.silhouette, 1),
                label(tr("Objects"), role="muted"),
                (self.objects, 1),
            )
        )
        self.affected = menu_button(tr("Who is affected"), self._fill_affected, " ")
        self.resisted = check_box(tr("Resisted"))
        self.resisted.setToolTip(tr("The target opposes it: Discipline against Discipline."))
        self._people = holder(row((self.affected, 1), self.resisted))
        self.summary = RichLabel(glyph, glyph_size=15)
        self.upgrades = RuleList()
        self.ongoing = menu_button(tr("Take committed dice back"), self._fill_ongoing, " ")

        self.lay_out(
            self.what,
            self.range,
            self._sizes,
            self._people,
            self.summary,
            self.upgrades,
            self.ongoing,
        )
        self.histogram.setAccessibleName(tr("Force points"))
        self.hit = HitDetails(play)
        self.result.items.insertWidget(self.result.items.indexOf(self.reactions), self.hit)

        self.what.chosen.connect(self._choose)
        self.range.chosen.connect(self._place)
        self.silhouette.valueChanged.connect(lambda size: self._revise(silhouette=size))
        self.objects.valueChanged.connect(lambda count: self._revise(objects=count))
        self.resisted.clicked.connect(lambda is_on: self._revise(resisted=is_on))
        self.upgrades.taken.connect(self._take_rule)
        bind(self, "W", self._next, name=tr("The next power"))
        self.ongoing.show_key("Shift+E")
        bind(self.ongoing, "Shift+E", self.ongoing.showMenu, name=self.ongoing.accessibleName())
        bind(self, "J", self.what.showPopup)
        bind(self, "Left", lambda: self._shift(-1))
        bind(self, "Right", lambda: self._shift(1))
        bind(self, "]", lambda: self._resize(1), name=tr("A larger object"))
        bind(self, "[", lambda: self._resize(-1), name=tr("A smaller object"))

    def show_controls(self, attempt: Attempt) -> None:
        assert isinstance(attempt, PowerRoll)
        use = self._use = attempt.power
        way, user = use.way, use.user
        self.what.offer(
            (
                (power.key_of(way), str(words.way_name(power, way)))
                for power, way in lookup.ways_of(user.profile)
            ),
            use.key,
        )

        others = [target for target in use.targets if target.id != user.id]
        self.show_target(way.aim is not Aim.NOBODY)
        self.range.setVisible(bool(others))
        self.range.set_value(use.distance)
        self._sizes.setVisible(way.moves_objects)
        self.silhouette.show_number(use.silhouette)
        self.objects.show_number(use.objects)

        may_be_resisted = way.aim is Aim.FOE and not way.check
        self.resisted.setVisible(may_be_resisted)
        self.resisted.setChecked(self.play.draft.power.resisted)
        self.affected.setVisible(use.may_affect_several)
        self.affected.set_label(tr("For: {names}", names=str(words.targets(use))) + " ▾")
        self._people.setVisible(may_be_resisted or use.may_affect_several)

        broken = [] if self.needs_a_roll(attempt) else list(attempt.objections())
        warnings = (msg("**Against the rules:** {rule}", rule=rule) for rule in broken)
        self.summary.show_blocks(
            [*words.told_by_its_text(use), *lines(*words.summary(use), *warnings)]
        )
        self.summary.setToolTip(tooltip(words.plain_text(use)))
        self.upgrades.show_rules(
            [] if self.play.has_roll else self._upgrades(use), [], has_keys=True
        )
        held = committed(user)
        self.ongoing.setVisible(bool(held))
        self.ongoing.set_label(
            tr("Committed: {names}", names=str(first_few([held.name for held in held], 2))) + " ▾"
        )
        self.parts.setVisible(not way.commits)

    def needs_a_roll(self, attempt: Attempt) -> bool:
        assert isinstance(attempt, PowerRoll)
        return not attempt.power.way.commits

    def show_odds(self, attempt: Attempt) -> None:
        assert isinstance(attempt, PowerRoll)
        chances, profile = attempt.chances(), attempt.actor.profile
        own, other = tr("light side alone"), tr("with the dark side")
        if profile.is_dark_sider:
            own, other = tr("dark side alone"), tr("with the light side")
        self.odds.show_figures(
            (
                Statistic(percent(chances.own), own, exactly(chances.own)),
                Statistic(percent(chances.both), other, exactly(chances.both)),
            )
        )
        self.histogram.show_chances(
            own_spread(profile, attempt.pool.force), attempt.power.sure_points
        )

    def verdict(self, attempt: Attempt, result: Symbols) -> Argument:
        roll = self.play.draft.roll
        assert isinstance(attempt, PowerRoll) and roll
        return words.verdict(attempt, roll.symbols)

    def notes(self, attempt: Attempt) -> list[Argument]:
        assert isinstance(attempt, PowerRoll)
        return words.notes(attempt.power)

    def show_result(
        self, attempt: Attempt, result: Symbols, taken: Sequence[tuple[Offer, int]]
    ) -> None:
        roll = self.play.draft.roll
        if isinstance(attempt, PowerAttack) and roll and attempt.works(roll.symbols):
            self.hit.show_hit(attempt, result, taken)
        else:
            self.hit.hide()

    def kept_offers(self, attempt: Attempt) -> list[Offered]:
        assert isinstance(attempt, PowerRoll)
        return self._upgrades(attempt.power) if self.play.has_roll else []

    def further_offers(self, attempt: Attempt) -> list[Offered]:
        """With too few points, the failure can be overruled."""
        assert isinstance(attempt, PowerRoll)
        roll, use = self.play.draft.roll, attempt.power
        if roll is None or not attempt.falls_short(roll.symbols):
            return []

        anyway = use.as_rule(Rule(optional=True), tr("Let it work anyway"))
        taken = replace(anyway, key=_ANYWAY, amount=int(not attempt.may_fail))
        return [Offered(taken, anyway.held.name, "")]

    @property
    def offers_have_keys(self) -> bool:
        return super().offers_have_keys and not self.upgrades.rows

    def press_rule(self, index: int) -> None:
        if self.upgrades.rows:
            self.upgrades.press(index)
        else:
            super().press_rule(index)

    def _upgrades(self, use: PowerUse) -> list[Offered]:
        roll = self.play.draft.roll
        pips = most_pips(use.user.profile, roll.symbols if roll else None)
        return [
            Offered(tick, upgrade.name, words.upgrade_effect(use, upgrade))
            for upgrade, tick in use.ticks(pips)
        ]

    def _take_rule(self, use: RuleUse, amount: int) -> None:
        upgrade = use.key.removeprefix(UPGRADE)
        if use.key == _ANYWAY:
            self._revise(may_fail=not amount)
        elif use.key == OTHER_SIDE and amount == 1 and self._use and self.play.draft.roll:
            # The first press takes as many pips as are lacking.
            lacking = pips_lacking(
                self._use.user.profile, self.play.draft.roll.symbols, self._use.points
            )
            super()._take_rule(use, max(1, min(lacking, use.most)))
        elif upgrade != use.key:
            self._revise(upgrades=self.play.draft.power.upgrades | {upgrade: amount})
        else:
            super()._take_rule(use, amount)

    def _revise(self, **changes: object) -> None:
        self.play.revise(power=self.play.draft.power.but(**changes))

    def _choose(self, key: str) -> None:
        """Turns to a power. One that joins a check opens that check, with its dice added."""
        play, use = self.play, self._use
        if use is None:
            return
        power, way = next(
            (power, way)
            for power, way in lookup.ways_of(use.user.profile)
            if power.key_of(way) == key
        )
        draft = play.draft.applied().but(power=PowerDraft(key=key))
        if way.skills:
            play.prepared.emit(draft.for_a_combined_check(power, way, play.fight))
        else:
            play.revise(
                draft, target=lookup.default_target(play.fight, use.user, way, draft.target).id
            )
        play.released.emit()

    def _next(self) -> None:
        if self._use:
            ways = lookup.ways_of(self._use.user.profile)
            keys = [power.key_of(way) for power, way in ways if not way.skills]
            self._choose(keys[(keys.index(self._use.key) + 1) % len(keys)])

    def _resize(self, step: int) -> None:
        if self._sizes.isVisible():
            self.silhouette.setValue(self.silhouette.value() + step)

    def _shift(self, bands: int) -> None:
        if self.range.isVisible():
            self.range.buttons[(self.range.value() or Range.MEDIUM).shifted(bands)].click()

    def _place(self, distance: Range) -> None:
        if use := self._use:
            others = (target for target in use.targets if target.id != use.user.id)
            between = (use.user.id, max(others, key=use.bands_to).id)
            self.play.do(
                positions.set_range(encounter=self.play.id, range=distance, between=between)
            )

    def _fill_affected(self, menu: QMenu) -> None:
        if self._use is None:
            return
        use, ticked = self._use, [target.id for target in self._use.targets]
        side = use.user.side if use.way.aim is Aim.ALLY else use.user.side.other
        self.offer_targets(menu, use.fight.on(side), ticked)

    def _fill_ongoing(self, menu: QMenu) -> None:
        play = self.play
        for effect in committed(play.actor) if play.actor else ():
            call = force_actions.end_power(
                encounter=play.id, user=play.draft.actor, power=effect.id
            )
            add_item(menu, tr("End: {effect}", effect=effect.name), partial(play.do, call))
