"""The trainers remember when each card is due."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    key = "owner", "rules", "trainer", "card"
    op.create_table(
        "trainer_cards",
        *(sa.Column(name, sa.String) for name in key),
        sa.Column("begun", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("memory", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint(*key, name="trainer_cards_key"),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="trainer_cards_owner_link"),
    )
