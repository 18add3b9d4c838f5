"""The Force powers that somebody has bought, typed in or imported."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gmtool.core.messages import Argument, Term, msg, series
from gmtool.core.names import slug
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.profiles.prose.power_prose import Stated, stated_in
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import split_rating
from gmtool.systems.narrative.rules.special.powers import (
    Enhancement,
    KnownPower,
    Scale,
    Way,
    known_powers,
    power_title,
    powers_called,
)
from gmtool.systems.narrative.rules.special.rules import Effect
from gmtool.systems.narrative.rules.special.vocabulary import Do, Lasts

_SPENDING = re.compile(r"(?::(?:pip|light|dark):)+")
_COMMITTING = re.compile(r"(?:commit|compromet\w+|asigna\w*) ((?::force:)+)", re.IGNORECASE)
_INITIATIVE = re.compile("initiative|iniciativa", re.IGNORECASE)
_LISTED = re.compile(r"([^(]*?)\s*\((.*)\)\s*")


class Box(NamedTuple):
    """One bought part of a power."""

    name: str
    key: str = ""
    text: str = ""
    is_priced: bool = False
    """XP was paid for it, so it is an upgrade even if nothing else is known of it."""


@dataclass(frozen=True, kw_only=True)
class HeldPower:
    """A Force power as one user has it."""

    known: KnownPower
    """For one that gmtool does not know, what its text gives."""
    owned: Mapping[str, int]
    """How many it has of each upgrade, by id."""
    ways: tuple[Way, ...]
    """Those that it has bought."""
    text: str = ""
    stated: Stated = field(default_factory=Stated)

    @property
    def name(self) -> Term:
        return self.known.name

    def key_of(self, way: Way) -> str:
        return f"{self.known.id}:{way.id}"

    def name_of(self, part: Way | Enhancement) -> Argument:
        return self.name if part.name == self.name else series((self.name, part.name), ": ")

    def is_listed_as(self, weapon: str) -> bool:
        """Whether a weapon of this name is the power's attack, as some stat blocks list it."""
        attacks = (way for way in self.ways if way.is_attack and not way.moves_objects)
        return any(attacks) and slug(weapon) == self.known.id

    def upgrades_for(self, way: Way) -> list[Enhancement]:
        return [upgrade for upgrade in self.known.upgrades if upgrade.is_for(way)]

    def count(self, upgrade: Enhancement) -> int:
        is_ready = not upgrade.after or self.owned.get(upgrade.after)
        return self.owned.get(upgrade.id, 0) if is_ready else 0

    def skills_for(self, way: Way) -> tuple[str, ...]:
        owned = filter(self.count, self.upgrades_for(way))
        return (*way.skills, *(skill for upgrade in owned for skill in upgrade.skills))


def bought(name: str, key: str, boxes: Sequence[Box]) -> Iterator[HeldPower]:
    """The powers of one tree, given its bought boxes with the basic power first."""
    basic, *upgrades = boxes
    for known in powers_called(name, key) or [_from_its_text(name, basic.text)]:
        owned = Counter({upgrade.id: 1 for upgrade in known.upgrades if not upgrade.key})
        ways, others = {way.id for way in known.ways if not way.key}, []
        for box in boxes:
            if way := next((way for way in known.ways if _is(box, way)), None):
                ways.add(way.id)
            elif upgrade := next((part for part in known.upgrades if _is(box, part)), None):
                owned[upgrade.id] += 1
            elif box in upgrades:
                others.append(box)

        known = _with_texts(known, Counter(others))
        yield HeldPower(
            known=known,
            owned={upgrade.id: 1 for upgrade in known.upgrades if upgrade.text} | owned,
            ways=tuple(way for way in known.ways if way.id in ways or not way.key),
            text=basic.text,
        )


def in_abilities(abilities: Iterable[Talent]) -> Iterator[HeldPower]:
    """The powers among typed or imported abilities, which are named as `Force Power: Move`.

    Upgrades in brackets are exactly those owned. Otherwise the text stands for them.
    """
    texts: dict[str, str] = {}
    for ability in abilities:
        if title := power_title(ability.name):
            texts[title] = f"{texts.get(title, '')}\n\n{ability.text}".strip()

    for title, text in texts.items():
        if listed := _LISTED.fullmatch(title):
            counted = map(split_rating, filter(None, listed[2].split(",")))
            boxes = [Box(name) for name, count in counted for _ in range(count or 1)]
            yield from bought(listed[1], "", [Box("", text=text), *boxes])
        else:
            for known in powers_called(title) or [_at_its_cheapest(title, text)]:
                yield _as_written(known, text)


def as_abilities(keys: Sequence[str]) -> tuple[list[str], list[str]]:
    """Names the powers among the keys of some boxes as `in_abilities` reads them.

    It also returns the keys that belong to no known power.
    """
    names, left, basic = [], set(keys), msg("basic power")
    for known in known_powers() if keys else ():
        own = [key for key in keys if key.startswith(known.key)]
        parts = (part for part in (*known.ways, *known.upgrades) if part.key in own)
        counts = ((part.name, own.count(part.key)) for part in parts)
        listed = ", ".join(f"{name} {count}" if count > 1 else str(name) for name, count in counts)
        if own:
            names.append(
                str(
                    msg(
                        "Force Power: {name} ({upgrades})",
                        name=known.name,
                        upgrades=listed or basic,
                    )
                )
            )
        left -= set(own)
    return names, [key for key in keys if key in left]


def _is(box: Box, part: Way | Enhancement) -> bool:
    """A box that was typed in has no key, and goes by its name."""
    if box.key:
        return box.key == part.key
    name = slug(box.name).removeprefix("control_")
    return bool(part.key) and name in map(slug, (part.id, part.name.en, part.name.es))


def _as_written(known: KnownPower, text: str) -> HeldPower:
    """A stat block's power. It may buy any upgrade, and has the free ones that its text shows."""
    stated = stated_in(text)
    if text:
        known = known.but(
            ways=tuple(_way_as_stated(way, stated) for way in known.ways),
            upgrades=tuple(_as_stated(upgrade, stated) for upgrade in known.upgrades),
        )
    owned = {
        upgrade.id: stated.steps.get(upgrade.raises or "", 1)
        for upgrade in known.upgrades
        if not (upgrade.is_free and upgrade.key)
        or (upgrade.said and re.search(upgrade.said, text, re.IGNORECASE))
    }
    if stated.rounds > 1 and (timed := [way.id for way in known.ways if _is_timed(way)]):
        longer = Enhancement(
            id="rounds", name=known.name, points=0, raises=Scale.DURATION, ways=tuple(timed)
        )
        known = known.but(upgrades=(*known.upgrades, longer))
        owned[longer.id] = stated.rounds - 1

    ways = tuple(way for way in known.ways if not (way.needs and text) or _INITIATIVE.search(text))
    if not known.key:
        more = Enhancement(id="more", name=_term(tr("One more point")), repeats=True)
        known, owned = known.but(upgrades=(more,)), {more.id: 1}
    return HeldPower(known=known, owned=owned, ways=ways, text=text, stated=stated)


def _is_timed(way: Way) -> bool:
    return any(effect.lasts is Lasts.TURNS for effect in way.do)


def _way_as_stated(way: Way, stated: Stated) -> Way:
    own = stated.purchase(way.said)
    if own is None:
        return way.but(reach=way.reach and (stated.reach or way.reach))

    symbols = (Effect(what=what) for what in (Do.SUCCESS, Do.ADVANTAGE) if f":{what}:" in own.words)
    return way.but(
        points=own.points,
        reach=way.reach and (own.reach or stated.reach or way.reach),
        do=(tuple(symbols) if way.skills else ()) or way.do,
    )


def _as_stated(upgrade: Enhancement, stated: Stated) -> Enhancement:
    if not upgrade.points:
        return upgrade
    priced = stated.purchase(upgrade.said, upgrade.raises)
    return upgrade.but(
        points=priced.points if priced else upgrade.points,
        is_guessed=priced is None,
        per=stated.strength_per if upgrade.raises is Scale.STRENGTH else upgrade.per,
    )


def _from_its_text(name: str, text: str) -> KnownPower:
    """A power whose effect is left to the GM. Its text tells what it costs."""
    ways = (Way(id="use", name=_term(name), points=_points_in(text) or 1), *_commitment(name, text))
    return KnownPower(id=slug(name), name=_term(name), ways=ways)


def _at_its_cheapest(name: str, text: str) -> KnownPower:
    """A stat block's text may sell several things, or none. Any dearer one takes more points."""
    known = _from_its_text(name, text)
    use, *others = known.ways
    prices = (pips.count(":") // 2 for pips in _SPENDING.findall(text))
    return known.but(ways=(use.but(points=min(prices, default=0 if text else 1)), *others))


def _with_texts(known: KnownPower, boxes: Mapping[Box, int]) -> KnownPower:
    """Adds the bought boxes that gmtool does not know, as far as they spend points or dice."""
    upgrades = (
        Enhancement(
            id=slug(box.key or box.name),
            name=_term(f"{box.name} ×{count}" if count > 1 else box.name),
            points=_points_in(box.text) or 1,
            repeats=True,
            text=box.text or box.name,
        )
        for box, count in boxes.items()
        if _points_in(box.text) or (box.is_priced and not (box.text or box.key))
    )
    ways = (way for box in boxes for way in _commitment(box.name, box.text, box.key))
    return known.but(ways=(*known.ways, *ways), upgrades=(*known.upgrades, *upgrades))


def _commitment(name: str, text: str, key: str = "") -> Iterator[Way]:
    if dice := _COMMITTING.search(text):
        yield Way(id=slug(f"commit {key}"), name=_term(name), commits=dice[1].count(":force:"))


def _points_in(text: str) -> int:
    first = _SPENDING.search(text)
    return first[0].count(":") // 2 if first else 0


def _term(text: str) -> Term:
    return Term(en=text, es=text)
