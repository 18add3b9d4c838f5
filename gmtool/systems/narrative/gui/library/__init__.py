"""The library: reference material to browse, edit and choose from."""
