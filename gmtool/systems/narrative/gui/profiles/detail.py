"""The chosen character or adversary: read it, roll from it, or edit it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.messages import series
from gmtool.core.records import Entry, Place
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.menus import add_item, with_key
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.fields import NumberField
from gmtool.gui.widgets.labels import Avatar, Elided, label
from gmtool.gui.widgets.layouts import (
    Panel,
    Scroller,
    Slot,
    column,
    holder,
    row,
    tab_in_reading_order,
)
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.gui.profiles.editor import ProfileEditor
from gmtool.systems.narrative.gui.profiles.quick_roll import QuickRoll
from gmtool.systems.narrative.gui.profiles.stat_block import StatBlock
from gmtool.systems.narrative.rules.catalogue import Catalogue
from gmtool.systems.narrative.rules.minions import LARGEST_GROUP, USUAL_GROUP
from gmtool.systems.narrative.rules.profiles import Adversary, Profile, Tier, as_tier
from gmtool.workspace.workspace import Done


class ProfileDetail(QWidget):
    closed = Signal()
    """Editing is over, and the keyboard is free."""

    def __init__(self, session: Session, kind: type[Profile]) -> None:
        super().__init__()
        self._session, self._kind = session, kind
        self._profile: Profile | None = None
        self._in_library = self._is_editing = False

        self._avatar = Slot()
        self.title, self._subtitle = Elided(style=Type.TITLE), Elided(muted=True)
        self.group_size = NumberField(tr("Group of"), USUAL_GROUP, 1, LARGEST_GROUP)
        self.group_size.valueChanged.connect(self._build)
        self._group = holder(row(label(tr("Group of"), role="muted"), self.group_size))
        self.edit_button = Button(
            tr("Edit"), lambda: self.set_editing(not self._is_editing), key="Ctrl+E"
        )
        self.print_button = Button(tr("Print"), self._print, key="Ctrl+P")
        self.more_button = menu_button(tr("More"), self._fill_menu)

        self.notice = Notice()
        self.body = Slot()
        self._scroller = Scroller(self.body)
        self.quick_roll = QuickRoll(session)

        names = column(self.title, self._subtitle, spacing=0)
        top = row(
            self._avatar,
            (names, 1),
            self._group,
            self.edit_button,
            self.print_button,
            self.more_button,
        )
        self.setLayout(
            column(
                (Panel(top, self.notice, (self._scroller, 1), spacing=theme.PAD), 1),
                self.quick_roll,
            )
        )

    def show_entry(self, entry: Entry) -> None:
        """Builds the body again only if the record is not what the body shows already."""
        profile = self._read(entry.id)
        is_other = self._profile is None or profile.id != self._profile.id
        is_stale = profile != self._profile
        self._profile, self._in_library = profile, entry.in_library

        if is_other:
            self._is_editing = False
            self.quick_roll.hide()
            self._scroller.verticalScrollBar().setValue(0)
        if is_stale:
            self._build()

        library = tr("in the shared library") if entry.in_library else None
        self.title.setText(profile.name)
        self._subtitle.setText(str(series((wording.role(profile), library), " · ")))
        self._avatar.put(Avatar(wording.profile_icon(profile), 52, theme.current().accent_text))

    def set_editing(self, is_editing: bool) -> None:
        if not self._session.flush():
            return

        self._is_editing = is_editing
        self.quick_roll.hide()
        self._scroller.verticalScrollBar().setValue(0)
        self._build()
        if isinstance(editor := self.body.content, ProfileEditor):
            editor.name.selectAll()
            editor.name.setFocus()
        else:
            self.closed.emit()

    def duplicate(self) -> None:
        """The copy is always the campaign's own, which is how a library entry is adapted."""
        self._perform("record.duplicate", then_open=True)

    def delete(self) -> None:
        self._perform("record.delete", in_library=self._in_library)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._is_editing:
            self.set_editing(False)
        else:
            super().keyPressEvent(event)

    def _read(self, record_id: str) -> Profile:
        view = self._session.view()
        return Catalogue(view).complete(view.find_anywhere(self._kind, record_id))

    def _build(self) -> None:
        profile, rule_set = self._profile, self._session.view().campaign.rule_set
        if profile is None:
            return

        self.notice.dismiss()
        self.edit_button.set_label(tr("Done") if self._is_editing else tr("Edit"))
        self._group.setVisible(profile.is_minion and not self._is_editing)
        if self._is_editing:
            editor = ProfileEditor(profile, rule_set, in_library=self._in_library)
            editor.edited.connect(self._edit)
            editor.tier_chosen.connect(self._set_tier)
            self.body.put(editor)
            tab_in_reading_order(editor, after=self.more_button)
            return

        standing = self.group_size.value() if profile.is_minion else 1
        block = StatBlock(profile, rule_set, standing)
        block.skill_clicked.connect(
            lambda skill: self.quick_roll.roll_skill(profile, skill, standing)
        )
        block.weapon_clicked.connect(
            lambda weapon: self.quick_roll.roll_weapon(profile, weapon, standing)
        )
        self.body.put(block)

    def _edit(self, field: str, value: object) -> None:
        assert self._profile is not None
        record_id = self._profile.id

        def keep_the_form(done: Done) -> None:
            """The form already shows this change, and rebuilding it would take the cursor away."""
            if self._profile and self._profile.id == record_id:
                self._profile = self._read(record_id)

        self._session.perform_soon(
            f"{record_id} {field}",
            "record.edit",
            {
                "kind": self._kind.kind,
                "record": record_id,
                "values": {field: value},
                "typing": True,
            },
            in_library=self._in_library,
            notice=self.notice,
            then=keep_the_form,
        )

    def _set_tier(self, tier: Tier) -> None:
        if self._session.flush() and isinstance(self._profile, Adversary):
            values = as_tier(self._profile, Tier(tier)).model_dump(
                mode="json", include={"tier", "strain_threshold", "skills"}
            )
            self._perform("record.edit", in_library=self._in_library, values=values)

    def _perform(
        self, action: str, *, in_library: bool = False, then_open: bool = False, **args: object
    ) -> None:
        def open_result(done: Done) -> None:
            self._session.opening.emit(Place(self._kind.kind, done.result["id"]))

        if self._profile is not None:
            args |= {"kind": self._kind.kind, "record": self._profile.id}
            self._session.perform(
                action,
                args,
                in_library=in_library,
                notice=self.notice,
                then=open_result if then_open else None,
            )

    def _print(self) -> None:
        from gmtool.gui.dialogs.sheet_preview import SheetPreview

        if self._session.flush() and self._profile:
            SheetPreview(self, self._session, [self._profile]).open()

    def _fill_menu(self, menu: QMenu) -> None:
        copy = tr("Copy into the campaign") if self._in_library else tr("Duplicate")
        add_item(menu, with_key(copy, "Ctrl+D"), self.duplicate)
        add_item(menu, with_key(tr("Delete"), "Del"), self.delete)
