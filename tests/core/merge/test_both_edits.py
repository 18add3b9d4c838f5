"""Two edits of one text or record, made at the same time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.core.merge.both_edits import with_both_edits
from gmtool.core.merge.both_texts import both_texts
from gmtool.decks.decks import Deck
from gmtool.systems.narrative.rules.profiles.profiles import Adversary


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a", "a mine", "a\n\nTheirs", "a mine\n\nTheirs"),
        ("cat", "bat", "car", "bat\ncar"),
        ("", "mine", "theirs", "mine\ntheirs"),
        ("a b", "a b c", "", " c"),
        ("Sir. He lies.", "Sir. Hi. He lies.", "Sir. %%He lies.%%", "Sir. Hi. %%He lies.%%"),
        ("a", "a b", "a b", "a b"),
    ],
)
def test_texts(base, ours, theirs, both):
    assert both_texts(base, ours, theirs) == both


@given(st.data())
def test_no_word_that_either_side_wrote_is_lost(data):
    base = [f"w{number}" for number in range(data.draw(st.integers(0, 60)))]

    def edited(own):
        words = list(base)
        for number in range(data.draw(st.integers(1, 4))):
            start = data.draw(st.integers(0, len(words)))
            words[start : start + data.draw(st.integers(0, 5))] = [f"{own}{number}"]
        return words

    ours, theirs = edited("mine"), edited("theirs")
    both = both_texts(*(" ".join(words) for words in (base, ours, theirs))).split()

    assert {*ours, *theirs} - set(base) | (set(ours) & set(theirs)) <= set(both)


def test_lists_take_both_changes_and_of_two_numbers_ours_stands():
    base = Adversary(name="Gull", tags=("a", "b"), weapons=[{"name": "Beak"}])
    ours = base.but(soak=3, tags=("a", "b", "mine"), weapons=(base.weapons[0].but(damage=5),))
    theirs = base.but(soak=4, tags=("b", "theirs"), weapons=(base.weapons[0].but(critical=2),))

    both = with_both_edits(base, ours, theirs)

    assert (both.soak, both.tags) == (3, ("b", "mine", "theirs"))
    assert [(weapon.damage, weapon.critical) for weapon in both.weapons] == [(5, 2)]


def test_a_reordering_is_kept_beside_an_edit():
    base = Deck(name="Omens", cards=[{"title": title} for title in "abc"])
    theirs = base.but(cards=(base.cards[0].but(text="New"), *base.cards[1:]))

    both = with_both_edits(base, base.but(cards=base.cards[::-1]), theirs)

    assert [card.title + card.text for card in both.cards] == ["c", "b", "aNew"]
