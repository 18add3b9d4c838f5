"""Special rules put into sentences."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.translation import set_language
from gmtool.systems.narrative.rules.profiles.held_rules import Holder
from gmtool.systems.narrative.rules.profiles.rule_choices import Choices, turned_into
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.sense import problems_in
from gmtool.systems.narrative.rules.special.shipped import known_talent
from gmtool.systems.narrative.rules.special.vocabulary import (
    ONE,
    Checks,
    Do,
    Lasts,
    Need,
    Per,
    When,
    Whom,
)
from gmtool.systems.narrative.rules.terms import table as data_table
from gmtool.systems.narrative.text.sentences.whole import sentence, sentences


def said(name, rule_set="star-wars", **known):
    return str(sentences(known_talent(name).rules, rule_set, **known))


def test_a_rule_is_said_in_plain_words_in_both_languages():
    assert said("Parry") == (
        "When it is hit in melee while holding a melee weapon, it may take 3 strain to lower the "
        "damage by 2 + its ranks."
    )
    assert said("Stalker") == "Adds 1 boost die for each rank to Coordination and Stealth checks."

    set_language("es")
    assert (
        said("Stalker", ranks=2)
        == "Añade 2 dados de beneficio a las tiradas de Coordinación y Sigilo."
    )
    assert "Astucia e Intelecto" in said("Mental Fortress")


def test_known_ranks_and_choices_are_named():
    assert said("Parry", ranks=2).endswith("lower the damage by 4.")
    assert said("Dodge", ranks=1).endswith("take 1 strain to upgrade the difficulty once.")
    assert said("Smooth Talker", choices=("charm",)).startswith("After a check of Charm,")


def test_each_game_has_its_own_points_and_durations():
    assert "a Destiny point" in said("Soft Spot") and "a story point" in said(
        "Soft Spot", "genesys"
    )
    assert said("Side Step").endswith("until its next turn.")
    assert said("Side Step", "genesys").endswith("until its next turn ends.")


def test_a_situation_that_the_gm_typed_stays_text():
    rule = Rule(say="**at {night}** :boost:", do=(Effect(what=Do.BOOST),))
    assert str(sentence(rule, "genesys")) == "Adds 1 boost die to checks **at {night}** :boost:."


def test_both_languages_of_a_piece_have_the_same_blanks():
    for group in data_table("rule_sentences").values():
        for texts in group.values():
            assert {*re.findall(r"{\w+}", texts["en"])} == {*re.findall(r"{\w+}", texts["es"])}


_NAMES = st.sampled_from(["", *Per, *Checks, ONE, "brawn", "cool", "soak", "talent:parry", "odd"])
_EFFECTS = st.builds(
    Effect,
    what=st.sampled_from(Do),
    of=_NAMES.filter(bool),
    amount=st.integers(-999, 999),
    per=_NAMES,
    plus=st.integers(-2, 2),
    less=_NAMES,
    whom=st.sampled_from(Whom),
    lasts=st.none() | st.sampled_from(Lasts),
    turns=_NAMES,
    during=st.sampled_from(When),
)
_RULES = st.builds(
    Rule,
    when=st.sampled_from(When),
    on=st.lists(_NAMES.filter(bool), max_size=2),
    needs=st.lists(st.sampled_from(Need), max_size=2),
    strain=st.integers(0, 2),
    advantage=st.integers(0, 2),
    crowd=_NAMES,
    for_allies=st.booleans(),
    do=st.lists(_EFFECTS, max_size=3),
)


@settings(max_examples=400)
@given(_RULES, st.sampled_from(["en", "es"]), st.none() | st.integers(0, 3))
def test_any_rule_at_all_makes_a_sentence(rule, language, ranks):
    set_language(language)
    told = str(sentence(rule, "star-wars", ranks))
    assert told.endswith(".") and not told[0].islower() and not re.search(r"[{\[]|  ", told)


NAMED = {"status": "prone", "end-status": "prone", "characteristic": "brawn"}
NAMED |= {"forbid": "action", "allow": "action"}


@pytest.mark.parametrize("when", When)
def test_every_effect_that_a_form_offers_makes_sense(when):
    choices = Choices(Holder.FEATURE, is_star_wars=True)
    first = choices.first_effect(when)
    rule = Rule(when=when, do=(first,))
    for what in choices.kinds(rule):
        effect = turned_into(rule, first, what, NAMED.get(what, "some"))
        assert not list(problems_in([rule.but(do=(effect,))]))
