"""Exact bear-offs: fixed tables, and a solver for short bear-offs at any stakes."""
