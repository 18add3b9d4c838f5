"""Joins a campaign's undo history with the steps that it made in its library."""

from collections.abc import Callable
from dataclasses import dataclass

from gmtool.workspace.workspace import Step, Workspace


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

    def latest(self, limit: int) -> list[Step]:
        shared = self.workspace.history(self.library_id, limit)
        steps = self.workspace.history(self.campaign_id, limit)
        steps += [step for step in shared if step.made_in == self.campaign_id]
        return sorted(steps, key=lambda step: step.id)[-limit:]

    def _ours(self, next_step: Callable[[str], Step | None]) -> list[Step]:
        own, shared = next_step(self.campaign_id), next_step(self.library_id)
        is_ours = shared is not None and shared.made_in == self.campaign_id
        return list(filter(None, (own, shared if is_ours else None)))
