"""What is drawn: colours, icons, dice and symbols, emoji, and the framing of pictures."""
