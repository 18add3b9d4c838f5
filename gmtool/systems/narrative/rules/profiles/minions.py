"""Minion groups: one shared wound track, and skill that grows with numbers."""

USUAL_GROUP = 3
LARGEST_GROUP = 99
HIGHEST_GROUP_RANK = 5


def standing(size: int, threshold: int, wounds: int) -> int:
    """How many minions are left. One falls each time wounds exceed a multiple of the threshold."""
    fallen = max(0, wounds - 1) // threshold
    return max(0, size - fallen)


def next_falls_at(size: int, threshold: int, wounds: int) -> int:
    fallen = size - standing(size, threshold, wounds)
    return (fallen + 1) * threshold + 1


def group_rank(standing: int) -> int:
    return min(max(0, standing - 1), HIGHEST_GROUP_RANK)


def all_fall_at(size: int, threshold: int) -> int:
    return size * threshold + 1


def after_a_critical(size: int, threshold: int, wounds: int) -> int:
    """A group's wounds after a critical, which fells exactly one minion."""
    return min(wounds + threshold + 1, next_falls_at(size, threshold, wounds) + threshold - 1)
