"""The database: its schema, its migrations, and the rows that go in and out."""
