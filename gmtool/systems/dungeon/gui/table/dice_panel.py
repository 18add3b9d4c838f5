"""Asks for a move's real dice, one at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent

from gmtool.core.messages import msg
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button, Pressable, bind
from gmtool.gui.widgets.labels import Elided
from gmtool.gui.widgets.layouts import Panel, row
from gmtool.gui.widgets.rich_text import LogView, RichLabel
from gmtool.systems.dungeon.dice_text import glyph
from gmtool.systems.dungeon.gui.looks import DIE_IN_A_LINE
from gmtool.systems.dungeon.gui.painting import draw_edge
from gmtool.systems.dungeon.gui.table.play import Play
from gmtool.systems.dungeon.rules.dice import FACES, shown
from gmtool.systems.dungeon.wording import move_label


class _Face(Pressable):
    def __init__(self, face: int, on_click: Callable[[], object]) -> None:
        super().__init__(str(face), on_click)
        self._face = face
        self.setFixedSize(48, 48)

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.smooth_painter(self) as painter:
            drawing.draw_glyphs(
                painter, 2, 24, map(glyph, shown(self._face).glyphs), 44, theme.current().text
            )
            if self.hasFocus() or self.underMouse():
                draw_edge(painter, QRectF(self.rect()), theme.current().accent_text)


class DicePanel(Panel):
    """Asks for each real die that a move needs, and shows what has happened so far."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._move = Elided(style=Type.NAME)
        self.so_far = LogView(tr("So far"), glyph, glyph_size=DIE_IN_A_LINE)
        self.so_far.follow_the_end()
        self.question = RichLabel(glyph, Type.LARGE)

        faces = (_Face(face, partial(self.add, face)) for face in FACES)
        rest = Button(tr("Roll the rest"), self.roll_the_rest, shown_key="Enter")
        cancel = Button(tr("Cancel"), play.back_out, shown_key="Esc")
        super().__init__(
            self._move,
            (self.so_far, 1),
            self.question,
            row(*faces, spacing=theme.TIGHT),
            row(rest, cancel),
        )
        bind(self, "Backspace", self.take_back, name=tr("Take back the last real die"))

    def refresh(self) -> None:
        play, move = self._play, self._play.draft.move
        assert move is not None
        purpose, story = play.rehearsal(move, play.draft.dice)

        self._move.setText(str(move_label(play.table, move)))
        self.so_far.say(story)
        self.question.say(
            msg("Throw a die: **{purpose}**", purpose=purpose or ""),
            bold_colour=theme.current().accent_text,
        )

    def add(self, face: int) -> None:
        if (move := self._play.draft.move) and face in FACES:
            self._play.throw(move, (*self._play.draft.dice, face))

    def take_back(self) -> None:
        if dice := self._play.draft.dice:
            self._play.revise(dice=dice[:-1])
        else:
            self._play.back_out()

    def roll_the_rest(self) -> None:
        if move := self._play.draft.move:
            self._play.perform(move, self._play.draft.dice)
