"""Plays many games with a fixed strategy, to judge a pair of decks."""
