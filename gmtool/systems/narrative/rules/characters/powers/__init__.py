"""A character's Force powers and signature abilities, and their trees."""
