"""The pages of spells and of equipment."""

from collections.abc import Callable
from typing import Any

from gmtool.core import markup
from gmtool.core.messages import Argument, series
from gmtool.core.records import Entry, Record
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.pages.record_detail import RecordDetail
from gmtool.gui.pages.records import RecordsPage
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.empty_state import EmptyState
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.forms import InputForm, line_input, name_input, prose_input
from gmtool.gui.widgets.layouts import STRETCH, column, holder
from gmtool.gui.widgets.record_list import Look
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.gui.looks import equipment_look, spell_look
from gmtool.systems.carnevale.gui.profile_form import ducats_input, spell_inputs
from gmtool.systems.carnevale.rules.entries import Equipment, SpellEntry


class EntryDetail(RecordDetail[Any]):
    """Shows or edits the selected spell or piece of equipment."""

    def caption_of(self, record: SpellEntry | Equipment) -> tuple[str, Argument]:
        if isinstance(record, Equipment):
            return "old-lantern", wording.ducats(record.ducats)
        return "magic-swirl", series(
            (record.discipline, wording.spell_line(record.cost, record.difficulty)), " · "
        )

    def build(self, record: SpellEntry | Equipment) -> None:
        if not self.is_editing:
            words = RichLabel(glyph)
            words.show_blocks(markup.parse(record.text, glyph))
            self.body.put(holder(column(words, STRETCH)))
            return

        if isinstance(record, Equipment):
            figures = [name_input(record.name), ducats_input(record.ducats)]
        else:
            figures = [
                *spell_inputs(record),
                line_input("discipline", tr("Discipline"), record.discipline),
            ]
        form = InputForm({}, figures, [prose_input("text", tr("Text"), record.text, 4)])
        form.field_edited.connect(self.edit)
        self.body.put(holder(column(form, STRETCH)))


class EntriesPage(RecordsPage):
    """A page that lists either spells or equipment."""

    def __init__(
        self,
        campaign: OpenCampaign,
        kind: type[Record],
        look: Callable[[Entry], Look],
        icon: str,
        new: str,
        purpose: str,
    ) -> None:
        def create() -> None:
            self.make(new)

        steps = (
            Button(tr("Import…"), campaign.importing.emit, primary=True),
            Button(new, create, command="new"),
        )
        empty = EmptyState(icon, tr(kind.title), purpose, *steps)
        super().__init__(
            campaign,
            Finder(campaign, kind, tr(kind.title), look),
            EntryDetail(campaign, kind),
            empty,
        )
        self.new_button = Button(new, create, key="Ctrl+N", primary=True, command="new")
        self.lay_out(self.header(tr(kind.title), self.new_button), (self.content, 1))


def spells_page(campaign: OpenCampaign) -> Page:
    purpose = tr(
        "The spells that a gang’s mages choose from. They come with a game-system file, "
        "or you can write your own."
    )
    return EntriesPage(campaign, SpellEntry, spell_look, "magic-swirl", tr("New spell"), purpose)


def equipment_page(campaign: OpenCampaign) -> Page:
    purpose = tr(
        "What a gang can buy besides characters. It comes with a game-system file, "
        "or you can write your own."
    )
    return EntriesPage(
        campaign, Equipment, equipment_look, "old-lantern", tr("New equipment"), purpose
    )
