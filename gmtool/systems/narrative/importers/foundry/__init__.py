"""Imports the actors and items of Foundry VTT, for its Genesys and StarWarsFFG systems."""
