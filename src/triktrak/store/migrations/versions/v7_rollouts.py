"""Rollouts that are kept."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "rollouts",
        sa.Column("id", sa.String),
        *(sa.Column(name, sa.String, nullable=False) for name in ("owner", "white", "black")),
        sa.Column("plan", sa.JSON, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("games", "done")),
        sa.Column("is_paused", sa.Boolean, nullable=False),
        sa.Column("sums", sa.JSON, nullable=False),
        sa.Column("verdict", sa.JSON),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="rollouts_key"),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="rollouts_owner_link"),
    )
    op.create_index("rollouts_by_owner", "rollouts", ["owner", "white"])
