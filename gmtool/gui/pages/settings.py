"""The Campaign page."""

from collections.abc import Callable, Mapping

from pydantic import JsonValue
from PySide6.QtWidgets import QFormLayout

from gmtool.core.messages import series
from gmtool.core.models import LONGEST_NAME
from gmtool.core.records import Place
from gmtool.core.system import Option, Preset
from gmtool.core.translation import local_time, tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import Choice, LineField, NumberField
from gmtool.gui.widgets.labels import caption, hint, label
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.options_editor import options_editor
from gmtool.gui.widgets.rich_text import LogView
from gmtool.gui.widgets.segments import Segments
from gmtool.workspace import shared_actions

_STEPS_SHOWN = 200
_NUMBER_WIDTH = 80


class SettingsPage(Page):
    """Shows the campaign's name, rule options and history, with commands such as Export."""

    def __init__(
        self, campaign: OpenCampaign, commands: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(campaign)
        system = campaign.system

        self._stored_name = ""
        self.name = LineField(tr("Name"))
        self.name.setMaxLength(LONGEST_NAME)
        self.name.textEdited.connect(self._rename)
        self.notice = Notice()

        self.play = Segments(
            tr("Style of play"),
            ((preset.id, tr(preset.label).capitalize()) for preset in system.presets),
        )
        self.play.chosen.connect(self._choose_preset)
        self.options = {option.key: self._option(option) for option in system.option_choices}
        groups = {choice.group: self._form(choice.group) for choice in system.option_choices}
        form = groups.pop("", None)
        about = hint(
            tr("A style of play sets the options of this panel. Each can be changed alone.")
        )
        styles = holder(column(row(self.play, STRETCH), about))
        rules = Panel(caption(tr("Rules")), styles, form)
        styles.setVisible(bool(system.presets))
        keeping = Panel(
            caption(tr("Keeping")),
            hint(tr("Every change is saved at once, in {path}", path=campaign.workspace.path)),
            row(*(Button(name, run) for name, run in commands.items()), STRETCH),
            hint(tr("A deleted campaign can be brought back from the Campaign menu.")),
        )
        self.history = LogView(tr("History"), system.glyph, tr("Nothing has been done yet."))
        history = Panel(caption(tr("History")), (self.history, 1))
        history.setFixedWidth(theme.SIDE_COLUMN_WIDTH)

        named = Panel(caption(tr("Name")), self.name, self.notice)
        others = (Panel(caption(tr(title)), fields) for title, fields in groups.items())
        self.editor = options_editor(system, campaign.record.rule_set)
        own = [Panel(caption(self.editor.accessibleName()), self.editor)] if self.editor else []
        if self.editor:
            self.editor.edited.connect(self._configure)

        left = Scroller(
            holder(column(named, rules, *own, *others, keeping, STRETCH, spacing=theme.PAD))
        )
        self.lay_out(self.header(tr("Campaign")), (row((left, 1), history, spacing=theme.PAD), 1))
        rules.setVisible(bool(system.option_choices))

    def open(self, place: Place) -> None:
        if place.id == "name":
            self.name.selectAll()
            self.name.setFocus()

    def refresh(self) -> None:
        campaign, system = self.campaign, self.campaign.system
        record = campaign.record
        if record.name != self._stored_name:
            self._stored_name = record.name
            self.name.setText(record.name)

        preset = system.preset_of(record)
        self.play.set_value(preset.id if preset else None)
        values = system.options_in(record)
        if self.editor:
            self.editor.show_options(values)

        for option in system.option_choices:
            value = values[option.key]
            field = self.options[option.key]
            if isinstance(field, NumberField):
                field.show_number(value)
                continue
            if isinstance(field, LineField):
                if field.text().strip() != value:
                    field.setText(value)
                continue

            choices = [(choice, tr(text)) for choice, text in option.choices]
            is_listed = any(choice == value for choice, _ in choices)
            field.offer(choices if is_listed else [*choices, (value, str(value))], value)

        steps = campaign.history.latest(_STEPS_SHOWN)
        self.history.say(
            [series((local_time(step.at), step.shown), " · ") for step in reversed(steps)]
        )

    def _form(self, group: str) -> QFormLayout:
        form = QFormLayout(verticalSpacing=theme.GAP, horizontalSpacing=theme.MARGIN)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for option in (
            choice for choice in self.campaign.system.option_choices if choice.group == group
        ):
            form.addRow(label(tr(option.label)), self.options[option.key])
        return form

    def _option(self, option: Option) -> Choice[JsonValue] | NumberField | LineField:
        def store(value: int | str) -> None:
            self.campaign.perform_soon(
                option.key, shared_actions.configure(options={option.key: value})
            )

        if option.is_text:
            text = LineField(tr(option.label), placeholder=tr(option.choices[0][1]))
            text.setMaxLength(option.most)
            text.textEdited.connect(store)
            return text

        if option.choices:
            choice: Choice[JsonValue] = Choice(tr(option.label))
            choice.chosen.connect(lambda value: self._configure({option.key: value}))
            return choice

        number = NumberField(tr(option.label), 0, 0, option.most)
        number.setFixedWidth(_NUMBER_WIDTH)
        number.valueChanged.connect(store)
        return number

    def _choose_preset(self, preset_id: str) -> None:
        preset: Preset = next(
            preset for preset in self.campaign.system.presets if preset.id == preset_id
        )
        self._configure(self.campaign.system.options_for(preset))

    def _configure(self, options: dict[str, JsonValue]) -> None:
        self.campaign.perform(shared_actions.configure(options=options))

    def _rename(self, name: str) -> None:
        def note(done: object) -> None:
            self._stored_name = self.campaign.record.name

        self.campaign.perform_soon(
            "name", shared_actions.rename(name=name, typing=True), notice=self.notice, then=note
        )
