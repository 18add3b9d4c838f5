"""Copies a record and its dependencies to another campaign, directly or as a file."""

from collections.abc import Sequence
from pathlib import Path

from gmtool.core.actions import Action, Outcome, View
from gmtool.core.messages import Message, msg
from gmtool.core.models import Model, new_id, without_gm_notes
from gmtool.core.names import unused
from gmtool.core.records import Campaign, Place, Record, is_shipped
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.decks.decks import Deck
from gmtool.decks.feeds import as_it_stands, fed_records, find_source
from gmtool.decks.layouts.layouts import CardLayout, as_it_arrives
from gmtool.notes.separation import open_text
from gmtool.workspace import snapshots
from gmtool.workspace.exports.archive_format import Manifest
from gmtool.workspace.exports.packing import Packed, pack
from gmtool.workspace.views import StagedView
from gmtool.workspace.workspace import Done, Workspace


def share_record(
    workspace: Workspace, campaign_id: str, place: Place, path: Path, *, secrets: bool = False
) -> Packed:
    view = workspace.view(campaign_id)
    records = _records_to_share(view, place, secrets=secrets)
    manifest = Manifest(
        holds="records",
        system=view.campaign.rule_set,
        id=records[0].id,
        name=records[0].name,
        secrets=secrets,
    )
    return pack(workspace, path, manifest, list(map(snapshots.of, records)))


def takers(workspace: Workspace, campaign_id: str, kind: type[Record]) -> list[Campaign]:
    """The other campaigns into which a record of this kind can be copied."""
    others = (campaign for campaign in workspace.campaigns.all() if campaign.id != campaign_id)
    return [other for other in others if kind in workspace.systems.of(other.rule_set).kinds]


def copied(done: Done, target: Campaign) -> Message:
    return msg(
        "**{name}** is now in {campaign} too.", name=done.result["name"], campaign=target.name
    )


def copy_record(workspace: Workspace, campaign_id: str, place: Place, target_id: str) -> Done:
    """Copies a record to another campaign, as a step there. Pictures are shared, not copied."""
    view = workspace.view(campaign_id)
    records = _records_to_share(view, place, secrets=True)
    check_game(workspace, view.campaign.rule_set, target_id, {record.kind for record in records})

    def run(target: View, args: Model, roller: Roller) -> Outcome:
        first, *others = beside_any_twin(target, _with_own_layouts(target, records), records[0].id)
        label = msg("copy {name} here", name=first.name)
        return Outcome(label, put=(first, *others), result={"id": first.id, "name": first.name})

    return workspace.perform(target_id, Action("record.copy", "", Model, run), made_in=campaign_id)


def _with_own_layouts(target: View, records: list[Record]) -> list[Record]:
    """Gives a deck the layout that it has now, though the target may have an older copy."""
    for layout in [record for record in records[1:] if isinstance(record, CardLayout)]:
        arrived = as_it_arrives(target, layout)
        records = [
            arrived if record.id == layout.id else _with_id(record, layout.id, arrived.id)
            for record in records
        ]
    return records


def as_shared(view: View, record: Record, *, secrets: bool) -> Record:
    """Prepares a record for sharing. A deck that follows records gets its cards as its own."""
    if isinstance(record, Deck) and record.feed and not secrets:
        source = find_source(view.system, record.feed.source)
        fed = [
            as_shared(view, followed, secrets=False)
            for followed in fed_records(view, source, record.feed)
        ]
        record = record.but(cards=tuple(source.cards(view, fed)), feed=None)
    elif isinstance(record, Deck):
        record = as_it_stands(view, record)

    if secrets:
        return record
    # Its origin names files and books, and may hold an earlier name.
    return without_gm_notes(record.for_a_player(view), open_text).but(origin=None)


def _records_to_share(view: View, place: Place, *, secrets: bool) -> list[Record]:
    """Returns a record, then its dependencies. A note's links are left, as they may be secret."""
    first = view.find_anywhere(view.system.kind(place.kind), place.id)
    if first.is_internal:
        raise Refused(msg("{name} is part of another record, and goes with it.", name=first.name))

    records = [as_shared(view, first, secrets=secrets)]
    for record in records:
        needed = (
            own_record(scope, reference.id)
            for reference in record.references()
            for scope in view.scopes()
        )
        for other in filter(None, (*needed, *(record.companions(view) if secrets else ()))):
            if all(listed.id != other.id for listed in records):
                records.append(as_shared(view, other, secrets=secrets))
    return records


def own_record(view: View, record_id: str) -> Record | None:
    """Finds a record of any kind by id. An unedited built-in entry counts as absent."""
    found = next(filter(None, (view.get(kind, record_id) for kind in view.system.kinds)), None)
    if found and is_shipped(record_id):
        return None if found in view.system.shipped(view.campaign.rule_set, type(found)) else found
    return found


def _out_of_play(records: Sequence[Record], chief_id: str) -> list[Record]:
    """Takes the main record out of play, as a fight's reset would overwrite the target's party."""
    chief = next(record for record in records if record.id == chief_id).fresh()
    needed = {reference.id for reference in chief.references()}
    others = (record for record in records if record.id != chief_id)
    return [chief, *(other for other in others if other.id in needed or not other.is_internal)]


def check_game(workspace: Workspace, rule_set: str, target_id: str, kinds: set[str]) -> None:
    source, target = workspace.systems.of(rule_set), workspace.view(target_id).system
    if not all(source.kind(kind) in target.kinds for kind in kinds):
        game = workspace.systems.rule_set(rule_set).name
        raise Refused(msg("This needs a campaign of {game}.", game=game))


def beside_any_twin(target: View, records: Sequence[Record], chief_id: str) -> list[Record]:
    """Returns the records that the target lacks.

    The main one always comes, with a free id and name.
    """
    if chief_id and (is_shipped(chief_id) or own_record(target, chief_id)):
        fresh_id = new_id()
        records = [_with_id(record, chief_id, fresh_id) for record in records]
        chief_id = fresh_id

    new = [record.travelling() for record in records if not own_record(target, record.id)]
    if chief_id and any(
        own_record(target, record.id) for record in records if not record.is_internal
    ):
        new = _out_of_play(new, chief_id)
    for place, record in enumerate(new):
        if record.id == chief_id or isinstance(record, CardLayout):
            taken = [entry.name for entry in target.entries(type(record))]
            new[place] = record.but(name=unused(record.name, taken))

    staged = StagedView(target, new)
    for record in (record for record in new if not record.is_internal):
        record.check_place(staged)
    return new


def _with_id(record: Record, old: str, new: str) -> Record:
    """Replaces an id throughout a record, and as the prefix of a companion's own id."""
    snapshot = snapshots.of(record)
    body = snapshot.body.replace(f'"{old}"', f'"{new}"')
    if record.is_internal and record.id.startswith(f"{old}-"):
        body = body.replace(f'"{record.id}"', f'"{new}{record.id.removeprefix(old)}"')
    return snapshots.read(type(record), snapshot._replace(body=body))
