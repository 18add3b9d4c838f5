"""Finds the tree of a power. A character holds its purchases, and the library holds the tree."""

from gmtool.core.actions import View
from gmtool.core.names import slug
from gmtool.core.records import is_shipped
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.powers.owned_powers import owned_powers
from gmtool.systems.narrative.rules.library.entries import PowerEntry


def powers_on_offer(view: View) -> list[PowerEntry]:
    """The powers that can be bought, by name. Of two with one name, the campaign's own wins.

    One that comes with gmtool also gives way to any with its key, whatever the language.
    """
    entries = [entry for scope in reversed(view.scopes()) for entry in scope.all_listed(PowerEntry)]
    keys = {entry.key for entry in entries if not is_shipped(entry.id)}
    named = {
        slug(entry.name): entry
        for entry in entries
        if not (is_shipped(entry.id) and entry.key in keys)
    }
    return [named[name] for name in sorted(named)]


def power_among(entries: list[PowerEntry], key: str, name: str) -> PowerEntry | None:
    named = [entry for entry in entries if slug(entry.name) == slug(name)]
    return next(
        (entry for entry in (*named, *entries) if entry.ref == key), next(iter(named), None)
    )


def trees_of(view: View, character: Character) -> list[PowerEntry]:
    """The entries of the powers that a character has, as far as the library has them."""
    owned = owned_powers(character)
    entries = powers_on_offer(view) if owned else []
    found = (power_among(entries, power.key, power.name) for power in owned)
    return list({entry.id: entry for entry in found if entry}.values())
