"""The database: its schema, its migrations, and a repository for each kind of thing in it."""
