"""Notes, the links between records, and game sessions. Every game uses them."""
