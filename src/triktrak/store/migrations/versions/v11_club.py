"""A club with its members, results and ladders; devices that can be revoked, and noted seals."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def _needed(kind: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names.split()]


def _table(name: str, key: str, links: dict[str, str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        *columns,
        sa.PrimaryKeyConstraint(*key.split(), name=f"{name}_key"),
        *(
            sa.ForeignKeyConstraint([column], [f"{other}.id"], name=f"{name}_{column}_link")
            for column, other in links.items()
        ),
    )


def _fixed_number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, autoincrement=False)


def upgrade() -> None:
    op.add_column("devices", sa.Column("label", sa.String))
    op.add_column("devices", sa.Column("seen", sa.BigInteger))
    op.add_column("devices", sa.Column("is_revoked", sa.Boolean))
    noted = *_needed(sa.String, "owner series"), *_needed(sa.JSON, "note")
    _table("seals", "owner series", {"owner": "players"}, *noted)
    _add_members()
    _add_results()
    _add_ladders()


def _add_members() -> None:
    terms = *_needed(sa.String, "name"), *_needed(sa.Boolean, "is_public")
    _table("club", "id", {}, _fixed_number("id"), *terms)
    _table(
        "members",
        "id",
        {"merged_into": "members"},
        *_needed(sa.String, "id name key state"),
        *_needed(sa.Boolean, "is_organiser shows_pr"),
        sa.Column("merged_into", sa.String),
    )
    op.create_index("members_by_key", "members", ["key"])
    _table("member_names", "key", {"member": "members"}, *_needed(sa.String, "key member"))
    _table(
        "member_players",
        "player",
        {"player": "players", "member": "members"},
        *_needed(sa.String, "player member"),
        *_needed(sa.BigInteger, "time"),
    )
    op.create_index("member_players_by_member", "member_players", ["member"])
    _table(
        "club_links",
        "id",
        {"member": "members"},
        *_needed(sa.String, "id kind"),
        sa.Column("member", sa.String),
        *_needed(sa.BigInteger, "expires"),
    )


def _add_results() -> None:
    _table(
        "results",
        "id",
        dict.fromkeys(["winner", "loser", "entered_by"], "members"),
        *_needed(sa.Integer, "id"),
        *_needed(sa.Date, "day"),
        *_needed(sa.String, "winner loser"),
        *_needed(sa.Integer, "length"),
        *_needed(sa.String, "rules state"),
        *(sa.Column(name, sa.String) for name in ("entered_by", "series", "line")),
    )
    op.create_index("results_by_day", "results", ["day", "id"])
    op.create_index("results_by_state", "results", ["state", "day", "id"])
    for column in ("winner", "loser"):
        op.create_index(f"results_by_{column}", "results", [column, "day"])
    for column in ("series", "line"):
        op.create_index(f"results_by_{column}", "results", [column], unique=True)
    record = _fixed_number("result"), *_needed(sa.Text, "record")
    _table("result_records", "result", {"result": "results"}, *record)
    _table(
        "club_log",
        "id",
        {"actor": "members"},
        *_needed(sa.Integer, "id"),
        *_needed(sa.BigInteger, "time"),
        sa.Column("actor", sa.String),
        *_needed(sa.String, "kind"),
        *_needed(sa.JSON, "details"),
    )


def _add_ladders() -> None:
    since = *_needed(sa.String, "rules"), *_needed(sa.Date, "day")
    _table("unrated", "id", {}, *_needed(sa.Integer, "id"), *since)
    _table(
        "rating_steps",
        "member rules day result",
        {"member": "members"},
        *_needed(sa.String, "member rules"),
        *_needed(sa.Date, "day"),
        _fixed_number("result"),
        *_needed(sa.Float, "change rating"),
        *_needed(sa.Integer, "experience wins losses"),
    )
    op.create_index("rating_steps_by_day", "rating_steps", ["rules", "day"])
    _table(
        "standings",
        "rules member",
        {"member": "members"},
        *_needed(sa.String, "rules member"),
        *_needed(sa.Float, "rating"),
        *_needed(sa.Integer, "experience wins losses"),
    )
