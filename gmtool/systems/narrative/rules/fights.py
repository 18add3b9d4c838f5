"""An encounter with all that it refers to. Rules take a fight, and give back the changed one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gmtool.core.actions import Outcome, View
from gmtool.core.messages import Argument, Message, msg
from gmtool.core.names import resolve
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.characters import Character
from gmtool.systems.narrative.rules.combatants import Combatant
from gmtool.systems.narrative.rules.encounters import SCENE_ID, Encounter, News, Scene, Status
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.options import Options, options_of
from gmtool.systems.narrative.rules.overrides import as_stored
from gmtool.systems.narrative.rules.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.sheets import in_play
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import StoryPoints, story_points

MOST_NEWS = 30


@dataclass(frozen=True)
class Fight:
    encounter: Encounter
    referenced: Mapping[str, Profile]
    options: Options
    rule_set: str
    story: StoryPoints
    log: tuple[Message, ...] = ()
    """What has happened since it was read."""

    @classmethod
    def of(cls, view: View, encounter: Encounter) -> "Fight":
        ids = (one.record_id for one in encounter.combatants if one.record_id)
        return cls(
            encounter,
            referred_to(view, ids),
            options_of(view.campaign),
            view.campaign.rule_set,
            story_points(view),
        )

    @classmethod
    def named(cls, view: View, query: str | None) -> "Fight":
        """With no name, the party outside any fight."""
        if query not in (None, SCENE_ID):
            return cls.of(view, view.find(Encounter, str(query)))
        if view.campaign.is_library:
            raise Refused(msg("Fights belong to a campaign, not to the shared library."))

        scene = view.get(Scene, SCENE_ID) or Scene()
        known = {one.record_id: one for one in scene.combatants}
        party = (
            known.get(one.id) or Combatant(id=one.id, side=Side.PARTY, record_id=one.id)
            for one in view.all(Character)
            if one.still_plays
        )
        return cls.of(view, scene.but(combatants=tuple(party)))

    @cached_property
    def _by_id(self) -> dict[str, Fighter]:
        combatants = self.encounter.combatants
        profiles = (one.adversary or self.referenced.get(one.record_id or "") for one in combatants)
        pairs = zip(combatants, profiles, strict=True)
        return {one.id: Fighter(one, profile) for one, profile in pairs if profile}

    @cached_property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(self._by_id.values())

    @property
    def is_running(self) -> bool:
        return self.encounter.status is Status.RUNNING

    @property
    def is_scene(self) -> bool:
        return isinstance(self.encounter, Scene)

    @cached_property
    def acting(self) -> Fighter | None:
        slot = self.encounter.slot
        return self.get(slot.claimed_by) if slot else None

    def is_acting(self, fighter: Fighter) -> bool:
        return self.acting is not None and self.acting.id == fighter.id

    def get(self, combatant_id: str | None) -> Fighter | None:
        return self._by_id.get(combatant_id or "")

    def now(self, fighter: Fighter) -> Fighter:
        """A fighter as it is after whatever has happened since."""
        return self._by_id[fighter.id]

    def find(self, query: str) -> Fighter:
        return self.get(query) or resolve(query, self.fighters, msg("combatants"))

    def on(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side is side]

    def with_encounter(self, **changes: Any) -> "Fight":
        return replace(self, encounter=self.encounter.but(**changes))

    def with_story(self, story: StoryPoints) -> "Fight":
        return replace(self, story=story)

    def with_fighters(self, *fighters: Fighter) -> "Fight":
        """Puts changed fighters back in their places, and adds new ones at the end."""
        combatants = {one.id: one for one in self.encounter.combatants}
        referenced = dict(self.referenced)
        for fighter in fighters:
            if fighter.combatant.record_id:
                combatants[fighter.id] = fighter.combatant
                referenced[fighter.combatant.record_id] = fighter.profile
            else:
                combatants[fighter.id] = fighter.combatant.but(adversary=fighter.profile)

        encounter = self.encounter.but(combatants=tuple(combatants.values()))
        return replace(self, encounter=encounter, referenced=referenced)

    def without(self, fighter: Fighter) -> "Fight":
        return replace(self, encounter=self.encounter.without(fighter.id))

    def saying(self, *lines: Message | None) -> "Fight":
        """Adds to the GM's log."""
        return replace(self, log=(*self.log, *filter(None, lines)))

    def telling(self, message: Message, **who: Fighter) -> "Fight":
        """Adds to what the players hear, unless it concerns somebody hidden."""
        if any(fighter.combatant.hidden for fighter in who.values()):
            return self

        news = News(message=message, who={key: fighter.id for key, fighter in who.items()})
        return self.with_encounter(news=(*self.encounter.news, news)[-MOST_NEWS:])

    def outcome(
        self, label: Message, *, also: Iterable[Record] = (), merge_key: str = "", **result: Any
    ) -> Outcome:
        """Stores the fight as it now stands."""
        story = [self.story] if self.story != StoryPoints() else []
        records = (self.encounter, *map(as_stored, self.referenced.values()), *story, *also)
        result = {"id": self.encounter.id, **result}
        return Outcome(label, put=records, log=self.log, merge_key=merge_key, result=result)


def referred_to(view: View, ids: Iterable[str]) -> dict[str, Profile]:
    """The characters and recurring adversaries that still exist, by id."""
    found = (view.get(Character, key) or view.get(Adversary, key) for key in ids)
    return {profile.id: in_play(view, profile) for profile in found if profile is not None}


def about(fighter: Fighter, what: Argument) -> Message:
    """A line of the log that needs no more than a name and a phrase."""
    return msg("**{name}**: {what}", name=fighter.name, what=what)


def does(fighter: Fighter, what: Argument) -> Message:
    """Like `about`, for a phrase that begins with its verb."""
    return msg("**{name}** {what}", name=fighter.name, what=what)
