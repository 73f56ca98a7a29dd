"""Who plays whom in a tournament, and who leads it."""
