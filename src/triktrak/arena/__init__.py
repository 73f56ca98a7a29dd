"""Measuring strength and speed: duels, their players, and the speed test."""
