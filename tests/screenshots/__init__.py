"""Pictures of the window and of the PDFs: `python3 packaging/run.py screenshots`."""
