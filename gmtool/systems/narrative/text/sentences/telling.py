"""What a sentence knows of its rule's owner, and the numbers, checks and people that it names."""

from collections.abc import Iterable
from dataclasses import dataclass

from gmtool.core.messages import Argument
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.skills import Group, Skill, of_this_game
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import (
    FROM_THE_ROLL,
    ONE,
    TALENT_RANKS,
    Checks,
    Lasts,
    Need,
    Per,
    When,
    Whom,
)
from gmtool.systems.narrative.text.rules import check_name, talent_name
from gmtool.systems.narrative.text.sentences.grammar import (
    drawn,
    has_piece,
    listed,
    piece,
    together,
)


@dataclass(frozen=True)
class Telling:
    """A rule that is being put into words."""

    rule: Rule
    rule_set: str
    ranks: int | None = None
    """The ranks of its talent, if they are known."""
    choices: tuple[str, ...] = ()
    use: RuleUse | None = None
    """The rule as it has come up, whose numbers are then known."""

    @property
    def most(self) -> int | None:
        """The highest number that can be chosen, if that is known."""
        return self.rule.most or self.ranks

    def known(self, per: str) -> int | None:
        """The value of an `Effect.per`, if the sentence can give it as a number."""
        if self.use and per and per not in FROM_THE_ROLL:
            is_rolled = per != Per.SKILL or self.use.situation.skill
            return (self.use.value(per) if is_rolled else 0) or None
        if per in ("", ONE) or (per == Per.CHOSEN and self.most == 1):
            return 1
        return self.ranks if per == Per.RANKS else None

    def number(self, per: str) -> Argument:
        """An `Effect.per` as a noun, such as "its Brawn"."""
        if per == Per.CHOSEN_CHARACTERISTIC and self.choices:
            per = self.choices[0]
        return self.known(per) or _named("number", per)

    def each(self, per: str) -> Argument:
        """An `Effect.per` as a rate, such as "for each rank"."""
        rule = self.rule
        if per != Per.CHOSEN:
            return _named("each", per)

        if 1 in (rule.strain, rule.advantage):
            return piece("each", "one_strain" if rule.strain == 1 else "one_spent")
        if rule.strain:
            return piece("each", "strain", what=harm_in_words.in_words(rule.strain, strain=True))
        if rule.advantage:
            return piece("each", "spent", what=drawn("advantage", rule.advantage))
        return piece("each", "step", count=self.most) if self.most else piece("each", per)

    def checks(self, on: Iterable[str], *, plural: bool, blank: str = "some") -> Argument:
        """Some checks, as "a check of Cool or Charm" or as "Cool and Charm checks"."""
        group, joint = ("checks", "and") if plural else ("check", "or")
        keys = self.with_choices(on)

        sets = [key for key in keys if key in (*Checks, *Group) and has_piece(group, key)]
        names = listed(_names(key for key in keys if key not in sets), joint)
        parts = [piece(group, key) for key in sets]
        parts += [piece(group, "named", names=names)] if names else []
        return listed(parts, joint) or piece(group, blank)

    def manner(self) -> Argument:
        """How the attack is made, such as "in melee" or "with Brawl or Melee"."""
        keys = [key for key in self.with_choices(self.rule.on) if key != Group.COMBAT]
        ways = [key for key in keys if key in (Checks.MELEE, Checks.RANGED)]
        names = listed(_names(key for key in keys if key not in ways), "or")
        parts = [piece("lead", key) for key in ways]
        return listed([*parts, piece("lead", "with", what=names)] if names else parts, "or")

    def with_choices(self, on: Iterable[str]) -> list[str]:
        return [
            name
            for key in of_this_game(on, self.rule_set)
            for name in (self.choices if key == Checks.CHOSEN and self.choices else (key,))
        ]

    def whom(self, whom: Whom) -> Argument:
        """Somebody besides its owner, such as "its allies within short range"."""
        rule = self.rule
        reach = None if rule.for_allies else within(rule.reach)
        if whom is Whom.TARGET:
            is_attacked = rule.when in (When.STRUCK, When.TARGETED) or Need.SUFFERED in rule.needs
            key = "attacker" if is_attacked else "near_target" if reach else "target"
            return together(piece("whom", key), reach)
        if rule.crowd and self.known(rule.crowd) == 1:
            return together(piece("whom", f"one_of_{whom}"), reach)

        if self.use and rule.crowd and (count := self.known(rule.crowd)):
            return together(piece("whom", f"some_{whom}", count=count), reach)

        people = together(piece("whom", whom), reach)
        return (
            piece("whom", "crowd", whom=people, each=self.each(rule.crowd))
            if rule.crowd
            else people
        )

    def duration(self, effect: Effect) -> Argument | None:
        if effect.lasts is Lasts.NEXT_TURN and not is_star_wars(self.rule_set):
            return piece("lasts", Lasts.THROUGH_NEXT_TURN)
        if effect.lasts is not Lasts.TURNS:
            return piece("lasts", effect.lasts) if effect.lasts else None

        if (turns := self.known(effect.turns)) is None:
            return piece("lasts", "as_many", number=self.number(effect.turns))
        return piece("lasts", "turns" if turns > 1 else "turn", count=turns)


def within(reach: Range | None) -> Argument | None:
    if reach is Range.ENGAGED:
        return piece("lead", "engaged")
    return piece("lead", "up_to", range=str(reach.label).lower()) if reach else None


def _names(keys: Iterable[str]) -> list[Argument]:
    def name(key: str) -> Argument:
        if key == Checks.CHOSEN:
            return piece("lead", key)
        return Skill(id=key).label if key == Group.KNOWLEDGE else check_name(key)

    return sorted(map(name, keys), key=lambda label: slug(str(label)))


def _named(group: str, per: str) -> Argument:
    if per in tuple(Per):
        return piece(group, per)
    if per in tuple(Characteristic):
        return piece(group, "characteristic", name=Characteristic(per).label)
    if per.startswith(TALENT_RANKS):
        return piece(group, "talent", name=talent_name(per.removeprefix(TALENT_RANKS)))
    return piece(group, "named_skill", name=Skill(id=per).label)
