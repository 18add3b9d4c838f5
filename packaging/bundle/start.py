"""The entry point of the PyInstaller bundle."""

import multiprocessing
import os

from gmtool.__main__ import start

# A worker process starts here too, and goes no further.
multiprocessing.freeze_support()

# What gmtool starts, such as a PDF reader or gmtool again, must not inherit the bundle's libraries.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
os.environ.pop("LD_LIBRARY_PATH", None)
if theirs := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = theirs

start()
