"""Finds characters and adversaries, and adds them to the fight."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import Signal

from gmtool.core.names import name_and_count, singular, slug
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import LineField, NumberField, check_box
from gmtool.gui.widgets.labels import caption, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import RecordList
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.actions import roster
from gmtool.systems.narrative.actions.roster import Craft, Recruit
from gmtool.systems.narrative.gui.dice.pasting import DiceField
from gmtool.systems.narrative.gui.looks import profile_look
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.options import Initiative
from gmtool.systems.narrative.rules.profiles.minions import LARGEST_GROUP, USUAL_GROUP
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Tier
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.workspace.workspace import Done

_OWNED = "owned"
"""The third choice of side, for a vehicle that the party is to own."""


class RecruitPanel(Panel):
    """The tracker's Add tab: searches characters and adversaries, and adds them to the fight."""

    added = Signal(str)

    def __init__(self, play: Play) -> None:
        self._play, self._campaign = play, play.campaign

        self.search = LineField(
            tr("Search"), placeholder=tr("A name, or a number and a name: 4 guards")
        )
        self.list = RecordList(tr("Adversaries"), partial(profile_look, self._campaign))
        self.count = NumberField(tr("How many"), 1, 1, LARGEST_GROUP)
        self._count_name = label(role="muted")
        self.side: Segments[str] = Segments(
            tr("Side"),
            ((Side.FOES, tr("Foe")), (Side.PARTY, tr("Ally")), (_OWNED, tr("The party’s"))),
        )
        self.side.set_value(Side.FOES)
        self.hidden, self.surprised = check_box(tr("Hidden")), check_box(tr("Surprised"))
        self.result = DiceField(tr("Initiative"), tr("Real initiative dice, if any"), play.notice)
        self.result.returnPressed.connect(self.add)
        self._arrival = holder(row((self.result, 1), self.surprised))
        self.notice, self._title = Notice(), caption("")
        self.add_button = Button(tr("Add to the fight"), self.add, shown_key="Enter", primary=True)

        options = row(self._count_name, self.count, STRETCH, self.hidden, self.side)
        super().__init__(
            row(
                self._title,
                STRETCH,
                label(tr("Esc when done"), Type.SMALL, "muted"),
            ),
            self.search,
            (self.list, 1),
            options,
            self._arrival,
            self.notice,
            self.add_button,
            spacing=theme.GAP,
        )
        self.setFocusProxy(self.search)
        self.list.follow(self.search)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self.add)
        self.list.activated.connect(self.add)
        self.list.selected.connect(self._follow)

    def refresh(self) -> None:
        self._arrival.setVisible(
            self._play.fight.has_turns and self._play.fight.encounter.initiative is Initiative.SLOTS
        )
        title = tr("Add to the talk") if self._play.fight.is_social else tr("Add to the fight")
        self._title.setText(title)
        self.add_button.set_label(title)

        current = self.list.current()
        self._find(keep=current.id if current else "")

    def add(self) -> None:
        entry = self.list.current()
        name, _ = self._typed()
        if not (entry or name):
            return

        is_vehicle = _is_vehicle(entry)
        is_character = entry is not None and "tier" not in entry.summary and not is_vehicle
        side = Side.FOES if self.side.value() == Side.FOES else Side.PARTY
        recruit = Recruit(
            adversary=entry.id if entry else name,
            unplanned=entry is None,
            count=self.count.value(),
            side=side,
            hidden=self.hidden.isChecked(),
        )

        def finish(done: Done) -> None:
            self.search.clear()
            self.result.clear()
            self.added.emit(done.result["combatants"][0])

        call = roster.add(
            encounter=self._play.id,
            characters=[recruit.adversary] if is_character else [],
            adversaries=[] if is_character or is_vehicle else [recruit],
            vehicles=[self._craft(recruit)] if is_vehicle else [],
            surprised=self.surprised.isChecked(),
            result=self.result.text().strip() or None,
        )
        self._campaign.perform(call, notice=self.notice, then=finish)

    def _craft(self, recruit: Recruit) -> Craft:
        return Craft(
            vehicle=recruit.adversary,
            is_the_partys=self.side.buttons[_OWNED].isChecked(),
            **recruit.model_dump(include={"count", "side", "hidden"}),
        )

    def _typed(self) -> tuple[str, int | None]:
        return name_and_count(self.search.text())

    def _find(self, text: str = "", keep: str = "") -> None:
        view, (name, count) = self._campaign.view(), self._typed()
        present = self._play.fight.referenced

        def matching(query: str) -> list[Entry]:
            characters = (entry for entry in view.search(Character, query) if not entry.in_library)
            return [
                entry
                for entry in _by_likelihood(
                    query,
                    (*characters, *view.search(Adversary, query)),
                    view.search(Vehicle, query),
                )
                if entry.id not in present
            ]

        # "4 guards" should find the Guard too.
        stem = singular(name)
        found = matching(name) if stem == name else matching(stem) or matching(name)
        if count and count > 1:
            # Several of something most often means a group.
            found.sort(key=lambda entry: not (_is_minion(entry) and slug(stem) in slug(entry.name)))
        self.list.placeholder = (
            tr("Nothing matches. Enter adds “{name}” with ordinary figures.", name=name)
            if name
            else tr("No adversaries yet. Import or make some on the Adversaries page.")
        )
        self.list.show_entries(found, keep)
        self._follow()

    def _follow(self) -> None:
        entry = self.list.current()
        tier = entry.summary.get("tier") if entry else None
        is_anybodys = entry is not None and _is_vehicle(entry) and not entry.summary["owner"]
        self.add_button.setEnabled(bool(entry or self._typed()[0]))
        for control in (self.count, self.side):
            control.setEnabled(tier is not None or entry is None or is_anybodys)
        self.side.buttons[_OWNED].setVisible(is_anybodys)
        if not is_anybodys and self.side.buttons[_OWNED].isChecked():
            self.side.set_value(Side.FOES)
        self._count_name.setText(tr("Group of") if tier == Tier.MINION else tr("How many"))
        self.count.setValue(self._typed()[1] or (USUAL_GROUP if tier == Tier.MINION else 1))


def _by_likelihood(query: str, people: Sequence[Entry], craft: Sequence[Entry]) -> list[Entry]:
    """People first, but for vehicles that are named when no person is, or that are owned."""

    def is_named(entry: Entry) -> bool:
        names = (entry.name, entry.summary.get("full_name", ""))
        return bool(query) and any(slug(query) in slug(name) for name in names)

    def is_their_own(entry: Entry) -> bool:
        names = (entry.name, *(entry.summary.get(key, "") for key in ("category", "full_name")))
        return bool(entry.summary["owner"]) and (not query or slug(query) in slug(" ".join(names)))

    own = list(filter(is_their_own, craft))
    named = [*own, *(entry for entry in craft if is_named(entry) and entry not in own)]
    first = list(takewhile(is_named, people))
    others = (entry for entry in craft if query and entry not in named)
    return [*first, *named, *people[len(first) :], *others]


def _is_vehicle(entry: Entry | None) -> bool:
    return entry is not None and "silhouette" in entry.summary


def _is_minion(entry: Entry) -> bool:
    return entry.summary.get("tier") == Tier.MINION
