"""Plays a fight thousands of times, with the tracker's own rules, to see how it tends to go.

Those rules are too slow to call for every roll, so their result for each situation is cached.
"""
