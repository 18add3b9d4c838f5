"""The files that narrative campaigns import, and the tables that they write."""

from gmtool.systems.narrative.importers.foundry import files as foundry
from gmtool.systems.narrative.importers.genesysref import books as genesysref
from gmtool.systems.narrative.importers.hyperdrive import files as hyperdrive
from gmtool.systems.narrative.importers.oggdude import adversaries as oggdude_adversaries
from gmtool.systems.narrative.importers.oggdude import characters as oggdude_characters
from gmtool.systems.narrative.importers.oggdude import data_sets as oggdude
from gmtool.systems.narrative.importers.spreadsheet import files as spreadsheet
from gmtool.systems.narrative.importers.spreadsheet.returns import adversary_table
from gmtool.systems.narrative.importers.swa import files as swa
from gmtool.systems.narrative.rules.characters.both_changed import counted_once
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.terms import terms

# Reference material comes before the profiles that name it.
IMPORTERS = (
    oggdude.IMPORTER,
    foundry.IMPORTER,
    genesysref.IMPORTER,
    hyperdrive.IMPORTER,
    swa.IMPORTER,
    oggdude_adversaries.IMPORTER,
    oggdude_characters.IMPORTER,
    spreadsheet.IMPORTER,
)
TABLES = {Adversary: adversary_table}
FIELD_NAMES = terms("stored_field")
COUNTED_ONCE = counted_once
