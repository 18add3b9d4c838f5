"""The game's vocabulary in both languages."""

from enum import StrEnum
from pathlib import Path

from gmtool.core.game_data import GameData
from gmtool.core.messages import Term
from gmtool.core.names import slug

_DATA = GameData(Path(__file__).parent.parent / "data")

table, terms, spellings = _DATA.table, _DATA.terms, _DATA.spellings


class Word(StrEnum):
    """An enum whose labels are in the group of `terms.toml` that is named after the class."""

    @property
    def label(self) -> Term:
        return terms(type(self).__name__)[self.value]


def word(key: str) -> Term:
    return terms("word")[key]


def means(text: str, key: str) -> bool:
    """Whether a text spells the term `key` of the group `word`, in either language."""
    return spellings("word").get(slug(text)) == key
