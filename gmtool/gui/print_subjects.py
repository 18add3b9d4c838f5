"""The ids of subjects that pages ask the print studio for.

Importing them loads no printing code.
"""

GMS_PACKET, PLAYERS_PACKET = "kit packet", "kit players"
REFERENCE = "reference"
