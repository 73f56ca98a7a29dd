"""The JSON API: what each route takes and gives. It knows no web framework; a host mounts it."""
