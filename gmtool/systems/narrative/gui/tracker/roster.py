"""The tracker's list of combatants."""

from itertools import count
from math import ceil

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QSizePolicy,
)

from gmtool.core.messages import msg, series
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.painted_list import TargetList
from gmtool.systems.narrative.gui.looks import picture_of
from gmtool.systems.narrative.gui.tracker import roster_painter
from gmtool.systems.narrative.gui.tracker.roster_painter import (
    HEADING_HEIGHT,
    LEAST_ROW_HEIGHT,
    ROW_HEIGHT,
    Row,
)
from gmtool.systems.narrative.rules.combat.appearances import motives, public_names
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import defence_of
from gmtool.systems.narrative.rules.combat.vehicles.crews import gun_of, in_listed_order
from gmtool.systems.narrative.rules.combat.vehicles.shields import defences
from gmtool.systems.narrative.rules.sides import Side


class Roster(TargetList[Row | Side]):
    """Lists everyone in the fight, by side. The selected one is the target of the next action."""

    selected = Signal()

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(tr("Combatants"), HEADING_HEIGHT)
        self._campaign = campaign
        self._is_social, self._row_height = False, ROW_HEIGHT
        self._opening: tuple[str, str | None] = ("", None)
        """Who rolls, and the target with which it began."""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.verticalScrollBar().valueChanged.connect(lambda: self.heading.update())
        self.selectionModel().currentChanged.connect(self.selected)

    def key_of(self, row: Row | Side) -> str:
        return row.fighter.id if isinstance(row, Row) else row.value

    def can_choose(self, row: Row | Side) -> bool:
        return isinstance(row, Row)

    def size_of(self, row: Row | Side) -> QSize:
        return QSize(100, min(_full_height(row), self._row_height))

    def words_of(self, row: Row | Side) -> list[str]:
        if isinstance(row, Side):
            return [str(row.label)]

        fighter = row.fighter
        chips = (*roster_painter.states(row), *roster_painter.conditions(fighter))
        figures = tr(
            "{wounds} of {threshold} wounds, melee defence {melee}, ranged defence {ranged}",
            wounds=fighter.profile.wounds,
            threshold=fighter.wound_threshold,
            melee=defence_of(fighter, ranged=False),
            ranged=row.ranged_defence,
        )
        if fighter.talk:
            strain = msg("{count} strain", count=fighter.strain)
            figures = str(series((strain, *motives(fighter, only_known=False))))
        if fighter.is_vehicle:
            figures = tr(
                "{hull} of {threshold} hull trauma, speed {speed}, defence {defence}",
                hull=fighter.profile.wounds,
                threshold=fighter.wound_threshold,
                speed=fighter.helm.speed,
                defence=" · ".join(map(str, row.defences)),
            )
        told = (*(text for text, _ in chips), gun_of(fighter), figures)
        return [fighter.name, ", ".join(filter(None, told))]

    def paint_row(self, painter: QPainter, box: QRect, row: Row | Side, is_lit: bool) -> None:
        if isinstance(row, Side):
            roster_painter.paint_heading(painter, QRectF(box), row, with_columns=False)
        else:
            roster_painter.paint_row(painter, QRectF(box), row, selected=is_lit)

    def paint_heading(self, painter: QPainter, box: QRectF) -> None:
        """Paints the column titles, and the name of the topmost row's side."""
        index = self.indexAt(QPoint(1, HEADING_HEIGHT))
        row = self.rows[index.row()] if index.isValid() else None
        side = row.fighter.side if isinstance(row, Row) else row
        roster_painter.paint_heading(
            painter, box, side, with_columns=True, is_social=self._is_social
        )

    def sizeHint(self) -> QSize:
        height = sum(map(_full_height, self.rows))
        return QSize(600, HEADING_HEIGHT + max(ROW_HEIGHT, height) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_the_rows()
        self.scrollTo(self.currentIndex())
        self._show_the_crew_member()

    def _show_the_crew_member(self) -> None:
        """Keeps whoever rolls aboard in view with its vehicle, until the target changes."""
        rolling, target = self._opening
        places = {self.key_of(row): place for place, row in enumerate(self.rows)}
        row = self.rows[places[rolling]] if rolling in places else None
        if isinstance(row, Row) and row.fighter.craft and target == self.current_id():
            for key in (row.fighter.craft.id, rolling):
                self.scrollTo(self.model().index(places[key], 0))

    def current_id(self) -> str | None:
        index = self.currentIndex()
        return self.key_of(self.rows[index.row()]) if index.isValid() else None

    def _fit_the_rows(self) -> None:
        """Draws the rows closer together when they would not all be in view."""
        heights = list(map(_full_height, self.rows))
        lack = max(0, sum(heights) - self.viewport().height())
        less = ceil(lack / max(1, heights.count(ROW_HEIGHT)))
        if self._row_height != (height := max(LEAST_ROW_HEIGHT, ROW_HEIGHT - less)):
            self._row_height = height
            self.doItemsLayout()

    def fighter_ids(self) -> list[str]:
        """Those who can roll, in the order of their numbers."""
        return [row.fighter.id for row in self.rows if isinstance(row, Row) and row.number]

    def show_fight(self, fight: ResolvedEncounter, select: str | None, rolling: str) -> None:
        acting, names, numbers = fight.acting, public_names(fight.everyone), count(1)

        def row_of(fighter: ResolvedCombatant) -> Row:
            is_acting, is_rolling = fighter is acting, fighter.id == rolling
            alias, picture = names.get(fighter.id, ""), picture_of(self._campaign, fighter.profile)
            number = 0 if fighter.is_vehicle else next(numbers)
            zones = tuple(defences(fight, fighter).values()) if fighter.is_vehicle else ()
            return Row(
                fighter,
                is_acting,
                is_rolling,
                number,
                alias,
                picture,
                fighter.standing,
                zones,
                fight.options.cover_adds_to_defence,
            )

        self._is_social = fight.is_social
        rows: list[Row | Side] = []
        for side in Side:
            if fighters := in_listed_order(fight, side):
                rows += [side, *map(row_of, fighters)]

        # The first side is named by the heading.
        self.show_rows(rows[1:], select)
        self._fit_the_rows()
        if rolling != self._opening[0]:
            self._opening = rolling, select
            self._show_the_crew_member()
        self.heading.update()


def _full_height(row: Row | Side) -> int:
    return row.height if isinstance(row, Row) else HEADING_HEIGHT
