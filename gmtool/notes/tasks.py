"""Ticks and clears the boxes of a note's task lists."""

import re
from itertools import islice

from gmtool.notes.audience import LINE_BREAK

_BOX = re.compile(r"\[([ xX])\]")


def with_task_toggled(text: str, line: int) -> str:
    """Ticks the box on the line of that number, or clears it."""
    starts = [0, *(match.end() for match in islice(LINE_BREAK.finditer(text), line))]
    box = _BOX.search(text, starts[-1])
    if box is None:
        return text
    return text[: box.start(1)] + ("x" if box[1] == " " else " ") + text[box.end(1) :]
