"""The files that narrative campaigns import, and the tables that they write."""

from gmtool.systems.narrative.importers import (
    genesysref,
    oggdude,
    oggdude_adversaries,
    oggdude_characters,
    spreadsheet,
    swa,
)
from gmtool.systems.narrative.importers.spreadsheet_returns import adversary_table
from gmtool.systems.narrative.rules.profiles import Adversary

# Reference material comes before the profiles that name it.
IMPORTERS = (
    oggdude.IMPORTER,
    genesysref.IMPORTER,
    swa.IMPORTER,
    oggdude_adversaries.IMPORTER,
    oggdude_characters.IMPORTER,
    spreadsheet.IMPORTER,
)
TABLES = {Adversary: adversary_table}
