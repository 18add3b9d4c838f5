"""A character or an adversary laid out for reading, and for rolling from."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gmtool.core import markup
from gmtool.core.markup import Block
from gmtool.core.messages import Argument, msg, series
from gmtool.core.records import Campaign
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import caption, label, tooltip
from gmtool.gui.widgets.layouts import STRETCH, Item, column, grid, ignoring_width, row
from gmtool.gui.widgets.rich_text import RichLabel, lines
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.profiles.pool_button import PoolButton
from gmtool.systems.narrative.gui.profiles.talent_list import TalentList
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.characters.sources import TYPED
from gmtool.systems.narrative.rules.combat.rolls.attack_pools import untargeted_parts
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.library.completion import missing
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.checks import plain_parts
from gmtool.systems.narrative.rules.profiles.perks import Derived, figure_label, skill_figure
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.vocabulary import Limit
from gmtool.systems.narrative.text import entries, stories, wording
from gmtool.systems.narrative.text.attachments import attachment_blocks
from gmtool.systems.narrative.text.powers import power_blocks
from gmtool.systems.narrative.text.spells import spell_blocks

_WIDEST_IN_TWO_COLUMNS = 112
"""The widest that a skill's name may be, in pixels, for a narrow block to use two columns."""


class StatBlock(QWidget):
    """Shows a character or an adversary, with its skills and weapons as buttons that roll.

    `narrow` is for the tracker's side column. `standing` is the size of a minion's group.
    """

    skill_clicked = Signal(str)
    weapon_clicked = Signal(object)
    chosen = Signal(object, str)
    """Carries a talent, and the skill or characteristic that was chosen for it."""
    renewed = Signal()

    def __init__(
        self,
        profile: Profile,
        campaign: Campaign,
        standing: int = 1,
        *,
        narrow: bool = False,
        left: Mapping[str, int] | None = None,
    ) -> None:
        """`left` is how many of each weapon are left in a fight, by its handle."""
        super().__init__()
        self._profile, self._standing = profile, standing
        self._left = left or {}
        self._money = money_title(campaign)
        rule_set = self._rule_set = campaign.rule_set
        self._columns = 2 if narrow else 3
        self.skills: dict[str, PoolButton] = {}
        self.weapons: dict[str, PoolButton] = {}

        self._sheet = profile if isinstance(profile, Sheet) else None

        scores = row(
            *(
                figure_tile(
                    profile.score(characteristic),
                    str(characteristic.label),
                    self._working(characteristic),
                )
                for characteristic in Characteristic
            ),
            spacing=theme.TIGHT,
        )
        figures = row(*(figure_tile(*figure) for figure in self._figures()), spacing=theme.TIGHT)

        # A character's page has every skill in its place, as the printed sheet does.
        everything = self._all_skills = profile.sheet_skills(
            options_of(campaign).listed_skills(rule_set)
        )
        trained = everything if self._sheet and not narrow else wording.trained_skills(profile)
        others = [skill for skill in everything if skill not in trained]
        sheet = self._sheet
        gear = entries.item_blocks(sheet, rule_set) if sheet else markup.parse(profile.gear, glyph)
        tags = ", ".join(profile.tags) if isinstance(profile, Adversary) else ""
        source = profile.source if isinstance(profile, Adversary) else ""
        sections = (
            self._workings(sheet) if sheet and not narrow else [],
            self._skills(tr("Group skills") if profile.is_minion else tr("Skills"), trained),
            self._weapons(),
            titled_prose(tr("Critical injuries"), wording.injury_blocks(profile, rule_set)),
            self._talents(tr("Talents"), profile.talents),
            self._talents(tr("Abilities"), profile.abilities),
            self._renewal(in_a_fight=narrow),
            titled_prose(tr("Spells"), spell_blocks(profile)),
            titled_prose(tr("Powers"), power_blocks(sheet) if sheet else []),
            titled_prose(tr("Gear"), gear),
            titled_prose(tr("Story"), stories.story_blocks(sheet) if sheet else []),
            titled_prose(tr("Motivations"), [] if sheet else stories.motivation_blocks(profile)),
            titled_prose(tr("GM’s notes"), markup.parse(profile.notes, glyph)),
            titled_prose(tr("Description"), markup.parse(profile.description, glyph)),
            self._skills(tr("Untrained skills"), others),
            titled_prose(tr("Tags"), lines(tags or None, source or None)),
        )
        present = (column(*section, spacing=theme.TIGHT) for section in sections if section)
        self.setLayout(
            column(
                column(scores, figures, spacing=theme.TIGHT), *present, STRETCH, spacing=theme.PAD
            )
        )

    def _figures(self) -> Iterator[tuple[object, str, str]]:
        """Yields wounds, strain, soak and so on, each as a value, a name and its calculation."""
        profile, sheet, is_wide = self._profile, self._sheet, self._columns > 2
        if profile.is_minion:
            yield profile.wound_threshold, tr("Wounds each"), ""
        else:
            yield (
                f"{profile.wounds} / {profile.wound_threshold}",
                tr("Wounds"),
                self._working(Derived.WOUNDS),
            )
        if profile.tracks_strain:
            yield (
                f"{profile.strain} / {profile.strain_threshold}",
                tr("Strain"),
                self._working(Derived.STRAIN),
            )

        yield wording.soak(profile), tr("Soak"), self._working(Derived.SOAK)
        name = tr("Defence: melee · ranged") if is_wide and not sheet else tr("Defence")
        yield (
            wording.defence(profile),
            name,
            self._working(Derived.MELEE_DEFENCE, Derived.RANGED_DEFENCE),
        )
        if sheet and is_wide:
            yield (
                f"{sheet.encumbrance} / {sheet.encumbrance_threshold}",
                tr("Encumbrance"),
                str(entries.load(sheet)) + "\n" + self._working(Derived.CAPACITY),
            )
            if sheet.force_rating:
                yield sheet.force_rating, str(Derived.FORCE.label), self._working(Derived.FORCE)
            if vehicle := sheet.figure(Derived.VEHICLE_DEFENCE):
                yield f"+{vehicle}", tr("Vehicle defence"), self._working(Derived.VEHICLE_DEFENCE)
            yield sheet.credits, self._money, ""

    def _working(self, *figures: str) -> str:
        sheet = self._sheet
        told = (
            f"{figure_label(figure)}: {str(entries.working(sheet, figure)) or 0}"
            for figure in figures
            if sheet
        )
        return "\n".join(told)

    def _workings(self, sheet: Sheet) -> list[Item]:
        """Shows how each number is worked out, for those that are more than a typed value."""
        figures: list[Characteristic | Derived] = [
            characteristic
            for characteristic in Characteristic
            if len(sheet.sources.get(characteristic, ())) > 2
        ]
        figures += (
            derived
            for derived in TYPED
            if sheet.build.species or len(sheet.sources.get(derived, ())) > 1
        )
        told: list[Argument] = [
            msg(
                "**{figure}** {working}",
                figure=figure.label,
                working=entries.working(sheet, figure),
            )
            for figure in figures
            if figure in sheet.sources
        ]
        count = len(told)
        if sheet.encumbrance:
            told.append(entries.load(sheet))
        if keys := missing(sheet):
            told.append(entries.waiting(keys))

        text = RichLabel(glyph, Type.SMALL, muted=True)
        text.say(series(told[:count], "  ·  ") if count else None, *told[count:])
        return [text] if told else []

    def _skills(self, title: str, skills: Sequence[Skill]) -> list[Item]:
        profile = self._profile
        cells = grid(theme.MARGIN, 0)
        widths = (drawing.text_width(str(skill.label), Type.STRONG) for skill in skills)
        is_tight = self._columns == 2 and max(widths, default=0) > _WIDEST_IN_TWO_COLUMNS
        columns = 1 if is_tight else self._columns
        height = -(-len(skills) // columns)
        for index, skill in enumerate(skills):
            rank = profile.rank(skill.id, self._standing)
            button = self.skills[skill.id] = PoolButton(
                f"{skill.label} {rank or ''}".strip(),
                wording.skill_aside(profile, skill),
                plain_parts(profile, skill.id, self._standing, Difficulty.SIMPLE),
                partial(self.skill_clicked.emit, skill.id),
                strong=profile.is_trained(skill.id),
                more=self._working(skill_figure(skill.id)) if rank else "",
            )
            cells.addWidget(button, index % height, index // height)

        for index in range(columns):
            cells.setColumnStretch(index, 1)
        return [caption(title), cells] if skills else []

    def _talents(self, title: str, talents: Sequence[Talent]) -> list[Item]:
        if not talents:
            return []

        listed = TalentList(title, self._profile, talents, self._rule_set, self._all_skills)
        listed.chosen.connect(self.chosen)
        return [listed]

    def _renewal(self, *, in_a_fight: bool) -> list[Item]:
        is_spent_here = in_a_fight and any(use.limit is Limit.FIGHT for use in self._profile.spent)
        if not (is_spent_here or self._profile.awaits_renewal):
            return []
        return [row(Button(tr("Give back the limited uses"), lambda: self.renewed.emit()), STRETCH)]

    def _weapons(self) -> list[Item]:
        profile = self._profile
        items: list[Item] = []
        for weapon in profile.weapons:
            details = RichLabel(glyph, muted=True)
            details.show_blocks(
                [
                    *lines(self._weapon_line(weapon)),
                    *attachment_blocks(weapon.attachments, self._rule_set),
                    *markup.parse(weapon.notes, glyph),
                    *entries.weapon_rules(profile, weapon, self._rule_set),
                ]
            )
            if weapon.name_only:
                name: QWidget = label(weapon.name, Type.STRONG, wrap=True)
                name.setContentsMargins(theme.TIGHT, 0, 0, 0)
            else:
                parts = untargeted_parts(profile, weapon, self._standing)
                roll = partial(self.weapon_clicked.emit, weapon)
                title = entries.counted_weapon(profile, weapon, self._left.get(weapon.handle))
                name = self.weapons[weapon.handle] = PoolButton(title, "", parts, roll, strong=True)

            if self._columns > 2:
                items.append(row((name, 1), (details, 2), spacing=theme.MARGIN))
            else:
                items.append(column(name, row(label(), (details, 1), spacing=0), spacing=0))
            details.setSizePolicy(ignoring_width(details.sizePolicy()))
        return [caption(tr("Weapons")), *items] if items else []

    def _weapon_line(self, weapon: Weapon) -> Argument:
        if weapon.name_only:
            return msg("No figures yet. Import its catalogue, or type them in.")
        return series(
            (
                wording.weapon_figures(self._profile, weapon),
                str(wording.qualities(weapon)),
                wording.stowed(weapon),
            ),
            " · ",
        )


def figure_tile(value: object, name: str, working: str) -> tuple[QWidget, int]:
    number, under = label(str(value), Type.TITLE), label(name, Type.SMALL, "muted")
    for part in (number, under):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)

    tile = QFrame()
    tile.setProperty("role", "tile")
    tile.setToolTip(tooltip(working))
    tile.setAccessibleDescription(working)
    layout = column(number, under, spacing=0)
    layout.setContentsMargins(0, 1, 0, theme.TIGHT)
    tile.setLayout(layout)
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return tile, 1


def titled_prose(title: str, blocks: Sequence[Block]) -> list[Item]:
    if not blocks:
        return []

    text = RichLabel(glyph)
    text.show_blocks(blocks)
    return [caption(title), text]
