"""What the three games' trackers share."""
