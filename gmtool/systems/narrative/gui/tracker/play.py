"""What the tracker's panels share: the fight, the draft, and the way to act on them."""

from PySide6.QtCore import QObject, Signal

from gmtool.core.actions import Action
from gmtool.core.records import Place
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.tracker.drafting import Drafting
from gmtool.systems.narrative.actions import replays
from gmtool.systems.narrative.actions.arguments import OnCombatant, OnTarget
from gmtool.systems.narrative.actions.scenes import social
from gmtool.systems.narrative.gui.tracker.draft import Draft, Mode
from gmtool.systems.narrative.gui.tracker.power_draft import PowerDraft
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.force.lookup import default_target, ways_of
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.workspace.workspace import Done

_WHAT_IS_ROLLED = {"mode", "actor", "weapon", "skill", "purpose", "injury", "rule"}


class Play(Drafting[Draft]):
    """The state of a narrative tracker: the fight, and the draft of the next attack or check."""

    prepared = Signal(Draft)
    """Carries a draft whose panel should be opened."""

    frightening = Signal()
    """Asks for the panel of a check against fear."""

    def __init__(self, campaign: OpenCampaign, parent: QObject) -> None:
        super().__init__(campaign, parent, Draft())
        self.fight = ResolvedEncounter.named(campaign.view(), None)
        self._armed_for: tuple[object, ...] | None = None
        """The roll that the draft's story points were put into."""
        self._last_powers: dict[str, str] = {}

    @property
    def actor(self) -> ResolvedCombatant | None:
        return self.fight.get(self.draft.actor)

    @property
    def target(self) -> ResolvedCombatant | None:
        """The combatant that is selected in the roster."""
        return self.fight.get(self.draft.target)

    def load(self, fight: ResolvedEncounter) -> None:
        self.fight = fight
        if fight.encounter.id != self.id:
            self._armed_for = None
        self.follow(fight.encounter.id)

    def fitted(self, draft: Draft) -> Draft:
        if not self.fight.fighters:
            empty = [craft.id for craft in self.fight.vehicles]
            return Draft(target=draft.target if draft.target in empty else next(iter(empty), ""))

        # A roll between fights does not outlive a fight.
        fights = (
            self.campaign.view().entries(Encounter) if self.fight.is_scene and draft.roll else ()
        )
        begun = sorted(f"{entry.id} {entry.summary}" for entry in fights if entry.summary["round"])
        draft = self._with_the_last_power(draft)
        fitted = draft.fitted_to(self.fight).for_the_same_check(self.fight, *begun)
        return self._without_stale_points(
            fitted, has_lost_its_roll=bool(draft.roll and not fitted.roll)
        )

    def _with_the_last_power(self, draft: Draft) -> Draft:
        """Notes the power that an actor rolls for, and opens its next use of the Force on that."""
        actor = self.fight.get(draft.actor)
        if draft.mode is not Mode.POWER or actor is None:
            return draft

        ways = {power.key_of(way): way for power, way in ways_of(actor.profile)}
        if draft.power.key and draft.roll:
            self._last_powers[actor.id] = draft.power.key
        elif not draft.power.key and (key := self._last_powers.get(actor.id, "")) in ways:
            target = default_target(self.fight, actor, ways[key], draft.target)
            return draft.but(power=PowerDraft(key=key), target=target.id)
        return draft

    def _without_stale_points(self, draft: Draft, *, has_lost_its_roll: bool) -> Draft:
        """Takes the story points out of a draft that is no longer the roll they were put into.

        Of a draft that was saved, only one with dice on the table keeps them.
        """
        encounter = self.fight.encounter
        roll = (
            encounter.status,
            encounter.round,
            encounter.current_slot,
            draft.model_dump(include=_WHAT_IS_ROLLED),
            draft.power.key,
            draft.crew.action,
        )
        is_same = roll == self._armed_for if self._armed_for else draft.roll is not None
        self._armed_for = roll
        return draft if is_same and not has_lost_its_roll else draft.but(story=())

    def choose_actor(self, combatant_id: str) -> None:
        if actor := self.fight.get(combatant_id):
            self.revise(self.draft.by(actor, self.fight))

    @property
    def has_roll(self) -> bool:
        return self.draft.roll is not None

    def drop_roll(self) -> None:
        self.revise(self.draft.rolled(None), story=())

    def turn_around(self) -> None:
        """Turns talk into a fight, or a fight to talk, and starts a draft that suits it."""

        def start_afresh(done: Done) -> None:
            self.draft = Draft(target=self.draft.target)

        self.do(social.turn(encounter=self.id, social=not self.fight.is_social), start_afresh)

    def rehearse(self) -> None:
        self.do(replays.rehearse(encounter=self.id), self._open)

    def end_rehearsal(self) -> None:
        self.do(replays.end_rehearsal(encounter=self.id), self._open)

    def _open(self, done: Done) -> None:
        self.campaign.opening.emit(Place(Encounter.kind, done.result["id"]))

    def on_target(self, action: Action[OnCombatant] | Action[OnTarget]) -> None:
        if self.target:
            self.do(action(encounter=self.id, target=self.target.id))
