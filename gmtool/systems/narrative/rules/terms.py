"""The game's data tables, and its vocabulary in both languages."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from gmtool.core.messages import Term
from gmtool.core.names import slug
from gmtool.core.translation import language

_DATA = Path(__file__).parent.parent / "data"


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def terms(group: str) -> dict[str, Term]:
    return {key: Term(**names) for key, names in table("terms")[group].items()}


@cache
def spellings(group: str) -> dict[str, str]:
    """Maps the slug of each term, in either language, to its id."""
    return {slug(name): key for key, term in terms(group).items() for name in (term.en, term.es)}


def in_one_language(value: Any) -> Any:
    """Data with each of its pairs of texts replaced by the one in the current language."""
    if isinstance(value, list):
        return [in_one_language(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"en", "es"}:
        return value[language()]
    return {key: in_one_language(item) for key, item in value.items()}
