"""A club's tournaments, with their entrants and pairings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def _columns(kind: Any, names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable, autoincrement=False) for name in names.split()]


def _links(table: str, other: str, names: str) -> list[sa.ForeignKeyConstraint]:
    return [
        sa.ForeignKeyConstraint([name], [f"{other}.id"], name=f"{table}_{name}_link")
        for name in names.split()
    ]


def upgrade() -> None:
    op.create_table(
        "tournaments",
        *_columns(sa.String, "id name system rules"),
        *_columns(sa.Integer, "length"),
        *_columns(sa.Integer, "consolation_length rounds", nullable=True),
        *_columns(sa.Boolean, "is_seeded"),
        *_columns(sa.String, "clock", nullable=True),
        *_columns(sa.Boolean, "is_drawn is_finished"),
        *_columns(sa.String, "wall"),
        *_columns(sa.BigInteger, "time"),
        sa.PrimaryKeyConstraint("id", name="tournaments_key"),
    )
    op.create_index("tournaments_in_order", "tournaments", ["is_finished", "time"])
    op.create_index("tournaments_by_wall", "tournaments", ["wall"], unique=True)
    op.create_table(
        "entrants",
        *_columns(sa.String, "tournament member"),
        *_columns(sa.Integer, "seed"),
        *_columns(sa.Integer, "withdrawal", nullable=True),
        sa.PrimaryKeyConstraint("tournament", "member", name="entrants_key"),
        *_links("entrants", "tournaments", "tournament"),
        *_links("entrants", "members", "member"),
    )
    op.create_index("entrants_by_member", "entrants", ["member"])
    op.create_table(
        "pairings",
        *_columns(sa.String, "tournament"),
        *_columns(sa.Integer, "round board"),
        *_columns(sa.Boolean, "is_consolation"),
        *_columns(sa.String, "first"),
        *_columns(sa.String, "second", nullable=True),
        *_columns(sa.Boolean, "is_walkover"),
        *_columns(sa.String, "walkover_to", nullable=True),
        *_columns(sa.Integer, "result", nullable=True),
        *_columns(sa.String, "series", nullable=True),
        sa.PrimaryKeyConstraint(
            "tournament", "round", "board", "is_consolation", name="pairings_key"
        ),
        *_links("pairings", "tournaments", "tournament"),
        *_links("pairings", "members", "first second walkover_to"),
        *_links("pairings", "results", "result"),
    )
    for column in ("result", "series"):
        op.create_index(f"pairings_by_{column}", "pairings", [column], unique=True)
