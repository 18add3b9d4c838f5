"""The `.gmtool` files in which campaigns and records are exported and shared."""
