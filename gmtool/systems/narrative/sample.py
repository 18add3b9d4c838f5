"""The sample campaign, in the language of whoever asks for it."""

from collections.abc import Iterator, Sequence
from typing import Any

from gmtool.core.game_data import sample_data
from gmtool.core.paths import bundled
from gmtool.core.records import Asset, Campaign, Place, Record
from gmtool.core.system import Sample
from gmtool.decks.decks import Deck, Feed
from gmtool.notes.notes import Note
from gmtool.notes.wikilinks import key, targets
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat import roster
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.dice.saved_pools import SavedPool
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.weapons import read_qualities
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import StoryPoints

_CHART = "chart.png"


def saltwind_reach() -> Sample:
    data = sample_data("narrative")
    options, story = Options(), StoryPoints(**data["story_points"])

    characters = [Character(**_profile(row)) for row in data["character"]]
    adversaries = {name: Adversary(**_profile(row)) for name, row in data["adversary"].items()}
    pools = [SavedPool(**row) for row in data["pool"]]

    fight = ResolvedEncounter(
        Encounter(name=data["encounter"]["name"]), {}, options, data["campaign"]["rule_set"], story
    )
    fight = fight.with_fighters(
        *(roster.referring_to(character, Side.PARTY) for character in characters)
    )
    for name, count in data["encounter"]["foes"].items():
        fight = fight.with_fighters(*roster.copies_of(fight, adversaries[name], Side.FOES, count))

    campaign = Campaign(**data["campaign"], options=options.model_dump(mode="json"))
    decks = (
        Deck(**data["deck"]),
        Deck(**data["foe_deck"], feed=Feed(source="encounter", records=(fight.encounter.id,))),
    )
    records = (*decks, *characters, *adversaries.values(), *pools, story, fight.encounter)
    chart = Asset(bundled("resources", "samples", _CHART).read_bytes())
    return Sample(
        campaign, (*records, *_adventure(records, chart)), Place.of(fight.encounter), (chart,)
    )


def _adventure(records: Sequence[Record], chart: Asset) -> Iterator[Note]:
    notes = [Note(**row) for row in sample_data("adventure")["note"]]
    ids = {key(record.name): record.id for record in (*records, *notes)}

    for note in notes:
        links = {key(target): ids[key(target)] for text in note.texts for target in targets(text)}
        yield note.but(links=links, pictures={_CHART: chart.id} if _CHART in note.text else {})


def _profile(row: dict[str, Any]) -> dict[str, Any]:
    """Expands a profile's skills and qualities, which the sample file writes in short form."""
    skills = [{"id": skill, "rank": rank} for skill, rank in row["skills"].items()]
    weapons = [
        weapon | {"qualities": read_qualities(weapon.get("qualities", ""))}
        for weapon in row["weapons"]
    ]
    return row | {"skills": skills, "weapons": weapons}


SAMPLES = (saltwind_reach,)
