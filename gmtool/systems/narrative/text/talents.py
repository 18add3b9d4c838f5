"""Talents put into words: their texts or rules, how they are played, and their limited uses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.core import markup
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, Series, msg, series, spans
from gmtool.decks.card_text import written
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.free_ranks import gifts
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.prose.talent_text import shown_text
from gmtool.systems.narrative.rules.profiles.skills import of_this_game
from gmtool.systems.narrative.rules.profiles.talents import Automation, Talent, implied_by
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.shipped import lesser_forms, rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import Checks, Limit
from gmtool.systems.narrative.text.rules import check_name, check_names
from gmtool.systems.narrative.text.sentences.grammar import listed
from gmtool.systems.narrative.text.sentences.whole import sentences

_TICK_BOX = Span("[ ]", glyphs=("box",))


def title_of(talent: Talent) -> Argument:
    """A talent's name and rank, and whatever was chosen for it."""
    chosen = msg("({note})", note=check_names(talent.chosen)) if talent.chosen else None
    return series((talent.label, chosen), " ")


def explanation(talent: Talent, rule_set: str, ranks: int | None) -> Series:
    """What gmtool does with a talent. Without `ranks`, it says what each rank does."""
    skills = [
        check_name(key)
        for key in of_this_game(talent.career_skills_given, rule_set)
        if not talent.perks.career_skills
    ]
    is_open = talent.known and Checks.CHOSEN in talent.known.career_skills and not skills
    told = (
        msg("Each rank raises a characteristic by 1.") if talent.raises_characteristic else None,
        msg("Gives career skills: {skills}.", skills=listed(skills)) if skills else None,
        msg("Gives career skills of its choice.") if is_open else None,
        *sentences(talent.working_rules, rule_set, ranks, talent.choices).items,
    )
    return series(told, " ")


def limit_of(rules: Iterable[Rule]) -> Limit | None:
    """The longest limit among some rules, if it outlasts a round."""
    limits = {rule.limit for rule in rules}
    return next((limit for limit in (Limit.SESSION, Limit.FIGHT) if limit in limits), None)


def used_up(profile: Profile, source: str) -> Message | None:
    uses = [use for use in profile.spent if use.source == source]
    limits = {use.limit for use in uses}
    if Limit.SESSION in limits:
        return msg("**used in this game session**")
    if any(use.is_between_fights for use in uses):
        return msg("**used until the next fight or rest**")
    return msg("**used in this fight**") if Limit.FIGHT in limits else None


def talent_blocks(
    profile: Profile, talents: Iterable[Talent], rule_set: str, *, explained: bool = False
) -> list[Block]:
    """Talents for the screen, each with a quiet word on how it is played."""
    inborn = gifts(profile) if isinstance(profile, Character) else ()
    granted = {gift.name for gift in inborn if gift.picks or gift.talents or gift.weapons}

    blocks = []
    for talent in talents:
        # What such an ability gives is on the sheet already, so it is nothing to be reminded of.
        is_done = talent.name in granted and talent.automation is Automation.REMINDER
        how = None if is_done else talent.automation.label
        used, limit = (
            used_up(profile, profile.rule_book.source_of(talent)),
            limit_of(talent.working_rules),
        )
        left = (
            rule_terms("limit")[limit] if limit and not (_needs_its_rules(talent) or used) else None
        )
        due = msg("not chosen yet") if talent.choices_due else None
        aside = _quiet(series((how, left, due), " · "))
        marks = [*aside, *((Span(" · ", muted=True), *spans(used)) if used else ())]

        body = _body(profile, talent, rule_set, talent.times, explained=explained)
        blocks += _titled(title_of(talent), body, marks)
    return blocks


def rank_blocks(profile: Profile, talent: Talent, rule_set: str) -> list[Block]:
    """One rank of a talent, as a tree or a pyramid tells of it."""
    body = _body(profile, talent, rule_set, None if talent.rank else 1)
    return _titled(title_of(talent.but(rank=None)), body, _quiet(talent.automation.label))


def printed_blocks(profile: Profile, talents: Iterable[Talent], rule_set: str) -> list[Block]:
    """Talents for paper, with a box to tick for a limited use."""
    blocks = []
    for talent in talents:
        body = _body(profile, talent, rule_set, talent.times)
        box = tick_box(talent.working_rules, is_said=_needs_its_rules(talent))
        blocks += _titled(title_of(talent), body, box)
    return blocks


def tick_box(rules: Iterable[Rule], *, is_said: bool = True) -> list[Span]:
    """A box for a limited use, and the limit, unless a sentence has said it."""
    if (limit := limit_of(rules)) is None:
        return []
    return [_TICK_BOX] if is_said else [_TICK_BOX, *_quiet(f"\u00a0{rule_terms('limit')[limit]}")]


def card_text(profile: Profile, talent: Talent, rule_set: str) -> str:
    """The same as `printed_blocks` gives after the title, as a card's markup."""
    is_told = _needs_its_rules(talent)
    told = written(_in_full(profile, talent, rule_set, talent.times)) if is_told else ""
    text = "\n".join(filter(None, (shown_text(talent, profile), told)))
    return text + card_box(talent.working_rules, is_said=bool(told))


def card_box(rules: Iterable[Rule], *, is_said: bool = True) -> str:
    return "".join(
        f":{span.glyphs[0]}:" if span.glyphs else span.text
        for span in _spaced(tick_box(rules, is_said=is_said))
    )


def _needs_its_rules(talent: Talent) -> bool:
    """Whether its text is missing, or may say something else than what is played."""
    return not talent.text or bool(talent.rules) or talent.is_misquoted


def _in_full(profile: Profile, talent: Talent, rule_set: str, ranks: int | None) -> Series:
    """Its rules, after those of any lesser form that only its misquoted text told of."""
    forms = {form.id for form in lesser_forms(talent.name)} if talent.is_misquoted else ()
    implied = implied_by((*profile.talents, *profile.abilities)) if forms else ()
    lesser = (form for form in implied if form.known_as in forms)
    return series((explanation(form, rule_set, ranks) for form in (*lesser, talent)), " ")


def _body(
    profile: Profile, talent: Talent, rule_set: str, ranks: int | None, *, explained: bool = False
) -> list[Block]:
    text = markup.parse(shown_text(talent, profile), glyph)
    told = (
        spans(_in_full(profile, talent, rule_set, ranks))
        if explained or _needs_its_rules(talent)
        else ()
    )
    if not told:
        return text
    return [*text, Block(tuple(replace(span, italic=bool(text)) for span in told))]


def _titled(title: Argument, body: list[Block], marks: Sequence[Span]) -> list[Block]:
    *blocks, last = markup.headed([Span(f"{title}{'.' * bool(body)}", bold=True)], body)
    return [*blocks, replace(last, spans=(*last.spans, *_spaced(marks)))]


def _spaced(marks: Sequence[Span]) -> list[Span]:
    return [Span("  "), *marks] if marks else []


def _quiet(text: Argument) -> list[Span]:
    return [replace(span, muted=True) for span in spans(text)]
