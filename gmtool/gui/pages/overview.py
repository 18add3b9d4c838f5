"""The Overview page."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from gmtool.core.actions import View
from gmtool.core.messages import series
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.notes.note_view import NoteView
from gmtool.gui.notes.session_bar import SessionBar
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.widgets.buttons import Button, Pressable
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.labels import Elided, caption, menu_text
from gmtool.gui.widgets.layouts import STRETCH, Panel, column, row
from gmtool.gui.widgets.painted_list import PaintedList
from gmtool.notes.notes import Note, NotePage, NoteType, Stage
from gmtool.notes.prep import MemberStatus, Track, prep_of
from gmtool.notes.reading import for_the_gm
from gmtool.notes.sessions import last_played, next_session, open_threads

_ROW, _TRACK = 46, 78


class _Rows(PaintedList[MemberStatus]):
    def __init__(self, campaign: OpenCampaign, name: str, placeholder: str) -> None:
        super().__init__(name)
        self._placeholder = placeholder
        self.picked.connect(lambda picked: campaign.opening.emit(picked.place))

    def size_of(self, row: MemberStatus) -> QSize:
        return QSize(100, _ROW)

    def words_of(self, row: MemberStatus) -> list[str]:
        return [
            row.name,
            str(row.detail),
            *(f"{track.name} {track.value} / {track.most}" for track in row.tracks),
        ]

    def paint_row(self, painter: QPainter, box: QRect, row: MemberStatus, is_lit: bool) -> None:
        colours, whole = theme.current(), QRectF(box)
        if is_lit:
            drawing.draw_box(painter, whole, theme.tint(colours.muted, 0.1))
        drawing.draw_avatar(
            painter, QRectF(whole.x() + 4, whole.y() + 6, 34, 34), row.icon, colours.text
        )

        words = whole.adjusted(46, 4, -theme.GAP, -4)
        for track, colour in reversed(
            list(zip(row.tracks, (colours.danger, colours.calm), strict=False))
        ):
            place = QRectF(words.right() - _TRACK, words.y(), _TRACK, words.height())
            _paint_track(painter, place, track, colour)
            words.setRight(place.left() - theme.PAD)

        drawing.draw_text(
            painter, words.adjusted(0, 0, 0, -18), row.name, Type.STRONG, colours.text
        )
        drawing.draw_text(
            painter, words.adjusted(0, 20, 0, 0), str(row.detail), Type.SMALL, colours.muted
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with drawing.smooth_painter(self.viewport()) as painter:
                painter.setPen(theme.current().muted)
                painter.drawText(
                    self.viewport().rect(), Qt.TextFlag.TextWordWrap, self._placeholder
                )


def _paint_track(painter: QPainter, box: QRectF, track: Track, colour: str) -> None:
    colours, line = theme.current(), box.adjusted(0, 2, 0, -14)
    taken = drawing.draw_text(
        painter, line, f"{track.value}/{track.most}", Type.SMALL, colours.text, drawing.RIGHT
    )
    drawing.draw_text(
        painter, line.adjusted(0, 0, -taken, 0), str(track.name), Type.SMALL, colours.muted
    )

    bar = QRectF(box.x(), box.bottom() - 12, box.width(), 5)
    drawing.draw_box(painter, bar, colours.track, radius=2.5)
    bar.setWidth(bar.width() * min(1, track.value / track.most))
    drawing.draw_box(painter, bar, colour, radius=2.5)


class OverviewPage(Page):
    """Shows the next game session, the last recap, the party, open threads and paused fights."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign)
        self._prep = prep_of(campaign.system)
        self._next_id = self._last_id = ""

        self._next_caption, self.next_title = caption(""), Elided(style=Type.HEADING)
        self.plan = NoteView(campaign, tr("Nothing is written here yet."))
        self.bar = SessionBar(campaign)
        opening = Pressable(tr("Open"), lambda: self._open(self._next_id), "link")
        self._coming = Panel(
            self._next_caption, row((self.next_title, 1), opening), (self.plan, 1), self.bar
        )

        purpose = tr("Write its scenes, link its fights, and print it all as one packet.")
        planning = Button(tr("Plan a game session"), self._plan, primary=True)
        self._unplanned = Panel(
            EmptyState("calendar", tr("No game session is planned"), purpose, planning)
        )

        self._last_title = Pressable("", lambda: self._open(self._last_id), "link")
        self.recap = NoteView(
            campaign, tr("Closing a game session drafts its recap, and it is shown here.")
        )
        last = Panel(
            row(caption(tr("The story so far")), STRETCH, self._last_title), (self.recap, 1)
        )

        self.party = _Rows(campaign, tr(self._prep.party_title), tr("Nobody yet."))
        self.threads = _Rows(
            campaign,
            tr("Open threads"),
            tr("A note of the type “Thread” stays here until it is resolved."),
        )
        self.fights = _Rows(campaign, tr("Paused fights"), tr("None is under way."))
        lists = (
            (Panel(caption(rows.accessibleName()), (rows, 1)), share)
            for rows, share in ((self.party, 5), (self.threads, 4), (self.fights, 3))
        )

        left = column((self._coming, 3), (self._unplanned, 3), (last, 2), spacing=theme.PAD)
        body = row((left, 3), (column(*lists, spacing=theme.PAD), 2), spacing=theme.PAD)
        self.lay_out(self.header(tr("Overview")), (body, 1))

    def refresh(self) -> None:
        view, prep = self.campaign.view(), self._prep
        self._show_next(view, next_session(view))

        last = last_played(view)
        self._last_id = last.id if last else ""
        self._last_title.setVisible(last is not None)
        self._last_title.setText(menu_text(last.name[:60]) if last else "")
        self.recap.show_parts(for_the_gm(view, last, NotePage.RECAP, is_live=True) if last else [])

        self.party.show_rows(prep.party(view))
        self.threads.show_rows(
            [
                MemberStatus(
                    Place(Note.kind, thread.id),
                    thread.name,
                    NoteType.THREAD.icon,
                    series(
                        (thread.summary["folder"], *(f"#{tag}" for tag in thread.summary["tags"])),
                        " · ",
                    ),
                )
                for thread in open_threads(view)
            ]
        )
        if prep.fights:
            states = ((entry, prep.under_way(entry)) for entry in view.entries(prep.fights))
            self.fights.show_rows(
                [
                    MemberStatus(
                        Place(prep.fights.kind, entry.id), entry.name, "crossed-swords", state
                    )
                    for entry, state in states
                    if state
                ]
            )

    def _show_next(self, view: View, coming: Note | None) -> None:
        self._coming.setVisible(coming is not None)
        self._unplanned.setVisible(coming is None)
        if coming:
            self._next_id = coming.id
            title = (
                tr("Game session under way")
                if coming.status is Stage.RUNNING
                else tr("Next game session")
            )
            self._next_caption.setText(str(series((title, str(coming.day or "")), " · ")))
            self.next_title.setText(coming.name)
            self.plan.show_parts(for_the_gm(view, coming, is_live=True))
            self.bar.show_session(coming)

    def _open(self, note_id: str) -> None:
        self.campaign.opening.emit(Place(Note.kind, note_id))

    def _plan(self) -> None:
        self.campaign.commanding.emit("notes", "new-session")
