"""Players, series, their actions, and a summary of each game."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    players = op.create_table(
        "players", sa.Column("id", sa.String), sa.PrimaryKeyConstraint("id", name="players_key")
    )
    op.bulk_insert(players, [{"id": "local"}])
    op.create_table(
        "series",
        sa.Column("id", sa.String),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("seed", sa.String, nullable=False),
        sa.Column("to_points", sa.Integer),
        sa.Column("to_games", sa.Integer),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("open_game", sa.Integer),
        sa.PrimaryKeyConstraint("id", name="series_key"),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="series_owner_link"),
    )
    op.create_index("series_by_owner", "series", ["owner"])
    for table, content in (("actions", "action"), ("games", "summary")):
        op.create_table(
            table,
            sa.Column("series", sa.String),
            sa.Column("number", sa.Integer, autoincrement=False),
            sa.Column(content, sa.JSON, nullable=False),
            sa.Column("time", sa.BigInteger, nullable=False),
            sa.PrimaryKeyConstraint("series", "number", name=f"{table}_key"),
            sa.ForeignKeyConstraint(
                ["series"], ["series.id"], name=f"{table}_series_link", ondelete="CASCADE"
            ),
        )
    op.create_index("games_by_time", "games", ["time"])
