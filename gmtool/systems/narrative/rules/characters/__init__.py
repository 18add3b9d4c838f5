"""Player characters: what they are built from, their XP ledger, and their final figures."""
