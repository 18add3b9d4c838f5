"""The boxes of a note's task lists, which a click ticks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.notes.markdown import TICKS, Part

_TASK = re.compile(r"^[ \t>]*(?:(?:[-+*]|\d+[.)])[ \t]+)+\[([ xX])\] +\S", re.MULTILINE)


def with_tasks_numbered(parts: Sequence[Part], text: str) -> list[Part]:
    """Left alone if the text has look-alikes, as in code, so that no click ticks the wrong one."""
    numbered = list(parts)
    boxes = [place for place, one in enumerate(parts) if one.block.marker in TICKS.values()]
    if len(boxes) == len(_TASK.findall(text)):
        for task, place in enumerate(boxes):
            numbered[place] = replace(parts[place], task=task)
    return numbered


def with_task_toggled(text: str, task: int) -> str:
    box = list(_TASK.finditer(text))[task]
    return text[: box.start(1)] + ("x" if box[1] == " " else " ") + text[box.end(1) :]
