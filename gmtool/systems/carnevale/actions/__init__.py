"""The actions of Carnevale."""

from gmtool.core.actions import actions_in
from gmtool.systems.carnevale.actions import corrections, gangs, rolling, scoring, set_up, turns

ACTIONS = actions_in(gangs, set_up, turns, rolling, corrections, scoring)
