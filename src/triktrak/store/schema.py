"""The tables of the database. A change here needs a migration, and a new REVISION."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "5"

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "fk": "%(table_name)s_%(column_0_name)s_link",
    }
)


def _series_key() -> Column[str]:
    return Column("series", ForeignKey("series.id", ondelete="CASCADE"), primary_key=True)


players = Table("players", metadata, Column("id", String, primary_key=True))

# A player's ID is the hash of a browser's secret. These hashes stand for the local player instead.
local_keys = Table("local_keys", metadata, Column("id", String, primary_key=True))

# One row: how long any server has been running, and when that was last added to.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("total", BigInteger, nullable=False),
    Column("time", BigInteger, nullable=False),
)

# Times are milliseconds since 1970, UTC.
series = Table(
    "series",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", ForeignKey("players.id"), nullable=False),
    Column("rules", String, nullable=False),
    Column("seats", JSON, nullable=False),
    Column("seed", String, nullable=False),
    Column("to_points", Integer),
    Column("to_games", Integer),
    Column("version", Integer, nullable=False),  # how many actions it has
    Column("open_game", Integer),  # the game to go on from; null once there is nothing to resume
    Column("cube", JSON(none_as_null=True)),  # its options; null if there is none
    Column("start", String),  # an XGID, if its first game was set up
    Column("terms", JSON(none_as_null=True)),  # of a live table, and of the dice
    Column("is_public", Boolean),
    Index("series_by_owner", "owner"),
)

# Who keeps a live table, and what is known of them that is no part of the game.
seats = Table(
    "seats",
    metadata,
    _series_key(),
    Column("colour", String, primary_key=True),
    Column("player", String, nullable=False),
    Column("seen", BigInteger, nullable=False),  # in uptime, as is `said`
    Column("phrase", String),
    Column("said", BigInteger),
    *(Index(f"seats_by_{column}", column) for column in ("player", "seen")),
)

# The log, which is only ever added to. The state of a series follows from it.
actions = Table(
    "actions",
    metadata,
    _series_key(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("action", JSON, nullable=False),
    Column("time", BigInteger, nullable=False),
)

# What the history lists, so that it need not replay every log.
games = Table(
    "games",
    metadata,
    _series_key(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("summary", JSON, nullable=False),
    Column("time", BigInteger, nullable=False),
    Index("games_by_time", "time"),
)

# Matches that were imported, or played here and then analysed.
matches = Table(
    "matches",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", ForeignKey("players.id"), nullable=False),
    Column("series", ForeignKey("series.id", ondelete="CASCADE")),
    Column("opening", String, nullable=False),  # its first rolls, to find it again
    Column("ending", String),  # its last rolls
    Column("size", Integer),  # of the record, in characters
    Column("record", Text, nullable=False),  # in our JSON format, which has its own version
    Column("summary", JSON, nullable=False),
    Column("time", BigInteger, nullable=False),
    *(
        Index(f"matches_by_{column}", column)
        for column in ("opening", "ending", "owner", "series", "time")
    ),
)

NOT_REVIEWED = -1
reviews = Table(
    "reviews",
    metadata,
    Column("match", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("digest", String, nullable=False),  # of the game, which a longer record may replace
    Column("plies", Integer, nullable=False),  # or NOT_REVIEWED
    Column("summary", JSON(none_as_null=True)),
    Column("review", JSON(none_as_null=True)),
    Index("reviews_by_plies", "plies"),
)

# A blunder to be drilled.
cards = Table(
    "cards",
    metadata,
    Column("id", String, primary_key=True),
    Column("match", ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),  # of the game
    Column("player", String, nullable=False),
    Column("cost", Float, nullable=False),
    Column("due", BigInteger),  # null until it has been asked
    Column("memory", JSON(none_as_null=True)),
    Column("decision", JSON, nullable=False),
    Index("cards_by_match", "match", "number"),
)
