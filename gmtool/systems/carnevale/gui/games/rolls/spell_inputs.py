"""The part of the roll form that only a spell has."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmtool.core.messages import msg, series
from gmtool.core.translation import decimal, tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.fields import Choice, NumberField
from gmtool.gui.widgets.labels import Elided
from gmtool.gui.widgets.layouts import Slot, column, grid, holder, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.games.character_picker import CharacterPicker
from gmtool.systems.carnevale.gui.games.play import Play
from gmtool.systems.carnevale.rules.characters import Whom
from gmtool.systems.carnevale.rules.dice import SIDES, USUAL_TARGET
from gmtool.systems.carnevale.rules.play.attempts import Attempt
from gmtool.systems.carnevale.rules.play.magic import Cast
from gmtool.systems.carnevale.rules.play.spell_effects import SPREAD_OVER, Casting
from gmtool.systems.carnevale.rules.play.targets import possible_targets
from gmtool.systems.carnevale.rules.pools import MOST_WILL
from gmtool.systems.carnevale.rules.profiles import HIGHEST, Point
from gmtool.systems.carnevale.rules.spells.known import Work
from gmtool.systems.carnevale.rules.terms import terms

_MOST_POINTS = 6
"""How many points of a spread have a field. The last takes any more."""
_SHARES_IN_A_ROW = 3


class SpellInputs(QWidget):
    """A spell's targets, its caster's choices, its difficulty, and who tries to dispel it."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self.targets, self.others = CharacterPicker(tr("Targets")), CharacterPicker(tr("Targets"))
        self.way = Choice[int](tr("Effect"))
        self.stats = [
            Choice[str](tr("Point {number}", number=place + 1)) for place in range(_MOST_POINTS)
        ]
        self.shares: list[NumberField] = []
        self._sharing: list[str] = []
        self._shares = Slot()
        self.difficulty = NumberField(tr("Difficulty"), USUAL_TARGET, 2, SIDES)
        self.dispeller = Choice[str | None](tr("Who dispels"))
        self.dispeller.setToolTip(tr("An enemy mage in sight can pay 1 Will to try to dispel it."))
        self.dispel_will = NumberField(tr("Will for more dice to dispel"), 0, 0, MOST_WILL)
        self.dispel_will.setToolTip(self.dispel_will.accessibleName())
        self.dispel_will.setPrefix("+")
        self.odds = RichLabel(glyph, Type.SMALL)

        # The form puts this and the difficulty in rows of its own, to fit a small window.
        self.beside_caster = holder(row((self.dispeller, 1), self.dispel_will, spacing=theme.TIGHT))
        self.difficulty.setToolTip(tr("Difficulty"))
        self.difficulty.setSuffix("+")
        self.cost = NumberField(tr("Will that it costs"), 0, 0, HIGHEST)
        self.cost.setToolTip(self.cost.accessibleName())
        self.cost.setSuffix(f" {wording.short(Point.WILL)}")
        self.cost.valueChanged.connect(partial(self._play.set_value, "cost"))
        self.setLayout(
            column(
                row((self.targets, 2), (self.others, 3), (self.way, 1), spacing=theme.TIGHT),
                row(*((choice, 1) for choice in self.stats), spacing=theme.TIGHT),
                self._shares,
                self.odds,
                spacing=theme.TIGHT,
            )
        )
        self.targets.picked.connect(partial(self._play.set_value, "targets"))
        self.others.picked.connect(partial(self._play.set_value, "others"))
        self.way.chosen.connect(partial(self._play.choose_value, "way"))
        self.dispeller.chosen.connect(partial(self._play.choose_value, "dispeller"))
        self.difficulty.valueChanged.connect(partial(self._play.set_value, "difficulty"))
        self.dispel_will.valueChanged.connect(partial(self._play.set_value, "dispel_will"))
        for choice in self.stats:
            choice.chosen.connect(self._spread)
        self.hide()

    def refresh(self, attempt: Attempt | None) -> None:
        for part in (self, self.beside_caster, self.cost, self.difficulty):
            part.setVisible(isinstance(attempt, Cast))
        if not isinstance(attempt, Cast):
            return

        board = self._play.board
        caster, casting = board.character(attempt.character), attempt.casting(board)
        self.difficulty.show_number(attempt.difficulty or attempt.spell_cast(board).difficulty)
        self.cost.show_number(attempt.spell_cast(board).cost)
        mages = [
            (mage.id, tr("{name} dispels", name=board.name_of(mage)))
            for mage in possible_targets(board, caster, Whom.ENEMY_MAGES)
        ]
        self.dispeller.offer([(None, tr("Nobody dispels")), *mages], attempt.dispeller)
        self.beside_caster.setVisible(bool(mages))
        self.dispel_will.setVisible(attempt.dispeller is not None)
        self.dispel_will.show_number(attempt.dispel_will)

        self._show_targets(casting)
        self._show_choices(casting)
        self._show_shares(casting)
        self._show_odds(attempt, casting)

    def _show_targets(self, casting: Casting | None) -> None:
        self.targets.setVisible(bool(casting and casting.known.whom))
        self.others.setVisible(bool(casting and casting.known.others))
        if casting is None or casting.known.whom is None:
            return

        board, known, caster = self._play.board, casting.known, casting.caster
        takes_one = known.most_targets(casting.x + 1) == 1
        self.targets.rename(tr("Target") if takes_one else tr("Targets"))
        among = possible_targets(board, caster, casting.known.whom)
        self.targets.offer(board, among, [who.id for who in casting.targets], takes_one=takes_one)
        if known.others:
            is_one = known.others_are_one_friend
            among = possible_targets(board, caster, Whom.FRIENDS if is_one else Whom.ANYONE)
            among = [who for who in among if who not in casting.targets]
            self.others.rename(str(known.others))
            self.others.offer(board, among, [who.id for who in casting.others], takes_one=is_one)

    def _show_choices(self, casting: Casting | None) -> None:
        ways = casting.known.ways if casting else ()
        self.way.setVisible(bool(ways))
        self.way.offer(enumerate(map(str, ways), 1), casting.way if casting else None)

        count = casting.x + 1 if casting and casting.known.does(Work.SPREAD) else 0
        chosen = (casting.stats if casting else ()) or SPREAD_OVER[:1]
        for place, choice in enumerate(self.stats):
            choice.setVisible(place < count)
            names = [(stat.value, str(stat.label)) for stat in SPREAD_OVER]
            if place == count - 1:
                names = [
                    (key, tr("Critical: {stat}", stat=terms("short")[key])) for key, _ in names
                ]
            choice.offer(names, chosen[min(place, len(chosen) - 1)].value)

    def _show_shares(self, casting: Casting | None) -> None:
        is_shared = casting and any(
            effect.is_shared and effect.do is Work.RESTORE for effect in casting.effects
        )
        targets = casting.targets if casting and is_shared and len(casting.targets) > 1 else ()
        self._shares.setVisible(bool(targets))
        if (sharing := [who.id for who in targets]) != self._sharing:
            self._sharing, self.shares, cells = sharing, [], grid(theme.GAP, 2)
            for place, who in enumerate(targets):
                name = tr("Life for {name}", name=who.name)
                field = NumberField(name, None, 0, HIGHEST, optional=True)
                field.setToolTip(tr("What is not given out goes to the most wounded."))
                field.valueChanged.connect(self._share)
                self.shares.append(field)
                cell = row(field, (Elided(who.name, Type.SMALL), 1), spacing=theme.TIGHT)
                cells.addLayout(cell, *divmod(place, _SHARES_IN_A_ROW))
            self._shares.put(holder(cells))

        shares = iter(casting.shares if casting else ())
        for field in self.shares:
            field.show_number(next(shares, None))

    def _show_odds(self, cast: Cast, casting: Casting | None) -> None:
        """Gives each victim's average loss if there are several. The odds below are the first's."""
        victims = [who for who, _, _ in casting.harms()] if casting and casting.targets else []
        self.odds.setVisible(len(victims) > 1)
        if len(victims) > 1:
            means = (
                f"{who.name} {decimal(float(cast.roll_at(self._play.board, who).forecast().mean))}"
                for who in victims
            )
            self.odds.say(msg("Average Life lost: {each}", each=series(means, " · ")))

    def _spread(self) -> None:
        self._play.choose_value(
            "stats", [choice.value() for choice in self.stats if not choice.isHidden()]
        )

    def _share(self) -> None:
        self._play.set_value("shares", [field.number() for field in self.shares])
