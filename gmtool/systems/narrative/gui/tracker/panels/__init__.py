"""The panels of the tracker's side column."""
