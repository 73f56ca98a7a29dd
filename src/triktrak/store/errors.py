"""Errors of the database."""

from ..rules.errors import TriktrakError


class NotFoundError(TriktrakError, LookupError):
    """Something that is not stored, or that belongs to another player."""


class StoreError(TriktrakError):
    """The stored games cannot be read or written."""
