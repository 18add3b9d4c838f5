"""Where each figure of a character comes from. A figure is the sum of its sources."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from gmtool.core.messages import Argument, Message, msg
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.corrections import corrected
from gmtool.systems.narrative.rules.characters.free_ranks import birthright, gifts, grants, picked
from gmtool.systems.narrative.rules.characters.goods.equipment import BASE_CAPACITY, best_armour
from gmtool.systems.narrative.rules.characters.goods.fittings import innate_talents, owners_features
from gmtool.systems.narrative.rules.characters.ledger import Dealing
from gmtool.systems.narrative.rules.characters.morality import threshold_changes
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived, Feature, skill_figure
from gmtool.systems.narrative.rules.profiles.talents import Talent, gathered
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do, When


class Source(NamedTuple):
    """One labelled contribution to a figure."""

    label: Argument
    amount: int
    is_natural: bool = True
    """False for a bonus from a talent or an item, which does not raise the next XP cost."""


Sources = dict[str, list[Source]]

TYPED = (
    Derived.WOUNDS,
    Derived.STRAIN,
    Derived.SOAK,
    Derived.MELEE_DEFENCE,
    Derived.RANGED_DEFENCE,
    Derived.FORCE,
)
"""The figures that a character has a field of the same name for."""

SET_BY_SPECIES = (*Characteristic, Derived.WOUNDS, Derived.STRAIN, Derived.SOAK)
"""The figures whose typed value gives way once a species is chosen."""


def typed_figures(character: Character) -> dict[str, int]:
    """The numbers stored in a character's own fields, by figure."""
    figures: dict[str, int] = {
        characteristic: character.characteristics.of(characteristic)
        for characteristic in Characteristic
    }
    for derived in TYPED:
        figures[derived] = getattr(character, derived) or 0
    figures |= {Derived.EARNED: character.xp.earned, Derived.SPENT: character.xp.spent}
    return figures | {skill_figure(skill.id): skill.rank for skill in character.skills}


def earned_talents(character: Character) -> list[Talent]:
    """The talents from a character's species and ledger, but not those that were typed in."""
    inborn = (talent for holder in birthright(character) for talent in holder.talents)
    ranks = [*inborn, *(line.talent for line in character.lines if line.talent)]
    return list(corrected(ranks, character.corrections)) if character.corrections else ranks


def twice_awarded() -> Message:
    return msg("Awards that its file has too")


def sum_of(sources: Iterable[Source]) -> int:
    return sum(source.amount for source in sources)


def sources_of(character: Character, options: Options) -> Sources:
    sources: Sources = defaultdict(list)
    parts = (
        _start,
        _free_ranks,
        _ledger,
        _talents,
        _equipment,
        _inborn_defence,
        _morality,
        _corrections,
    )
    for figure, source in chain.from_iterable(part(character) for part in parts):
        if source.amount:
            sources[figure].append(source)

    for figure, source in list(_from_characteristics(character, sources, options)):
        if source.amount:
            has_no_base = figure == Derived.SOAK and character.build.species
            sources[figure].insert(0 if has_no_base else 1, source)
    return dict(sources)


def _start(character: Character) -> Iterator[tuple[str, Source]]:
    species, typed = character.build.species, msg("Typed in")
    for figure, value in typed_figures(character).items():
        if not (species and figure in SET_BY_SPECIES):
            yield figure, Source(typed, value)
    yield Derived.CAPACITY, Source(msg("Base"), BASE_CAPACITY)

    if species:
        for characteristic in Characteristic:
            yield characteristic, Source(species.name, species.characteristics.of(characteristic))
        yield Derived.WOUNDS, Source(species.name, species.wounds)
        yield Derived.STRAIN, Source(species.name, species.strain)
        yield Derived.EARNED, Source(species.name, species.xp)
        for holder in birthright(character):
            yield from ((key, Source(holder.name, n)) for key, n in figures_from(holder, character))
    if character.build.extra_xp:
        yield Derived.EARNED, Source(msg("Extra starting XP"), character.build.extra_xp)

    paths = list(filter(None, (character.build.career, *character.specializations)))
    for path in paths:
        bonuses = path.perks.bonuses.items()
        yield from ((key, Source(path.name, n)) for key, n in bonuses if key != Derived.FORCE)

    # However many of these make it sensitive to the Force, the rating that they give is one.
    first = next((path for path in paths if path.perks.bonuses.get(Derived.FORCE)), None)
    if first and not character.force_rating:
        yield Derived.FORCE, Source(first.name, 1)


def _free_ranks(character: Character) -> Iterator[tuple[str, Source]]:
    for grant in grants(character):
        for skill_id in picked(character, grant):
            yield skill_figure(skill_id), Source(grant.source, grant.ranks)


def _ledger(character: Character) -> Iterator[tuple[str, Source]]:
    lines = character.lines
    if not lines:
        return

    steps = Counter(skill_figure(line.key) for line in lines if line.kind is Dealing.SKILL)
    steps.update(line.key for line in lines if line.kind is Dealing.CHARACTERISTIC)
    bought = msg("Bought")
    yield from ((figure, Source(bought, count)) for figure, count in steps.items())

    awarded = sum(line.xp for line in lines if line.kind is Dealing.AWARD)
    yield Derived.EARNED, Source(msg("Awards"), awarded)
    yield Derived.EARNED, Source(twice_awarded(), -character.awarded_twice)
    yield Derived.SPENT, Source(msg("Purchases"), sum(line.xp for line in lines) - awarded)
    for line in lines:
        if line.talent and line.raised:
            yield line.raised, Source(line.talent.name, 1, is_natural=False)


def _talents(character: Character) -> Iterator[tuple[str, Source]]:
    """The bonuses from talents. Without a species, typed figures already include typed talents."""
    typed = (*character.talents, *character.abilities) if character.build.species else ()
    innate = corrected(
        innate_talents((*character.weapons, *character.items)), character.corrections
    )
    for talent in gathered((*typed, *earned_talents(character), *innate)):
        for figure, amount in figures_from(talent, character):
            yield figure, Source(talent.label, amount, is_natural=False)

    # No typed figure holds the defence of a vehicle, or what depends on armour that is equipped.
    for talent in () if typed else (*character.talents, *character.abilities):
        for rule in talent.sheet_rules:
            for figure, amount in _figures_by(rule, talent.times, character):
                if figure == Derived.VEHICLE_DEFENCE or rule.armour is not None:
                    yield figure, Source(talent.label, amount, is_natural=False)


def figures_from(feature: Feature, character: Character) -> Iterator[tuple[str, int]]:
    """What a feature's `always` rules add to each figure."""
    ranks = feature.times if isinstance(feature, Talent) else 1
    for rule in feature.sheet_rules:
        yield from _figures_by(rule, ranks, character)


def _figures_by(rule: Rule, ranks: int, character: Character) -> Iterator[tuple[str, int]]:
    if rule.when is not When.ALWAYS:
        return

    armour = None if rule.armour is None else best_armour(character.items)
    if rule.armour is None or (armour and armour.soak >= rule.armour):
        for effect in rule.effects(Do.FIGURE):
            yield effect.of, effect.size(lambda per: ranks)


def _equipment(character: Character) -> Iterator[tuple[str, Source]]:
    if armour := best_armour(character.items):
        yield Derived.SOAK, Source(armour.name, armour.soak, is_natural=False)
        for figure in (Derived.MELEE_DEFENCE, Derived.RANGED_DEFENCE):
            yield figure, Source(armour.name, armour.defence, is_natural=False)

    for item in (item for item in character.items if item.is_equipped):
        for key, amount in figures_from(item, character):
            yield key, Source(item.name, amount, is_natural=False)

    for attachment in owners_features((*character.weapons, *character.items)):
        for key, amount in figures_from(attachment, character):
            yield key, Source(attachment.name, amount, is_natural=False)

    # A typed defence is taken to count its weapons already.
    weapons = character.weapons if character.build.species else ()
    for weapon in (weapon for weapon in weapons if weapon.is_equipped):
        yield Derived.MELEE_DEFENCE, Source(weapon.name, weapon.rating("defensive"), False)
        yield Derived.RANGED_DEFENCE, Source(weapon.name, weapon.rating("deflection"), False)


def _inborn_defence(character: Character) -> Iterator[tuple[str, Source]]:
    """A species' own defence, as far as it is more than what is typed or worn."""
    gift = max(gifts(character), key=lambda gift: gift.least_defence, default=None)
    if gift is None or not gift.least_defence:
        return

    armour = best_armour(character.items)
    for figure in (Derived.MELEE_DEFENCE, Derived.RANGED_DEFENCE):
        other = getattr(character, figure) + (armour.defence if armour else 0)
        yield figure, Source(gift.name, max(0, gift.least_defence - other), is_natural=False)


def _morality(character: Character) -> Iterator[tuple[str, Source]]:
    """What Morality does to the thresholds, less what a typed or imported one has of that."""
    if character.morality is None:
        return

    now, included = map(threshold_changes, (character.morality, character.included_morality))
    label = msg("Morality {morality}", morality=character.morality)
    for figure, change, had in zip((Derived.WOUNDS, Derived.STRAIN), now, included, strict=True):
        yield figure, Source(label, change, is_natural=False)
        yield figure, Source(msg("Morality, already counted"), -had, is_natural=False)


def _corrections(character: Character) -> Iterator[tuple[str, Source]]:
    for figure, amount in character.offsets.items():
        yield figure, Source(msg("As in its file"), amount)
    if character.bare_soak and best_armour(character.items) is None:
        yield (
            Derived.SOAK,
            Source(msg("As in its file, until it wears armour"), character.bare_soak),
        )
    for figure, amount in character.adjustments.items():
        yield figure, Source(msg("The GM’s call"), amount)
    for figure, amount in character.losses.items():
        yield figure, Source(msg("Critical injuries"), -amount)
    if character.obligation_strain:
        yield Derived.STRAIN, Source(msg("Obligation"), -character.obligation_strain)
    if character.duty_wounds:
        yield Derived.WOUNDS, Source(msg("Duty"), character.duty_wounds)


def _from_characteristics(
    character: Character, sources: Sources, options: Options
) -> Iterator[tuple[str, Source]]:
    """What Brawn and Willpower add to thresholds, soak and encumbrance.

    A typed figure already includes the typed characteristic, so it gains only later raises.
    """
    species = character.build.species

    def share(characteristic: Characteristic, value: int, label: Argument) -> Source:
        if species:
            return Source(label, value)
        raised = msg("{characteristic}, raised", characteristic=characteristic.label)
        return Source(raised, value - character.characteristics.of(characteristic))

    for figure, characteristic in (
        (Derived.WOUNDS, Characteristic.BRAWN),
        (Derived.STRAIN, Characteristic.WILLPOWER),
    ):
        now = max(0, sum_of(sources[characteristic]))
        value = now if options.thresholds_follow else _at_creation(character, characteristic)
        then = msg("{characteristic} at creation", characteristic=characteristic.label)
        yield figure, share(characteristic, value, characteristic.label if value == now else then)

    brawn = max(0, sum_of(sources[Characteristic.BRAWN]))
    yield Derived.SOAK, share(Characteristic.BRAWN, brawn, Characteristic.BRAWN.label)
    weakened = brawn - character.lost(Characteristic.BRAWN)
    yield Derived.CAPACITY, Source(Characteristic.BRAWN.label, max(0, weakened))


def _at_creation(character: Character, characteristic: Characteristic) -> int:
    start = (character.build.species or character).characteristics.of(characteristic)
    steps = (line for line in character.lines if line.kind is Dealing.CHARACTERISTIC)
    bought = sum(line.at_creation and line.key == characteristic for line in steps)
    corrected = character.adjustments.get(characteristic, 0) if character.build.species else 0
    return start + bought + corrected
