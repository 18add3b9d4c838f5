"""The page of decks, which every game has."""
