"""The routes of a club. They need a server, so the site has none of them."""
