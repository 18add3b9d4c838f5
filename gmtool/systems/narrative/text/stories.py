"""A profile's motivations and a character's story, put into words."""

from gmtool.core import markup
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, msg
from gmtool.core.translation import tr
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.obligation import Call
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.text.entries import titled


def moral_standing(sheet: Sheet) -> str:
    """What a character's Morality does to the Destiny pool, if anything."""
    if sheet.is_dark_sider:
        return tr("On the dark side, until over 70: turns a light Destiny point dark.")
    return tr("Adds a light Destiny point.") if sheet.is_paragon else ""


def motivation_blocks(profile: Profile) -> list[Block]:
    return [
        Block((Span(f"{facet.label}. ", bold=True), Span(text)))
        for facet, text in profile.motivations.written.items()
    ]


def motivations_and(profile: Profile, title: Argument, text: str) -> list[Block]:
    """The four motivations, and then a text. One that the text tells in full is told only so."""
    blocks, rest = [], markup.parse(text, glyph)
    for facet, words in profile.motivations.written.items():
        whole = next((block for block in rest if _tells_in_full(block, words)), None)
        if whole:
            rest.remove(whole)
        told = whole.spans if whole else (Span(words),)
        lead = f"{facet.label}{':' if told[0].bold else '.'} "
        blocks.append(Block((Span(lead, bold=True), *told)))
    return [*blocks, *(markup.headed([Span(f"{title}.", bold=True)], rest) if rest else ())]


def _tells_in_full(block: Block, words: str) -> bool:
    """Whether a paragraph has a motivation's few words as its heading, or was cut down to them."""
    written = " ".join("".join(span.text for span in block.spans).split())
    if words.endswith("…"):
        return written.startswith(words[:-1])
    return written.startswith(f"{words}.") and block.spans[0].bold


def story_blocks(sheet: Sheet) -> list[Block]:
    blocks = motivations_and(sheet, msg("Motivation"), sheet.motivation)
    for call in Call:
        for burden in call.burdens(sheet):
            blocks += titled(f"{call.label}: {burden.name} {burden.size}", burden.text)
    if sheet.morality is not None:
        blocks += titled(
            msg(
                "Morality {morality}, Conflict {conflict}",
                morality=sheet.morality,
                conflict=sheet.conflict,
            ),
            moral_standing(sheet),
        )
    return blocks
