"""Builds `site/`: the whole program as plain files. `docs/site.md` describes them."""
