"""The tracker's Attack tab."""

from collections.abc import Sequence

from gmtool.core.dice import percent
from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import decimal, tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import bind
from gmtool.gui.widgets.fields import Choice, check_box
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import row
from gmtool.gui.widgets.odds import Statistic, exactly
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.actions import attacks as attack_actions
from gmtool.systems.narrative.actions import positions
from gmtool.systems.narrative.gui.tracker.panels.attempt_panel import AttemptPanel
from gmtool.systems.narrative.gui.tracker.panels.hit_details import HitDetails
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.vehicles.zones import ZoneChooser
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.ranges import band_name
from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.spending import Offer
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import may_pair
from gmtool.systems.narrative.rules.combat.vehicles.shields import defences
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.weapons import Quality
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.vehicles.parts import Arc, vehicle_bands
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.attachments import told_apart
from gmtool.systems.narrative.text.entries import counted_weapon


class AttackPanel(AttemptPanel):
    """Prepares an attack: its weapon and range, over the dice, odds and result."""

    action = attack_actions.attack

    def __init__(self, play: Play) -> None:
        super().__init__(play, tr("Attack"))
        self.weapon: Choice[int] = Choice(tr("Weapon"))
        self.second: Choice[int | None] = Choice(tr("Second weapon"))
        self._figures = hint()
        self._scale: tuple[str, bool] | None = None
        self.range = Segments(tr("Range"), ((band, str(band.label)) for band in Range))
        for button in self.range.buttons.values():
            button.setProperty("narrow", True)
        self.zone = ZoneChooser()
        self.stun = check_box(tr("Deal strain"))
        self.auto_fire = check_box(str(Quality(id="auto_fire").label))

        self.lay_out(
            row((self.weapon, 3), (self.second, 2), spacing=theme.TIGHT),
            row((self._figures, 1), self.auto_fire, self.stun),
            self.range,
            self.zone,
        )

        self.hit = HitDetails(play)
        self.result.items.insertWidget(self.result.items.indexOf(self.reactions), self.hit)

        self.weapon.chosen.connect(self._arm)
        self.second.chosen.connect(lambda index: play.revise(second=index))
        self.range.chosen.connect(self._place)
        self.zone.chosen.connect(lambda zone: play.revise(zone=Arc(zone)))
        self.stun.clicked.connect(lambda stun: play.revise(stun=stun))
        self.auto_fire.clicked.connect(lambda is_on: play.revise(auto_fire=is_on))
        bind(
            self,
            "W",
            lambda: self._arm((play.draft.weapon + 1) % self.weapon.count()),
            name=tr("The next weapon"),
        )
        bind(self, "Left", lambda: self._shift(-1), name=tr("A shorter range, or an easier check"))
        bind(self, "Right", lambda: self._shift(1), name=tr("A longer range, or a harder check"))

    def show_controls(self, attempt: Attempt) -> None:
        assert isinstance(attempt, Attack)
        draft, weapon = self.play.draft, attempt.wielded
        actor = attempt.actor
        counted = (counted_weapon(actor.profile, it, actor.left_of(it)) for it in actor.weapons)
        names = list(enumerate(told_apart(counted, actor.weapons)))
        self.weapon.offer(names, draft.weapon)
        seconds = [
            (index, f"+ {name}")
            for index, name in names
            if index == draft.second or may_pair(attempt.weapon, actor.weapons[index])
        ]
        self.second.offer([(None, tr("One weapon")), *seconds], draft.second)
        self.second.setVisible(bool(seconds))

        is_planetary = attempt.gunnery is not None and attempt.gunnery.is_planetary
        reach = band_name(weapon.range, attempt.fight.rule_set, is_planetary=is_planetary)
        figures = wording.weapon_figures(actor.profile, weapon, reach)
        self._figures.setText(str(series((figures, str(wording.qualities(weapon))), " · ")))
        self._show_the_range(attempt)

        self.stun.setChecked(draft.stun)
        self.stun.setVisible(attempt.may_stun or draft.stun)
        self.auto_fire.setChecked(draft.auto_fire)
        self.auto_fire.setVisible(attempt.may_auto_fire or draft.auto_fire)

    def show_odds(self, attempt: Attempt) -> None:
        assert isinstance(attempt, Attack)
        show_attack_odds(self, attempt)

    def notes(self, attempt: Attempt) -> list[Argument]:
        assert isinstance(attempt, Attack)
        return list(filter(None, [wording.closing_in(attempt)]))

    def show_result(
        self, attempt: Attempt, result: Symbols, taken: Sequence[tuple[Offer, int]]
    ) -> None:
        assert isinstance(attempt, Attack)
        self.hit.show_hit(attempt, result, taken)

    def verdict(self, attempt: Attempt, result: Symbols) -> Argument:
        return series(
            (msg("**Hit**") if result.succeeds else msg("**Miss**"), *wording.net_in_words(result)),
            " · ",
        )

    def _show_the_range(self, attack: Attack) -> None:
        """Shows the bands by the names that suit the two, and a vehicle's zones."""
        rule_set, is_planetary = attack.fight.rule_set, attack.is_between_vehicles
        if (rule_set, is_planetary) != self._scale:
            self._scale = rule_set, is_planetary
            for band in Range:
                self.range.rename(band, str(band_name(band, rule_set, is_planetary=is_planetary)))
        last = vehicle_bands(rule_set)[-1] if is_planetary else Range.EXTREME
        self.range.buttons[Range.STRATEGIC].setVisible(Range.STRATEGIC in (last, attack.range))
        self.range.set_value(attack.range)

        gunnery = attack.gunnery if attack.target.is_vehicle else None
        zones = defences(attack.fight, attack.target) if gunnery else {}
        if gunnery or not self.zone.isHidden():
            self.zone.show_zones(zones, gunnery.zone if gunnery else Arc.FORE)

    def _arm(self, weapon: int) -> None:
        self.play.revise(weapon=weapon, auto_fire=False, stun=False, changes={})

    def _shift(self, bands: int) -> None:
        is_far = self.range.buttons[Range.STRATEGIC].isVisible()
        now = self.range.value() or Range.MEDIUM
        self.range.buttons[now.shifted(bands, Range.STRATEGIC if is_far else None)].click()

    def _place(self, distance: Range) -> None:
        draft = self.play.draft
        self.play.do(
            positions.set_range(
                encounter=self.play.id, range=distance, between=(draft.actor, draft.target)
            )
        )


def show_attack_odds(panel: AttemptPanel, attempt: Attack) -> None:
    odds = attack_odds(attempt)
    is_strain = harm.lands_as_strain(attempt.target, attempt.hit(1))
    if attempt.target.is_vehicle:
        track = tr("system strain") if is_strain else tr("hull trauma")
    else:
        track = tr("strain") if is_strain else tr("wounds")
    panel.odds.show_figures(
        (
            Statistic(percent(odds.hit), tr("to hit"), exactly(odds.hit)),
            Statistic(percent(odds.critical), tr("critical"), exactly(odds.critical)),
            Statistic(
                decimal(float(odds.harm)), track, tr("The average after soak, counting misses")
            ),
        )
    )
    panel.histogram.show_chances(odds.successes)
