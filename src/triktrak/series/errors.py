"""Errors at a table."""

from ..rules.errors import TriktrakError


class ConflictError(TriktrakError):
    """An action that does not fit the game as it now stands."""
