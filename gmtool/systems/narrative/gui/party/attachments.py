"""The attachments of a character's equipment: fitting them, taking them off, and their mods."""

from functools import partial

from pydantic import JsonValue
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from gmtool.core.markup import Block
from gmtool.core.messages import msg, series
from gmtool.core.records import Entry
from gmtool.core.translation import tr, trn
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button, bind, small_button
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.labels import Elided, caption, captioned, hint, label
from gmtool.gui.widgets.layouts import (
    STRETCH,
    Item,
    Scroller,
    Slot,
    column,
    holder,
    row,
    tab_in_reading_order,
)
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.record_list import Look
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.actions import characters as character_actions
from gmtool.systems.narrative.actions.goods import attachments as attachment_actions
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.looks import entry_look
from gmtool.systems.narrative.gui.party.mod_panel import ModChoice, ModPanel
from gmtool.systems.narrative.gui.party.section import Section
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.fittings import (
    fitted,
    free_hard_points,
    hard_points,
    is_in_use,
)
from gmtool.systems.narrative.rules.characters.goods.holdings import Holding, pieces_of, with_count
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.goods.workshop import can_take
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.entries import AttachmentEntry
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER
from gmtool.systems.narrative.text import entries
from gmtool.systems.narrative.text.attachments import (
    attachment_details,
    effect_spans,
    mod_name,
    mod_spans,
    points_used,
    told_apart,
    workings,
)

_SIDE_WIDTH = 340


class AttachmentPicker(QWidget):
    """Lists the library's attachments that fit an item, to be taken or bought."""

    picked = Signal(str, bool)
    """Carries an entry's id, and whether to pay for it."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self._rule_set = campaign.record.rule_set
        scopes = campaign.view().scopes()
        self._entries = {
            entry.id: entry for scope in scopes for entry in scope.all(AttachmentEntry)
        }
        self.only_fitting = check_box(tr("Only those that fit"), checked=True)
        self.finder = Finder(
            campaign, AttachmentEntry, tr("Attachments"), self._look, self.only_fitting
        )
        self.finder.reload()
        self.about = RichLabel(glyph, Type.SMALL)
        self.fit_button = Button(tr("Take"), partial(self._pick, pay=False), shown_key="Enter")
        self.pay_button = Button(tr("Buy"), partial(self._pick, pay=True))

        self.only_fitting.toggled.connect(lambda: self.finder.refilter())
        self.finder.list.selected.connect(self._tell)
        self.finder.refiltered.connect(self._tell)
        self.finder.list.activated.connect(self.fit_button.click)
        self.finder.search.returnPressed.connect(self.fit_button.click)

        buttons = row(self.fit_button, self.pay_button)
        self.setLayout(
            column((self.finder, 3), (Scroller(holder(column(self.about, STRETCH))), 1), buttons)
        )
        self.setFocusProxy(self.finder.search)

    def show_for(self, piece: Holding[Character]) -> None:
        fitting = {key for key, entry in self._entries.items() if can_take(piece.bare, entry)}

        def narrowed(found: list[Entry]) -> list[Entry]:
            is_narrowed = found and self.only_fitting.isChecked()
            self.finder.list.placeholder = (
                _why_none_fits(piece) if is_narrowed else tr("Nothing matches.")
            )
            return [entry for entry in found if entry.id in fitting] if is_narrowed else found

        self.finder.narrowed = narrowed
        current = self.finder.list.current()
        self.finder.show_matches(current.id if current and current.id in fitting else "")
        self._tell()

    def _look(self, entry: Entry) -> Look:
        return entry_look(AttachmentEntry, entry)._replace(badge=str(entry.summary["price"] or ""))

    def _tell(self) -> None:
        current = self.finder.list.current()
        entry = self._entries.get(current.id) if current else None
        price = entry.price if entry else 0
        self.about.show_blocks(
            (
                attachment_details(entry, self._rule_set)
                or entries.entry_blocks(entry, self._rule_set)
            )
            if entry
            else []
        )
        self.pay_button.set_label(tr("Pay {price}", price=price) if price else tr("No price"))
        self.pay_button.setEnabled(price > 0)
        self.fit_button.setEnabled(entry is not None)

    def _pick(self, *, pay: bool) -> None:
        if entry := self.finder.list.current():
            self.picked.emit(entry.id, pay)


def _why_none_fits(piece: Holding[Character]) -> str:
    if free_hard_points(fitted(piece.bare)) > 0:
        return tr("None of them fits this item.")
    return tr("This item has no free hard points.")


class AttachmentsSection(Section):
    """One weapon or item with its attachments, beside the library's or the check for a mod."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice)
        self.item: Choice[str] = Choice(tr("Item"))
        self.points = NumberField(tr("Hard points"), 0, 0, HIGHEST_NUMBER)
        self.figures, self._held = RichLabel(glyph), Slot()
        self.picker, self.attempt = AttachmentPicker(campaign), ModPanel(campaign, notice)
        self.attempt.hide()

        self.item.chosen.connect(self._choose_item)
        self.points.valueChanged.connect(self._set_points)
        self.picker.picked.connect(self._attach)
        self.attempt.closed.connect(self._close_attempt)
        bind(self, "Esc", self._go_back)

        back = Button(tr("Close"), partial(self.turned.emit, "equipment"), shown_key="Esc")
        top = row(
            column(STRETCH, back),
            (captioned(tr("Attachments of"), self.item), 1),
            captioned(tr("Hard points"), self.points),
        )
        held = column(top, (Scroller(holder(column(self.figures, self._held, STRETCH))), 1))
        self._side = holder(column(self.picker, self.attempt))
        self._side.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row((held, 1), self._side, spacing=theme.MARGIN))
        self.setFocusProxy(self.item)

    @property
    def piece(self) -> Holding[Character] | None:
        pieces = pieces_of(self.sheet.stored)
        return next((piece for piece in pieces if piece.id == self.item.value()), None)

    def refresh(self) -> None:
        pieces = pieces_of(self.sheet.stored)
        first = next((piece.id for piece in pieces if piece.bare.attachments), None)
        names = told_apart(
            (with_count(piece.name, piece.count) for piece in pieces),
            [piece.bare for piece in pieces],
        )
        self.item.offer(
            zip((piece.id for piece in pieces), names, strict=True),
            self.item.value() or first,
        )

        piece = self.piece
        for widget in (self._side, self.points, self.item):
            widget.setEnabled(piece is not None)
        if not self.attempt.isHidden() and not (piece and self.attempt.follow(piece)):
            self._close_attempt()

        held: list[Item] = []
        if piece:
            self.points.show_number(hard_points(piece.bare))
            held = [self._attachment(piece, n) for n in range(len(piece.bare.attachments))]
            held = held or [hint(tr("No attachments yet. Take or buy one, on the right."))]
        if self._held.isAncestorOf(self.focusWidget() or self):
            self.item.setFocus()
        self._held.put(holder(column(*held, *self._spares(), spacing=theme.PAD)))
        tab_in_reading_order(self._held, after=self.points)
        self.follow()

    def follow(self) -> None:
        if (piece := self.piece) is None:
            self.figures.say(msg("It has no equipment yet."))
            return

        self.picker.show_for(piece)
        final = fitted(piece.bare)
        purse = series((money_title(self.campaign.record), self.sheet.credits), ": ")
        changed = (
            msg("**{figure}** {working}", figure=series((name, " ", value, ":"), ""), working=steps)
            for name, value, steps in workings(piece.bare)
        )
        is_idle = final.attachments and not is_in_use(final)
        idle = msg("Its attachments do nothing for its owner until it is equipped.")
        self.figures.say(
            series((points_used(final), purse), " · "), *changed, idle if is_idle else None
        )

    def _attachment(self, piece: Holding[Character], index: int) -> QLayout:
        attachment = piece.bare.attachments[index]
        take_off = attachment_actions.detach(
            character=self.sheet.id, item=piece.id, attachment=f"#{index + 1}"
        )
        points = trn("{count} hard point", "{count} hard points", attachment.hard_points)
        top = row(
            (Elided(attachment.name, Type.STRONG), 1),
            label(points, Type.SMALL, "muted"),
            Button(tr("Take off"), partial(self.do, take_off)),
        )
        told = RichLabel(glyph, Type.SMALL, muted=True)
        told.show_blocks([Block(tuple(effect_spans(attachment, self.rule_set)))])
        count = 0 if attachment.name_only else len(attachment.mods)
        mods = (self._mod(piece, ModChoice(index, n)) for n in range(count))
        return column(top, told, *mods, spacing=theme.TIGHT)

    def _mod(self, piece: Holding[Character], choice: ModChoice) -> QLayout:
        attachment = piece.bare.attachments[choice.attachment]
        mod = attachment.mods[choice.mod]
        name, told = mod_name(mod, attachment), RichLabel(glyph)
        told.show_blocks([Block(tuple(mod_spans(mod, attachment, self.rule_set)))])
        state = (
            tr("{count} of {most}", count=mod.installed, most=mod.most),
            trn("{count} lost", "{count} lost", mod.lost) if mod.lost else None,
        )

        take_back = attachment_actions.unmod.given(choice.arguments(piece))
        less = small_button("−", tr("Take back: {mod}", mod=name), partial(self.do, take_back))
        less.setEnabled(mod.installed + mod.lost > 0)
        more = Button(tr("Install…"), partial(self._open_attempt, choice))
        more.setAccessibleName(tr("Install: {mod}", mod=name))
        more.setEnabled(mod.left > 0)
        return row((told, 1), label(str(series(state)), Type.SMALL, "muted"), less, more)

    def _spares(self) -> list[Item]:
        spares = self.sheet.spare_attachments
        rows: list[Item] = []
        for index, spare in enumerate(spares):
            rest: list[JsonValue] = [
                other.model_dump(mode="json") for n, other in enumerate(spares) if n != index
            ]
            drop = character_actions.set_values(
                character=self.sheet.id, values={"spare_attachments": rest}
            )
            fit = Button(tr("Fit"), partial(self._attach, f"#{index + 1}", False))
            fit.setEnabled(self.piece is not None)
            remove = small_button("×", tr("Remove"), partial(self.do, drop))
            rows.append(row((Elided(spare.name), 1), remove, fit))
        return (
            [column(caption(tr("Spare attachments")), *rows, spacing=theme.TIGHT)] if rows else []
        )

    def _choose_item(self) -> None:
        if self.campaign.flush():
            self.attempt.hide()
            self.picker.show()
            self.refresh()

    def _set_points(self, points: int) -> None:
        if piece := self.piece:
            held = [goods.model_dump(mode="json") for goods in getattr(piece.owner, piece.field)]
            held[piece.position]["hard_points"] = points
            self.edited.emit(piece.field, held)

    def _attach(self, attachment: str, pay: bool) -> None:
        if piece := self.piece:
            self.do(
                attachment_actions.attach(
                    character=self.sheet.id, item=piece.id, attachment=attachment, pay=pay
                )
            )

    def _open_attempt(self, choice: ModChoice) -> None:
        if piece := self.piece:
            self.attempt.open(piece, choice)
            self.picker.hide()
            self.attempt.show()
            self.attempt.setFocus()

    def _close_attempt(self) -> None:
        self.attempt.hide()
        self.picker.show()
        self.item.setFocus()

    def _go_back(self) -> None:
        if self.attempt.isHidden():
            self.turned.emit("equipment")
        else:
            self._close_attempt()
