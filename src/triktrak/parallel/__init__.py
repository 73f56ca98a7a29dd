"""Running work on threads or on a Dask cluster, behind one `map`."""
