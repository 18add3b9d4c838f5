"""The gang builder."""
