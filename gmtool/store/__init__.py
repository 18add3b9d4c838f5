"""The SQLite file: its tables, history, search index and migrations. It holds bodies as text."""
