"""Actions by their names, for tests that act through an open window."""

from gmtool.workspace.workspace import actions_of


def perform(campaign, name, args, **options):
    campaign.perform(actions_of(campaign.system)[name](**args), **options)


def do(play, name, **args):
    """As a tracker's panel would, on the fight or game that is open."""
    subject = "encounter" if name.startswith("encounter.") else "game"
    play.do(actions_of(play.campaign.system)[name](**{subject: play.id}, **args))
