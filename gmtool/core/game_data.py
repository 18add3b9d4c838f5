"""Loads a game's data tables, which hold English and Spanish side by side."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from gmtool.core.messages import Term
from gmtool.core.names import slug
from gmtool.core.paths import bundled
from gmtool.core.translation import language


class GameData:
    """The TOML files of one folder, each read on first use."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.table = cache(self._table)
        self.terms = cache(self._terms)
        self.spellings = cache(self._spellings)

    def _table(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self._folder / f"{name}.toml").read_text(encoding="utf-8"))

    def _terms(self, group: str) -> dict[str, Term]:
        return {key: Term(**names) for key, names in self.table("terms")[group].items()}

    def _spellings(self, group: str) -> dict[str, str]:
        """Maps the slug of each term, in either language, to its id."""
        terms = self.terms(group).items()
        return {slug(name): key for key, term in terms for name in (term.en, term.es)}


def in_one_language(value: Any) -> Any:
    """Replaces each English and Spanish pair in some data with the current language's text."""
    if isinstance(value, list):
        return [in_one_language(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"en", "es"}:
        return value[language()]
    return {key: in_one_language(item) for key, item in value.items()}


def sample_data(name: str) -> Any:
    """Loads a sample campaign's file, in the current language."""
    return in_one_language(_samples().table(name))


@cache
def _samples() -> GameData:
    return GameData(bundled("resources", "samples"))
