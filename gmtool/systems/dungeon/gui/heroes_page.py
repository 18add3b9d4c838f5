"""The Heroes page."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gmtool.core import markup
from gmtool.core.messages import Argument, msg, series
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.pages.records import RecordsPage
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.forms import (
    InputForm,
    choice_input,
    flag_input,
    form_input,
    line_input,
    name_input,
    number_input,
    prose_input,
)
from gmtool.gui.widgets.labels import Elided, caption, hint, label, tooltip
from gmtool.gui.widgets.layouts import STRETCH, Item, Panel, column, holder, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.dungeon import actions
from gmtool.systems.dungeon.dice_text import glyph
from gmtool.systems.dungeon.gui.looks import hero_look
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.games import Game, games_of
from gmtool.systems.dungeon.rules.heroes import MOST_XP, Hero
from gmtool.systems.dungeon.rules.options import Options, options_of
from gmtool.systems.dungeon.rules.play.experience import is_wasted
from gmtool.systems.dungeon.rules.scores import HIGHEST_SCORE
from gmtool.systems.dungeon.rules.terms import HeroClass, Score, named, word
from gmtool.systems.dungeon.wording import (
    class_and_level,
    raise_label,
    spell_lines,
    status,
    trait_lines,
)


class HeroDetail(RecordDetail[Hero]):
    """Shows a hero's values, XP, abilities and games, with buttons to spend the XP."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign, Hero)
        self.tools.insertWidget(0, Button(tr("Print"), partial(self.print_as, "sheet hero")))

    def caption_of(self, record: Hero) -> tuple[str, Argument]:
        level = record.scores.level(options_of(self.campaign.record))
        about = (
            class_and_level(record.hero_class, level),
            record.player,
            word("dead") if record.dead else None,
        )
        return class_card(record.hero_class).icon, series(about, " · ")

    def build(self, record: Hero) -> None:
        self.body.put(
            holder(
                column(
                    *(self._form(record) if self.is_editing else self._sheet(record)),
                    STRETCH,
                    spacing=theme.PAD,
                )
            )
        )

    def _sheet(self, hero: Hero) -> list[Item]:
        card, options = class_card(hero.hero_class), options_of(self.campaign.record)
        purse, abilities, notes = RichLabel(glyph, Type.LARGE), RichLabel(glyph), RichLabel(glyph)

        purse.say(
            msg("**{xp} XP** to spend. A raise costs the value that it raises.", xp=hero.xp),
            bold_colour=theme.current().accent_text,
        )
        abilities.say(*trait_lines(card.traits), *spell_lines(card.spells, options))
        notes.show_blocks(markup.parse(hero.notes, glyph))

        tiles = row(*((self._tile(hero, score, options), 1) for score in Score))
        told: list[Item] = [
            caption(str(word("spells")) if card.spells else str(word("abilities"))),
            abilities,
        ]
        if hero.notes:
            told += [caption(tr("Notes")), notes]
        if games := games_of(self.campaign.view(), hero):
            told += [caption(tr("Games")), column(*map(self._link, games), spacing=theme.TIGHT)]
        return [purse, tiles, *told]

    def _link(self, game: Game) -> QHBoxLayout:
        state = game.state
        about = series(
            (status(state.phase, state.turn), msg("level {level}", level=state.level)), " · "
        )
        button = Button(tr("Open"), partial(self.campaign.opening.emit, Place.of(game)))
        return row(button, Elided(game.name, Type.STRONG), label(str(about), role="muted"), STRETCH)

    def _tile(self, hero: Hero, score: Score, options: Options) -> QWidget:
        call = actions.raise_score(hero=hero.id, score=score)
        button = Button(
            tr("+1 for {cost} XP", cost=hero.scores.cost(score)),
            lambda: self.campaign.perform(call, notice=self.notice),
        )
        button.setAccessibleName(str(raise_label(hero.scores, score, options)))
        button.setToolTip(tooltip(button.accessibleName()))
        button.setEnabled(hero.scores.cost(score) <= hero.xp)

        warning = (
            tr("(will not improve the roll)") if is_wasted(hero.scores, score, options) else ""
        )
        words = (
            caption(str(named(score))),
            label(str(hero.scores[score]), Type.BANNER),
            hint(warning),
        )
        for text in words:
            text.setAlignment(drawing.CENTRE)

        tile = Panel(*words[:2], button, words[2], spacing=2, margin=theme.GAP)
        tile.setProperty("role", "tile")
        return tile

    def _form(self, hero: Hero) -> list[Item]:
        values = [
            number_input(
                score.value,
                str(named(score)),
                hero.scores[score],
                HIGHEST_SCORE,
                least=int(score is Score.LIFE),
            )
            for score in Score
        ]
        classes = ((hero_class.value, str(named(hero_class))) for hero_class in HeroClass)
        form = InputForm(
            {},
            [
                name_input(hero.name),
                line_input("player", tr("Player"), hero.player),
                choice_input("hero_class", tr("Class"), classes, hero.hero_class.value),
            ],
            [form_input("own_scores", "", InputForm(hero.scores.model_dump(), values))],
            [
                number_input("xp", str(word("xp")), hero.xp, MOST_XP),
                flag_input("dead", tr("Has died"), hero.dead)._replace(share=4),
            ],
            [prose_input("notes", tr("Notes"), hero.notes, 4)],
        )
        form.field_edited.connect(self._edit)
        return [form]

    def _edit(self, field: str, value: object) -> None:
        """Stores an edit.

        A change of class rebuilds the form, since it may change the hero's values.
        """
        self.edit(field, value)
        if field == "hero_class" and self.campaign.flush():
            self.rebuild()


class HeroesPage(RecordsPage):
    """Lists the campaign's heroes beside the selected one."""

    def __init__(self, campaign: OpenCampaign) -> None:
        create = partial(self.make, tr("New hero"))
        purpose = tr(
            "Heroes keep their values and XP from one dungeon to the next. Starting a game "
            "makes them, or you can make one here."
        )
        playing = Button(
            tr("New game"), lambda: campaign.opening.emit(Place(Game.kind)), primary=True
        )
        empty = EmptyState(
            "swordman",
            tr("No heroes yet"),
            purpose,
            playing,
            Button(tr("New hero"), create, command="new"),
        )
        super().__init__(
            campaign, Finder(campaign, Hero, tr("Heroes"), hero_look), HeroDetail(campaign), empty
        )

        self.new_button = Button(tr("New hero"), create, key="Ctrl+N", primary=True, command="new")
        self.lay_out(self.header(tr("Heroes"), self.new_button), (self.content, 1))
