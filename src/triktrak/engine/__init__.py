"""Judging positions and choosing plays."""
