"""Notes and collections, and the columns by which decisions are searched."""

from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from triktrak.analysis.review import Decision
from triktrak.store.database import SIGNS_OF_DAMAGE
from triktrak.store.features import features
from triktrak.store.summaries import loaded

revision = "9"
down_revision = "8"

_FEATURES = {
    **dict.fromkeys(("position", "board", "score", "cube"), sa.String),
    **dict.fromkeys(("pips", "their_pips", "away", "their_away", "doublings"), sa.Integer),
    "is_race": sa.Boolean,
}
_SEARCHED = (
    *("cost", "match", "number", "place", "colour", "person", "rules", "subject", "kind"),
    *("board", "score", "cube", "pips", "their_pips", "away", "their_away", "doublings", "is_race"),
)


def upgrade() -> None:
    _add_library()
    _add_features(op.get_bind())


def _add_library() -> None:
    op.create_table(
        "notes",
        *(sa.Column(name, sa.String) for name in ("owner", "id")),
        sa.Column("written", sa.String, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("text", "tags")),
        sa.PrimaryKeyConstraint("owner", "id", name="notes_key"),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="notes_owner_link"),
    )
    op.create_table(
        "collections",
        sa.Column("id", sa.String),
        *(sa.Column(name, sa.String, nullable=False) for name in ("owner", "name")),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="collections_key"),
        sa.ForeignKeyConstraint(["owner"], ["players.id"], name="collections_owner_link"),
    )
    op.create_index("collections_by_owner", "collections", ["owner"])
    op.create_table(
        "collected",
        *(sa.Column(name, sa.String) for name in ("collection", "id")),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("written", sa.String, nullable=False),
        sa.Column("due", sa.BigInteger),
        sa.Column("memory", sa.JSON(none_as_null=True)),
        sa.PrimaryKeyConstraint("collection", "id", name="collected_key"),
        sa.ForeignKeyConstraint(
            ["collection"], ["collections.id"], name="collected_collection_link", ondelete="CASCADE"
        ),
    )


def _add_features(connection: sa.Connection) -> None:
    for name, kind in _FEATURES.items():
        op.add_column("decisions", sa.Column(name, kind))
    table = sa.table(
        "decisions",
        *map(sa.column, ("match", "number", "place")),
        sa.column("decision", sa.JSON),
        *(sa.column(name, kind) for name, kind in _FEATURES.items()),
    )
    which = (table.c[name] == sa.bindparam(f"its_{name}") for name in ("match", "number", "place"))
    update = table.update().where(*which)
    for key in connection.scalars(sa.select(table.c.match).distinct()).all():
        changes = []
        for row in connection.execute(table.select().filter_by(match=key)).all():
            with suppress(*SIGNS_OF_DAMAGE):  # it is reported when somebody opens its game
                found = features(loaded(Decision, row.decision).situation)
                place = {"its_match": key, "its_number": row.number, "its_place": row.place}
                changes.append(place | {name: found[name] for name in _FEATURES})
        if changes:
            connection.execute(update, changes)
    op.drop_index("decisions_by_cost", "decisions")
    op.create_index("decisions_for_search", "decisions", [*_SEARCHED])
    op.create_index("decisions_by_position", "decisions", ["position"])
