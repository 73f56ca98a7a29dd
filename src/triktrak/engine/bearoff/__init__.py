"""Short bear-offs, solved on demand for any stakes."""
