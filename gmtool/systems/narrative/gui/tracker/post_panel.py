"""The forum post, to be read over and copied."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from gmtool.core.messages import msg
from gmtool.core.posts import PostFormat
from gmtool.core.translation import tr
from gmtool.gui.widgets.buttons import Button, Segments
from gmtool.gui.widgets.labels import caption, hint
from gmtool.gui.widgets.layouts import Panel
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.post import post
from gmtool.systems.narrative.rules.players_view import players_view


class PostPanel(Panel):
    copied = Signal()

    def __init__(self, play: Play) -> None:
        self._play = play
        self.format = Segments(
            tr("Format"),
            zip(PostFormat, ("BBCode", "Markdown", "HTML", tr("Plain text")), strict=True),
        )
        last = play.session.recall("post format", "")
        self.format.set_value(PostFormat(last) if last in list(PostFormat) else PostFormat.BBCODE)

        self.preview = QPlainTextEdit()
        self.preview.setReadOnly(True)
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.setAccessibleName(tr("Preview"))
        self.apply_button = Button(
            tr("Copy, and mark as posted"), self._copy, shown_key="Enter", primary=True
        )

        promise = hint(tr("Hidden foes, secret rolls and your notes are never in it."))
        super().__init__(
            caption(tr("Forum post")), self.format, (self.preview, 1), promise, self.apply_button
        )
        self.format.chosen.connect(self.refresh)

    def refresh(self) -> None:
        chosen = self.format.value() or PostFormat.BBCODE
        self._play.session.remember("post format", chosen)
        self.preview.setPlainText(post(players_view(self._play.fight), chosen))

    def _copy(self) -> None:
        def finish(done: object) -> None:
            self.copied.emit()
            self._play.session.toast.tell(msg("The post is on the clipboard."))

        QGuiApplication.clipboard().setText(self.preview.toPlainText())
        self._play.do("encounter.posted", finish)
