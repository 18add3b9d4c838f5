"""The application's dialogs. None of them opens during play."""
