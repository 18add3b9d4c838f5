"""`System`, the description of one game. Shared code is given these, and never imports a game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import Field, JsonValue

from gmtool.core.actions import Action, View
from gmtool.core.art.glyphs import Glyph, GlyphSource
from gmtool.core.dice import Dice
from gmtool.core.markup import SpanReader
from gmtool.core.messages import Term, msg
from gmtool.core.models import Model
from gmtool.core.names import slug, unknown
from gmtool.core.records import Asset, Campaign, Place, Record
from gmtool.core.translation import template

T = TypeVar("T")


class RuleSet(NamedTuple):
    """A variant of a game, such as Star Wars or Genesys. Each has its own shared library."""

    id: str
    name: Term
    blurb: str
    icon: str
    is_sampled_first: bool = False


@dataclass(frozen=True)
class Option:
    """A campaign option as the window offers it. Its texts are marked for translation."""

    label: str
    choices: tuple[tuple[JsonValue, str], ...]
    """Each value with its text. With none, the option is a number from 0 to `most`."""
    group: str
    """The heading that it is listed under. Options that a style of play sets have none."""

    key: str = ""
    """The name of its field, which `System.option_choices` fills in."""
    most: int = 0
    """The upper limit of its field's type, which `System.option_choices` fills in."""
    is_text: bool = False
    """Whether it is typed, in up to `most` characters. Its one choice says what a blank means."""


def option(
    default: T, label: str, choices: dict[JsonValue, str] | None = None, group: str = ""
) -> T:
    """Declares a field of a game's options model, together with how the window offers it."""
    field: Any = Field(default)
    field.metadata.append(Option(label, tuple((choices or {}).items()), group))
    return cast(T, field)


class Preset(NamedTuple):
    """A style of play, which sets several options at once."""

    id: str
    label: str
    options: dict[str, JsonValue]
    """The options that differ from their defaults."""


class Sample(NamedTuple):
    """A sample campaign with its records, and the place to show when it opens."""

    campaign: Campaign
    records: tuple[Record, ...]
    opens_on: Place
    assets: tuple[Asset, ...] = ()


Describer = Callable[[View, Sequence[Record]], list[dict[str, Any]]]
Shipper = Callable[[str, type[Record]], Sequence[Record]]


class Definition(NamedTuple):
    """A game's dice, records and options."""

    dice: Dice
    glyph: GlyphSource
    kinds: tuple[type[Record], ...] = ()
    options: type[Model] = Model
    """The model of a campaign's options. A field is declared with `option`, unless the game's own
    editor sets it."""
    presets: tuple[Preset, ...] = ()

    describe: Describer | None = None
    """Builds the JSON of `list` and `show`. Without it, they give the stored fields."""

    shipped: Shipper = lambda rule_set, kind: ()
    """Returns the built-in library entries of one kind, for a rule set."""

    tokens: tuple[str, ...] = ()
    """The names of the glyphs that an editor offers for a text."""

    dice_codes: SpanReader = lambda span: (span,)
    """Turns the codes that other programs write for its dice into glyphs, in a note's text."""

    starting_options: Callable[[str], dict[str, JsonValue]] = lambda rule_set: {}
    """The options in which a new campaign of a rule set differs from the model's defaults."""


@dataclass(frozen=True)
class System:
    """One game: its rule sets, and its parts, which are loaded on first use.

    Each part is a module in `package`. Only `definition`, with `DEFINITION`, is required. The
    others are listed under "Adding a game" in docs/architecture.md.
    """

    id: str
    package: str
    rule_sets: tuple[RuleSet, ...]
    shared_kinds: tuple[type[Record], ...] = ()
    """The kinds of record that every game has, such as notes. The workspace adds them."""

    @cached_property
    def _definition(self) -> Definition:
        definition: Definition = self.part("definition", "DEFINITION")
        return definition

    @cached_property
    def kinds(self) -> tuple[type[Record], ...]:
        return (*self._definition.kinds, *self.shared_kinds)

    @cached_property
    def actions(self) -> tuple[Action[Any], ...]:
        return tuple(self.part("actions", "ACTIONS"))

    @property
    def after_import(self) -> Action[Any] | None:
        """The action that fills in a campaign's records after an import into its library."""
        return self.part("actions", "AFTER_IMPORT") or None

    @property
    def dice(self) -> Dice:
        return self._definition.dice

    @property
    def glyph(self) -> GlyphSource:
        return self._definition.glyph

    @property
    def dice_codes(self) -> SpanReader:
        return self._definition.dice_codes

    @property
    def options(self) -> type[Model]:
        return self._definition.options

    @cached_property
    def option_choices(self) -> tuple[Option, ...]:
        """The options as the window offers them, in the order of the model's fields."""
        options = []
        for key, field in self.options.model_fields.items():
            declared = next((note for note in field.metadata if isinstance(note, Option)), None)
            if declared is None:
                continue
            if field.annotation is str:
                lengths = (getattr(note, "max_length", 0) for note in field.metadata)
                options.append(replace(declared, key=key, most=max(lengths), is_text=True))
                continue

            limits = (note.le for note in field.metadata if hasattr(note, "le"))
            options.append(replace(declared, key=key, most=0 if declared.choices else min(limits)))
        return tuple(options)

    @property
    def presets(self) -> tuple[Preset, ...]:
        return self._definition.presets

    @property
    def describe(self) -> Describer | None:
        return self._definition.describe

    @property
    def shipped(self) -> Shipper:
        return self._definition.shipped

    @property
    def tokens(self) -> tuple[str, ...]:
        return self._definition.tokens

    @property
    def sampled(self) -> list[RuleSet]:
        return sorted(self.rule_sets, key=lambda rule_set: not rule_set.is_sampled_first)

    def starting_options(self, rule_set: str) -> dict[str, JsonValue]:
        return self._definition.starting_options(rule_set)

    def has(self, module: str) -> bool:
        """Whether the game has this optional module. It does not load it."""
        return find_spec(f"{self.package}.{module}") is not None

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
        """A preset's value for each option that any preset sets."""
        styled = {key for preset in self.presets for key in preset.options}
        return self.options().model_dump(mode="json", include=styled) | preset.options

    def options_in(self, campaign: Campaign) -> dict[str, Any]:
        """Every option of this release, with the campaign's value or else the default."""
        return self.options.model_validate(campaign.options, extra="ignore").model_dump(mode="json")

    def preset_of(self, campaign: Campaign) -> Preset | None:
        """The preset that the campaign's options match exactly, if any."""
        options = self.options_in(campaign)
        return next(
            (preset for preset in self.presets if options | self.options_for(preset) == options),
            None,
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
        """`systems` is not iterated until first needed, since loading a game is slow."""
        self._coming = systems

    @cached_property
    def _systems(self) -> tuple[System, ...]:
        return tuple(self._coming)

    def __iter__(self) -> Iterator[System]:
        return iter(self._systems)

    def with_samples(self) -> list[RuleSet]:
        """The rule sets that have a sample campaign. The first is the one to begin with."""
        systems = (system for system in self if system.has("sample"))
        return [rule_set for system in systems for rule_set in system.sampled]

    def glyph(self, name: str) -> Glyph | None:
        """The glyph of this name, from whichever game has it."""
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
