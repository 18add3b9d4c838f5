"""The few dialogs. None of them opens during play."""
