"""The game's vocabulary in both languages."""

from enum import StrEnum
from pathlib import Path

from gmtool.core.game_data import GameData
from gmtool.core.messages import Term
from gmtool.core.names import slug

_DATA = GameData(Path(__file__).parent.parent / "data")

table, terms, spellings = _DATA.table, _DATA.terms, _DATA.spellings


class Word(StrEnum):
    """An enum whose members are named in the group of terms that has its name."""

    @property
    def label(self) -> Term:
        return terms(type(self).__name__)[self.value]


def word(key: str) -> Term:
    return terms("word")[key]


def means(text: str, key: str) -> bool:
    """Whether a text is one of the single words, in either language."""
    return spellings("word").get(slug(text)) == key
