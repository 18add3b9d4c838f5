from gmtool.core.actions import Outcome, action
from gmtool.core.messages import msg
from gmtool.core.models import Model
from tests.support.snails.definition import Snail


class Crawl(Model):
    snail: str


@action("snail.crawl", "Moves a snail.")
def crawl(view, args: Crawl, roller):
    snail = view.find(Snail, args.snail)
    if snail.millimetres >= 10:
        view.forbid(msg("It has finished."))
    return Outcome(msg("crawl"), put=(snail.but(millimetres=snail.millimetres + roller.roll(6)),))


ACTIONS = (crawl,)
