"""The party: building, levelling and equipping its characters, and seeing them side by side."""
