"""The party's "Side by side" view."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import Choice, NumberField
from gmtool.gui.widgets.labels import Elided, caption, hint
from gmtool.gui.widgets.layouts import Panel, Scroller, Slot, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.gui.widgets.rolls import LogPanel
from gmtool.systems.narrative.actions import calls, characters
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.party.comparison import Comparison
from gmtool.systems.narrative.rules.characters.characters import Attendance, Character
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.obligation import PARTY, Call, chart
from gmtool.systems.narrative.rules.characters.sheets import Sheet, sheet_of
from gmtool.systems.narrative.rules.options import is_star_wars, options_of
from gmtool.systems.narrative.rules.profiles.skills import standard_skills

_SIDE_WIDTH = 280


class CallPanel(Panel):
    """Shows the party's Obligation or Duty chart, and rolls on it."""

    def __init__(self, campaign: OpenCampaign, call: Call) -> None:
        self._campaign, self._call = campaign, call
        self.chart, self.notice = RichLabel(glyph, Type.SMALL), Notice()
        self.real = NumberField(tr("Real d100"), None, 1, 100, optional=True)
        self.real.setToolTip(tr("Real d100"))
        self.roll_button = Button(tr("Roll {call}", call=call.label), self._roll)
        self.lift_button = Button(
            tr("Lift its effect"), lambda: campaign.perform(calls.lift(call=call))
        )
        super().__init__(
            caption(str(call.label)),
            self.chart,
            row((self.roll_button, 1), self.real),
            self.lift_button,
            self.notice,
            spacing=theme.TIGHT,
        )

    def show_party(self, party: Sequence[Sheet]) -> None:
        stretches = chart(
            (member for member in party if member.attendance is Attendance.PRESENT), self._call
        )
        told = [
            msg(
                "**{first}–{last}** {name}: {burden}",
                first=stretch.first,
                last=stretch.last,
                name=stretch.owner.name,
                burden=stretch.burden.name,
            )
            for stretch in stretches
        ]
        self.chart.say(*(told or [msg("Nobody has any. Add it in a character’s Story tab.")]))
        self.roll_button.setEnabled(bool(stretches))
        self.lift_button.setVisible(any(getattr(member, self._call.field) for member in party))

    def _roll(self) -> None:
        call = calls.call(call=self._call, roll=self.real.number())
        self._campaign.perform(
            call, notice=self.notice, then=lambda done: self.real.show_number(None)
        )


class Overview(QWidget):
    """Compares the characters in a table, beside attendance and the Obligation and Duty charts."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.comparison = Comparison()
        self.attendance: dict[str, Choice[str]] = {}
        self._roll_call = Slot()
        self._listed: list[tuple[str, str]] = []

        has_calls = is_star_wars(campaign.record.rule_set)
        self.calls = {call: CallPanel(campaign, call) for call in Call if has_calls}
        self.log = LogPanel(campaign, tr("No awards or rolls yet."))
        self.log.setMinimumHeight(130)
        here = Panel(caption(tr("Attendance")), self._roll_call, spacing=theme.TIGHT)
        side = Scroller(holder(column(here, *self.calls.values(), (self.log, 1))))
        side.setFixedWidth(_SIDE_WIDTH)

        tip = hint(
            tr("Each skill has its pool, and its chance at Average difficulty. ★ marks the best.")
        )
        self.setLayout(row((Panel((self.comparison, 1), tip), 1), side, spacing=theme.PAD))
        self.setFocusProxy(self.comparison)

    def refresh(self) -> None:
        view = self._campaign.view()
        everyone = [
            sheet_of(character, options_of(view.campaign)) for character in view.all(Character)
        ]
        party = [sheet for sheet in everyone if sheet.still_plays]
        skills = {
            skill.id: skill
            for member in party
            for skill in member.sheet_skills(member.options.listed_skills(view.campaign.rule_set))
        }
        unlinked = (
            skill.but(characteristic=None) if skill.id in standard_skills() else skill
            for skill in skills.values()
        )
        self.comparison.show_party(
            party,
            sorted(unlinked, key=lambda skill: slug(str(skill.label))),
            money_title(view.campaign),
        )

        self._show_attendance(everyone)
        for panel in self.calls.values():
            panel.show_party(party)
        self.log.show_place(PARTY)

    def _show_attendance(self, everyone: Sequence[Sheet]) -> None:
        if self._listed != (listed := [(sheet.id, sheet.name) for sheet in everyone]):
            self._listed = listed
            self.attendance = {key: self._choice(key, name) for key, name in listed}
            rows = (row((Elided(name), 1), self.attendance[key]) for key, name in listed)
            self._roll_call.put(holder(column(*rows, spacing=2)))

        for sheet in everyone:
            self.attendance[sheet.id].offer(
                ((state.value, str(state.label)) for state in Attendance), sheet.attendance.value
            )

    def _choice(self, key: str, name: str) -> Choice[str]:
        choice: Choice[str] = Choice(name)
        choice.setFixedWidth(104)
        choice.chosen.connect(
            lambda state: self._campaign.perform(
                characters.set_values(character=key, values={"attendance": state})
            )
        )
        return choice
