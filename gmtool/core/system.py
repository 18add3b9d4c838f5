"""A game, as a value. Shared code is handed these, and never imports a game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from pydantic import JsonValue

from gmtool.core.actions import Action, View
from gmtool.core.dice import Dice
from gmtool.core.glyphs import Glyph, GlyphSource
from gmtool.core.messages import Term, msg
from gmtool.core.models import Model
from gmtool.core.names import slug, unknown
from gmtool.core.records import Asset, Campaign, Place, Record
from gmtool.core.translation import template


@dataclass(frozen=True)
class RuleSet:
    """One way to play a system. Each has a shared library of its own."""

    id: str
    name: Term
    blurb: str
    icon: str


@dataclass(frozen=True)
class Option:
    """A campaign option as the window offers it. Its label, choices and group are marked texts."""

    key: str
    label: str
    choices: tuple[tuple[JsonValue, str], ...] = ()
    """Without any, it is a number from 0 to `most`."""
    most: int = 0
    group: str = ""
    """The heading of options that no style of play sets."""


@dataclass(frozen=True)
class Preset:
    """A style of play, which sets several options at once."""

    id: str
    label: str
    options: dict[str, JsonValue]
    """Those that differ from the defaults."""


@dataclass(frozen=True)
class Sample:
    campaign: Campaign
    records: tuple[Record, ...]
    opens_on: Place
    assets: tuple[Asset, ...] = ()


@dataclass(frozen=True)
class System:
    """Everything that a game brings.

    Its heavy parts are modules in `package`, loaded by `part` on first use:
    `gui` has `PAGES`, `cli` has `COMMANDS` and `PRESENTERS`, `importers` has `IMPORTERS` and
    `TABLES`, `cards` has `SOURCES`, `printing` has `STYLES`, `EXTRAS`, `KITS` and `PACKET`,
    `prep` has `PREP`, and `sample` has `SAMPLES`.
    A game leaves out the ones that it does not need.
    """

    id: str
    package: str
    rule_sets: tuple[RuleSet, ...]
    dice: Dice
    glyph: GlyphSource
    kinds: tuple[type[Record], ...] = ()
    actions: tuple[Action[Any], ...] = ()
    options: type[Model] = Model
    option_choices: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = ()
    describe: Callable[[View, Sequence[Record]], list[dict[str, Any]]] | None = None
    """The JSON of `list` and `show`, where it is more than the stored fields."""
    shipped: Callable[[str, type[Record]], Sequence[Record]] = lambda rule_set, kind: ()
    """The entries of a kind that a rule set's library comes with."""
    after_import: Action[Any] | None = None
    """Fills in a campaign's records from what has arrived in its library."""

    tokens: tuple[str, ...] = ()
    """The names of the glyphs that an editor offers for a text."""

    def part(self, module: str, name: str) -> Any:
        """A name from one of the game's optional modules, or an empty tuple."""
        qualified = f"{self.package}.{module}"
        try:
            return getattr(import_module(qualified), name, ())
        except ModuleNotFoundError as error:
            if error.name != qualified:
                raise
            return ()

    def options_for(self, preset: Preset) -> dict[str, JsonValue]:
        """Only the options in which styles of play differ."""
        styled = {key for one in self.presets for key in one.options}
        return self.options().model_dump(mode="json", include=styled) | preset.options

    def preset_of(self, campaign: Campaign) -> Preset | None:
        """The style of play whose options the campaign has, to the last one."""
        options = self.options.model_validate(campaign.options).model_dump(mode="json")
        return next(
            (one for one in self.presets if options | self.options_for(one) == options), None
        )

    def kind(self, query: str) -> type[Record]:
        """A kind of record by its id, its plural, or its title in either language."""
        for kind in self.kinds:
            if slug(query) in (kind.kind, kind.plural, *kind.other_names):
                return kind
        for kind in self.kinds:
            if any(slug(query) in (word, word[:-1], word[:-2]) for word in _titles(kind)):
                return kind
        raise unknown(query, [kind.plural for kind in self.kinds], msg("kinds of record"))


def _titles(kind: type[Record]) -> tuple[str, str]:
    return slug(kind.title), slug(template(kind.title, code="es"))


class Systems:
    """The games that this run of gmtool knows."""

    def __init__(self, systems: Iterable[System]) -> None:
        """They are gone through only when first needed, since loading a game takes a while."""
        self._coming = systems

    @cached_property
    def _systems(self) -> tuple[System, ...]:
        return tuple(self._coming)

    def __iter__(self) -> Iterator[System]:
        return iter(self._systems)

    def with_samples(self) -> list[System]:
        return [system for system in self if system.part("sample", "SAMPLES")]

    def glyph(self, name: str) -> Glyph | None:
        """A die or a symbol of any of them."""
        return next(filter(None, (system.glyph(name) for system in self)), None)

    def rule_sets(self) -> list[RuleSet]:
        return [rule_set for system in self for rule_set in system.rule_sets]

    def rule_set(self, query: str) -> RuleSet:
        for rule_set in self.rule_sets():
            if slug(query) in map(slug, (rule_set.id, rule_set.name.en, rule_set.name.es)):
                return rule_set
        raise unknown(query, [rule_set.id for rule_set in self.rule_sets()], msg("game systems"))

    def of(self, query: str) -> System:
        """The system with this id, or the one that serves this rule set."""
        for system in self:
            if system.id == query:
                return system

        rule_set = self.rule_set(query)
        return next(system for system in self if rule_set in system.rule_sets)
