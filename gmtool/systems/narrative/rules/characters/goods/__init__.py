"""What a character or the stash owns: equipment, its attachments, and money."""
