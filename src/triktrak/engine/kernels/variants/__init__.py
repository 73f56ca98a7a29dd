"""The rules and the inputs of each way to move, for kernels. Tests hold them to `rules`."""
