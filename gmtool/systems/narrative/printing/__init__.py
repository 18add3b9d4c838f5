"""The sheets of the narrative dice games."""

from gmtool.systems.narrative.printing.sheet import profile_sheet
from gmtool.systems.narrative.rules.characters import Character
from gmtool.systems.narrative.rules.profiles import Adversary

SHEETS = {Character: profile_sheet, Adversary: profile_sheet}
