"""The boxes of a note's task lists, which a click ticks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.notes.markdown import TICKS, Part

_TASK = re.compile(r"^[ \t>]*(?:(?:[-+*]|\d+[.)])[ \t]+)+\[([ xX])\] +\S", re.MULTILINE)
_CODE = re.compile(r"^[ \t>]*(```|~~~).*?(^[ \t>]*\1|\Z)", re.MULTILINE | re.DOTALL)


def with_tasks_numbered(parts: Sequence[Part], text: str) -> list[Part]:
    """Left alone if the text has look-alikes, so that no click ticks the wrong one."""
    numbered = list(parts)
    boxes = [place for place, one in enumerate(parts) if one.block.marker in TICKS.values()]
    if len(boxes) == len(_tasks(text)):
        for task, place in enumerate(boxes):
            numbered[place] = replace(parts[place], task=task)
    return numbered


def with_task_toggled(text: str, task: int) -> str:
    box = _tasks(text)[task]
    return text[: box.start(1)] + ("x" if box[1] == " " else " ") + text[box.end(1) :]


def _tasks(text: str) -> list[re.Match[str]]:
    """Code is blanked out letter for letter, so that places stay the same."""
    return list(_TASK.finditer(_CODE.sub(lambda code: " " * len(code[0]), text)))
