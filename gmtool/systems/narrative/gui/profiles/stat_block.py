"""A character or an adversary laid out for reading, and for rolling from."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gmtool.core import markup
from gmtool.core.markup import Block
from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.theme import Type
from gmtool.gui.widgets.labels import caption, label
from gmtool.gui.widgets.layouts import STRETCH, Item, column, grid, row
from gmtool.gui.widgets.rich_text import RichLabel, lines
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.profiles.pool_button import PoolButton
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.checks import skill_part
from gmtool.systems.narrative.rules.profiles import Adversary, Character, Profile
from gmtool.systems.narrative.rules.skills import Skill
from gmtool.systems.narrative.rules.weapons import Weapon


class StatBlock(QWidget):
    """`narrow` is for the tracker's side column. `standing` is the size of a minion's group."""

    skill_clicked = Signal(str)
    weapon_clicked = Signal(object)

    def __init__(
        self, profile: Profile, rule_set: str, standing: int = 1, *, narrow: bool = False
    ) -> None:
        super().__init__()
        self._profile, self._standing = profile, standing
        self._columns = 2 if narrow else 3
        self.skills: dict[str, PoolButton] = {}
        self.weapons: dict[str, PoolButton] = {}

        scores = row(
            *(_tile(profile.score(one), str(one.label)) for one in Characteristic),
            spacing=theme.TIGHT,
        )
        figures = row(*(_tile(value, name) for value, name in self._figures()), spacing=theme.TIGHT)
        trained = wording.trained_skills(profile)
        others = [skill for skill in profile.sheet_skills(rule_set) if skill not in trained]

        tags = ", ".join(profile.tags) if isinstance(profile, Adversary) else ""
        source = profile.source if isinstance(profile, Adversary) else ""
        sections = (
            self._skills(tr("Group skills") if profile.is_minion else tr("Skills"), trained),
            self._weapons(),
            _prose(tr("Critical injuries"), wording.injury_blocks(profile)),
            _prose(tr("Talents"), wording.talent_blocks(profile, profile.talents)),
            _prose(tr("Abilities"), wording.talent_blocks(profile, profile.abilities)),
            _prose(tr("Gear"), markup.parse(profile.gear, glyph)),
            _prose(tr("GM’s notes"), markup.parse(profile.notes, glyph)),
            _prose(tr("Description"), markup.parse(profile.description, glyph)),
            self._skills(tr("Untrained skills"), others),
            _prose(tr("Tags"), lines(tags or None, source or None)),
        )
        present = (column(*section, spacing=theme.TIGHT) for section in sections if section)
        self.setLayout(
            column(
                column(scores, figures, spacing=theme.TIGHT), *present, STRETCH, spacing=theme.PAD
            )
        )

    def _figures(self) -> Iterator[tuple[object, str]]:
        profile = self._profile
        if profile.is_minion:
            yield profile.wound_threshold, tr("Wounds each")
        else:
            yield f"{profile.wounds} / {profile.wound_threshold}", tr("Wounds")
        if profile.tracks_strain:
            yield f"{profile.strain} / {profile.strain_threshold}", tr("Strain")

        yield wording.soak(profile), tr("Soak")
        yield (
            wording.defence(profile),
            tr("Defence") if self._columns < 3 else tr("Defence: melee · ranged"),
        )
        if isinstance(profile, Character) and self._columns > 2:
            yield profile.xp.available, tr("XP available")

    def _skills(self, title: str, skills: Sequence[Skill]) -> list[Item]:
        profile = self._profile
        cells = grid(theme.MARGIN, 0)
        height = -(-len(skills) // self._columns)
        for index, skill in enumerate(skills):
            rank = profile.rank(skill.id, self._standing)
            button = self.skills[skill.id] = PoolButton(
                f"{skill.label} {rank or ''}".strip(),
                skill.linked.abbreviation,
                skill_part(profile, skill.id, self._standing),
                partial(self.skill_clicked.emit, skill.id),
                strong=profile.is_trained(skill.id),
            )
            cells.addWidget(button, index % height, index // height)

        for index in range(self._columns):
            cells.setColumnStretch(index, 1)
        return [caption(title), cells] if skills else []

    def _weapons(self) -> list[Item]:
        profile = self._profile
        items: list[Item] = []
        for weapon in profile.weapons:
            details = RichLabel(glyph, muted=True)
            details.show_blocks(
                [*lines(self._weapon_line(weapon)), *markup.parse(weapon.notes, glyph)]
            )
            if weapon.name_only:
                name: QWidget = label(weapon.name, Type.STRONG, wrap=True)
                name.setContentsMargins(theme.TIGHT, 0, 0, 0)
            else:
                part = skill_part(profile, weapon.skill, self._standing, weapon.characteristic)
                roll = partial(self.weapon_clicked.emit, weapon)
                name = self.weapons[weapon.name] = PoolButton(
                    weapon.name, "", part, roll, strong=True
                )

            if self._columns > 2:
                items.append(row((name, 1), (details, 2), spacing=theme.MARGIN))
            else:
                items.append(column(name, row(label(), (details, 1), spacing=0), spacing=0))
            details.setSizePolicy(_ignoring_width(details.sizePolicy()))
        return [caption(tr("Weapons")), *items] if items else []

    def _weapon_line(self, weapon: Weapon) -> Argument:
        if weapon.name_only:
            return msg("No figures yet. Import its catalogue, or type them in.")
        return series(
            (wording.weapon_figures(self._profile, weapon), str(wording.qualities(weapon))), " · "
        )


def _ignoring_width(policy: QSizePolicy) -> QSizePolicy:
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    return policy


def _tile(value: object, name: str) -> tuple[QWidget, int]:
    number, under = label(str(value), Type.TITLE), label(name, Type.SMALL, "muted")
    for part in (number, under):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)

    tile = QFrame()
    tile.setProperty("role", "tile")
    layout = column(number, under, spacing=0)
    layout.setContentsMargins(0, 1, 0, theme.TIGHT)
    tile.setLayout(layout)
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return tile, 1


def _prose(title: str, blocks: Sequence[Block]) -> list[Item]:
    if not blocks:
        return []

    text = RichLabel(glyph)
    text.show_blocks(blocks)
    return [caption(title), text]
