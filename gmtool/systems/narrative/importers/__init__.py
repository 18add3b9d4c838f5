"""The files that narrative campaigns import."""

from gmtool.systems.narrative.importers import swa

IMPORTERS = (swa.IMPORTER,)
