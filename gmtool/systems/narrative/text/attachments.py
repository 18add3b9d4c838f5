"""Attachments and mods put into words: what they do, what they fit, and the figures they give."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from gmtool.core import markup
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, Series, first_few, msg, series, spans
from gmtool.core.translation import signed, tr
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.fittings import (
    ITEM_CHANGES,
    added_weapons,
    fitted,
    free_hard_points,
    hard_points,
    lasting_effects,
    rules_of,
    summed,
)
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import (
    ArmourEntry,
    GearEntry,
    LibraryEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.profiles.attachments import (
    Attachment,
    InnateTalent,
    Mod,
    Mounting,
)
from gmtool.systems.narrative.rules.profiles.perks import figure_label
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talents import Talent, gathered
from gmtool.systems.narrative.rules.profiles.weapon_changes import QUALITY_CHANGES, UNRATED
from gmtool.systems.narrative.rules.profiles.weapons import Goods, Quality, Weapon
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import SETTINGS, Checks, Do, When
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.sentences.whole import sentences

_ITEMS_SHOWN = 4


def figure_name(what: Do, of: str = "") -> Argument:
    """The name of the figure or quality that an effect changes."""
    if what in QUALITY_CHANGES:
        return Quality(id=of).label
    names = (
        ((Do.DAMAGE, Do.SET_DAMAGE), msg("Damage")),
        ((Do.CRITICAL_RATING, Do.SET_CRITICAL), msg("Critical")),
        ((Do.RANGE, Do.LONGEST_RANGE), msg("Range")),
        ((Do.ARMOUR_SOAK, Do.SET_SOAK), msg("Soak")),
        ((Do.ARMOUR_DEFENCE, Do.SET_DEFENCE), msg("Defence")),
        ((Do.ENCUMBRANCE,), msg("Encumbrance")),
        ((Do.HARD_POINTS,), msg("Hard points")),
        ((Do.SET_SKILL,), msg("Skill")),
    )
    return next((name for kinds, name in names if what in kinds), figure_label(of))


def change_in_words(effect: Effect) -> Argument:
    name, size = figure_name(effect.what, effect.of), effect.amount
    if effect.what is Do.SET_SKILL:
        return msg("uses {skill}", skill=Skill(id=effect.of).label)
    if effect.what is Do.LONGEST_RANGE:
        return msg("{figure} at most {value}", figure=name, value=terms("range").get(effect.of, ""))
    if effect.what is Do.LEAST_QUALITY:
        return msg("{figure} at least {value}", figure=name, value=size)
    if size <= 0 and (effect.what in (Do.SET_QUALITY, Do.SET_CRITICAL) or effect.of in UNRATED):
        return msg("no {figure}", figure=name)
    if effect.of in UNRATED:
        return name
    return series((name, size if effect.what in SETTINGS else signed(size)), " ")


def _changes(rules: Iterable[Rule], fits: Mounting) -> list[Argument]:
    effects = summed(lasting_effects(rules, fits))
    return [
        change_in_words(effect) for effect in effects if effect.what in ITEM_CHANGES | {Do.FIGURE}
    ]


def _talents(talents: Iterable[InnateTalent]) -> list[Argument]:
    return [talent.label for talent in gathered(Talent(**dict(talent)) for talent in talents)]


def _prose(text: str) -> list[Span]:
    """A text of any number of paragraphs as one line."""
    return _joined(*(block.spans for block in markup.parse(text, glyph)))


def _told(text: str, rules: Iterable[Rule], rule_set: str) -> list[Span]:
    """What something does besides changing figures: its own words, or else its rules'."""
    others = (rule for rule in rules if rule.when is not When.ALWAYS)
    return _prose(text) or spans(sentences(others, rule_set))


def _joined(*parts: Sequence[Span]) -> list[Span]:
    return [span for part in parts if part for span in (Span(" · "), *part)][1:]


def mod_spans(mod: Mod, attachment: Attachment, rule_set: str) -> list[Span]:
    """What one installation of a mod does."""
    figures = series((*_changes(mod.rules, attachment.fits), *_talents(mod.talents)))
    told = _joined(spans(figures), _told(mod.text, mod.rules, rule_set)) or [
        Span(mod.name or mod.key or wording.NOTHING)
    ]
    added = attachment.weapons[0].name if mod.on_added_weapon and attachment.weapons else ""
    return [Span(f"{added}: "), *told] if added else told


def mod_name(mod: Mod, attachment: Attachment) -> Argument:
    """A mod in a few words, for a log or a command."""
    figures = series((*_changes(mod.rules, attachment.fits), *_talents(mod.talents)))
    return figures if figures.items else mod.name or mod.text or mod.key or wording.NOTHING


def effect_spans(attachment: Attachment, rule_set: str) -> list[Span]:
    """All that an attachment does, with its installed mods."""
    if attachment.name_only:
        return spans(msg("No figures yet"))

    installed = [mod for mod in attachment.mods if mod.installed and not mod.on_added_weapon]
    modded = (talent for mod in installed for talent in mod.talents * mod.installed)
    figures = (
        *_changes(rules_of(attachment), attachment.fits),
        *_talents((*attachment.talents, *modded)),
    )
    texts = (
        [*told, Span(f" (×{mod.installed})" * (mod.installed > 1))]
        for mod in installed
        if (told := _told(mod.text, mod.rules, rule_set))
    )
    return _joined(
        spans(series(figures)), _told(attachment.notes, attachment.working_rules, rule_set), *texts
    )


def attachment_blocks(attachments: Iterable[Attachment], rule_set: str) -> list[Block]:
    """A line for each attachment, with what it does."""
    blocks = []
    for attachment in attachments:
        told = effect_spans(attachment, rule_set)
        name = Span(f"+ {attachment.name}{': ' * bool(told)}", italic=True)
        blocks.append(Block((name, *told)))
    return blocks


def points_used(final: Goods) -> Message:
    return msg(
        "Hard points: {free} of {total} free",
        free=free_hard_points(final),
        total=hard_points(final),
    )


def workings(bare: Weapon | Item) -> list[tuple[Argument, Argument, Argument]]:
    """Each figure that attachments change: its name, its final value and where that comes from."""
    order = sorted(bare.attachments, key=lambda attachment: not attachment.is_crystal)
    stages = [
        _figures(fitted(bare.but(attachments=tuple(order[:n])))) for n in range(len(order) + 1)
    ]

    rows: list[tuple[Argument, Argument, Argument]] = []
    for name in dict.fromkeys(name for stage in stages for name in stage):
        values = [stage.get(name, wording.NOTHING) for stage in stages]
        steps = [
            f"{attachment.name} ({_step(before, after)})"
            for attachment, (before, after) in zip(order, pairwise(values), strict=True)
            if before != after
        ]
        if steps:
            start = None if values[0] == wording.NOTHING else f"{bare.name} ({values[0]})"
            rows.append((name, values[-1], series((start, *steps))))
    return rows


def _step(before: int | str, after: int | str) -> str:
    are_numbers = isinstance(before, int) and isinstance(after, int)
    return signed(int(after) - int(before)) if are_numbers else str(after)


def _figures(goods: Weapon | Item) -> dict[str, int | str]:
    figures: dict[str, int | str] = {}
    if isinstance(goods, Weapon):
        damage = wording.NOTHING if goods.damage is None else goods.damage
        figures = {
            tr("Skill"): str(Skill(id=goods.skill).label),
            tr("Damage"): f"+{goods.damage or 0}" if goods.adds_brawn else damage,
            tr("Critical"): goods.critical or wording.NOTHING,
            tr("Range"): str(goods.range.label),
        }
    elif goods.is_armour:
        figures = {tr("Soak"): goods.soak, tr("Defence"): goods.defence}

    figures |= {
        str(quality.but(rating=None).label): quality.rating or tr("yes")
        for quality in goods.qualities
    }
    return figures | {tr("Encumbrance"): goods.encumbrance, tr("Hard points"): hard_points(goods)}


def what_it_fits(attachment: Attachment, catalogue: Catalogue) -> Series:
    limits = attachment.working_limits
    kinds: dict[Mounting, type[LibraryEntry | Vehicle]] = {
        Mounting.VEHICLE: Vehicle,
        Mounting.WEAPON: WeaponEntry,
        Mounting.ARMOUR: ArmourEntry,
    }
    found = (
        (key, catalogue.keyed(kinds.get(attachment.fits, GearEntry), key)) for key in limits.items
    )
    items = [entry.name if entry else key for key, entry in found]
    named = (
        *(limits.categories or ([Skill(id="lightsaber").label] if attachment.is_crystal else [])),
        *map(attack_name, limits.skills),
        first_few(items, _ITEMS_SHOWN) if items else None,
    )

    names = {
        "encumbrance": msg("Encumbrance"),
        "soak": msg("Soak"),
        "defence": msg("Defence"),
        "silhouette": msg("Silhouette"),
    }
    conditions = (
        *(msg("{figure} at least {value}", figure=names[key], value=n) for key, n in limits.least),
        *(msg("{figure} at most {value}", figure=names[key], value=n) for key, n in limits.most),
        *(msg("no {figure}", figure=Quality(id=key).label) for key in limits.without),
    )
    sorts = series(named)
    return series((sorts if sorts.items else attachment.fits.label, *conditions), " · ")


def attack_name(key: str) -> Argument:
    """The name of a skill, or of all the melee or ranged ones, in an attachment's limits."""
    groups: dict[str, Message] = {
        Checks.MELEE: msg("Melee weapons"),
        Checks.RANGED: msg("Ranged weapons"),
    }
    return groups.get(key) or Skill(id=key).label


def attachment_details(attachment: Attachment, rule_set: str) -> list[Block]:
    """What a library says of an attachment: its effects, the weapons it adds, and its mods."""
    told = effect_spans(attachment, rule_set)
    blocks = [Block(tuple(told))] if told else []
    for weapon in added_weapons(Weapon(name=attachment.name, attachments=(attachment,))):
        shown = msg(
            "Damage {damage} · Critical {critical} · {range}",
            damage="+" * weapon.adds_brawn + wording.figure(weapon.damage),
            critical=wording.figure(weapon.critical),
            range=weapon.range.label,
        )
        figures = series(
            (Skill(id=weapon.skill).label, shown, str(wording.qualities(weapon))), " · "
        )
        blocks.append(Block((Span(f"{weapon.name}. ", bold=True), *spans(figures))))
    for mod in attachment.mods:
        title = Span(tr("Mod ×{count}:", count=mod.most) + " ", bold=True)
        blocks.append(Block((title, *mod_spans(mod, attachment, rule_set))))
    return blocks


def differences(goods: Sequence[Weapon | Item]) -> list[str]:
    """For each piece, what tells it from others of its name: its attachments, or its figures."""

    def traits(piece: Weapon | Item) -> list[str]:
        figures = (f"{name} {value}" for name, value in _figures(piece).items())
        return [*(held.name for held in piece.attachments), *figures]

    def difference(piece: Weapon | Item) -> str:
        namesakes = [other for other in goods if other.name == piece.name and other is not piece]
        if all(traits(other) == traits(piece) for other in namesakes):
            return ""
        fittings, *others = ([held.name for held in it.attachments] for it in (piece, *namesakes))
        if fittings not in others:
            return str(series(fittings)) or tr("No attachments")
        own = (text for text in traits(piece) if any(text not in traits(it) for it in namesakes))
        return str(series(own))

    return list(map(difference, goods))


def told_apart(names: Iterable[str], goods: Sequence[Weapon | Item]) -> list[str]:
    """The names of some pieces for a list, each with what tells it from its namesakes."""
    return [str(series(pair, " · ")) for pair in zip(names, differences(goods), strict=True)]
