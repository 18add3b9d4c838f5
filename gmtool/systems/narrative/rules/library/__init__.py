"""The reference entries of a rule set's library, and looking them up."""
