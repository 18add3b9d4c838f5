"""Paints the rows of the roster."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.tracker.spend_list import KEYED_ROWS
from gmtool.systems.narrative.gui.tracker.vehicles.rows import (
    name_the_tracks,
    paint_speed,
    paint_zones,
)
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import defence_of
from gmtool.systems.narrative.rules.combat.social.persuasion import best_argument
from gmtool.systems.narrative.rules.combat.social.talk import Stance
from gmtool.systems.narrative.rules.combat.vehicles.crews import gun_of, role_of
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.shipped import known_talent
from gmtool.systems.narrative.text import wording

HEADING_HEIGHT = 22
ROW_HEIGHT, CREW_HEIGHT = 54, 30
LEAST_ROW_HEIGHT = 46
_LINES_HEIGHT = 50
_CREW_INDENT = 22

_TRACK_WIDTH = 88
_FIGURE_WIDTH = 52
_BAR_HEIGHT = 6
_MOST_PIPS = 8


@dataclass(frozen=True)
class Row:
    """Everything needed to paint one combatant in the roster."""

    fighter: ResolvedCombatant
    is_acting: bool
    is_rolling: bool
    number: int
    public_name: str
    picture: str | QPixmap
    standing: int = 1
    """Kept here since that of a crew follows from its vehicles."""
    defences: tuple[int, ...] = ()
    """A vehicle's, by zone."""
    cover_adds: bool = False

    @property
    def ranged_defence(self) -> int:
        return defence_of(self.fighter, ranged=True, cover_adds=self.cover_adds)

    @property
    def height(self) -> int:
        return CREW_HEIGHT if self.is_a_crews else ROW_HEIGHT

    @property
    def is_a_crews(self) -> bool:
        return self.fighter.craft is not None and not self.fighter.talk


def _columns(box: QRectF) -> list[QRectF]:
    """Splits a row into its columns: name, wounds, strain, soak and defence."""
    right, found = box.right() - theme.TIGHT, []
    for width, gap in (
        (_FIGURE_WIDTH, 0),
        (_FIGURE_WIDTH, 0),
        (_TRACK_WIDTH, theme.TIGHT),
        (_TRACK_WIDTH, theme.PAD),
    ):
        right -= width + gap
        found.append(QRectF(right, box.top(), width, box.height()))

    name = box.adjusted(58, 0, 0, 0)
    name.setRight(right - theme.GAP)
    return [name, *reversed(found)]


def _talk_columns(box: QRectF) -> list[QRectF]:
    """Splits a row of a social encounter: name, best social skill and strain."""
    strain = QRectF(box.right() - theme.PAD - _TRACK_WIDTH, box.top(), _TRACK_WIDTH, box.height())
    skill = strain.translated(-_TRACK_WIDTH - theme.PAD, 0)
    name = box.adjusted(58, 0, 0, 0)
    name.setRight(skill.left() - theme.GAP)
    return [name, skill, strain]


def paint_heading(
    painter: QPainter,
    box: QRectF,
    side: Side | None,
    *,
    with_columns: bool,
    is_social: bool = False,
) -> None:
    muted = theme.current().muted
    drawing.draw_text(
        painter,
        box.adjusted(theme.PAD, 0, 0, 0),
        str(side.label if side else ""),
        Type.CAPTION,
        muted,
    )
    if with_columns and is_social:
        for column, title in zip(
            _talk_columns(box)[1:], (tr("Best at"), tr("Strain")), strict=True
        ):
            drawing.draw_text(painter, column, title, Type.CAPTION, muted)
    elif with_columns:
        titles = (tr("Wounds"), tr("Strain"), tr("SOAK"), tr("DEF"))
        aligns = (drawing.LEFT, drawing.LEFT, drawing.CENTRE, drawing.CENTRE)
        for column, title, align in zip(_columns(box)[1:], titles, aligns, strict=True):
            drawing.draw_text(painter, column, title, Type.CAPTION, muted, align)


def paint_row(painter: QPainter, box: QRectF, row: Row, *, selected: bool) -> None:
    colours, fighter = theme.current(), row.fighter
    gap = 1 if box.height() < _LINES_HEIGHT else 2
    box = box.adjusted(_CREW_INDENT * row.is_a_crews, gap, 0, -gap)

    edge = (
        colours.danger
        if selected and not row.is_acting
        else colours.accent_text
        if row.is_acting
        else ""
    )
    is_idle = fighter.is_out or (fighter.combatant.acted and not row.is_acting)
    drawing.draw_box(painter, box, theme.tint(colours.panel, 0.45 if is_idle else 1))
    drawing.draw_box(
        painter, box, theme.tint(colours.accent, 0.11) if row.is_acting else None, edge
    )

    ink = colours.muted if is_idle else colours.text
    side = 22 if row.is_a_crews else 36
    avatar = QRectF(box.left() + 13, box.center().y() - side / 2, side, side)
    drawing.draw_avatar(painter, avatar, row.picture, ink)

    if 0 < row.number <= KEYED_ROWS:
        drawing.draw_text(
            painter,
            QRectF(box.left() + 4, box.top() + 1, 10, 14),
            str(row.number),
            Type.SMALL,
            colours.muted,
        )

    if row.is_a_crews:
        _paint_one_of_a_crew(painter, box, row, ink, selected)
        return

    lack = (_LINES_HEIGHT - box.height()) / 2
    box = box.adjusted(0, -lack, 0, lack)
    name, *figures = _talk_columns(box) if fighter.talk else _columns(box)
    painter.save()
    painter.setClipRect(name)
    _paint_name(painter, name, row, ink, selected)
    _paint_details(painter, name, fighter)
    painter.restore()

    if not fighter.talk:
        _paint_figures(painter, figures, row, ink)
    elif not fighter.is_vehicle:
        _paint_talk(painter, figures, fighter, ink)


def _paint_one_of_a_crew(
    painter: QPainter, box: QRectF, row: Row, ink: str, selected: bool
) -> None:
    """Paints a row of one line: its name and its role, its chips, and its harm as numbers."""
    colours, fighter = theme.current(), row.fighter
    name, wounds, strain, *_ = _columns(box)
    line = name.adjusted(-16, 0, 0, 0)
    role = str(role_of(fighter).label)
    if fighter.came_with_its_craft:
        title, role = role, f"×{fighter.standing}" * (fighter.size > 1)
    else:
        title = fighter.name

    painter.save()
    painter.setClipRect(line)
    x = line.left() + drawing.draw_text(painter, line, title, Type.STRONG, ink) + 6
    x += drawing.draw_text(
        painter, line.adjusted(x - line.left(), 0, 0, 0), role, Type.SMALL, colours.muted
    )
    target = [(tr("target"), colours.danger)] if selected else []
    x = drawing.draw_chips(painter, x + 6, line, [*states(row), *target, *conditions(fighter)])
    rest = line.adjusted(x - line.left(), 0, -theme.TIGHT, 0)
    drawing.draw_text(painter, rest, gun_of(fighter), Type.SMALL, colours.muted)
    painter.restore()

    tracks = [(wounds, fighter.profile.wounds, fighter.wound_threshold)]
    tracks += [(strain, *fighter.strain_track)] if fighter.strain_track else []
    for column, value, threshold in tracks:
        colour = ink if value else colours.muted
        drawing.draw_text(painter, column, f"{value} / {threshold}", Type.SMALL, colour)


def _paint_talk(
    painter: QPainter, columns: list[QRectF], fighter: ResolvedCombatant, ink: str
) -> None:
    """Paints its best social skill, and its strain, in halves where it can compromise."""
    (best, strain), skill = columns, best_argument(fighter)
    line = QRectF(best.left(), best.top() + 5, best.width(), 21)
    drawing.draw_text(painter, line, str(fighter.profile.skill(skill).label), Type.BODY, ink)
    dice = map(glyph, fighter.pool(skill).dice()[:6])
    drawing.draw_glyphs(painter, line.left(), line.bottom() + 9, dice, 13, ink)

    if fighter.talk and fighter.strain_track:
        halves = 1 + fighter.talk.deals_strain
        paint_track(painter, strain, *fighter.strain_track, halves, theme.current().calm, ink)


def _paint_figures(painter: QPainter, columns: list[QRectF], row: Row, ink: str) -> None:
    colours, fighter = theme.current(), row.fighter
    profile = fighter.profile
    wounds, strain, soak, defence = columns

    if fighter.is_vehicle:
        name_the_tracks(painter, wounds, strain if profile.tracks_strain else None)
    paint_track(
        painter, wounds, profile.wounds, fighter.wound_threshold, fighter.size, colours.danger, ink
    )
    if profile.tracks_strain:
        paint_track(
            painter, strain, profile.strain, fighter.strain_threshold or 1, 1, colours.calm, ink
        )
    else:
        drawing.draw_text(painter, strain, wording.NOTHING, Type.BODY, colours.muted)
    drawing.draw_text(painter, soak, wording.soak(profile), Type.NAME, ink, drawing.CENTRE)
    if row.defences:
        paint_zones(painter, defence, row.defences, ink)
        return
    drawing.draw_text(
        painter,
        defence,
        f"{defence_of(fighter, ranged=False)} · {row.ranged_defence}",
        Type.NAME,
        ink,
        drawing.CENTRE,
    )


def states(row: Row) -> Iterator[tuple[str, str]]:
    """The chips beside a name, with their colours."""
    colours, fighter = theme.current(), row.fighter
    if row.is_acting:
        yield tr("acting"), colours.accent
    elif row.is_rolling:
        yield tr("rolls"), colours.accent

    if fighter.stance:
        yield str(fighter.stance.label), colours.good
    if fighter.is_down and fighter.stance is not Stance.YIELDS:
        yield str(fighter.downfall), colours.danger
    elif fighter.combatant.fled:
        yield tr("fled"), colours.muted
    elif fighter.combatant.acted and not (row.is_acting or fighter.is_down):
        yield tr("has acted"), colours.muted

    if fighter.combatant.hidden:
        yield tr("hidden"), colours.muted
    elif not fighter.came_with_its_craft and fighter.name not in (
        row.public_name,
        f"{row.public_name} 1",
    ):
        yield tr("seen as {name}", name=row.public_name[:24]), colours.muted


def conditions(fighter: ResolvedCombatant) -> Iterator[tuple[str, str]]:
    """The chips under a name."""
    colours, profile = theme.current(), fighter.profile
    if fighter.helm.advantage:
        yield tr("has the advantage"), colours.calm
    if fighter.helm.leads:
        yield tr("leads a squadron"), colours.calm
    if aim := fighter.combatant.aim:
        yield tr("Aiming") + " ×2" * (aim.boosts > 1), colours.calm
    yield from ((str(effect.label)[:28], colours.muted) for effect in fighter.combatant.effects)
    yield from ((str(effect.label)[:28], colours.calm) for effect in profile.ongoing)
    yield from ((str(injury.label), colours.danger) for injury in profile.injuries)
    if profile.adversary_rank and not fighter.talk and (talent := known_talent("adversary")):
        yield f"{talent.name} {profile.adversary_rank}", colours.danger


def _paint_name(painter: QPainter, column: QRectF, row: Row, ink: str, selected: bool) -> None:
    chips = [*states(row), *([(tr("target"), theme.current().danger)] if selected else [])]
    needed = sum(drawing.chip_width(text) + theme.TIGHT for text, _ in chips)

    line = QRectF(column.left(), column.top() + 5, max(80, column.width() - needed - 2), 21)
    x = line.left() + drawing.draw_text(painter, line, row.fighter.name, Type.NAME, ink) + 6
    line.setRight(column.right())
    drawing.draw_chips(painter, x, line, chips)


def _paint_details(painter: QPainter, column: QRectF, fighter: ResolvedCombatant) -> None:
    colours, profile = theme.current(), fighter.profile
    line = QRectF(column.left(), column.top() + 26, column.width(), 19)
    middle = line.center().y()
    if fighter.is_vehicle:
        line.setLeft(paint_speed(painter, line, fighter))

    chips = list(conditions(fighter))
    needed = sum(drawing.chip_width(text) + theme.TIGHT for text, _ in chips)
    room = line

    if fighter.talk and (wants := fighter.combatant.wants.strip()):
        words, room = (
            tr("Wants: {what}", what=wants),
            line.adjusted(0, 0, -min(needed + 6, line.width()), 0),
        )
    elif fighter.size > 1:
        pips = range(fighter.size if fighter.size <= _MOST_PIPS else 0)
        drawn = (
            glyph("counter" if index < fighter.standing else "empty-counter") for index in pips
        )
        line.setLeft(
            drawing.draw_glyphs(painter, line.left(), middle, drawn, 8, colours.text)
            + 3 * bool(pips)
        )
        is_brief = fighter.talk or fighter.is_vehicle
        words = f"×{fighter.standing}" if is_brief else str(wording.group_state(fighter))
    elif fighter.is_vehicle:
        words = tr("Silhouette {size}", size=fighter.vehicle.silhouette)
    else:
        words = profile.career if isinstance(profile, Character) else str(wording.role(profile))
    x = (
        line.left()
        + drawing.draw_text(painter, room, words, Type.SMALL, colours.muted)
        + 6 * bool(words)
    )
    if profile.is_minion and not (fighter.is_down or fighter.talk or fighter.is_vehicle):
        dice = fighter.weapon_pool(fighter.weapons[0]).dice()
        if x + 14 * len(dice) + needed < line.right():
            x = (
                drawing.draw_glyphs(painter, x, middle, map(glyph, dice), 13, colours.text)
                + theme.TIGHT
            )
    drawing.draw_chips(painter, x, line, chips)


def paint_track(
    painter: QPainter, column: QRectF, value: int, threshold: int, parts: int, colour: str, ink: str
) -> None:
    """Paints wounds or strain as a number over a bar. A group's bar has a segment per minion."""
    colours = theme.current()
    line = QRectF(column.left(), column.top() + 7, column.width(), 20)
    used = drawing.draw_text(painter, line, str(value), Type.STRONG, ink)
    drawing.draw_text(
        painter, line.adjusted(used + 3, 0, 0, 0), f"/ {threshold}", Type.BODY, colours.muted
    )

    parts = parts if parts <= 2 * _MOST_PIPS else 1
    bar = QRectF(column.left(), line.bottom() + 3, column.width(), _BAR_HEIGHT)
    drawing.draw_meter(painter, bar, value / threshold, parts, colour)
