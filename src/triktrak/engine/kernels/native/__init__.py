"""Turning kernels into machine code, keeping that code, and calling it without Numba."""
