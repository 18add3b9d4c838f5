"""The closed vocabulary in which every special rule is written, and which words go together."""

from enum import StrEnum


class When(StrEnum):
    """The moment at which a rule comes up."""

    ALWAYS = "always"
    ROLL = "roll"
    """Its owner builds a pool."""
    TARGETED = "targeted"
    """Somebody builds a pool against its owner."""
    ROLLED = "rolled"
    """Its owner has rolled."""
    HIT = "hit"
    """Its owner's attack has hit or, with `Need.FAILURE`, missed."""
    STRUCK = "struck"
    """Its owner is hit, before soak."""
    CRITICAL = "critical"
    """Its owner inflicts a critical injury or, with `Need.SUFFERED`, suffers one."""
    TURN = "turn"
    """Its owner chooses to use it."""
    RECOVERY = "recovery"
    """Its owner heals somebody, or recovers after a fight."""
    ACTS = "acts"
    """Its owner takes an action."""
    MOVES = "moves"
    """Its owner takes a manoeuvre to move."""
    START = "start"
    """Its owner's turn starts."""
    UPKEEP = "upkeep"
    """Its owner's turn ends."""


class Need(StrEnum):
    """A condition that gmtool can tell by itself."""

    MELEE_WEAPON = "melee-weapon"
    """Its owner has one at hand. So too for `LIGHTSABER`."""
    LIGHTSABER = "lightsaber"
    NO_MELEE_WEAPON = "no-melee-weapon"

    UNARMED = "unarmed"
    """The attack is made so. So too down to `AS_STRAIN`."""
    THROWN = "thrown"
    NOT_THROWN = "not-thrown"
    BLAST = "blast"
    TWO_WEAPONS = "two-weapons"
    AUTO_FIRE = "auto-fire"
    AS_STRAIN = "as-strain"

    TARGET_WAITING = "target-waiting"
    """The other party has yet to act in this fight."""
    TARGET_DISORIENTED = "target-disoriented"
    TARGET_DROID = "target-droid"
    HAS_ACTED = "has-acted"
    """Its owner has acted this round."""
    IN_COVER = "in-cover"
    ENGAGED = "engaged"
    ONE_FOE = "one-foe"
    """Its owner is engaged with just one foe."""
    SEVERAL_FOES = "several-foes"
    THREE_FOES = "three-foes"
    HALF_STRAIN = "half-strain"
    """Its owner's strain is over half its threshold."""

    SUCCESS = "success"
    FAILURE = "failure"
    WOUNDS = "wounds"
    """The hit gets past soak."""
    SUFFERED = "suffered"

    INITIATIVE = "initiative"
    """The check is for this. So too down to `MODDING`."""
    MEDICINE = "medicine"
    STIMPACK = "stimpack"
    REPAIRS = "repairs"
    AFTER_FIGHT = "after-fight"
    BUYING = "buying"
    SELLING = "selling"
    MODDING = "modding"
    LEGAL = "legal"
    """The goods are so. So too for `RESTRICTED`."""
    RESTRICTED = "restricted"

    STAR_WARS = "star-wars"
    GENESYS = "genesys"


class Do(StrEnum):
    """What an effect does. A negative amount removes, downgrades or lowers."""

    ABILITY = "ability"
    BOOST = "boost"
    SETBACK = "setback"
    DIFFICULTY = "difficulty"
    """With `of` set to `easy`, it leaves at least one die."""
    UPGRADE = "upgrade"
    UPGRADE_DIFFICULTY = "upgrade-difficulty"
    FORCE = "force"
    SUCCESS = "success"
    ADVANTAGE = "advantage"
    TRIUMPH = "triumph"
    FAILURE = "failure"
    THREAT = "threat"
    DEFENCE = "defence"
    """Changes the defence of the attack's target."""
    CHARACTERISTIC = "characteristic"
    """The check uses the characteristic `of`."""
    IGNORE_INJURIES = "ignore-injuries"
    REROLL = "reroll"

    FIGURE = "figure"
    """Changes the figure `of`: a characteristic, a `Derived`, or `skill:` and a skill's id."""
    FORBID = "forbid"
    """Rules out the `Ban` `of`."""
    ALLOW = "allow"
    """A status with this is used up for a free `Takes` `of`, at the cost of its rule."""

    RANGE = "range"
    CRITICAL_RATING = "critical-rating"
    QUALITY = "quality"
    """Adds to the weapon's rating in the quality `of`."""
    DAMAGE = "damage"
    PIERCE = "pierce"
    AS_STRAIN = "as-strain"
    HALVE = "halve"
    SOAK = "soak"
    STRAIN_TAKEN = "strain-taken"
    """Changes strain that was not chosen, though never to less than 1."""
    CRITICAL = "critical"
    """Adds to the d100."""

    HIT_AGAIN = "hit-again"
    BLAST = "blast"
    GUIDE = "guide"
    SUNDER = "sunder"
    HIT = "hit"
    """A hit of this damage, through soak."""
    WOUNDS = "wounds"
    STRAIN = "strain"
    HEAL_WOUNDS = "heal-wounds"
    HEAL_STRAIN = "heal-strain"
    STATUS = "status"
    """Sets the standard status `of`."""
    END_STATUS = "end-status"
    GAIN_POINT = "gain-point"
    """Story points come over to the side of `whom`, or leave it."""

    RARITY = "rarity"
    PRICE = "price"
    """In percent."""

    SET_DAMAGE = "set-damage"
    """Changes the item that an attachment is on. So too down to `HARD_POINTS`."""
    SET_CRITICAL = "set-critical"
    """With 0, the weapon has no critical rating."""
    SET_QUALITY = "set-quality"
    """Sets the rating in the quality `of`. With 0, the item loses that quality."""
    LEAST_QUALITY = "least-quality"
    """Raises the rating in the quality `of` to this, if all else leaves it lower."""
    SET_SKILL = "set-skill"
    """The weapon uses the skill `of`."""
    LONGEST_RANGE = "longest-range"
    """The weapon reaches no further than the range band `of`."""
    SET_FIGURE = "set-figure"
    """Sets the figure `of` of a vehicle."""
    SET_SOAK = "set-soak"
    SET_DEFENCE = "set-defence"
    ARMOUR_SOAK = "armour-soak"
    ARMOUR_DEFENCE = "armour-defence"
    ENCUMBRANCE = "encumbrance"
    HARD_POINTS = "hard-points"


class Ban(StrEnum):
    """What a rule can rule out for its owner."""

    ACTION = "action"
    MANOEUVRE = "manoeuvre"
    FREE_MANOEUVRE = "free-manoeuvre"
    CHOSEN_STRAIN = "chosen-strain"
    BOOST = "boost"
    ACTING_EARLY = "acting-early"
    PIERCING = "piercing"
    """Pierce and Breach do nothing against it."""
    SUNDER = "sunder"
    RUNNING_DRY = "running-dry"
    SPELLS = "spells"
    MANOEUVRE_STRAIN = "manoeuvre-strain"
    """Its second manoeuvre costs no strain."""
    IMMOBILISING = "immobilising"
    """Being immobilised does nothing to it."""
    FEAR = "fear"


class Per(StrEnum):
    """What an amount can be multiplied by, besides a characteristic, a skill or a talent."""

    RANKS = "ranks"
    """The ranks of its talent, the rating of its quality, or the amount of its status."""
    CHOSEN = "chosen"
    """A number that the GM chooses, up to those ranks."""
    SKILL = "skill"
    """Its owner's ranks in the skill that is rolled."""
    CHOSEN_CHARACTERISTIC = "chosen-characteristic"
    FORCE_RATING = "force_rating"
    SUCCESSES = "successes"
    ADVANTAGES = "advantages"
    """They are shared out one at a time among those affected, and so are spent."""
    LIGHT = "light"
    WEAPON = "weapon"
    """The base damage of its owner's weapon."""
    HIT = "hit"
    """The damage of the hit that its owner took."""


FROM_THE_ROLL = frozenset({Per.SUCCESSES, Per.ADVANTAGES, Per.LIGHT, Per.WEAPON, Per.HIT})
"""The numbers that are known only once the dice are."""

TALENT_RANKS = "talent:"
"""With a known talent's id after it, multiplies by the ranks in that talent."""


class Checks(StrEnum):
    """The sets of checks that `Rule.on` can name, besides skills, groups and characteristics."""

    MELEE = "melee_attacks"
    RANGED = "ranged_attacks"
    SOCIAL = "social"
    CHOSEN = "chosen"
    """Whatever was chosen for its talent."""


class Whom(StrEnum):
    """Whom an effect is for."""

    SELF = "self"
    TARGET = "target"
    """The other party: the owner's target, or its attacker."""
    ALLIES = "allies"
    FOES = "foes"


class Lasts(StrEnum):
    """How long an effect lasts."""

    CHECK = "check"
    """For the next check that it applies to."""
    ROUND = "round"
    """For the rest of the round."""
    NEXT_TURN = "next-turn"
    """Until the next turn of whoever caused it begins or, in Genesys, ends."""
    THROUGH_NEXT_TURN = "through-next-turn"
    """Until that turn ends, in either game."""
    TURNS = "turns"
    """For a number of its bearer's turns."""
    FIGHT = "fight"


class Takes(StrEnum):
    """The part of a turn that a rule uses up."""

    MANOEUVRE = "manoeuvre"
    ACTION = "action"


class Limit(StrEnum):
    """The span in which a rule can be used only once, or `Rule.times`."""

    ROUND = "round"
    FIGHT = "fight"
    SESSION = "session"


ONE = "one"
"""The `crowd` of a rule that affects one."""

DICE = frozenset(
    {Do.ABILITY, Do.BOOST, Do.SETBACK, Do.DIFFICULTY, Do.UPGRADE, Do.UPGRADE_DIFFICULTY, Do.FORCE}
)
SYMBOLS = frozenset({Do.SUCCESS, Do.ADVANTAGE, Do.TRIUMPH, Do.FAILURE, Do.THREAT})
WEAPON_CHANGES = frozenset({Do.RANGE, Do.CRITICAL_RATING, Do.QUALITY})
HIT_CHANGES = frozenset({Do.DAMAGE, Do.PIERCE, Do.AS_STRAIN, Do.HALVE})
EVENTS = frozenset(
    {
        *(Do.HIT, Do.WOUNDS, Do.STRAIN, Do.HEAL_WOUNDS, Do.HEAL_STRAIN),
        *(Do.STATUS, Do.END_STATUS, Do.GAIN_POINT),
    }
)
"""The effects that happen to somebody. The others change a number while it is worked out."""

SETTINGS = frozenset(
    {Do.SET_DAMAGE, Do.SET_CRITICAL, Do.SET_QUALITY, Do.SET_SKILL, Do.SET_SOAK, Do.SET_DEFENCE}
    | {Do.SET_FIGURE}
)
BOUNDS = frozenset({Do.LEAST_QUALITY, Do.LONGEST_RANGE})
FITTINGS = SETTINGS | BOUNDS | {Do.ARMOUR_SOAK, Do.ARMOUR_DEFENCE, Do.ENCUMBRANCE, Do.HARD_POINTS}
"""The effects that only an attachment or a mod can have."""

POSSIBLE: dict[When, frozenset[Do]] = {
    When.ALWAYS: WEAPON_CHANGES | FITTINGS | {Do.FIGURE, Do.FORBID, Do.ALLOW, Do.DAMAGE},
    When.ROLL: DICE
    | SYMBOLS
    | WEAPON_CHANGES
    | HIT_CHANGES
    | EVENTS
    | {Do.DEFENCE, Do.CHARACTERISTIC, Do.IGNORE_INJURIES, Do.RARITY, Do.PRICE},
    When.TARGETED: DICE | SYMBOLS | EVENTS | {Do.DEFENCE, Do.CRITICAL_RATING},
    When.ROLLED: SYMBOLS | EVENTS | {Do.REROLL},
    When.HIT: HIT_CHANGES | EVENTS | {Do.HIT_AGAIN, Do.BLAST, Do.GUIDE, Do.SUNDER},
    When.STRUCK: EVENTS | {Do.DAMAGE, Do.HALVE, Do.SOAK, Do.STRAIN_TAKEN},
    When.CRITICAL: frozenset({Do.CRITICAL}),
    When.TURN: EVENTS,
    When.RECOVERY: frozenset({Do.HEAL_WOUNDS, Do.HEAL_STRAIN}),
    When.ACTS: EVENTS,
    When.MOVES: EVENTS,
    When.START: EVENTS,
    When.UPKEEP: EVENTS,
}
"""The effects that mean something at each trigger. One that lasts is judged by its `during`."""
