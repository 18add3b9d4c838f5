"""Encounters: who is in them, turns, attacks and harm."""
