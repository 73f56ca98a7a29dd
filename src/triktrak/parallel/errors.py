"""Errors of parallel work."""

from ..rules.errors import TriktrakError


class ClusterError(TriktrakError):
    """A Dask cluster that cannot be reached, or cannot do the work."""
