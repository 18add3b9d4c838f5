"""Joins a campaign's undo history with the steps that it made in its library."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gmtool.core.messages import Message, msg
from gmtool.core.models import new_id
from gmtool.workspace.workspace import Done, Step, Workspace

_LINKED = "linked "


def linking_key() -> str:
    """Returns a merge key for steps in a campaign and its library that are undone as one."""
    return _LINKED + new_id()


def are_linked(step: Step, other: Step) -> bool:
    return step.merge_key == other.merge_key and step.merge_key.startswith(_LINKED)


@dataclass(frozen=True)
class JointHistory:
    """A campaign's steps and its steps in the library, as one sequence for undo and redo."""

    workspace: Workspace
    campaign_id: str
    library_id: str

    def to_undo(self) -> Step | None:
        return max(self._ours(self.workspace.to_undo), key=lambda step: step.id, default=None)

    def to_redo(self) -> Step | None:
        last = self.to_undo()
        steps = (
            step for step in self._ours(self.workspace.to_redo) if last is None or step.id > last.id
        )
        return min(steps, key=lambda step: step.id, default=None)

    def undo_label(self) -> Message | None:
        """The label of what would be undone. Only an import makes linked steps."""
        steps = self._ours(self.workspace.to_undo)
        if len(steps) == 2 and are_linked(*steps):
            return msg("the import")
        return max(steps, key=lambda step: step.id).label if steps else None

    def undo(self) -> Done | None:
        return self._travel(self.to_undo, self.workspace.undo)

    def redo(self) -> Done | None:
        return self._travel(self.to_redo, self.workspace.redo)

    def _travel(
        self, next_step: Callable[[], Step | None], move: Callable[[str], Done]
    ) -> Done | None:
        """Moves over one step, and over any that are linked to it."""
        first = next_step()
        if first is None:
            return None

        done = move(first.campaign_id)
        while (step := next_step()) and are_linked(first, step):
            done = replace(done, touched=done.touched | move(step.campaign_id).touched)
        return done

    def latest(self, limit: int) -> list[Step]:
        shared = self.workspace.history(self.library_id, limit)
        steps = self.workspace.history(self.campaign_id, limit)
        steps += [step for step in shared if step.made_in == self.campaign_id]
        return sorted(steps, key=lambda step: step.id)[-limit:]

    def _ours(self, next_step: Callable[[str], Step | None]) -> list[Step]:
        own, shared = next_step(self.campaign_id), next_step(self.library_id)
        is_ours = shared is not None and shared.made_in == self.campaign_id
        return list(filter(None, (own, shared if is_ours else None)))
