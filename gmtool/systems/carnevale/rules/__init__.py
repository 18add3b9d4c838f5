"""The rules of Carnevale."""
