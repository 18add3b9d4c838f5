"""BattleScribe and New Recruit files."""

from gmtool.core.records import Record
from gmtool.systems.carnevale.importers import catalogues, rosters
from gmtool.systems.carnevale.rules.terms import terms

# A roster may need the catalogues that come with it.
IMPORTERS = (catalogues.IMPORTER, rosters.IMPORTER)
TABLES: dict[type[Record], object] = {}
FIELD_NAMES = terms("stored_field")
