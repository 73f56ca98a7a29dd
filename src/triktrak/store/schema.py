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

REVISION = "13"

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "fk": "%(table_name)s_%(column_0_name)s_link",
    }
)


def _series_key() -> Column[str]:
    return Column("series", ForeignKey("series.id", ondelete="CASCADE"), primary_key=True)


# A player's ID is that of their first device. The local player has a fixed one.
players = Table("players", metadata, Column("id", String, primary_key=True), Column("name", String))

# A browser or a program by which a player is known. Its ID is the hash of its secret.
devices = Table(
    "devices",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False),
    Column("label", String),
    Column("seen", BigInteger),
    # The row must stay, since an unknown device is its own player, who may be this one.
    Column("is_revoked", Boolean),
    Index("devices_by_player", "player"),
)

# What a player's browser noted of a series' seal, for their other devices.
seals = Table(
    "seals",
    metadata,
    Column("owner", ForeignKey("players.id"), primary_key=True),
    Column("series", String, primary_key=True),
    Column("note", JSON, nullable=False),
)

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
    Column("terms", JSON(none_as_null=True)),  # those of a live table, and of the dice
    Column("is_public", Boolean),
    Column("winner", String),  # a colour; null if it ended level
    Column("cause", String),  # of its result; null until it is over
    # Of a live table that is unfinished, and otherwise null. `turns.py` writes and reads them.
    Column("awaited", String),  # the player who has a choice to make
    Column("deadline", BigInteger),  # in uptime; from then on it needs a server's attention
    Column("is_slow", Boolean),
    Column("turn", JSON(none_as_null=True)),  # what its entry in a list shows
    *(Index(f"series_by_{each}", each) for each in ("owner", "awaited", "deadline", "is_slow")),
)

# The players of a live table, with when each was last seen and what each last said.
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

# Matches that are being entered by hand.
drafts = Table(
    "drafts",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", ForeignKey("players.id"), nullable=False),
    Column("version", Integer, nullable=False),  # how often it has been changed
    Column("entry", JSON, nullable=False),
    Column("time", BigInteger, nullable=False),
    Index("drafts_by_owner", "owner"),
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
    Index("reviews_by_plies", "plies"),
)

# Each decision of a reviewed game. The other columns repeat parts of `decision`, for searches.
decisions = Table(
    "decisions",
    metadata,
    Column("match", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),  # of the game
    Column("place", Integer, primary_key=True, autoincrement=False),  # in its review, from 0
    Column("colour", String, nullable=False),
    Column("person", String),  # whose progress it counts towards; null for a bot
    Column("rules", String, nullable=False),  # without any house rules
    Column("subject", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("cost", Float, nullable=False),
    Column("card", String),  # its ID as a drill, if it is a blunder
    Column("decision", JSON, nullable=False),
    # `features.py` works these out.
    *(Column(name, String) for name in ("position", "board", "score", "cube")),
    *(Column(name, Integer) for name in ("pips", "their_pips", "away", "their_away", "doublings")),
    Column("is_race", Boolean),
    *(Index(f"decisions_by_{column}", column) for column in ("card", "position")),
    Index(
        "decisions_for_search",
        *("cost", "match", "number", "place", "colour", "person", "rules", "subject", "kind"),
        *("board", "score", "cube", "pips", "their_pips", "away", "their_away", "doublings"),
        "is_race",
    ),
)

# A note belongs to a position, wherever that occurs. Its ID is the position's key.
notes = Table(
    "notes",
    metadata,
    Column("owner", ForeignKey("players.id"), primary_key=True),
    Column("id", String, primary_key=True),
    Column("written", String, nullable=False),  # the XGID, with the options that name its rules
    Column("text", Text, nullable=False),
    Column("tags", Text, nullable=False),  # one on each line
)

collections = Table(
    "collections",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", ForeignKey("players.id"), nullable=False),
    Column("name", String, nullable=False),
    Column("time", BigInteger, nullable=False),
    Index("collections_by_owner", "owner"),
)

# The positions of a collection, named as in `notes`, with what is remembered of each as a drill.
collected = Table(
    "collected",
    metadata,
    Column("collection", ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String, primary_key=True),
    Column("place", Integer, nullable=False),
    Column("written", String, nullable=False),
    Column("due", BigInteger),
    Column("memory", JSON(none_as_null=True)),
)

# What is remembered of a drill that has been asked. It outlasts a new review of the same game.
cards = Table(
    "cards",
    metadata,
    Column("id", String, primary_key=True),
    Column("match", ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),  # of the game
    Column("due", BigInteger),
    Column("memory", JSON(none_as_null=True)),
    Index("cards_by_match", "match", "number"),
)

# A rollout belongs to a position, not to a match. Its ID follows from its owner and its plan.
rollouts = Table(
    "rollouts",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", ForeignKey("players.id"), nullable=False),
    Column("white", String, nullable=False),  # its XGID, if White is on roll
    Column("black", String, nullable=False),
    Column("plan", JSON, nullable=False),
    Column("games", Integer, nullable=False),  # that are wanted for each choice
    Column("done", Integer, nullable=False),
    Column("is_paused", Boolean, nullable=False),
    Column("sums", JSON, nullable=False),
    Column("verdict", JSON(none_as_null=True)),  # its sums when it last finished
    Column("time", BigInteger, nullable=False),
    Index("rollouts_by_owner", "owner", "white"),
)

# What is remembered of a trainer's card that has been asked.
trainer_cards = Table(
    "trainer_cards",
    metadata,
    Column("owner", ForeignKey("players.id"), primary_key=True),
    Column("rules", String, primary_key=True),
    Column("trainer", String, primary_key=True),
    Column("card", String, primary_key=True),
    Column("begun", BigInteger, nullable=False),  # when it was first answered
    Column("due", BigInteger, nullable=False),
    Column("memory", JSON, nullable=False),
)
