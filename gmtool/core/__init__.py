"""What every game and every front end shares. It knows no game, no toolkit and no database."""
