"""Whom each live table waits for, and until when."""

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"


def upgrade() -> None:
    op.add_column("series", sa.Column("awaited", sa.String))
    op.add_column("series", sa.Column("deadline", sa.BigInteger))
    op.add_column("series", sa.Column("is_slow", sa.Boolean))
    op.add_column("series", sa.Column("turn", sa.JSON(none_as_null=True)))
    for column in ("awaited", "deadline", "is_slow"):
        op.create_index(f"series_by_{column}", "series", [column])
    # A server looks at each table whose deadline has passed, and then fills in its columns.
    op.execute(
        "UPDATE series SET deadline = 0 WHERE open_game > 0 AND id IN (SELECT series FROM seats)"
    )
