"""Players have names and devices, a series has a result, and a review's decisions are rows."""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from triktrak.analysis.review import GameReview
from triktrak.store.database import SIGNS_OF_DAMAGE
from triktrak.store.decisions import decision_rows
from triktrak.store.summaries import loaded

revision = "6"
down_revision = "5"

_CAUSES = {"forfeit": "leaving", "timeout": "time", "absence": "claim"}
_OTHER = {"white": "black", "black": "white"}


def _table(name: str, plain: str, in_json: str = "") -> sa.TableClause:
    json_columns = (sa.column(each, sa.JSON(none_as_null=True)) for each in in_json.split())
    return sa.table(name, *map(sa.column, plain.split()), *json_columns)


_PLAYERS = _table("players", "id name")
_SEATS = _table("seats", "series colour player seen")
_SERIES = _table("series", "id to_points to_games version open_game winner cause", "seats")
_ACTIONS = _table("actions", "series number", "action")
_GAMES = _table("games", "series number", "summary")
_MATCHES = _table("matches", "id series record size", "summary")
_REVIEWS = _table("reviews", "match number plies", "summary review")


def upgrade() -> None:
    connection = op.get_bind()
    _add_devices(connection)
    op.add_column("series", sa.Column("winner", sa.String))
    op.add_column("series", sa.Column("cause", sa.String))
    # A damaged row stays as it is, and is reported when somebody opens it.
    for row in connection.execute(_SERIES.select().where(_SERIES.c.open_game.is_(None))).all():
        with suppress(*SIGNS_OF_DAMAGE):
            _add_series_result(connection, row)
    for key in connection.scalars(sa.select(_MATCHES.c.id)).all():
        with suppress(*SIGNS_OF_DAMAGE):
            _add_match_result(connection, key)
    _add_decisions(connection)


def _add_devices(connection: sa.Connection) -> None:
    op.add_column("players", sa.Column("name", sa.String))
    op.create_table(
        "devices",
        sa.Column("id", sa.String),
        sa.Column("player", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("id", name="devices_key"),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name="devices_player_link"),
    )
    op.create_index("devices_by_player", "devices", ["player"])
    op.execute("INSERT INTO players (id) SELECT player FROM seats EXCEPT SELECT id FROM players")
    op.execute("INSERT INTO devices SELECT id, 'local' FROM local_keys")
    op.execute(
        "INSERT INTO devices SELECT id, id FROM players"
        " WHERE id <> 'local' AND id NOT IN (SELECT id FROM local_keys)"
    )
    op.drop_table("local_keys")
    held = sa.select(_SEATS.c.player, _SEATS.c.colour, _SERIES.c.seats).where(
        _SEATS.c.series == _SERIES.c.id
    )
    for player, colour, seats in connection.execute(held.order_by(_SEATS.c.seen)).all():
        with suppress(*SIGNS_OF_DAMAGE):
            if name := seats[colour]["name"]:
                connection.execute(_PLAYERS.update().filter_by(id=player).values(name=name))


def _by_score(white: int, black: int) -> tuple[str | None, str]:
    return None if white == black else "white" if white > black else "black", "score"


def _last_game(connection: sa.Connection, key: str) -> Any:
    return connection.execute(
        _GAMES.select().filter_by(series=key).order_by(_GAMES.c.number.desc())
    ).first()


def _add_series_result(connection: sa.Connection, series: Any) -> None:
    """Work the result out from the last game and the last two actions, with no replay."""
    log = (
        sa.select(_ACTIONS.c.action).filter_by(series=series.id).order_by(_ACTIONS.c.number.desc())
    )
    (last, before), game = connection.scalars(log.limit(2)).all(), _last_game(connection, series.id)
    summary, has_length = game.summary, series.to_points or series.to_games
    forfeit = _CAUSES.get(last["kind"])
    if not (forfeit or has_length):
        return
    winner, cause = _by_score(summary["score"]["white"], summary["score"]["black"])
    in_a_game = forfeit and not summary["ending"] and before["kind"] not in ("accept", "pass")
    if in_a_game:
        same = _GAMES.update().filter_by(series=series.id, number=game.number)
        connection.execute(same.values(summary=summary | {"forfeit": forfeit}))
    if forfeit and (in_a_game or has_length):
        winner, cause = _OTHER[last["colour"]], forfeit
    connection.execute(_SERIES.update().filter_by(id=series.id).values(winner=winner, cause=cause))


def _add_match_result(connection: sa.Connection, key: str) -> None:
    match = connection.execute(_MATCHES.select().filter_by(id=key)).one()
    summary, text = match.summary, match.record
    result = (
        _by_score(*summary["score"]) if 0 < summary["length"] <= max(summary["score"]) else None
    )
    series = connection.execute(_SERIES.select().filter_by(id=match.series)).first()
    if series and series.cause:
        record, game = json.loads(text), _last_game(connection, series.id)
        if len(record["games"]) == game.number:  # else it was analysed before the series ended
            result = series.winner, series.cause
            record["result"] = {"winner": series.winner, "cause": series.cause}
            if forfeit := game.summary.get("forfeit"):
                record["games"][-1]["result"]["forfeit"] = forfeit
            text = json.dumps(record, ensure_ascii=False)
    changes = {"summary": summary | {"result": result}, "record": text, "size": len(text)}
    connection.execute(_MATCHES.update().filter_by(id=key).values(changes))


def _add_decisions(connection: sa.Connection) -> None:
    decisions = op.create_table(
        "decisions",
        sa.Column("match", sa.String),
        *(sa.Column(name, sa.Integer, autoincrement=False) for name in ("number", "place")),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("colour", "rules", "subject", "kind")
        ),
        *(sa.Column(name, sa.String) for name in ("person", "card")),
        sa.Column("cost", sa.Float, nullable=False),
        sa.Column("decision", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("match", "number", "place", name="decisions_key"),
        sa.ForeignKeyConstraint(
            ["match"], ["matches.id"], name="decisions_match_link", ondelete="CASCADE"
        ),
    )
    reviewed = sa.select(_REVIEWS.c.match, _REVIEWS.c.number).where(_REVIEWS.c.plies >= 0)
    for key, number in connection.execute(reviewed).all():
        game = {"match": key, "number": number}
        review = connection.scalar(sa.select(_REVIEWS.c.review).filter_by(**game))
        summary = connection.scalar(sa.select(_MATCHES.c.summary).filter_by(id=key))
        try:
            people = dict(zip(_OTHER, summary["people"], strict=True))
            rows = decision_rows(key, number, loaded(GameReview, review).decisions)
        except SIGNS_OF_DAMAGE:  # the game is analysed again
            connection.execute(_REVIEWS.update().filter_by(**game).values(plies=-1, summary=None))
            continue
        if rows:
            connection.execute(
                decisions.insert(), [row | {"person": people[row["colour"]]} for row in rows]
            )
    for column in ("card", "cost"):
        op.create_index(f"decisions_by_{column}", "decisions", [column])
    op.execute("DELETE FROM cards WHERE due IS NULL")
    for table, columns in (("reviews", ["review"]), ("cards", ["player", "cost", "decision"])):
        with op.batch_alter_table(table) as batch:
            for column in columns:
                batch.drop_column(column)
