"""The types and functions that all games and front ends share. It has no game, Qt or SQL."""
