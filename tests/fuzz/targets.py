"""What is fuzzed. Each target may refuse its input, and must fail in no other way."""

from contextlib import suppress

from gmtool.core import markup
from gmtool.core.records import Place
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.decks import art, card_text, cells
from gmtool.decks.decks import Deck
from gmtool.decks.pasting import read_pasted
from gmtool.notes.notes import Note
from gmtool.notes.reading import for_the_gm, for_the_players
from gmtool.printing.cards.options import read_size
from gmtool.systems.carnevale.rules.throws import read_faces
from gmtool.systems.narrative.importers.genesysref.text import read_text
from gmtool.systems.narrative.rules.dice import notation
from gmtool.systems.narrative.rules.profiles.weapons import read_qualities
from gmtool.workspace.exports.campaign_files import export_campaign
from gmtool.workspace.exports.sharing import share_record
from gmtool.workspace.importing import import_paths
from tests.fuzz.seeds import SEEDS, members_of, spoilt, write
from tests.support.table import Table

FORMATS = (*SEEDS, "campaign export", "shared record")


class Bench:
    def __init__(self, workspace):
        self.workspace, self.folder = workspace, workspace.path.parent
        workspace.store._connection.exec_driver_sql("PRAGMA synchronous=OFF")
        self.tables = {
            rule_set.id: Table(workspace, workspace.campaigns.create(rule_set.id, rule_set.id).id)
            for rule_set in workspace.systems.rule_sets()
        }
        self.seeds = SEEDS | self._exports()

    def read_text(self, text):
        view = self.tables["genesys"].view
        note, glyph = Note(name="Note", text=text, type="handout"), view.system.glyph
        readers = (
            *(
                lambda text, system=system: system.dice.roll(text, RandomRoller(1))
                for system in self.workspace.systems
            ),
            notation.read_symbols,
            read_faces,
            read_qualities,
            read_size,
            read_text,
            cells.read_count,
            art.read_colour,
            art.read_icon,
            lambda text: markup.parse(text, glyph),
            lambda text: card_text.parse(text, glyph),
            lambda text: read_pasted(text, Deck(name="Deck")),
            lambda text: for_the_gm(view, note, is_live=True),
            lambda text: for_the_players(view, note),
            self.workspace.search(view.campaign.id).find,
        )
        for read in readers:
            try:
                read(text)
            except Refused as refusal:
                assert str(refusal)

    def import_spoilt(self, name, steering):
        """Returns whether anything came of it. What did must be fit to show, and to undo."""
        rule_set, files = self.seeds[name]
        table, paths = self.tables[rule_set], write(self.folder / name, spoilt(files, steering))
        try:
            report = import_paths(self.workspace, table.id, paths)
        except Refused as refusal:
            assert str(refusal)
            return False

        view = table.view
        assert report.as_json()
        if view.system.describe:
            view.system.describe(view, report.added)

        for arrived in (
            Table(self.workspace, campaign.campaign.id) for campaign in report.campaigns
        ):
            with suppress(Refused):
                while True:
                    str(arrived.undo().label)
            self.workspace.campaigns.delete(arrived.id)
        if self.workspace.to_undo(table.id):
            table.undo()
        return True

    def _exports(self):
        table = Table(self.workspace, self.workspace.campaigns.create("Small", "genesys").id)
        table.create("character", "Ada")
        table.do("campaign.rename", name="Smaller")
        table.do("encounter.new", name="Duel", party=True)

        file = self.folder / "seed.gmtool"
        export_campaign(self.workspace, table.id, file)
        whole = members_of(file)
        share_record(self.workspace, table.id, Place("encounter", "Duel"), file)
        return {
            "campaign export": ("genesys", {"a.gmtool": whole}),
            "shared record": ("genesys", {"a.gmtool": members_of(file)}),
        }
