"""History as patches, and long lists as rows: they give back exactly what was stored."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.core.merge.patches import edits, patched
from gmtool.decks.decks import Deck
from gmtool.notes.notes import Note
from gmtool.store import changes, history
from gmtool.store.backups import Reason
from gmtool.systems import installed
from gmtool.workspace import long_lists
from gmtool.workspace.checking import check
from gmtool.workspace.workspace import Workspace
from tests.support.everything import undo_all, whole
from tests.support.table import Table, run_sql

WORDS = st.lists(
    st.sampled_from(["the quick brown fox jumps over ", "a", "ñ😀", "\n"]), max_size=40
)


@given(WORDS, WORDS)
def test_edits_turn_one_text_or_tuple_into_another(old, new):
    for before, after in ((tuple(old), tuple(new)), ("".join(old), "".join(new))):
        assert patched(before, edits(before, after)) == after


def test_edits_far_apart_do_not_take_in_what_lies_between():
    text = " ".join(map(str, range(20_000)))

    found = edits(text, f"First {text.replace('12345', 'middle')} last")

    assert [new for _, _, new in found] == ["First ", "middle", " last"]


def large_records(table, cards=120):
    table.create(
        "deck", "Big", cards=[{"title": f"Card {n}", "text": "Plain"} for n in range(cards)]
    )
    table.create("note", "Long", text=" ".join(map(str, range(1000))))


def edit_at_random(table, chance):
    ids = [card.id for card in table.view.find(Deck, "Big").cards]
    some, text = chance.sample(ids, chance.randint(1, 3)), table.view.find(Note, "Long").text
    place, word, typing = chance.randrange(len(text)), f"w{chance.random()}", chance.random() < 0.3
    match chance.randrange(6):
        case 0:
            table.do("deck.add_cards", deck="Big", cards=[{"title": word}], after=some[0])
        case 1:
            table.do("deck.remove_cards", deck="Big", cards=some[:1])
        case 2:
            table.do("deck.order_cards", deck="Big", cards=some)
        case 3:
            table.do(
                "deck.edit_cards", deck="Big", cards=ids[:2], values={"text": word}, typing=typing
            )
        case _:
            table.edit("note", "Long", typing=typing, text=text[:place] + word + text[place + 3 :])


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_undoes_and_redoes_exactly_across_restarts_and_exports(
    table, database, gmtool, tmp_path, monkeypatch, seed
):
    monkeypatch.setattr(changes, "LONGEST_CHAIN", 7)
    monkeypatch.setattr(history, "DEPTH", 25)
    chance, states = random.Random(seed), {}
    large_records(table, cards=long_lists.MOST_IN_THE_BODY + 2)
    for _ in range(70):
        edit_at_random(table, chance)
        states[table.workspace.to_undo(table.id).id] = whole(database, table.id)[1:3]
        if chance.random() < 0.15:
            table.undo()

    gmtool("export -o", tmp_path / "all.gmtool")
    [arrived] = gmtool.json("import", tmp_path / "all.gmtool")["campaigns"]
    with Workspace(database, installed()) as restarted:
        ours, copy = Table(restarted, table.id), Table(restarted, arrived["id"])
        assert check(restarted, repairs=False).findings == []
        for move in (*[Table.undo] * 20, *[Table.redo] * 20):
            move(ours), move(copy)
            expected = states[restarted.to_undo(table.id).id]
            assert whole(database, table.id)[1:3] == whole(database, copy.id)[1:3] == expected

    assert run_sql(database, "SELECT count(*) FROM change")[0][0] <= 2 * (26 + 2 * 7)


def test_history_grows_with_the_edit(table, database):
    large_records(table)
    sizes = "SELECT coalesce(length(before), 0) + length(after) FROM change ORDER BY step_id"
    chance = random.Random(0)
    for _ in range(40):
        edit_at_random(table, chance)

    deck, note, *later = [size for (size,) in run_sql(database, sizes)]
    assert min(deck, note) > 1500 and sorted(later)[len(later) * 3 // 4] < 300


def test_an_edit_of_one_card_writes_one_row(table, database):
    large_records(table)
    before = set(run_sql(database, "SELECT rowid, * FROM part"))

    table.do("deck.edit_cards", deck="Big", cards=["Card 50"], values={"text": "New"})

    assert len(set(run_sql(database, "SELECT rowid, * FROM part")) - before) == 1


def test_cards_keep_their_order_when_many_go_into_one_gap(table, database):
    large_records(table)
    for number in range(40):
        table.do("deck.add_cards", deck="Big", cards=[{"title": f"New {number}"}], after="Card 0")

    with Workspace(database, installed()) as restarted:
        titles = [card.title for card in restarted.view(table.id).find(Deck, "Big").cards]
    assert titles[:42] == ["Card 0", *(f"New {n}" for n in reversed(range(40))), "Card 1"]


def test_a_large_deck_is_found_by_its_cards_in_a_duplicate_too(table, gmtool):
    large_records(table)
    table.do("deck.edit_cards", deck="Big", cards=["Card 50"], values={"text": "El clérigo"})
    table.workspace.campaigns.duplicate(table.id, "Twin")
    table.do("record.delete", kind="deck", record="Big")

    assert [hit["name"] for hit in gmtool.json("search -c Twin 'big cleri plain'")] == ["Big"]
    assert gmtool.json("search -c Twin lerigo") == gmtool.json("search -c Test clerigo") == []
    table.undo()
    assert [entry.name for entry in table.view.search(Deck, "clerigo")] == ["Big"]


@pytest.mark.parametrize("source", ["history", "backup"])
@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM part WHERE body LIKE '%Card 7%'",
        "UPDATE part SET body = '{' WHERE body LIKE '%Card 7%'",
        "UPDATE record SET body = '{'",
    ],
)
def test_a_large_record_is_repaired_to_its_last_state(table, database, damage, source):
    large_records(table)
    chance = random.Random(0)
    for _ in range(20):
        edit_at_random(table, chance)
    before = whole(database, table.id)
    if source == "backup":
        table.workspace.backups.make(Reason.MANUAL)
        run_sql(database, "DELETE FROM change")
    run_sql(database, damage)

    verdict = check(table.workspace)

    assert verdict.findings and verdict.is_sound and whole(database, table.id) == before


def test_a_damaged_patch_costs_only_undo_and_later_edits_start_afresh(table, database):
    large_records(table)
    for word in "abc":
        table.edit("note", "Long", text=table.view.find(Note, "Long").text + word)
    run_sql(database, "UPDATE change SET after = x'00' WHERE step_id = 4")
    text = table.view.find(Note, "Long").text

    table.edit("note", "Long", text=text + "d")

    assert check(table.workspace).is_sound and undo_all(table) == 1
    assert table.view.find(Note, "Long").text == text
