"""The forecast of a fight that is being prepared."""
