"""What characters and adversaries both have: skills, weapons, talents, effects and checks."""
