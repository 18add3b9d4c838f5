"""What each fight has done to somebody who outlasts it, so that a reset takes back that alone."""

from collections.abc import Mapping
from typing import Protocol, Self

from pydantic import Field

from gmtool.core.models import Model
from gmtool.systems.narrative.rules.critical_table import Injury

TALLIES = ("wounds", "strain", "stimpacks", "treated", "recovered")
"""The fields of a profile that fights raise and lower. The last two count as 0 or 1."""


class Hurt(Protocol):
    """A profile, or the condition that it was in. It has the `TALLIES` too."""

    @property
    def injuries(self) -> tuple[Injury, ...]: ...


class Toll(Model):
    """One fight's share of a profile's present condition."""

    tallies: dict[str, int] = Field(default_factory=dict)
    gained: tuple[str, ...] = ()
    """The ids of the injuries that it caused."""

    altered: tuple[Injury, ...] = ()
    healed: tuple[Injury, ...] = ()
    """Earlier injuries, as they were before it changed or healed them."""

    def plus(self, before: Hurt, after: Hurt) -> Self:
        """With one more step of the fight."""
        tallies = {
            name: self.tallies.get(name, 0) + getattr(after, name) - getattr(before, name)
            for name in TALLIES
        }
        old, new = ({injury.id: injury for injury in side.injuries} for side in (before, after))
        changed = {key: injury for key, injury in old.items() if new.get(key) != injury}
        originals = changed | {injury.id: injury for injury in self.altered}
        earlier = [injury for key, injury in originals.items() if key not in self.gained]

        return self.but(
            tallies=tallies,
            gained=(*self.gained, *(key for key in new if key not in old)),
            altered=tuple(earlier),
            healed=(*self.healed, *(injury for injury in earlier if injury.id in old.keys() - new)),
        ).within(after)

    def outlasting(self, before: Hurt, after: Hurt) -> Self:
        """After a change made elsewhere. A tally that is cleared owes the fight nothing."""
        cleared = {name for name in TALLIES if getattr(before, name) and not getattr(after, name)}
        tallies = {name: amount for name, amount in self.tallies.items() if name not in cleared}
        return self.but(tallies=tallies).within(before).within(after)

    def within(self, present: Hurt) -> Self:
        """Without the harm that has been healed since, which a reset has no need to take back."""
        capped = {
            name: min(amount, getattr(present, name)) for name, amount in self.tallies.items()
        }
        borne = {injury.id for injury in present.injuries}
        return self.but(
            tallies={name: int(amount) for name, amount in capped.items() if amount},
            gained=tuple(key for key in self.gained if key in borne),
            altered=tuple(injury for injury in self.altered if injury.id in borne),
        )


def after_a_step(
    tolls: Mapping[str, Toll], before: Hurt, after: Hurt, fight_id: str = ""
) -> dict[str, Toll]:
    """The tolls by fight, once a step of one fight, or of none, has changed a profile."""
    kept = {key: toll.outlasting(before, after) for key, toll in tolls.items()}
    if fight_id:
        kept[fight_id] = tolls.get(fight_id, Toll()).within(before).plus(before, after)
    return {key: toll for key, toll in kept.items() if toll != Toll()}
