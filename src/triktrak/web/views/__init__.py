"""What the server sends: all that the board draws, so that it needs no rules of its own."""
