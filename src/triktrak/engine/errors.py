"""Errors of the engine."""

from ..rules.errors import TriktrakError


class NetError(TriktrakError):
    """A net or checkpoint file that cannot be used."""


class ClusterError(TriktrakError):
    """A Dask cluster that cannot be reached, or cannot do the work."""
