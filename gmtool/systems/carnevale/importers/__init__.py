"""BattleScribe and New Recruit files."""

from gmtool.core.records import Record
from gmtool.systems.carnevale.importers import catalogues, rosters

# A roster may need the catalogues that come with it.
IMPORTERS = (catalogues.IMPORTER, rosters.IMPORTER)
TABLES: dict[type[Record], object] = {}
