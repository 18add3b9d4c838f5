"""Parts that many tests share."""
