"""Errors of the service."""

from ..rules.errors import TriktrakError


class ForbiddenError(TriktrakError):
    """Something that this player may not do."""


class BusyError(TriktrakError):
    """More work or data than the service takes on."""
