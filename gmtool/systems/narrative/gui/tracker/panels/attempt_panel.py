"""The part of the side column that every kind of roll shares."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.actions import Action
from gmtool.core.messages import Argument, msg
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.fields import Choice, NumberField
from gmtool.gui.widgets.labels import caption, label
from gmtool.gui.widgets.layouts import STRETCH, Item, Panel, Scroller, column, holder, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.gui.widgets.odds import Histogram, Statistic, Statistics
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.rolling import Roll, RollPanel
from gmtool.systems.narrative.gui.tracker.panels.pool_parts import MODIFIER_KEYS, PartList
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.rule_list import Offered, RuleList
from gmtool.systems.narrative.gui.tracker.spend_list import SpendList
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.spending import Offer
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, within_limit
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.special.vocabulary import Do
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import chances

_OFFERS_BESIDE_ODDS = 2
_MARGIN = theme.GAP + 2


class AttemptPanel(QWidget):
    """The base of each panel that prepares a roll: the pool, its odds, the result and Apply."""

    action: Action[Any]

    def __init__(self, play: Play, title: str) -> None:
        super().__init__()
        self.play = play
        self._request: Rolling | None = None
        self._breaks_a_rule = False

        self.actor: Choice[str] = _inline(tr("Who rolls"))
        self.target: Choice[str] = _inline(tr("Target"))
        self._arrow = label("→")
        self._who = Panel(
            row(caption(title), (self.actor, 1), self._arrow, (self.target, 1), spacing=theme.TIGHT)
        )
        self._who.items.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self.parts = PartList()
        self.offers, self.reactions = RuleList(), RuleList()
        """The special rules of before the roll, and those of after it."""
        self.odds = Statistics()
        self.histogram = Histogram(tr("Net successes"), theme.current().good)
        self._chances = Panel(
            row(column(caption(tr("Exact odds")), self.odds, spacing=2), (self.histogram, 1)),
            margin=_MARGIN,
        )

        self.result = RollPanel(play.campaign)
        self.outcome, self.warnings = RichLabel(glyph), RichLabel(glyph)
        self.spending = SpendList()
        self.ally: Choice[str] = Choice(tr("Ally"))
        self.critical_roll = NumberField(tr("Real d100"), None, 1, 100, optional=True)
        self._ally_row = holder(row(label(tr("Ally"), role="muted"), (self.ally, 1)))
        self._critical_row = holder(
            row(label(tr("Real d100"), role="muted"), self.critical_roll, STRETCH)
        )
        for widget in (
            self.warnings,
            self.reactions,
            self.outcome,
            self._critical_row,
            self.spending,
        ):
            self.result.items.addWidget(widget)
        self.spending.heading.addWidget(self._ally_row, 1)
        self.result.items.addStretch(1)
        self.apply_button = Button(tr("Apply"), self._apply, shown_key="Enter", primary=True)

        self.actor.chosen.connect(play.choose_actor)
        self.target.chosen.connect(lambda key: play.revise(target=key))
        self.parts.stepped.connect(self._step)
        self.offers.taken.connect(self._take_rule)
        self.reactions.taken.connect(self._take_rule)
        self.result.rolled.connect(self._take_roll)
        self.result.released.connect(play.released)
        self.spending.spent.connect(self._spend)
        self.ally.chosen.connect(lambda key: play.revise(ally=key))
        self.critical_roll.valueChanged.connect(
            lambda: play.revise(critical_roll=self.critical_roll.number())
        )
        for key, modifier in MODIFIER_KEYS:
            bind(
                self,
                key,
                partial(self._step, modifier.value, 1),
                name=self.parts.extras[modifier].accessibleName(),
            )
        bind(
            self,
            "Backspace",
            lambda: play.revise(play.draft.rolled(None), changes={}, use={}, story=()),
            name=tr("Clear the roll and your changes"),
        )

    def lay_out(self, *controls: Item) -> None:
        """Who rolls at whom stays above whatever scrolls, and Apply below it."""
        self._setup = Panel(*controls, self.parts, self.offers, spacing=theme.TIGHT, margin=_MARGIN)
        self._scroller = Scroller(
            holder(
                column(self._setup, self._chances, (self.result, 99), STRETCH, spacing=theme.SNUG)
            )
        )
        upper = column(self._who, (self._scroller, 1), spacing=2)
        self.setLayout(column((upper, 1), self.apply_button, spacing=theme.SNUG))

    def show_target(self, is_shown: bool) -> None:
        for widget in (self._arrow, self.target):
            widget.setVisible(is_shown)

    def show_controls(self, attempt: Attempt) -> None:
        raise NotImplementedError

    def show_odds(self, attempt: Attempt) -> None:
        summary = odds.summary(attempt.pool, attempt.added)
        self.odds.show_figures(list(map(Statistic.of, chances(summary)[:3])))
        self.histogram.show_chances(summary.successes)

    def offer_targets(
        self, menu: QMenu, fighters: Iterable[ResolvedCombatant], ticked: Sequence[str]
    ) -> None:
        """Fills a menu in which each of these can be ticked as a target, or unticked."""
        for fighter in fighters:
            toggled = [
                key for key in (*ticked, fighter.id) if (key == fighter.id) != (key in ticked)
            ]
            choose = partial(self.play.revise, targets=tuple(toggled))
            add_item(menu, fighter.name, choose, checked=fighter.id in ticked)

    def verdict(self, attempt: Attempt, result: Symbols) -> Argument:
        raise NotImplementedError

    def refresh(self) -> None:
        play, draft = self.play, self.play.draft
        request = draft.request(play.fight)
        try:
            attempt = request.attempt(play.campaign.view(), RandomRoller(draft.seed))
        except Refused as refusal:
            # The opponent has been deleted, or the new target suits neither the skill nor the rule.
            if draft == draft.unopposed():
                raise
            play.revise(draft.unopposed())
            if draft.rule:
                play.notice.tell(refusal.message, problem=True)
            return

        if draft.roll:
            request, attempt = request.thrown_with_its_critical(attempt, RandomRoller(draft.seed))

        everyone = [(fighter.id, fighter.name) for fighter in play.fight.fighters]
        self.actor.offer(everyone, attempt.actor.id)
        craft = [(vehicle.id, vehicle.name) for vehicle in play.fight.vehicles]
        self.target.offer([*craft, *everyone], attempt.target.id)
        self.show_controls(attempt)
        self.parts.show_parts([part for part in attempt.parts if not part.offer])
        rolled = draft.roll.symbols if draft.roll else None
        self.offers.show_uses(attempt, attempt.before, rolled, has_keys=self.offers_have_keys)
        self.result.pool = attempt.pool

        # Changes to parts that the pool no longer has are of no use to the action.
        changes = {key: step for key, step in draft.changes.items() if key in attempt.adjustable}
        self._show_roll(request.but(changes=changes), attempt)

        self._chances.setVisible(
            attempt.pool.size <= MOST_DICE
            and self.needs_a_roll(attempt)
            and len(self.spending.rows) + len(self.reactions.rows) <= _OFFERS_BESIDE_ODDS
        )
        try:
            if within_limit(attempt.pool) and not self._chances.isHidden():
                self.show_odds(attempt)
        except Refused as refusal:
            self.result.refuse(refusal)

    @property
    def offers_have_keys(self) -> bool:
        return not self.play.has_roll

    def press_rule(self, index: int) -> None:
        (self.reactions if self.play.has_roll else self.offers).press(index)

    def notes(self, attempt: Attempt) -> list[Argument]:
        """What the GM should know before rolling, besides any broken rule."""
        return []

    def needs_a_roll(self, attempt: Attempt) -> bool:
        return True

    def kept_offers(self, attempt: Attempt) -> list[Offered]:
        """What could be taken before the roll and still can, under the same keys."""
        return []

    def further_offers(self, attempt: Attempt) -> list[Offered]:
        """What else can be taken after the roll, besides special rules."""
        return []

    def show_result(
        self, attempt: Attempt, result: Symbols, taken: Sequence[tuple[Offer, int]]
    ) -> None:
        """A hook for what only one kind of panel shows of a result."""

    def confirm(self) -> None:
        """Handles Enter by applying the roll.

        If that breaks a rule it asks first, as Enter is a habit.
        """
        if self._breaks_a_rule and self._request is not None:
            self.play.notice.tell(
                msg("That is against the rules."), (tr("Do it anyway"), self._apply), problem=True
            )
        else:
            self.apply_button.click()

    def _show_roll(self, request: Rolling, attempt: Attempt) -> None:
        draft, campaign = self.play.draft, self.play.campaign
        roll = draft.roll
        result = attempt.result(roll.symbols) if roll else Symbols()
        offers = request.offers(attempt, roll.symbols) if roll else []
        spend = {
            offer.key: request.spend[offer.key] for offer in offers if offer.key in request.spend
        }
        later = attempt.after(roll.symbols) if roll else []
        keys = {use.key for use in (*attempt.before, *later)}
        use = {key: amount for key, amount in draft.use.items() if key in keys}
        is_ready = roll is not None or not self.needs_a_roll(attempt)
        self._request = request.but(spend=spend, use=use) if is_ready else None
        self.result.setVisible(self.needs_a_roll(attempt))

        taken = [(offer, spend[offer.key]) for offer in offers if spend.get(offer.key)]
        self.spending.show_offers(offers, attempt.to_spend(roll.symbols) if roll else result, spend)
        rolled, further = roll.symbols if roll else None, self.further_offers(attempt)
        self.reactions.show_uses(
            attempt,
            later,
            rolled,
            has_keys=True,
            leading=self.kept_offers(attempt),
            further=further,
        )
        self._show_details(request, attempt, result, [offer for offer, _ in taken])
        self.show_result(attempt, result, taken)

        log: list[Argument]
        if roll is None or self._request is None:
            log, broken = self.notes(attempt), [*attempt.objections(), *attempt.cost_objections()]
            self.result.clear(
                wording.dice(attempt.pool) if attempt.pool.size <= MOST_DICE else None
            )
        else:
            call, roller = self.action.given(self._request), RandomRoller(draft.seed)
            outcome, broken = campaign.workspace.preview(campaign.id, call, roller)
            log = list(outcome.log)
            if attempt.wastes_advantage(roll.symbols):
                log.append(wording.wasted_advantage())
            self.result.show_result(
                roll, self.verdict(attempt, result), good=attempt.works(roll.symbols)
            )

        warnings = [msg("**Against the rules:** {rule}", rule=rule) for rule in broken]
        if roll and (waste := attempt.waste(roll.symbols)):
            warnings.append(waste)
            log = [line for line in log if line != waste]
        if roll and roll.faces and roll.pool != attempt.pool:
            warnings.append(msg("**The pool has changed** since this was rolled."))
        self.warnings.say(*warnings, bold_colour=theme.current().danger)
        self.outcome.say(*log)
        self.warnings.setVisible(bool(warnings))
        self.outcome.setVisible(bool(log))

        self._breaks_a_rule = bool(broken)
        self.apply_button.setEnabled(is_ready)
        self.apply_button.set_label(tr("Apply anyway") if broken and is_ready else tr("Apply"))
        self.apply_button.show_key("Ctrl+Enter" if broken and is_ready else "Enter")

    def _take_rule(self, use: RuleUse, amount: int) -> None:
        """Takes or leaves an offer. A re-roll happens at once, or asks for the new real dice."""
        draft = self.play.draft
        self.play.revise(use=draft.use | {use.key: amount})
        if draft.roll and not self.reactions.underMouse():
            QTimer.singleShot(0, self, self._show_the_result)
        if amount and draft.roll and use.rule.effects(Do.REROLL):
            if not draft.roll.faces:
                self.play.revise(self.play.draft.rolled(None))
            self.result.roll_again(draft.roll)

    def _show_details(
        self, request: Rolling, attempt: Attempt, result: Symbols, taken: list[Offer]
    ) -> None:
        ally = request.chosen_ally(attempt)
        allies = [
            (fighter.id, fighter.name)
            for fighter in attempt.fight.on(attempt.actor.side)
            if fighter.id != attempt.actor.id
        ]
        self.ally.offer(allies, ally.id if ally else None)
        could_help = any(row.offer and row.offer.for_an_ally for row in self.spending.rows)
        self._ally_row.setVisible(could_help and len(allies) > 1)
        self._critical_row.setVisible(
            attempt.passes_the_threshold(result) or any(offer.rolls_a_d100 for offer in taken)
        )
        self.critical_roll.show_number(self.play.draft.critical_roll)

    def _step(self, key: str, step: int) -> None:
        self.play.revise(self.play.draft.adjusted(key, step))

    def _spend(self, key: str, times: int) -> None:
        """Buys an offer so many times. The first press on an automatic one unticks it."""
        chosen = self.play.draft.spend
        is_automatic = self._request and key in self._request.spend and key not in chosen
        self.play.revise(spend=chosen | {key: 0 if is_automatic else times})
        QTimer.singleShot(0, self, self._show_the_result)

    def _take_roll(self, roll: Roll) -> None:
        self.play.revise(self.play.draft.rolled(Roll(*roll)))
        QTimer.singleShot(0, self, self._show_the_result)

    def _show_the_result(self) -> None:
        bar = self._scroller.verticalScrollBar()
        bar.setValue(min(bar.maximum(), self.result.y()))

    def _apply(self) -> None:
        """Applies the roll, but asks first if that would pass over a player's reaction."""
        if name := self.play.campaign.unheard_answer:
            waiting = msg("**{name}** has a reaction waiting. F4 takes it.", name=name)
            self.play.notice.tell(waiting, (tr("Apply without it"), self._perform))
        else:
            self._perform()

    def _perform(self) -> None:
        """Any broken rule is already on screen, so this overrules it."""
        play = self.play

        def finish(done: object) -> None:
            play.draft = play.draft.applied()
            play.released.emit()

        if self._request is not None:
            play.do(
                self.action.given(self._request.but(encounter=play.id)),
                finish,
                roller=RandomRoller(play.draft.seed),
                force=self._breaks_a_rule,
            )


def _inline(name: str) -> Choice[str]:
    choice: Choice[str] = Choice(name)
    choice.setProperty("role", "inline")
    choice.setFont(Type.NAME.font)
    return choice
