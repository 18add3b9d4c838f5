"""Creating a character and spending XP: costs, purchases, refunds and advice."""
