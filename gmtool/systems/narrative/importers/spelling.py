"""Matches game terms as data files spell them, typing slips included."""

import re
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gmtool.core.messages import Term
from gmtool.core.names import slug, words
from gmtool.systems.narrative.rules.profiles.skills import skill_spellings, standard_skills
from gmtool.systems.narrative.rules.profiles.talents import Activation
from gmtool.systems.narrative.rules.terms import spellings, terms

_OTHER_NAMES = {
    "range": {"close": "short", "melee": "engaged", "touch": "engaged"},
    "tier": {"minions": "minion", "secuaz": "minion"},
    "characteristic": {"inteligencia": "intellect", "will": "willpower"},
}
_ACTIVATIONS = {
    "out_of_turn": Activation.OUT_OF_TURN,
    "incidental": Activation.INCIDENTAL,
    "man": Activation.MANOEUVRE,
    "action": Activation.ACTION,
    "passive": Activation.PASSIVE,
}
"""What each activation is known by. Where a text has several, the first here wins."""
_SHORTEST_FORGIVEN = 5
_SHORTEST_FORGIVEN_TWICE = 10


class Match(NamedTuple):
    """The game term that a text was matched to."""

    id: str
    exact: bool
    """False for a near miss, which the user should be told of."""


@cache
def match(group: str, text: str) -> Match | None:
    """The term of a group that a text means. Case, accents and punctuation never matter."""
    known = _known(group)
    written = "".join(words(text))
    if written in known:
        return Match(known[written], True)

    if other := _other_names(group).get(written) or _stems(group).get(_stem(text)):
        return Match(other, False)

    allowed = (len(written) >= _SHORTEST_FORGIVEN) + (len(written) >= _SHORTEST_FORGIVEN_TWICE)
    distance, nearest = min((OSA.distance(written, name), key) for name, key in known.items())
    return Match(nearest, False) if distance <= allowed else None


def activation_in(text: str) -> Activation | None:
    """Reads a talent's activation from a phrase such as `Active (Incidental, Out of Turn)`."""
    return next((meant for word, meant in _ACTIVATIONS.items() if word in slug(text)), None)


def label(group: str, key: str) -> Term:
    return standard_skills()[key].name if group == "skill" else terms(group)[key]


def _spellings(group: str) -> dict[str, str]:
    return skill_spellings() if group == "skill" else spellings(group)


@cache
def _known(group: str) -> dict[str, str]:
    return {name.replace("_", ""): key for name, key in _spellings(group).items()}


@cache
def _other_names(group: str) -> dict[str, str]:
    if group != "skill":
        return _OTHER_NAMES.get(group, {})

    # A field of knowledge is often written alone, as in "Lore".
    fields = {name: key for name, key in skill_spellings().items() if key.startswith("knowledge_")}
    short = {"".join(name.split("_")[1:]): key for name, key in fields.items()}
    # And a combat skill without its "Armas".
    arms = {name: key for name, key in skill_spellings().items() if name.startswith("armas_")}
    for name, key in arms.items():
        short |= dict.fromkeys(
            (name[6:].replace("_", ""), name[6:].removeprefix("a_").replace("_", "")), key
        )
    return short


@cache
def _stems(group: str) -> dict[str, str]:
    return {_stem(name): key for name, key in _spellings(group).items()}


def _stem(text: str) -> str:
    """Strips English endings, so that `Negotiate` matches `Negotiation`, and `Pilot` `Piloting`."""
    return "".join(re.sub(r"(ing|ion|ed|e|s)$", "", word) for word in slug(text).split("_"))
