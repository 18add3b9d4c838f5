"""Resetting a fight, which takes back what that fight did and nothing else."""

from collections.abc import Mapping
from dataclasses import replace

from gmtool.systems.narrative.rules.combatants import Combatant
from gmtool.systems.narrative.rules.effects import Flag
from gmtool.systems.narrative.rules.encounters import Opening, Status
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.profiles import Profile
from gmtool.systems.narrative.rules.story_points import StoryPoints
from gmtool.systems.narrative.rules.tolls import Toll


def reset(fight: Fight, opening: Opening, profiles: Mapping[str, Profile]) -> Fight:
    """`profiles` are those that have taken part, and still exist."""
    start, now = as_secret_as(fight, opening).encounter, fight.encounter
    combatants = tuple(
        combatant
        for combatant in start.combatants
        if combatant.adversary or combatant.record_id in profiles
    )
    referenced = {
        key: _without_toll(profile, now.id, toll_on(profile, fight, opening))
        for key, profile in profiles.items()
    }
    return replace(
        fight,
        encounter=start.but(name=now.name, combatants=combatants, status=Status.PREPARED, round=0),
        referenced=referenced,
        story=fight.story.without(now.id) if opening.has_tolls else _points(fight, opening),
        as_read=replace(fight, referenced=profiles),
    )


def toll_on(profile: Profile, fight: Fight, opening: Opening) -> Toll:
    """A fight begun in format 1 noted none. It is charged with what no other fight has claimed."""
    own_id = fight.encounter.id
    if opening.has_tolls or profile.id not in opening.conditions:
        return profile.tolls.get(own_id, Toll()).within(profile)

    unclaimed = profile
    for key in profile.tolls.keys() - {own_id}:
        unclaimed = _without_toll(unclaimed, key, profile.tolls[key].within(unclaimed))
    end = None if fight.is_running else opening.at_the_end.get(profile.id)
    return Toll().plus(opening.conditions[profile.id], end or unclaimed).within(unclaimed)


def _without_toll(profile: Profile, fight_id: str, toll: Toll) -> Profile:
    """A characteristic that an injury of this fight lowered for good comes back too."""
    for injury in (injury for injury in profile.injuries if injury.id in toll.gained):
        if injury.characteristic and Flag.WEAKENS_FOR_GOOD in injury.entry.flags:
            profile = profile.lowered(injury.characteristic, -1)

    originals = {injury.id: injury for injury in (*profile.injuries, *toll.altered, *toll.healed)}
    tallies = {
        name: type(value := getattr(profile, name))(value - amount)
        for name, amount in toll.tallies.items()
    }
    return profile.but(
        **tallies,
        injuries=tuple(injury for key, injury in originals.items() if key not in toll.gained),
        tolls={key: other for key, other in profile.tolls.items() if key != fight_id},
    )


def _points(fight: Fight, opening: Opening) -> StoryPoints:
    """For a fight begun in format 1. Points that have been dealt again since are left alone."""
    then, story = opening.story, fight.story
    if not fight.is_running or then.party + then.foes != story.party + story.foes:
        return story.without(fight.encounter.id)

    by_others = sum(party for key, (party, _) in story.tolls.items() if key != fight.encounter.id)
    moved = story.party - then.party - by_others
    return story.but(tolls=story.tolls | {fight.encounter.id: (moved, -moved)}).without(
        fight.encounter.id
    )


def as_secret_as(fight: Fight, opening: Opening) -> Opening:
    """An opening in which whoever is now hidden or has an alias is so too."""

    def as_secret(combatant: Combatant) -> Combatant:
        present = fight.get(combatant.id)
        if present is None:
            return combatant
        return combatant.but(
            hidden=combatant.hidden or present.combatant.hidden,
            alias=present.combatant.alias or combatant.alias,
        )

    start = opening.encounter
    return opening.but(encounter=start.but(combatants=tuple(map(as_secret, start.combatants))))
