"""A series may have the cube. Those stored before had none."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("series", sa.Column("cube", sa.JSON))
