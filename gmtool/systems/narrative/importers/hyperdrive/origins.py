"""Reads where a Hyperdrive character comes from: its species, career and story."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.models import LONGEST_NAME
from gmtool.core.refusals import validated
from gmtool.core.translation import tr
from gmtool.systems.narrative.importers.hyperdrive.elements import (
    entries_at,
    is_given,
)
from gmtool.systems.narrative.importers.hyperdrive.entries import Entries
from gmtool.systems.narrative.importers.oggdude import options
from gmtool.systems.narrative.importers.oggdude.values import (
    flag,
    marked_up,
    skill_id,
    skill_ids,
    whole,
    word,
    words_at,
)
from gmtool.systems.narrative.rules.characters.careers import Career
from gmtool.systems.narrative.rules.characters.characters import Build, Character
from gmtool.systems.narrative.rules.characters.free_ranks import grants
from gmtool.systems.narrative.rules.characters.morality import STARTING_MORALITY
from gmtool.systems.narrative.rules.characters.species import Among, Species
from gmtool.systems.narrative.rules.library.entries import CareerEntry, SpeciesEntry
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic, Characteristics
from gmtool.systems.narrative.rules.profiles.perks import skill_figure
from gmtool.systems.narrative.rules.profiles.weapon_changes import clamped

_EXTRA_XP = {"XP5": 5, "XPC": 5, "XP10": 10}
_BACKGROUND = ("Culture", "Force", "Adventure")


def build_of(root: Element, final: Mapping[Characteristic, int], entries: Entries) -> Build:
    """Reads the choices of creation, but for the species' free ranks."""
    careers = (
        entries.read(CareerEntry, options.career, career) for career in entries_at(root, "Career")
    )
    tracks = (*_in_use(root, "Obligations"), *_in_use(root, "Duties"), *_in_use(root, "Morality"))
    extra = sum(xp for track in tracks for tag, xp in _EXTRA_XP.items() if flag(track, tag))
    species = next(
        (_species(listed, final, entries) for listed in entries_at(root, "Species")), None
    )

    kinds = (*words_at(root, "Species/SubSpecies"), *words_at(root, "Species/SubSpecies/Key"))
    gifts = (gift for group in (species.alternatives if species else ()) for gift in group.gifts)
    chosen = {*kinds, *words_at(root, "Species//Selected")}
    values = {
        "species": species,
        "chosen": [gift.key for gift in gifts if {gift.key, gift.name} & chosen],
        "career": next((career.copied(Career) for career in careers), None),
        "free_ranks": {
            Among.CAREER.value: skill_ids(root, "CareerRanks"),
            Among.SPECIALIZATION.value: skill_ids(root, "SpecRanks"),
        },
        "extra_xp": extra + whole(root, "Species/StartingXPAdjust"),
    }
    return validated(Build, values)


def with_species_ranks(character: Character, root: Element) -> Character:
    """Gives out the skills that were picked for the species. Any left over become its own."""
    build, picks = character.build, list(map(skill_id, words_at(root, "Species/SelectedSkills")))
    free = dict(build.free_ranks)
    for grant in (grant for grant in grants(character) if grant.key not in free):
        free[grant.key], picks = tuple(picks[: grant.count]), picks[grant.count :]

    species = build.species
    if species and picks:
        bonuses = Counter(species.perks.bonuses)
        bonuses.update(map(skill_figure, picks))
        species = species.but(perks=species.perks.but(bonuses=dict(bonuses)))
    return character.but(build=build.but(species=species, free_ranks=free))


def story_of(root: Element) -> dict[str, Any]:
    """Reads the fields of Obligation, Duty, Morality, motivations and background."""
    scores = (
        clamped(whole(track, "Score"), 0, 100) if is_given(track, "Score") else STARTING_MORALITY
        for track in _in_use(root, "Morality")
    )
    morality = next(scores, None)
    past = (word(root, f"Background/{tag}/Name") for tag in _BACKGROUND)
    told = (
        " · ".join(filter(None, past)),
        *(marked_up(root, path) for path in ("Background/Text", "Notes")),
    )
    return {
        "obligations": list(_burdens(root, "Obligations")),
        "duties": list(_burdens(root, "Duties")),
        "morality": morality,
        "morality_counted": morality,
        "motivation": "\n\n".join(filter(None, _motivations(root))),
        "description": "\n\n".join(filter(None, told)),
    }


def _species(element: Element, final: Mapping[Characteristic, int], entries: Entries) -> Species:
    """Reads a species. One with no figures is the library's, or starts where the character is."""
    entry = entries.read(SpeciesEntry, options.species, element)
    if element.find("StartingChars/*") is None:
        scores = validated(Characteristics, {key.value: value for key, value in final.items()})
        usual = Species(name=entry.name)
        guessed = entry.but(characteristics=scores, wounds=usual.wounds, strain=usual.strain)
        entry = entries.library.keyed(SpeciesEntry, entry.key) or guessed
    return entries.catalogue.species(entry.copied(Species))


def _in_use(root: Element, tag: str) -> list[Element]:
    """The file keeps a blank Obligation, Duty and Morality when they are switched off."""
    return [
        track for track in root.iterfind(tag) if len(track) and word(track, "Toggle") != "false"
    ]


def _burdens(root: Element, tag: str) -> Iterator[dict[str, Any]]:
    for burden in _in_use(root, tag):
        name = word(burden, "Name") or word(burden, "Key")
        size = whole(burden, "Total" if is_given(burden, "Total") else "Starting")
        text = marked_up(burden, "Text")
        if name or size or text:
            yield {"name": name[:LONGEST_NAME] or "?", "size": clamped(size), "text": text}


def _motivations(root: Element) -> Iterator[str]:
    for listed in root.iterfind("Motivations"):
        names = (word(listed, f"{tag}/Name") for tag in ("Motivation", "SpecificMotivation"))
        yield _line(" · ".join(filter(None, names)), marked_up(listed, "Text"))

    titles = {"Strength": tr("Emotional strength"), "Weakness": tr("Emotional weakness")}
    for track in _in_use(root, "Morality"):
        for tag, title in titles.items():
            for trait in track.iterfind(f"StrengthWeakness/{tag}"):
                said = _line(word(trait, "Name"), marked_up(trait, "Text"))
                yield _line(title, said) if said else ""


def _line(*parts: str) -> str:
    return ": ".join(filter(None, parts))
