"""Judging what people play."""
