"""Library entries and the parts of a character put into words, for window, terminal and paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmtool.core import markup
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, Series, first_few, msg, series, spans
from gmtool.core.translation import signed, tr
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.goods.equipment import Item, weight
from gmtool.systems.narrative.rules.characters.goods.fittings import hard_points, rules_of
from gmtool.systems.narrative.rules.characters.goods.holdings import with_count
from gmtool.systems.narrative.rules.characters.powers.power_trees import Upgrade
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.characters.species import Among, Gift, SkillPick, Species
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Pool
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import (
    AbilityEntry,
    ArmourEntry,
    AttachmentEntry,
    CareerEntry,
    GearEntry,
    LibraryEntry,
    PowerEntry,
    SkillEntry,
    SpecializationEntry,
    SpeciesEntry,
    SpellEntry,
    TalentEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic, Characteristics
from gmtool.systems.narrative.rules.profiles.held_rules import of_weapon
from gmtool.systems.narrative.rules.profiles.perks import (
    NO_PERKS,
    Derived,
    Perks,
    figure_label,
)
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.prose.gear_text import count_carried
from gmtool.systems.narrative.rules.profiles.prose.talent_text import shown_text
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Goods, Weapon
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.attachments import (
    attachment_blocks,
    attachment_details,
    what_it_fits,
)
from gmtool.systems.narrative.text.rules import check_names
from gmtool.systems.narrative.text.sentences.whole import sentences
from gmtool.systems.narrative.text.spells import addition_title, spell_facts
from gmtool.systems.narrative.text.talents import explanation, rank_blocks, tick_box, used_up

_KEYS_SHOWN = 14

Fact = tuple[Argument, Argument]
"""A heading and its value."""


def working(sheet: Sheet, figure: str) -> Argument:
    """Where a figure comes from, as in "Human (10), Brawn (+2), Toughened 1 (+2)"."""
    return series(
        series((source.label, f"({signed(source.amount) if index else source.amount})"), " ")
        for index, source in enumerate(sheet.sources.get(figure, ()))
    )


def load(sheet: Sheet) -> Argument:
    """A character's encumbrance, any penalty for it, and the weight of each item."""
    goods: list[Weapon | Item] = [*sheet.weapons, *sheet.items]
    weights = series(f"{item.name} ({weight(item)})" for item in goods if weight(item))
    carried = msg(
        "**Encumbrance** {load} of {threshold}",
        load=sheet.encumbrance,
        threshold=sheet.encumbrance_threshold,
    )
    dice = wording.dice(Pool(setback=min(sheet.overload, MOST_DICE)))
    penalty = msg("{dice} on Brawn and Agility checks", dice=dice) if sheet.overload else None
    return series((carried, penalty, str(weights)), " · ")


def bonuses(perks: Perks) -> Series:
    """What a species or a career adds to a sheet."""
    added = (series((figure_label(key), signed(n)), " ") for key, n in perks.bonuses.items())
    return series(added, " · ")


def item_figures(item: Item) -> Series:
    """An item's soak and defence, and what it always adds to a sheet."""
    armour = (msg("Soak {soak} · Defence {defence}", soak=item.soak, defence=item.defence),)
    qualities = (quality.label for quality in item.qualities)
    effects = (
        series((figure_label(effect.of), signed(effect.size(lambda per: 1))), " ")
        for rule in filter(_is_a_bonus, item.sheet_rules)
        for effect in rule.do
    )
    return series((*(armour if item.is_armour else ()), *qualities, *effects), " · ")


def _is_a_bonus(rule: Rule) -> bool:
    return bool(rule.do) and rule.armour is None and rule.effects(Do.FIGURE) == list(rule.do)


def rule_spans(
    profile: Profile, source: str, rules: Sequence[Rule], rule_set: str, *, paper: bool
) -> list[Span]:
    """The rules of a weapon or an item, and then whether a limited one is used, or a box for it."""
    used = used_up(profile, source)
    state = tick_box(rules) if paper else spans(used) if used else []
    told = spans(sentences(rules, rule_set, 1))
    return [*told, Span("  "), *state] if told and state else told


def weapon_rules(
    profile: Profile, weapon: Weapon, rule_set: str, *, paper: bool = False
) -> list[Block]:
    """A weapon's own rules. Those of its attachments are told with them."""
    fitted = [rule for attachment in weapon.attachments for rule in rules_of(attachment)]
    if not (own := [rule for rule in weapon.rules if rule not in fitted]):
        return []

    told = rule_spans(profile, next(of_weapon(weapon)).source, own, rule_set, paper=paper)
    return [Block(tuple(told))]


def shop_lines(ware: WeaponEntry | ArmourEntry | GearEntry) -> list[Argument]:
    """What a buyer wants to know of a library's goods, a line each."""
    if isinstance(ware, WeaponEntry):
        figures = msg(
            "Damage {damage} · Critical {critical} · {range}",
            damage=listed_damage(ware.damage, ware.adds_brawn),
            critical=wording.figure(ware.critical),
            range=ware.range.label,
        )
        own: list[Argument] = [figures, wording.qualities(ware)]
    else:
        own = [item_figures(ware)]

    trade = (
        msg("Encumbrance {number}", number=ware.encumbrance),
        msg("Rarity {number}", number=wording.figure(ware.rarity)),
        msg("**Restricted**") if ware.restricted else None,
    )
    return [line for line in (*own, series(trade, " · ")) if str(line)]


def counted_name(goods: Item | Weapon) -> str:
    return with_count(goods.name, goods.count)


def counted_weapon(profile: Profile, weapon: Weapon, left: int | None = None) -> str:
    """A weapon's name with how many are carried or, in a fight, are `left`."""
    count = count_carried(profile, weapon) if left is None else left
    return f"{weapon.name} ×{count}" if count != 1 or weapon.is_thrown_once else weapon.name


def listed_damage(damage: int | None, adds_brawn: bool) -> str:
    return "+" * adds_brawn + wording.figure(damage)


def scores(values: Characteristics) -> Series:
    return series(
        (
            f"{characteristic.abbreviation} {values.of(characteristic)}"
            for characteristic in Characteristic
        ),
        " · ",
    )


def facts(entry: LibraryEntry, catalogue: Catalogue, rule_set: str) -> list[Fact]:
    """What is known of an entry besides its name and its text."""
    found = [*_own_facts(entry, catalogue)]
    held: Perks = getattr(entry, "perks", NO_PERKS)
    found += [
        (msg("Career skills"), check_names(held.career_skills)),
        *_rule_facts(entry, rule_set),
    ]
    if isinstance(entry, Goods):
        found += [
            (msg("Encumbrance"), entry.encumbrance),
            (msg("Hard points"), hard_points(entry) or ""),
        ]
    if isinstance(entry, WeaponEntry | ArmourEntry | GearEntry | AttachmentEntry):
        rarity = series((entry.rarity, msg("restricted") if entry.restricted else None))
        found += [(msg("Price"), entry.price), (msg("Rarity"), rarity)]
    found += [(msg("Category"), entry.category), (msg("Source"), entry.source)]
    return [(heading, value) for heading, value in found if str(value)]


def _rule_facts(entry: LibraryEntry, rule_set: str) -> Iterator[Fact]:
    match entry:
        case TalentEntry() | AbilityEntry():
            talent = entry.one_rank() if isinstance(entry, TalentEntry) else entry.copied(Talent)
            yield msg("In play"), talent.automation.label
            yield msg("Special rules"), explanation(talent, rule_set, None if talent.rank else 1)
        case WeaponEntry():
            yield msg("Special rules"), sentences(entry.rules, rule_set, 1)
        case ArmourEntry() | GearEntry():
            yield msg("Special rules"), sentences(entry.working_rules, rule_set, 1)
        case SpeciesEntry() | CareerEntry() | SpecializationEntry():
            yield msg("Applies"), bonuses(entry.perks)


def _own_facts(entry: LibraryEntry, catalogue: Catalogue) -> Iterator[Fact]:
    match entry:
        case WeaponEntry():
            yield msg("Skill"), Skill(id=entry.skill).label
            yield msg("Damage"), listed_damage(entry.damage, entry.adds_brawn)
            yield msg("Critical"), wording.figure(entry.critical)
            yield msg("Range"), entry.range.label
            yield msg("Qualities"), wording.qualities(entry)
        case ArmourEntry():
            yield msg("Soak"), entry.soak
            yield msg("Defence"), entry.defence
            yield msg("Qualities"), series(quality.label for quality in entry.qualities)
        case AttachmentEntry():
            yield msg("Goes on"), what_it_fits(entry, catalogue)
            yield msg("Hard points"), entry.hard_points
        case TalentEntry():
            yield msg("Tier"), entry.tier or ""
            yield msg("Activation"), entry.activation.label if entry.activation else ""
            yield msg("Ranked"), msg("yes") if entry.ranked else msg("no")
        case SpellEntry():
            yield from spell_facts(entry.working)
        case SkillEntry():
            yield msg("Characteristic"), entry.skill.linked.label
        case SpeciesEntry():
            yield from _species_facts(catalogue.species(entry.copied(Species)))
        case CareerEntry():
            trees = (
                (ref, catalogue.entry(SpecializationEntry, ref)) for ref in entry.specializations
            )
            yield msg("Free ranks"), entry.free_ranks
            yield msg("Specializations"), series(tree.name if tree else ref for ref, tree in trees)
        case SpecializationEntry():
            yield msg("Universal"), msg("yes") if entry.universal else ""
        case PowerEntry():
            careers = ((ref, catalogue.entry(CareerEntry, ref)) for ref in entry.careers)
            yield Derived.FORCE.label, entry.force_rating or ""
            yield msg("Career"), series(career.name if career else ref for ref, career in careers)
            yield msg("Hangs from columns"), series(column + 1 for column in entry.nodes)


def _species_facts(species: Species) -> Iterator[Fact]:
    yield msg("Characteristics"), scores(species.characteristics)
    yield msg("Wound threshold"), series((species.wounds, Characteristic.BRAWN.label), " + ")
    yield msg("Strain threshold"), series((species.strain, Characteristic.WILLPOWER.label), " + ")
    yield msg("Starting XP"), species.xp
    yield msg("Free ranks"), series(map(_pick, species.picks), " · ")
    yield msg("Talents"), series(talent.label for talent in species.talents)
    yield msg("Weapons"), series(weapon.name for weapon in species.weapons)
    for group in species.alternatives:
        yield group.name, series((gift.name for gift in group.gifts), " / ")


def among_name(among: Among) -> Message:
    return {
        Among.ANY: msg("any skills"),
        Among.CAREER: msg("career skills"),
        Among.SPECIALIZATION: msg("specialization skills"),
        Among.NON_CAREER: msg("skills outside the career"),
    }[among]


def _pick(pick: SkillPick) -> Message:
    skills = check_names(pick.skills) if pick.skills else among_name(pick.among)
    return msg(
        "rank {ranks} in {picked} of: {skills}", ranks=pick.ranks, picked=pick.count, skills=skills
    )


def entry_blocks(entry: LibraryEntry, rule_set: str) -> list[Block]:
    """A library entry's text, followed by those of its abilities or upgrades."""
    text = entry.text
    if isinstance(entry, TalentEntry):
        text = shown_text(entry.one_rank(), Profile(name=entry.name))
    blocks = markup.parse(text, glyph)
    if isinstance(entry, WeaponEntry):
        blocks = [*markup.parse(entry.notes, glyph), *blocks]
    if isinstance(entry, AttachmentEntry):
        is_repeated = entry.notes in entry.text
        blocks = [
            *attachment_details(entry.but(notes="") if is_repeated else entry, rule_set),
            *blocks,
        ]
    if isinstance(entry, SpeciesEntry):
        offered = (gift for group in entry.alternatives for gift in group.gifts)
        blocks += [
            block
            for gift in (*entry.abilities, *offered)
            for block in _gift_blocks(entry, gift, rule_set)
        ]
    if isinstance(entry, SpellEntry):
        for addition in entry.additions:
            blocks += titled(addition_title(addition), addition.text)
    if isinstance(entry, PowerEntry):
        blocks += _upgrade_blocks(entry)
    return blocks


def _upgrade_blocks(entry: PowerEntry) -> list[Block]:
    """Each upgrade of a library's power once, with the cost of each of its boxes."""
    repeats: dict[tuple[str, str], list[Upgrade]] = defaultdict(list)
    for box in entry.tree.boxes.values():
        repeats[box.name, box.text].append(box)

    blocks = []
    for (name, text), boxes in repeats.items():
        costs = series((box.cost for box in boxes), " / ")
        blocks += titled(msg("{name}, {xp} XP", name=name, xp=costs), text)
    return blocks


def _gift_blocks(species: SpeciesEntry, gift: Gift, rule_set: str) -> list[Block]:
    """An ability that only gives ranks, talents or weapons has no rules to be marked by."""
    if gift.working_rules:
        return rank_blocks(Profile(name=species.name), gift, rule_set)
    return titled(gift.name, gift.text)


def titled(title: Argument, text: str) -> list[Block]:
    return markup.headed(
        [Span(f"{title}{'.' if text else ''}", bold=True)], markup.parse(text, glyph)
    )


def item_blocks(sheet: Sheet, rule_set: str, *, paper: bool = False) -> list[Block]:
    """Its armour and gear, a line each, then whatever was only written down."""
    blocks = []
    for item in sheet.items:
        place = None if item.carry is Carry.CARRIED else item.carry.label
        state = place if item.count else msg("none left")
        details = series((state, *item_figures(item).items), " · ")
        rules = [rule for rule in item.sheet_rules if not _is_a_bonus(rule)]
        told = (
            rule_spans(sheet, sheet.rule_book.source_of(item), rules, rule_set, paper=paper)
            if rules
            else []
        )
        parts = (*spans(details), *([Span(" · ")] if details.items and told else ()), *told)
        aside = [replace(span, muted=True) for span in parts]
        blocks.append(Block((Span(counted_name(item), bold=True), Span("  "), *aside)))
        blocks += attachment_blocks(item.attachments, rule_set)
    if sheet.spare_attachments:
        names = ", ".join(attachment.name for attachment in sheet.spare_attachments)
        blocks.append(Block((Span(tr("Spare attachments"), bold=True), Span(f"  {names}"))))
    return [*blocks, *markup.parse(sheet.gear, glyph)]


def waiting(keys: Sequence[str]) -> Message:
    return msg(
        "Only the keys are known of: {keys}. Import its OggDude data set, and they are filled in.",
        keys=first_few(keys, _KEYS_SHOWN),
    )
