"""What pages ask the print studio for. Asking must load no printing code."""

GMS_PACKET, PLAYERS_PACKET = "kit packet", "kit players"
REFERENCE = "reference"
