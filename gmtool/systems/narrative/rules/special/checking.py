"""Refuses an edit that would store a special rule that makes no sense."""

from collections.abc import Iterator

from gmtool.core.models import Model
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.sense import problems_in, problems_off_an_attachment


def refuse_senseless(record: Model, *before: Model | None) -> None:
    """Looks only at the rules that are new, so that an odd imported one blocks no other edit."""
    held = set(_rules_within(record))
    for rule, is_fitted in held - set(_rules_within(before)) if held else ():
        for problem in problems_in([rule]) if is_fitted else problems_off_an_attachment([rule]):
            raise Refused(problem)


def _rules_within(value: object, *, is_fitted: bool = False) -> Iterator[tuple[Rule, bool]]:
    """Every rule in a value, with whether it is an attachment's or a mod's."""
    if isinstance(value, Rule):
        yield value, is_fitted
    elif isinstance(value, Model):
        is_fitted = getattr(value, "changes_its_item", False)
        yield from _rules_within(tuple(vars(value).values()), is_fitted=is_fitted)
    elif isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            if not isinstance(part, str | int | None):
                yield from _rules_within(part, is_fitted=is_fitted)
