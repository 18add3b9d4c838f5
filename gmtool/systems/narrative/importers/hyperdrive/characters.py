"""Reads one Hyperdrive character. The final figures of its file stand."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.messages import Message, msg, series
from gmtool.core.models import LONGEST_NAME
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import tr
from gmtool.systems.narrative.importers.differences import differences
from gmtool.systems.narrative.importers.hyperdrive import goods, ledger
from gmtool.systems.narrative.importers.hyperdrive.elements import (
    is_given,
)
from gmtool.systems.narrative.importers.hyperdrive.entries import Entries
from gmtool.systems.narrative.importers.hyperdrive.origins import (
    build_of,
    story_of,
    with_species_ranks,
)
from gmtool.systems.narrative.importers.hyperdrive.powers import power_lines
from gmtool.systems.narrative.importers.oggdude.ledger import imported_lines
from gmtool.systems.narrative.importers.oggdude.values import (
    skill_ids,
    whole,
    word,
)
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item, best_armour
from gmtool.systems.narrative.rules.characters.goods.filed_goods import FiledPiece
from gmtool.systems.narrative.rules.characters.goods.fittings import fitted
from gmtool.systems.narrative.rules.characters.ledger import Dealing
from gmtool.systems.narrative.rules.characters.powers.owned_powers import owned_powers
from gmtool.systems.narrative.rules.characters.sheets import Sheet, sheet_of
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.completion import missing, reconciled
from gmtool.systems.narrative.rules.library.entries import PowerEntry
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon
from gmtool.systems.narrative.text.entries import waiting

_FIGURES = {
    Derived.WOUNDS: ("Wounds", "WoundThreshold"),
    Derived.STRAIN: ("Strain", "StrainThreshold"),
    Derived.SOAK: ("Soak",),
    Derived.MELEE_DEFENCE: ("Defense/Melee",),
    Derived.RANGED_DEFENCE: ("Defense/Ranged",),
    Derived.FORCE: ("ForceRating",),
}
_THRESHOLDS = (Derived.WOUNDS, Derived.STRAIN)
_MOST_TRIED_ON = 20
_FIRST = {Dealing.AWARD: 0, Dealing.CHARACTERISTIC: 1}
"""The kinds of line that open the ledger."""


def character_in(root: Element, entries: Entries, trees: Catalogue) -> Character:
    """Builds the character up in steps, since what was bought depends on what was free."""
    final = _characteristics(root)
    stated = {str(key): value for key, value in final.items()} | _stated(root)
    character = _unadvanced(root, final, entries)
    bought = (*ledger.tree_lines(root, character.build.career, entries), *power_lines(root, trees))
    character = with_species_ranks(_with(character, bought), root)

    character = _with(character, ledger.loose_talent_lines(root, _sheet(character), entries))
    sheet = _sheet(character)
    ranks = (*ledger.characteristic_lines(final, sheet), *ledger.skill_lines(root, sheet))
    character = _dressed(_with(character, ranks), root, stated)
    character = _with(character, ledger.award_lines(root, _sheet(character)))

    if is_given(root, "XP"):
        stated[Derived.SPENT] = _sheet(character).xp.earned - whole(root, "XP")
    pieces: list[Weapon | Item] = [*character.weapons, *character.items]
    lines = sorted(character.imported_ledger, key=lambda line: _FIRST.get(line.kind, len(_FIRST)))
    character = character.but(
        imported_goods=tuple(map(FiledPiece.of, pieces)), imported_ledger=tuple(lines)
    )
    character = validated(Character, dict(reconciled(character, stated, entries.options)))

    for warning in _warnings(character, root, trees):
        entries.reading.warn(warning)
    return character


def stand_in_name(root: Element) -> str:
    """What a character with no name is called: its species and its career."""
    words = (word(root, f"{tag}/Name") for tag in ("Species", "Career"))
    return " ".join(filter(None, words))[:LONGEST_NAME] or tr("Unnamed")


def _unadvanced(root: Element, final: Mapping[Characteristic, int], entries: Entries) -> Character:
    build = build_of(root, final, entries)
    career_skills = ("CareerSkills/Key", "ExtraCareerSkills", "SelectedCareerSkills//*")
    given = build.career.perks.career_skills if build.career else ()
    values = story_of(root) | {
        "name": word(root, "Name")[:LONGEST_NAME] or stand_in_name(root),
        "species": build.species.name if build.species else "",
        "career": build.career.name if build.career else "",
        "build": build,
        "skills": [
            skill
            for skill, element in ledger.skills_in(root)
            if skill.characteristic and (not skill.name or whole(element, "value"))
        ],
        "career_skills": [
            key for path in career_skills for key in skill_ids(root, path) if key not in given
        ],
        "weapons": list(goods.weapons_in(root, entries)),
        "items": list(goods.items_in(root, entries)),
        "credits": whole(root, "Credits"),
    }
    if build.species is None:
        values["characteristics"] = {key.value: value for key, value in final.items()}
    return validated(Character, values)


def _characteristics(root: Element) -> dict[Characteristic, int]:
    paths = {key: f"Characteristics/{key.label.en}" for key in Characteristic}
    for characteristic, path in paths.items():
        if not is_given(root, path):
            raise Refused(msg("It has no {field}.", field=characteristic.label))
    return {characteristic: whole(root, path) for characteristic, path in paths.items()}


def _stated(root: Element) -> dict[str, int]:
    """The final figures that the file gives. A threshold of 0 is none."""
    figures: dict[str, int] = {}
    for figure, paths in _FIGURES.items():
        for value in (whole(root, path) for path in paths if is_given(root, path)):
            if value or figure not in _THRESHOLDS:
                figures.setdefault(figure, value)
    return figures


def _dressed(character: Character, root: Element, stated: Mapping[str, int]) -> Character:
    """Equips the armour and the guarding weapons that best explain the file's soak and defence."""
    settled = {word(piece, "inventoryID") for piece in root if goods.says_if_equipped(piece)}

    def distance(version: Character) -> list[int]:
        sheet = _sheet(version)
        figures = (Derived.SOAK, Derived.MELEE_DEFENCE, Derived.RANGED_DEFENCE)
        return [
            abs(sheet.figure(figure) - stated[figure]) for figure in figures if figure in stated
        ]

    def equipping(field: str, index: int) -> Character:
        pieces = list(getattr(character, field))
        pieces[index] = pieces[index].but(carry=Carry.EQUIPPED)
        return character.but(**{field: tuple(pieces)})

    if best_armour(character.items) is None:
        suits = [
            index
            for index, item in enumerate(character.items)
            if item.is_armour and item.filed_as not in settled
        ]
        versions = [equipping("items", index) for index in suits[:_MOST_TRIED_ON]]
        character = min((*versions, _unarmoured(character, stated)), key=distance)

    guards = [
        index
        for index, weapon in enumerate(map(fitted, character.weapons))
        if (weapon.rating("defensive") or weapon.rating("deflection"))
        and weapon.filed_as not in settled
    ]
    for index in guards[:_MOST_TRIED_ON]:
        character = min((character, equipping("weapons", index)), key=distance)
    return character


def _unarmoured(character: Character, stated: Mapping[str, int]) -> Character:
    """Hyperdrive counts Armor Master with no armour on. That must not count twice once some is."""
    suit = Item(name="-", is_armour=True, carry=Carry.EQUIPPED)
    bare, clad = _sheet(character).soak, _sheet(character.but(items=(*character.items, suit))).soak
    return character.but(bare_soak=max(0, min(clad, stated.get(Derived.SOAK, 0)) - bare))


def _warnings(character: Character, root: Element, trees: Catalogue) -> Iterator[Message]:
    if not word(root, "Name"):
        yield msg("It has no name, so it is called after its species and career.")
    if keys := missing(character):
        yield waiting(keys)

    suits = [item.name for item in character.items if item.is_armour]
    if suits and best_armour(character.items) is None:
        yield msg(
            "It wears no armour in its file, so it only carries: {names}.", names=series(suits)
        )
    yield from differences(character, character.offsets)

    powers = owned_powers(character)
    if names := [power.name for power in powers if not trees.keyed(PowerEntry, power.key)]:
        yield msg(
            "The bought upgrades work, but only an OggDude data set has the trees of: {names}.",
            names=series(names),
        )
    if any(root.find(f"Modifiers/{tag}/*") is not None for tag in ("Skills", "Dice", "Weapons")):
        yield msg("Its custom modifiers of skills, dice and weapons were not read.")


def _with(character: Character, lines: Iterable[dict[str, Any]]) -> Character:
    return character.but(imported_ledger=(*character.imported_ledger, *imported_lines(lines)))


def _sheet(character: Character) -> Sheet:
    return sheet_of(character, Options())
