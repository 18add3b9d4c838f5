"""The players' view is the same with and without whatever the GM keeps from them."""

import shutil
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gmtool.core.posts import PostFormat
from gmtool.core.refusals import Refused
from gmtool.systems import installed
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.text.posts import post
from gmtool.workspace.workspace import Workspace
from tests.support.depth import DEPTH
from tests.support.random_play import EFFECTS, FIGHT, pass_hidden_turns, plays, step
from tests.support.table import Table

SEEN = st.sampled_from(["Maren Okoro", "Sprocket", "Ysolde Quill", "Captain Harrow", "Tollmen"])
HIDDEN = st.sampled_from(["Tollmen 2", "Lantern Eel"])

AMBUSHERS = [
    {"adversary": "Tollmen", "count": 3, "hidden": True},
    {"adversary": "Lantern Eel", "hidden": True},
]
SECRET = st.one_of(
    step("damage", target=HIDDEN, amount=st.integers(0, 30)),
    step("critical", target=HIDDEN),
    step("effect", target=HIDDEN, effect=st.sampled_from(EFFECTS)),
    step("effect", target=SEEN, effect=st.just("Watched :setback: 2"), secret=st.just(True)),
    step(
        "attack",
        attacker=HIDDEN,
        target=SEEN,
        result=st.just("1a"),
        spend=st.just({"boost-next": 1}),
    ),
    step("check.make", actor=SEEN, skill=st.just("perception"), secret=st.just(True)),
    step(
        "check.make",
        actor=SEEN,
        skill=st.just("cool"),
        secret=st.just(True),
        result=st.just("1s 2a"),
        spend=st.sampled_from([{"boost-ally": 1}, {"boost-next": 1}]),
    ),
    step(
        "attack",
        attacker=HIDDEN,
        target=SEEN,
        result=st.just("2a"),
        spend=st.just({"setback-target": 1}),
    ),
    step("party.check", skill=st.just("vigilance")),
    step("range", range=st.just("engaged"), between=st.tuples(HIDDEN, SEEN)),
    step("split", target=HIDDEN, count=st.just(1)),
    step("remove", target=HIDDEN),
    step("defect", target=HIDDEN),
    step("add", adversaries=st.just([{"adversary": "Wreckers", "hidden": True}])),
)
SCRIPT = st.lists(
    st.tuples(st.none() | SECRET, step("next") | plays(SEEN)), min_size=8, max_size=25
)


def text(table):
    return post(players_view(table.fight(FIGHT)), PostFormat.TEXT)


def is_removed(table, name):
    return all(fighter.name != name for fighter in table.fight(FIGHT).fighters)


def attempt(table, action, args, *, force=True):
    with suppress(Refused):
        table.do(action, encounter=FIGHT, force=force, **args)


@pytest.mark.parametrize("initiative", ["slots", "blocks"])
@settings(max_examples=5 * DEPTH, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(script=SCRIPT, ambush=st.tuples(*[st.sampled_from(["0", "1s", "2s", "9s"])] * 2))
def test_hidden_foes_secret_rolls_and_notes_cannot_affect_the_players_view(
    empty_database, tmp_path, initiative, script, ambush
):
    with Workspace(shutil.copy(empty_database, tmp_path / "two.db"), installed()) as workspace:
        plain = Table(workspace, workspace.campaigns.add_samples()[0][0].campaign.id)
        plain.do("campaign.configure", options={"initiative": initiative})
        secretive = Table(workspace, workspace.campaigns.duplicate(plain.id).id)

        secretive.edit("character", "Maren", notes="Is the traitor")
        secretive.do("encounter.add", encounter=FIGHT, adversaries=AMBUSHERS)
        plain.do("encounter.start", encounter=FIGHT, roll=True)
        secretive.do(
            "encounter.start",
            encounter=FIGHT,
            results=dict(zip(("Tollmen 2", "Lantern Eel"), ambush, strict=True)),
        )

        for secret, (action, args) in script:
            public = text(plain)
            assert text(secretive) == public
            if secret:
                attempt(secretive, *secret)
                assert text(secretive) == public

            pass_hidden_turns(plain, secretive, FIGHT)
            if "Tollmen" in str(args) and is_removed(plain, "Tollmen"):
                continue  # The name would now mean the hidden "Tollmen 2".
            for table in (plain, secretive):
                attempt(table, action, args)
        assert text(secretive) == text(plain)


def test_a_gap_in_the_numbering_gives_nobody_away_and_a_reveal_renumbers_nobody(duel):
    def foes():
        return [seen.name for seen in players_view(duel.fight).everyone][4:]

    duel.table.create("adversary", "Wolf")
    duel.do("add", adversaries=[{"adversary": "Wolf", "count": 3}])
    duel.do("hide", target="Wolf 2")
    assert foes() == ["Wolf", "Wolf 2"]

    duel.do("damage", target="Wolf 3", amount=3)
    duel.do("hide", target="Wolf 2", hidden=False)
    assert [str(seen.state) for seen in players_view(duel.fight).everyone][4:] == [
        "unhurt",
        "hurt",
        "unhurt",
    ]


def test_an_alias_or_a_late_hiding_reaches_back_into_the_rolls_not_yet_posted(duel):
    def posted():
        return post(players_view(duel.fight), PostFormat.TEXT)

    duel.attack("1s")
    duel.do("alias", target="Ogre", alias="A shape")
    assert "Ada hits A shape with Gun" in posted() and "Ogre" not in posted()

    duel.do("hide", target="Ogre")
    assert "hits" not in posted() and "shape" not in posted()


def test_secrecy_survives_copying_the_fight(duel):
    duel.do("hide", target="Rats")
    duel.do("alias", target="Ogre", alias="A shape")
    duel.table.do("record.duplicate", kind="encounter", record="Duel", name="Again")

    assert [seen.name for seen in players_view(duel.table.fight("Again")).everyone] == [
        "Ada",
        "Bo",
        "A shape",
    ]


def test_a_post_tells_what_changed_who_is_next_and_the_ready_pools(duel):
    duel.do("posted")
    duel.attack("2s 1a", target="Rats", spend={"boost-next": 1})
    duel.do("effect", target="Bo", effect="Prone")
    duel.next()

    assert post(players_view(duel.fight), PostFormat.TEXT) == EXPECTED_POST
    duel.do("posted")
    assert players_view(duel.fight).changes == ()


EXPECTED_POST = """\
Duel · Round 1

Since the last post
- Ada hits Rats with Gun (2 green + 2 purple): 2 successes, 1 advantage → 6 + 2 − 2 soak = \
6 wounds. 1 falls, 2 left.
  - Ada passes 1 boost to the next ally.
- Bo: now Prone

Party
- Ada: wounds 0/20, strain 0/12
- Bo: wounds 0/20, strain 0/12 · Prone

Opposition
- Ogre: unhurt
- Rats: 2 standing

Order: ✓ Ada › Ogre › Party › Opposition

Waiting for: Ogre, Rats

Dice to roll (range: Medium)
- Ada
  - Gun, Knife, Unarmed → 2 green + 2 purple
- Bo
  - Unarmed → 2 green + 1 blue + 2 purple

The blue dice that an ally has passed go only to the first who rolls.
"""


def test_the_first_post_tells_what_changed_since_the_start_but_not_who_was_hidden(duel):
    duel.table.edit("character", "Ada", wounds=3)
    duel.do("hide", target="Rats")

    assert [str(change.line) for change in players_view(duel.fight).changes] == [
        "Ada: wounds 0/20 → wounds 3/20"
    ]


def test_an_effect_that_only_counts_down_is_no_news(duel):
    duel.do("effect", target="Ada", effect="Disoriented 3")
    duel.do("posted")
    duel.next()

    assert players_view(duel.fight).changes == ()


def test_a_story_point_on_a_secret_roll_warns_that_it_would_be_seen(duel):
    duel.do("story.set", party=1, foes=1)

    with pytest.raises(Refused, match="would see the point"):
        duel.do("check.make", actor="Ada", skill="cool", secret=True, story=["foes"])


def test_in_a_block_a_player_who_has_only_aimed_is_still_waited_for(duel):
    duel.do("reset")
    duel.table.do("campaign.configure", options={"initiative": "blocks"})
    duel.do("start")
    duel.do("manoeuvre", actor="Bo", manoeuvre="aim", target="Ogre")

    assert str(players_view(duel.fight).up_next) == "Waiting for: Bo, Ada"
