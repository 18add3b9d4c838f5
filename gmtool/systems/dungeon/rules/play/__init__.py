"""The moves of the game, and the referee that checks and plays them."""
