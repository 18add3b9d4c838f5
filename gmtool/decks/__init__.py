"""Cards, decks, piles and deck files. Every game has them."""
