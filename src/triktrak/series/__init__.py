"""A series of games as its setup and a log of actions, with its dice, clocks and result."""
