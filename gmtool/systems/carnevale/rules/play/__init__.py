"""The rules of a game in progress: rounds, activations, rolls and agendas."""
