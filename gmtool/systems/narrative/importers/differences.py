"""Reports where a character's file gives other figures than the rules do."""

from collections.abc import Iterable, Iterator

from gmtool.core.messages import Message, msg, series
from gmtool.core.translation import signed
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.profiles.perks import figure_label


def differences(character: Character, figures: Iterable[str]) -> Iterator[Message]:
    """Yields one warning if any of these figures had to be offset to match the file."""
    offsets = character.offsets
    if told := [
        series((figure_label(figure), signed(offsets[figure])), " ")
        for figure in figures
        if figure in offsets
    ]:
        yield msg(
            "The file’s figures were kept, though they differ from the rules: {figures}.",
            figures=series(told),
        )
