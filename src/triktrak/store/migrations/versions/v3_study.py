"""Analysed matches and drills; and a series may start from any position."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def _match_link(table: str) -> sa.ForeignKeyConstraint:
    name = f"{table}_match_link"
    return sa.ForeignKeyConstraint(["match"], ["matches.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("series", sa.Column("start", sa.String))
    op.create_table(
        "matches",
        sa.Column("id", sa.String),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("series", sa.String),
        sa.Column("opening", sa.String, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="matches_key"),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="matches_owner_link"),
        sa.ForeignKeyConstraint(
            ["series"], ["series.id"], name="matches_series_link", ondelete="CASCADE"
        ),
    )
    for column in ("opening", "series", "time"):
        op.create_index(f"matches_by_{column}", "matches", [column])
    op.create_table(
        "reviews",
        sa.Column("match", sa.String),
        sa.Column("number", sa.Integer, autoincrement=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("plies", sa.Integer, nullable=False),
        sa.Column("summary", sa.JSON),
        sa.Column("review", sa.JSON),
        sa.PrimaryKeyConstraint("match", "number", name="reviews_key"),
        _match_link("reviews"),
    )
    op.create_index("reviews_by_plies", "reviews", ["plies"])
    op.create_table(
        "cards",
        sa.Column("id", sa.String),
        sa.Column("match", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("player", sa.String, nullable=False),
        sa.Column("cost", sa.Float, nullable=False),
        sa.Column("due", sa.BigInteger),
        sa.Column("memory", sa.JSON),
        sa.Column("decision", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="cards_key"),
        _match_link("cards"),
    )
    op.create_index("cards_by_match", "cards", ["match", "number"])
