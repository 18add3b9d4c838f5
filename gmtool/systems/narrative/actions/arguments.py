"""The arguments that many actions share."""

from gmtool.core.models import Model


class InEncounter(Model):
    encounter: str


class OnTarget(InEncounter):
    target: str
