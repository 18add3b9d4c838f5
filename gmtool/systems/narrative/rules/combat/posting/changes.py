"""What has happened since the last post: the news, and whatever else looks different."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gmtool.core.messages import Argument, Message, Series, Term, msg, series
from gmtool.systems.narrative.rules.combat.appearances import AIMING, disguised
from gmtool.systems.narrative.rules.combat.encounters import Mark, Seen
from gmtool.systems.narrative.rules.combat.posting.news import News, Topic, lines_about
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter


class Change(NamedTuple):
    """One line of the story of a round."""

    line: Message
    topic: Topic = Topic.DEED


def changes(
    known: ResolvedEncounter, everyone: Sequence[Seen], names: Mapping[str, str]
) -> Iterator[Change]:
    """Between fights there is only the news, since much else may have happened elsewhere."""
    unposted = [news for news in lines_about(known.encounter.news, names) if not news.posted]
    veiled = disguised(known.everyone)
    log = known.encounter.news
    if len(log) >= known.most_news and not log[0].posted:
        yield Change(msg("(Earlier events are left out.)"))
    arrivals = _arrivals(known, everyone)
    for news in unposted:
        yield from (arrivals.pop(key) for key in news.who.values() if key in arrivals)
        yield Change(news.told(names, veiled), news.topic)
    yield from arrivals.values()
    if not known.is_scene:
        yield from _differences(known, everyone, unposted)


def _arrivals(known: ResolvedEncounter, now: Sequence[Seen]) -> dict[str, Change]:
    """The line for each who has joined since the last post, by id. The first post has none."""
    if known.is_scene or not known.encounter.was_posted:
        return {}
    before = {seen.id for seen in known.encounter.posted or ()}
    return {
        seen.id: Change(msg("**{name}** joins the fight.", name=seen.name))
        for seen in now
        if seen.id not in before and not seen.is_implied
    }


def _differences(
    known: ResolvedEncounter, now: Sequence[Seen], told: Sequence[News]
) -> Iterator[Change]:
    """What the news has not told. The first post reports no departures."""
    encounter = known.encounter
    before = {seen.id: seen for seen in encounter.posted or ()}

    for seen in now:
        old = before.pop(seen.id, None)
        if old is None or seen.is_implied:
            continue

        own = [news for news in told if seen.id in (news.who.get("name"), news.who.get("victim"))]
        told_marks = {_key(mark)[0] for mark in (AIMING, *(news.mark for news in own)) if mark}
        gained, lost = _marks_only_of(seen, old, told_marks), _marks_only_of(old, seen, told_marks)
        is_a_victim = any(news.who.get("victim") == seen.id for news in own)
        is_harm_told = is_a_victim and not known.find(seen.id).combatant.fled
        if (what := _difference(old, seen, gained, lost, is_harm_told=is_harm_told)).items:
            yield Change(msg("**{name}**: {what}", name=seen.name, what=what))
            yield from _effects_of_injuries(known, seen, gained)

    for old in before.values() if encounter.was_posted else ():
        if not old.is_implied:
            yield Change(msg("**{name}** is gone.", name=old.name))


def _difference(
    old: Seen, new: Seen, gained: Sequence[Mark], lost: Sequence[Mark], *, is_harm_told: bool
) -> Series:
    is_news = old.state != new.state and not is_harm_told
    station = new.role.station if new.role else msg("on foot")
    parts = (
        _change_of_state(old.state, new.state) if is_news else None,
        msg("changes sides") if old.side is not new.side else None,
        msg("now {station}", station=station) if old.role is not new.role else None,
        *(msg("now {mark}", mark=mark.label) for mark in gained),
        *(msg("no longer {mark}", mark=mark.name) for mark in lost),
        *(motive for motive in new.motives if motive not in old.motives),
    )
    return series(parts, "; ")


def _change_of_state(old: Message, new: Message) -> Message:
    """Of a state in several parts, only those that differ."""
    was, now = (
        text.items if isinstance(text := state.args.get("text"), Series) else (state,)
        for state in (old, new)
    )
    lost = [part for part in was if part not in now]
    gained = [part for part in now if part not in was]
    if not (lost and gained):
        return msg("{old} → {new}", old=old, new=new)
    return msg("{old} → {new}", old=series(lost), new=series(gained))


def _marks_only_of(seen: Seen, other: Seen, told: set[str]) -> list[Mark]:
    """The marks that only the first has, whatever their turns, but for those already told."""
    shared = {_key(mark.name) for mark in other.marks}
    keys = ((mark, _key(mark.name)) for mark in seen.marks)
    return [mark for mark, key in keys if key not in shared and key[0] not in told]


def _key(name: Argument) -> tuple[str, ...]:
    """The parts of a mark's name, whatever the language."""
    if isinstance(name, Series):
        return tuple(part for item in name.items for part in _key(item))
    if isinstance(name, Message):
        return (name.text,)
    return (name.en if isinstance(name, Term) else str(name),)


def _effects_of_injuries(
    known: ResolvedEncounter, seen: Seen, gained: Sequence[Mark]
) -> Iterator[Change]:
    new = {_key(mark.name)[0] for mark in gained}
    for entry in (injury.entry for injury in known.find(seen.id).profile.injuries):
        if entry.name.en in new:
            line = msg("**{name}**: {what}", name=entry.name, what=entry.text_in(known.rule_set))
            yield Change(line, Topic.DETAIL)
