"""Hidden foes, notes and other players' secrets change no byte that is served."""

import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtool.companion.rendering import document
from gmtool.core.roller import RandomRoller
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace
from tests.support.bouts import FIGHT, RIFLE, Bout, arm, talents
from tests.support.depth import DEPTH
from tests.support.phones import Seated
from tests.support.table import Table

IN = {"encounter": FIGHT}


def lurker(table, number):
    table.do("encounter.add", adversaries=[{"adversary": "Lurker", "hidden": True}], **IN)


def hidden_twin(table, number):
    table.do("encounter.add", adversaries=[{"adversary": "Ogre", "hidden": True}], **IN)


def secret_effect(table, number):
    target, kind = ("Ada", "Ogre", "Bo")[number % 3], ("disoriented", "cover", "prone")[number // 3]
    table.do("encounter.effect", target=target, effect=kind, secret=True, **IN)


def secret_roll(table, number):
    table.do(
        "check.make", actor="Ada", skill="perception", result=f"{number + 1}s", secret=True, **IN
    )


def note(table, number):
    table.create("note", f"Plot {number}", type="handout", text="The butler did it.")


def sent_note_edited(table, number):
    table.edit("note", "Letter", text=f"Meet at dusk. %%Trap {number}%%\n\nNot yet sent.")


def gm_notes(table, number):
    table.set("Ada", notes=f"Heir {number}", description=f"Tall.%%A spy {number}%%")


def another_s_sheet(table, number):
    table.set("Bo", credits=number + 1, motivation="Betray Ada", gear="Poison")


def another_s_hand(table, number):
    table.do("deck.draw", deck="Fate", hand="Bo")


def ambush(table, number):
    name = f"Ambush {len(table.workspace.history(table.id))}"
    table.do(
        "encounter.new",
        name=name,
        party=True,
        adversaries=[{"adversary": "Lurker", "hidden": True}],
    )
    table.do("encounter.start", encounter=name)


SECRETS = (
    *(lurker, hidden_twin, secret_effect, secret_roll, note, sent_note_edited),
    *(gm_notes, another_s_sheet, another_s_hand, ambush),
)
WAYS = (
    (),
    ("Rifle", "Aim", "Move closer"),
    ("Sword", "Rats", "Roll"),
    ("Rifle", "Enter real dice", "+ Successes", "+ Triumphs", *["+ Advantages"] * 3, "Done"),
    ("Perception", "Hard", "Skills"),
)


@pytest.fixture
def prepared(table):
    Bout(table, ada="Quick Strike 1, Dodge 1", her={"description": "Tall."})
    lent = talents("Adversary 2, Fearsome 2, Field Commander")
    table.create("adversary", "Lurker", tier="nemesis", weapons=[RIFLE], talents=lent)
    table.create("note", "Letter", type="handout", text="Meet at dusk.")
    table.do("note.show", note="Letter")
    table.create("deck", "Fate", cards=[{"title": f"Card {number}"} for number in range(9)])
    table.do("deck.draw", deck="Fate", hand="Ada")
    return table


def served(table, way):
    """Ada's page after each tap of a way through it, and the shared screen."""
    ada = Seated(table, "Ada")
    ada.players.roller = RandomRoller(5)
    pages = [ada.page, Seated(table, "Shared screen").page]
    for label in way:
        ada.tap(label)
        pages.append(ada.page)

    # Each proposal has a random id.
    html = (document(page, is_screen=False) for page in pages)
    return [re.sub(r'"withdraw [0-9a-f-]{36}"', '"withdraw"', page) for page in html]


@settings(max_examples=12 * DEPTH, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from(SECRETS), st.integers(0, 8)), min_size=1, max_size=5, unique=True
    ),
    st.sampled_from(WAYS),
)
def test_secrets_change_no_byte(prepared, secrets, way):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(prepared.workspace.path, folder))
        with Workspace(copy, installed()) as workspace:
            table = Table(workspace, prepared.id)
            before = served(table, way)
            for secret, number in secrets:
                secret(table, number)
            assert served(table, way) == before


def test_what_is_public_does_change_the_page(prepared):
    before = served(prepared, ("Rifle",))
    prepared.do("encounter.effect", target="Ogre", effect="prone", **IN)
    assert all(old != new for old, new in zip(before, served(prepared, ("Rifle",)), strict=True))


def test_a_disguised_foe_keeps_its_name_through_a_whole_roll(prepared):
    prepared.do("encounter.alias", target="Ogre", alias="Shadow", **IN)
    pages = served(prepared, WAYS[3])
    assert all("Shadow" in page and "Ogre" not in page for page in pages)


def test_a_hidden_character_can_still_roll_and_no_other_player_sees_it(prepared):
    prepared.do("encounter.hide", target="Bo", hidden=True, **IN)
    Seated(prepared, "Bo").tap("Rifle", "Roll")
    assert "Bo" not in Seated(prepared, "Ada").text().split()


def test_a_foe_s_weapon_is_not_named_by_the_offer_to_sunder_it(table):
    blade = arm("Blade", "melee", 6, "engaged", "Sunder")
    Bout(table, her={"weapons": [blade]}, it={"weapons": [RIFLE | {"name": "Ogre’s own"}]})
    table.do("encounter.alias", target="Ogre", alias="Shadow", **IN)
    ada = Seated(table, "Ada")
    ada.tap("Blade", "Enter real dice", "+ Advantages", "Done", "Sunder")
    assert "Ogre" not in ada.text()


def test_the_odds_are_the_same_whatever_a_foe_s_soak(table):
    bout = Bout(table)
    table.create("adversary", "Wall", tier="nemesis", soak=20, wound_threshold=40)
    bout.do("add", adversaries=[{"adversary": "Wall"}])
    ada, odds = Seated(table, "Ada"), []
    ada.tap("Rifle")
    for name in ("Ogre", "Wall"):
        ada.tap(name)
        odds.append(ada.text("roll").partition("to hit")[2])
    assert "critical" in odds[0] and odds[0] == odds[1]
