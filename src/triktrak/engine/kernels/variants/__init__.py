"""Each game's moves and net inputs, for kernels. Tests check that they agree with `rules`."""
