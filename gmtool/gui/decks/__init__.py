"""The Decks page, which every game has."""
