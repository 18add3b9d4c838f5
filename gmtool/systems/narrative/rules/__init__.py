"""The rules of the narrative dice games, as pure functions over frozen data."""
