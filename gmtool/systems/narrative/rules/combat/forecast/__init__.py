"""Plays a fight thousands of times, with the tracker's own rules, to see how it tends to go.

It has to be fast, and those rules are not. So each is asked once about a situation, and its answer
is kept for the next time that the same situation comes up.
"""
