"""The encounters page, and the tracker of one fight."""
