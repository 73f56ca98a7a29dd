"""Errors of the engine."""

from ..rules.errors import TriktrakError


class NetError(TriktrakError):
    """A net or checkpoint file that cannot be used."""
