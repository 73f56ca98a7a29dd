"""Live tables: their terms and seats, the uptime for their clocks, and the local player's keys."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("series", sa.Column("terms", sa.JSON))
    op.add_column("series", sa.Column("is_public", sa.Boolean))
    op.create_table(
        "local_keys",
        sa.Column("id", sa.String),
        sa.PrimaryKeyConstraint("id", name="local_keys_key"),
    )
    uptime = op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, autoincrement=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("total", "time")),
        sa.PrimaryKeyConstraint("id", name="uptime_key"),
    )
    op.bulk_insert(uptime, [{"id": 1, "total": 0, "time": 0}])
    op.create_table(
        "seats",
        sa.Column("series", sa.String),
        sa.Column("colour", sa.String),
        sa.Column("player", sa.String, nullable=False),
        sa.Column("seen", sa.BigInteger, nullable=False),
        sa.Column("phrase", sa.String),
        sa.Column("said", sa.BigInteger),
        sa.PrimaryKeyConstraint("series", "colour", name="seats_key"),
        sa.ForeignKeyConstraint(
            ["series"], ["series.id"], name="seats_series_link", ondelete="CASCADE"
        ),
    )
    for column in ("player", "seen"):
        op.create_index(f"seats_by_{column}", "seats", [column])
