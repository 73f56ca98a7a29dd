"""A match is found again by its first or its last rolls, which a corrected play leaves alone."""

import json

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

_ROLLS = 4


def upgrade() -> None:
    op.add_column("matches", sa.Column("ending", sa.String))
    op.add_column("matches", sa.Column("size", sa.Integer))
    for column in ("ending", "owner"):
        op.create_index(f"matches_by_{column}", "matches", [column])
    matches = sa.table("matches", *map(sa.column, ("id", "record", "opening", "ending", "size")))
    connection = op.get_bind()
    for key in connection.scalars(sa.select(matches.c.id)).all():
        text = connection.scalar(sa.select(matches.c.record).filter_by(id=key)) or ""
        rolls = _rolls(text)
        keys = {"opening": " ".join(rolls[:_ROLLS]), "ending": " ".join(rolls[-_ROLLS:])}
        connection.execute(matches.update().filter_by(id=key).values(**keys, size=len(text)))


def _rolls(text: str) -> list[str]:
    """None of a damaged record, which stays as it is."""
    try:
        turns = [turn for game in json.loads(text)["games"] for turn in game["turns"]]
        return [str(turn["roll"]) for turn in turns if "play" in turn]
    except (ValueError, LookupError, TypeError):
        return []
