"""The game's data tables, and its vocabulary in both languages."""

from pathlib import Path

from gmtool.core.game_data import GameData

_DATA = GameData(Path(__file__).parent.parent / "data")

table, terms, spellings = _DATA.table, _DATA.terms, _DATA.spellings
