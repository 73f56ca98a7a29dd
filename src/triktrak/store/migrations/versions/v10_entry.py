"""Drafts of matches that are being entered."""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.create_table(
        "drafts",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("entry", sa.JSON, nullable=False),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="drafts_key"),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="drafts_owner_link"),
    )
    op.create_index("drafts_by_owner", "drafts", ["owner"])
