"""What a spell does once it works."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from gmtool.core.messages import msg
from gmtool.systems.carnevale.rules.characters import Character, Counter, Mark
from gmtool.systems.carnevale.rules.dice import Result
from gmtool.systems.carnevale.rules.games import Gift
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.contacts import leave_contact
from gmtool.systems.carnevale.rules.play.points import (
    given_counter,
    lose_life,
    marked,
    regain,
    stunned,
)
from gmtool.systems.carnevale.rules.profiles import HIGHEST, Ability, Stat
from gmtool.systems.carnevale.rules.spells.known import (
    After,
    KnownSpell,
    On,
    SpellEffect,
    Work,
    known_spell,
    worked_out,
)

SPREAD_OVER = (Stat.ATTACK, Stat.DEXTERITY, Stat.MIND)
HARMS = (Work.DAMAGE, Work.WOUND)

Hurt = Callable[[Board, Character, int, int], Board]
"""Deals damage to a character at some Penetration, through its protection roll."""


@dataclass(frozen=True)
class Casting:
    """A known spell with all that its caster chose, and the figures of its roll."""

    known: KnownSpell
    name: str
    caster: Character
    x: int
    aces: int = 0
    is_critical: bool = False
    targets: tuple[Character, ...] = ()
    others: tuple[Character, ...] = ()
    way: int = 1
    stats: tuple[Stat, ...] = ()
    shares: tuple[int | None, ...] = ()

    @property
    def effects(self) -> list[SpellEffect]:
        return [effect for effect in self.known.effects if effect.way in (None, self.way)]

    def worked(self, formula: str) -> int:
        return worked_out(formula, self.x, self.aces)

    def after(self, result: Result) -> "Casting":
        """The casting once it is rolled. One target too many for X needs a critical."""
        x = self.x + result.critical
        most, at_best = self.known.most_targets(x), self.known.most_targets(self.x + 1)
        targets = self.targets[:most] if len(self.targets) == at_best else self.targets
        return replace(self, x=x, aces=result.aces, is_critical=result.critical, targets=targets)

    def reached(self, effect: SpellEffect) -> list[tuple[Character, int]]:
        """Whom an effect reaches, each with its amount."""
        amount, player = self.worked(effect.amount), self.caster.player
        if effect.is_shared and self.targets:
            is_harm = effect.do in HARMS
            return self._harm_shared(amount) if is_harm else self._healing_shared(amount)

        among = {
            On.TARGETS: self.targets,
            On.FRIENDS: tuple(who for who in self.targets if who.player == player),
            On.ENEMIES: tuple(who for who in self.targets if who.player != player),
            On.OTHERS: self.others,
            On.CASTER: (self.caster,),
        }
        return [(who, amount) for who in among[effect.on]]

    def harms(self) -> Iterator[tuple[Character, SpellEffect, int]]:
        """The harm that is sure to follow if the spell works."""
        for effect in self.effects:
            if effect.do in HARMS and not effect.after:
                yield from ((who, effect, max(0, amount)) for who, amount in self.reached(effect))

    def _harm_shared(self, total: int) -> list[tuple[Character, int]]:
        """Evenly, the first taking what is left over, and the caster each place left empty.

        The place that a critical adds could not be filled beforehand, so it is never empty.
        """
        lacking = (self.known.most_targets(self.x - self.is_critical) or 0) - len(self.targets)
        places = [*self.targets, *[self.caster] * lacking]
        points = [who.id for who in islice(cycle(places), total)]
        return [(who, points.count(key)) for key, who in {who.id: who for who in places}.items()]

    def _healing_shared(self, total: int) -> list[tuple[Character, int]]:
        """First the shares that were stated, and then a point at a time to the most wounded."""
        given = dict.fromkeys((who.id for who in self.targets), 0)
        free = {who.id: who.profile.life - who.state.life for who in self.targets}
        for who, share in zip(self.targets, self.shares, strict=False):
            if share is not None:
                given[who.id] = min(share, free[who.id], total - sum(given.values()))
                del free[who.id]

        for _ in range(total - sum(given.values()) if free else 0):
            given[max(free, key=lambda key: free[key] - given[key])] += 1
        return [(who, given[who.id]) for who in self.targets]


def taken_effect(board: Board, casting: Casting, hurt: Hurt) -> Board:
    """Carries out a spell's effects in order, on those who are still standing."""
    before = board
    for effect in casting.effects:
        if effect.after and not _has_happened(effect.after, casting.targets, before, board):
            continue
        for reached, amount in casting.reached(effect):
            who = board.characters[reached.id]
            if who not in board.standing(who.player):
                continue
            if effect.do is Work.DAMAGE and amount > 0:
                board = hurt(board, who, amount, casting.worked(effect.penetration))
            else:
                board = _applied(board, casting, effect, who, amount)
    return board


def markers_fired(board: Board) -> Board:
    """Carries out the spells that waited for the end of the round. None of them needs dice."""
    for marker in board.game.markers:
        if known := known_spell(marker.name):
            under = tuple(board.characters[key] for key in marker.under)
            caster = board.characters[marker.caster]
            board = board.tell(msg("**{spell}** takes effect, and ends.", spell=marker.name))
            casting = Casting(known, marker.name, caster, marker.x, targets=under)
            for effect in casting.effects:
                for who, amount in casting.reached(effect):
                    board = _applied(board, casting, effect, who, amount)
    return board.but(markers=())


def _has_happened(what: After, targets: Sequence[Character], before: Board, now: Board) -> bool:
    pairs = [(before.characters[who.id], now.characters[who.id]) for who in targets]
    if what is After.KILL:
        return any(new.is_out for _, new in pairs)
    return any(new.state.life < old.state.life for old, new in pairs)


def _applied(
    board: Board, casting: Casting, effect: SpellEffect, who: Character, amount: int
) -> Board:
    match effect.do:
        case Work.DAMAGE | Work.WOUND:
            return lose_life(board, who, max(0, amount))
        case Work.RESTORE:
            restored = regain(board, who, effect.point, amount)
            line = msg(
                "**{name}** regains no {point}.", name=board.name_of(who), point=effect.point.label
            )
            return board.tell(line) if restored is board else restored
        case Work.STUN:
            return stunned(board, who)
        case Work.END_STUN:
            return marked(board, who, Mark.STUNNED, 0) if who.count(Mark.STUNNED) else board
        case Work.TELEPORT:
            board = board.tell(msg("**{name}** is set down on ground.", name=board.name_of(who)))
            board = marked(board, who, Mark.IN_WATER, 0) if who.is_in_water else board
            return leave_contact(board, who)
        case Work.MOVE | Work.CONTROL | Work.BORROW:
            line = msg("**{name}** acts out of sequence.", name=board.name_of(who))
            return board.but(interrupter=who.id, gift=Gift(effect.do.value)).tell(line)

    for counter in _counters(casting, effect, amount):
        board = given_counter(board, who, counter)
    return board


def _counters(casting: Casting, effect: SpellEffect, amount: int) -> list[Counter]:
    counter = Counter(text=casting.name, until=casting.known.until)
    amount = max(-HIGHEST, min(amount, HIGHEST))
    match effect.do:
        case Work.STAT:
            return [counter.but(stat=effect.stat, amount=amount)] * bool(amount)
        case Work.SPREAD:
            chosen, sign = casting.stats or SPREAD_OVER[:1], 1 if amount > 0 else -1
            points = [*chosen, *chosen[-1:] * abs(amount)][: abs(amount)]
            return [
                counter.but(stat=stat, amount=sign * points.count(stat))
                for stat in dict.fromkeys(points)
            ]
        case Work.REROLLS:
            return [counter.but(rerolls=amount)]
        case Work.DESTINY:
            return [counter.but(destiny=True)]

    grants = (
        Ability(name=key, rating=str(casting.worked(rating)) if rating else "")
        for key, rating in effect.grants.items()
    )
    return [counter.but(grants=tuple(grants))]
