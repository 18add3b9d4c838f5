"""The search box that Ctrl+K opens."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QFrame, QWidget

from gmtool.core.messages import series
from gmtool.core.records import Entry, Place
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.shell.offered_commands import OfferedCommand
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.layouts import column
from gmtool.gui.widgets.record_list import Look, RecordList
from gmtool.notes.notes import Note
from gmtool.workspace.search import Hit, Match, Query, excerpt, kind_line, rank_names

_SIZE = QSize(640, 480)
_MOST_COMMANDS = 12


class SearchBox(QFrame):
    """A popup that finds any record or command as its name is typed."""

    def __init__(
        self,
        parent: QWidget,
        campaign: OpenCampaign,
        commands: Sequence[OfferedCommand],
        icons: Mapping[str, str],
    ) -> None:
        """`icons` maps each kind of record to its icon."""
        super().__init__(parent, Qt.WindowType.Popup)
        self._campaign, self._icons = campaign, icons
        self._commands = _each_once(commands)
        self._search = campaign.workspace.search(campaign.id)
        self._offered: dict[str, OfferedCommand | Hit] = {}
        self._looks: dict[str, Look] = {}

        self.field = LineField(tr("Search"), placeholder=tr("Find any record or command"))
        self.field.setFont(Type.LARGE.font)
        self.list = RecordList(tr("Results"), self._look, tr("Nothing matches."))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setProperty("role", "search")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setLayout(column(self.field, (self.list, 1), margin=theme.PAD))

        self.list.follow(self.field)
        self.field.textChanged.connect(self._find)
        self.field.returnPressed.connect(self._go)
        self.list.clicked.connect(self._go)

    def open(self) -> None:
        window = self.parentWidget()
        assert window is not None
        self.resize(_SIZE.boundedTo(window.size()))
        self.move(
            window.mapToGlobal(
                QPoint(
                    (window.width() - self.width()) // 2, min(90, window.height() - self.height())
                )
            )
        )
        self._find("")
        self.show()
        self.field.setFocus()

    def _find(self, text: str) -> None:
        query = Query(text)
        matches = (
            rank_names(query, [command.name for command in self._commands]) if query.words else {}
        )
        commands = sorted(matches, key=matches.__getitem__)[:_MOST_COMMANDS]

        ranked: list[tuple[Match, OfferedCommand | Hit]] = [
            (hit.match, hit) for hit in self._search.find(text)
        ]
        ranked += ((matches[place], self._commands[place]) for place in commands)
        offered = (
            [result for _, result in sorted(ranked, key=lambda pair: pair[0])]
            if text.strip()
            else self._commands
        )

        self._offered, self._looks = (
            {str(place): result for place, result in enumerate(offered)},
            {},
        )
        names = (
            result.name if isinstance(result, OfferedCommand) else result.found.name
            for result in offered
        )
        self.list.show_entries([Entry(str(place), name, {}) for place, name in enumerate(names)])

    def _look(self, entry: Entry) -> Look:
        """Returns a row's icon and detail line.

        It is lazy, so only visible rows read their record.
        """
        if entry.id not in self._looks:
            hit = self._offered[entry.id]
            self._looks[entry.id] = (
                Look("play-button", hit.where, hit.key)
                if isinstance(hit, OfferedCommand)
                else self._record_look(hit)
            )
        return self._looks[entry.id]

    def _record_look(self, hit: Hit) -> Look:
        found, system = hit.found, self._campaign.system
        icon, kind, around = self._icons.get(found.kind, "quill-ink"), kind_line(system, found), ""

        with suppress(Refused):
            if hit.match is Match.IN_TEXT or found.kind == Note.kind:
                record = self._campaign.view().find_anywhere(system.kind(found.kind), found.id)
                if isinstance(record, Note):
                    icon, kind = record.type.icon, record.type.label
                if hit.match is Match.IN_TEXT:
                    around = excerpt(record, self.field.text())
        return Look(icon, str(series((kind, around), " · ")))

    def _go(self) -> None:
        if entry := self.list.current():
            chosen = self._offered[entry.id]
            self.close()
            if isinstance(chosen, OfferedCommand):
                chosen.run()
            else:
                self._campaign.opening.emit(Place(chosen.found.kind, chosen.found.id))


def _each_once(commands: Sequence[OfferedCommand]) -> list[OfferedCommand]:
    """Drops duplicates, since a page may have the same command on a button and in a menu."""
    first: dict[tuple[str, str], OfferedCommand] = {}
    for command in commands:
        first.setdefault((command.name, command.where.partition(" › ")[0]), command)
    return list(first.values())
