"""The main window: its sidebar, its menus and its search."""
