"""The tracker's panel for looting."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLayout

from gmtool.core.messages import msg, series
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button, Pressable
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.labels import Elided, caption, hint, label
from gmtool.gui.widgets.layouts import (
    STRETCH,
    Panel,
    Scroller,
    Slot,
    column,
    holder,
    row,
    tab_in_reading_order,
)
from gmtool.systems.narrative.actions.goods import loot
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.trade.hand_over_bar import owner_choices
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.goods.owners import STASH_ID
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.trade.loot import Lot, defeated, fallen, lots_of
from gmtool.systems.narrative.text import entries
from gmtool.workspace.workspace import Done

_NUMBER_WIDTH, _NAME_WIDTH, _ROW_HEIGHT = 76, 200, 28


class LootPanel(Panel):
    """Lists what the defeated have on them, and the selected foe too, with a tick for each."""

    emptied = Signal()
    """Emitted when a haul has been taken, and nothing worth taking is left."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._shown: object = None
        self._lots: list[Lot] = []
        self.ticks: dict[str, QCheckBox] = {}
        self.counts: dict[str, NumberField] = {}

        self._rows, self._nothing = Slot(), hint()
        self.to: Choice[str] = Choice(tr("To whom"))
        self.take_button = Button(tr("Take"), self._take, shown_key="Enter", primary=True)
        super().__init__(
            caption(tr("Loot")),
            self._nothing,
            (Scroller(self._rows), 1),
            row(label(tr("To whom"), role="muted"), (self.to, 1), self.take_button),
        )
        self.setFocusProxy(self.to)

    def refresh(self) -> None:
        play, view = self._play, self._play.campaign.view()
        fight, target = play.fight, play.target
        foes = defeated(fight)
        selected = target if target and not target.is_character else None
        if selected and selected not in foes:
            foes.append(selected)

        # While foes fight on, one searches the foe at hand. After that, the party strips them all.
        is_contested = fight.is_running and not all(foe.is_out for foe in fight.on(Side.FOES))
        meant = [selected] if selected and is_contested else foes
        lots = [] if fight.encounter.rehearsal else lots_of(view, fight, foes)
        ticked = {
            lot.id
            for lot in lots
            if lot.foe in meant and fallen(lot.foe) and lot.belonging.is_portable
        }
        self.to.offer(owner_choices(view), self.to.value() or STASH_ID)
        if self._shown != (shown := (lots, ticked)):
            self._shown, self._lots = shown, lots
            self._build(ticked)

        self._nothing.setVisible(not lots)
        self._nothing.setText(
            tr("There is nothing left to take.") if foes else tr("No foe is defeated.")
        )

    def _build(self, ticked: set[str]) -> None:
        self.ticks, self.counts = {}, {}
        rows: list[QLayout] = []
        for _, group in groupby(self._lots, lambda lot: lot.foe.id):
            lots = list(group)
            foe = lots[0].foe
            state = (
                ""
                if foe.is_down
                else tr("{number} of {size} down", number=fallen(foe), size=foe.size)
            )
            everything = Pressable(tr("All or none"), partial(self._toggle, lots), "quiet")
            heading = row(
                Elided(foe.name, Type.STRONG),
                label(state if fallen(foe) else tr("not defeated"), Type.SMALL, "muted"),
                STRETCH,
                everything,
            )
            rows.append(
                column(heading, *(self._row(lot, lot.id in ticked) for lot in lots), spacing=2)
            )

        content = holder(column(*rows, STRETCH, spacing=theme.PAD))
        self._rows.put(content)
        tab_in_reading_order(content, after=self.take_button)
        self._count_the_ticks()

    def _row(self, lot: Lot, is_ticked: bool) -> QLayout:
        thing = lot.thing
        name = thing.name if thing else money_title(self._play.campaign.record)
        tick = self.ticks[lot.id] = check_box(
            self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAME_WIDTH), is_ticked
        )
        tick.setMinimumHeight(_ROW_HEIGHT)
        tick.setAccessibleName(name)
        tick.toggled.connect(self._count_the_ticks)
        count = self.counts[lot.id] = NumberField(tr("How many"), lot.left, 1, lot.left)
        count.setFixedWidth(_NUMBER_WIDTH)
        if lot.left == 1:
            count.hide()

        details = (
            str(entries.item_figures(thing)) if isinstance(thing, Item) else None,
            msg("worth {price}", price=thing.price) if thing and thing.price else None,
        )
        aside = Elided(str(series(details, " · ")), Type.SMALL, muted=True)
        return row(tick, (aside, 1), count, spacing=theme.SNUG)

    def _toggle(self, lots: list[Lot]) -> None:
        ticks = [self.ticks[lot.id] for lot in lots]
        is_wanted = not any(tick.isChecked() for tick in ticks)
        for tick in ticks:
            tick.setChecked(is_wanted)

    def _count_the_ticks(self) -> None:
        self.take_button.setEnabled(any(tick.isChecked() for tick in self.ticks.values()))

    def _take(self) -> None:
        take = {
            key: self.counts[key].value() for key, tick in self.ticks.items() if tick.isChecked()
        }
        is_all = all(
            not lot.belonging.is_portable or take.get(lot.id) == lot.left
            for lot in self._lots
            if fallen(lot.foe)
        )

        def finish(done: Done) -> None:
            if is_all:
                self.emptied.emit()

        call = loot.loot(encounter=self._play.id, to=self.to.value() or STASH_ID, take=take)
        self._play.do(call, finish)
