"""Work for a worker process, which must be able to import it."""

import os

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.combat.forecast.blows import wheel_for
from gmtool.systems.narrative.rules.dice.odds import with_triumph


def process_id(progress):
    yield os.getpid()


def endless(progress):
    yield "begun"
    while True:
        progress(1, 2)


def refusing(progress):
    raise Refused(msg("There is nothing to undo."))


def dividing_by_zero(progress):
    yield 1 / 0


def dying(progress):
    os._exit(1)


def forgetting_the_odds(progress):
    wheel_for.cache_clear()
    with_triumph.cache_clear()
    return ()
