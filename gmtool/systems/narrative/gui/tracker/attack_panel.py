"""An attack being prepared: who, with what and on whom, its odds, and its result."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.dice import percent
from gmtool.core.messages import msg, series
from gmtool.core.refusals import Refused
from gmtool.core.translation import decimal, tr
from gmtool.gui import theme
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import Button, Segments, bind
from gmtool.gui.widgets.fields import Choice, check_box
from gmtool.gui.widgets.labels import caption, hint, label
from gmtool.gui.widgets.layouts import Panel, Scroller, column, holder, row
from gmtool.gui.widgets.odds import Figure, Figures, Histogram, exactly
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.rolling import Roll, RollPanel
from gmtool.systems.narrative.gui.tracker.draft import Draft
from gmtool.systems.narrative.gui.tracker.parts import PartList
from gmtool.systems.narrative.rules import harm
from gmtool.systems.narrative.rules.attacks import Attack
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.weapons import Range


class AttackPanel(QWidget):
    """Shows a draft, and announces the draft that the GM's choices make of it."""

    drafted = Signal(object)
    applied = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._draft = Draft()

        self.attacker: Choice[str] = _inline(tr("Attacker"))
        self.weapon: Choice[int] = Choice(tr("Weapon"))
        self.weapon.setToolTip(tr("W picks the next weapon"))
        self.target: Choice[str] = _inline(tr("Target"))
        self._figures = hint()
        self.range = Segments(tr("Range"), ((one, str(one.label)) for one in Range))
        self.stun = check_box(tr("Deal strain"))
        self.parts = PartList()
        self.parts.extra_row.addWidget(self.stun)

        who = row(
            caption(tr("Attack")),
            (self.attacker, 1),
            label("→"),
            (self.target, 1),
            spacing=theme.TIGHT,
        )
        setup = Panel(
            who, self.weapon, self._figures, self.range, self.parts, spacing=theme.TIGHT + 1
        )

        self.odds = Figures()
        self.histogram = Histogram(tr("Net successes"), theme.current().good)
        chances = Panel(
            row(column(caption(tr("Exact odds")), self.odds, spacing=2), (self.histogram, 1))
        )

        self.result = RollPanel(session)
        self.outcome = RichLabel(glyph)
        self.apply_button = Button(tr("Apply"), self.applied.emit, shown_key="Enter", primary=True)
        self.result.items.addWidget(self.outcome)
        self.result.items.addStretch(1)

        panels = Scroller(holder(column(setup, chances, (self.result, 1))))
        self.setLayout(column((panels, 1), self.apply_button))

        self.attacker.chosen.connect(lambda key: self.drafted.emit(self._draft.by(key)))
        self.target.chosen.connect(lambda key: self.drafted.emit(self._draft.at(key)))
        self.weapon.chosen.connect(lambda index: self.drafted.emit(self._draft.using(index)))
        self.range.chosen.connect(
            lambda band: self.drafted.emit(self._draft.from_range(Range(band)))
        )
        self.stun.clicked.connect(lambda stun: self.drafted.emit(self._draft.but(stun=stun)))
        self.parts.stepped.connect(
            lambda key, step: self.drafted.emit(self._draft.adjusted(key, step))
        )
        self.result.rolled.connect(lambda roll: self.drafted.emit(self._draft.rolled(Roll(*roll))))
        bind(self.weapon, "W", self._next_weapon)

    def show_draft(self, fight: Fight, draft: Draft) -> None:
        self._draft = draft
        attack = draft.request(fight).attack(fight)
        profile, weapon = attack.attacker.profile, attack.weapon

        everyone = [(fighter.id, fighter.name) for fighter in fight.fighters]
        self.attacker.offer(everyone, attack.attacker.id)
        self.target.offer(everyone, attack.target.id)
        self.weapon.offer(enumerate(one.name for one in attack.attacker.weapons), draft.weapon)
        self._figures.setText(
            str(
                series(
                    (wording.weapon_figures(profile, weapon), str(wording.qualities(weapon))), " · "
                )
            )
        )
        self.range.set_value(attack.range)
        self.stun.setChecked(draft.stun)
        self.parts.show_parts(attack.parts())

        self.result.pool = attack.pool()
        self._show_result(attack, draft.roll)
        self._show_odds(attack)

    def _show_odds(self, attack: Attack) -> None:
        try:
            odds = attack.odds()
        except Refused as refusal:
            self.odds.show_figures(())
            self.histogram.show_chances({})
            self.result.refuse(refusal)
            return

        track = tr("strain") if harm.lands_as_strain(attack.target, attack.hit(1)) else tr("wounds")
        self.odds.show_figures(
            (
                Figure(percent(odds.hit), tr("to hit"), exactly(odds.hit)),
                Figure(percent(odds.critical), tr("critical"), exactly(odds.critical)),
                Figure(
                    decimal(float(odds.harm)), track, tr("The average after soak, counting misses")
                ),
            )
        )
        self.histogram.show_chances(odds.successes)

    def _show_result(self, attack: Attack, roll: Roll | None) -> None:
        self.apply_button.setEnabled(roll is not None)
        warnings = [msg("**Against the rules:** {rule}", rule=rule) for rule in attack.objections()]
        if roll is None:
            self.result.clear()
            self.outcome.say(*warnings, bold_colour=theme.current().danger)
            return

        if roll.faces and roll.pool != attack.pool():
            warnings.append(msg("**The pool has changed** since this was rolled."))

        result = attack.result(roll.symbols)
        verdict = msg("**Hit**") if result.succeeds else msg("**Miss**")
        self.result.show_result(roll, series((verdict, *wording.net_in_words(result)), " · "))

        successes = result.net_successes
        damage = (
            wording.arithmetic(attack.target, attack.hit(successes), attack.extra_damage(successes))
            if result.succeeds
            else None
        )
        is_critical = attack.is_critical(result)
        self.outcome.say(
            damage, msg("This is enough for a critical injury.") if is_critical else None, *warnings
        )

    def _next_weapon(self) -> None:
        self.drafted.emit(self._draft.using((self._draft.weapon + 1) % self.weapon.count()))


def _inline(name: str) -> Choice[str]:
    choice: Choice[str] = Choice(name)
    choice.setProperty("role", "inline")
    choice.setFont(Type.NAME.font)
    return choice
