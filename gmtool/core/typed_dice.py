"""Lets a rule use real dice, although nobody knows beforehand how many it will need.

The window plays the rule with the dice typed so far. When they run out, it asks for the next ones,
and then replays the rule from its start. So the rule is an ordinary function, with no steps.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

Request = TypeVar("Request")
Result = TypeVar("Result")


class DiceNeeded(Exception):
    """Stops a rule that needs more dice than were typed. `request` says which."""

    def __init__(self, request: Any) -> None:
        self.request = request


class TypedDice(Generic[Request, Result]):
    """Answers a rule's requests for dice with the typed results, in order, and then with `roll`.

    Without `roll`, the first request that has no typed result raises `DiceNeeded`.
    """

    def __init__(self, typed: Iterable[Result], roll: Callable[[Request], Result] | None) -> None:
        self.unused = list(typed)
        self._roll = roll

    def take(self, request: Request) -> Result:
        if self.unused:
            return self.unused.pop(0)
        if self._roll is None:
            raise DiceNeeded(request)
        return self._roll(request)

    def replay(self, rule: Callable[[], object]) -> Request | None:
        """Plays a rule as far as these dice go. Returns its next request, or None if it ended."""
        try:
            rule()
        except DiceNeeded as needed:
            request: Request = needed.request
            return request
        return None
