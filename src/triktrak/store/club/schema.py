"""The club's tables. A change here needs a migration, and a new REVISION in `store/schema.py`.

Merging two members rewrites every column that has a foreign key to `members`.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
)

from ..schema import metadata


def member_column(name: str, nullable: bool = False, primary_key: bool = False) -> Column[str]:
    return Column(name, ForeignKey("members.id"), nullable=nullable, primary_key=primary_key)


def _standing() -> list[Column[float] | Column[int]]:
    counts = (Column(name, Integer, nullable=False) for name in ("experience", "wins", "losses"))
    return [Column("rating", Float, nullable=False), *counts]


# One row, once a club has been founded.
club = Table(
    "club",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", String, nullable=False),
    Column("is_public", Boolean, nullable=False),
)

# No member is ever deleted, since the others' ratings rest on their results.
members = Table(
    "members",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),  # empty for one who has left
    Column("key", String, nullable=False),  # of the name
    Column("state", String, nullable=False),
    Column("is_organiser", Boolean, nullable=False),
    Column("shows_pr", Boolean, nullable=False),
    member_column("merged_into", nullable=True),
    Index("members_by_key", "key"),
)

# The keys of all the names that a member has had, by which a spreadsheet may still call them.
member_names = Table(
    "member_names", metadata, Column("key", String, primary_key=True), member_column("member")
)

# A member has no player until they have a device, and several after a merge.
member_players = Table(
    "member_players",
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True),
    member_column("member"),
    Column("time", BigInteger, nullable=False),
    Index("member_players_by_member", "member"),
)

# A link that lets somebody in. Its ID is the hash of its secret.
club_links = Table(
    "club_links",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    member_column("member", nullable=True),  # for whom it is
    Column("expires", BigInteger, nullable=False),
)

# Results are rated in the order of their days, and within a day in that of their IDs.
results = Table(
    "results",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("day", Date, nullable=False),
    member_column("winner"),
    member_column("loser"),
    Column("length", Integer, nullable=False),
    Column("rules", String, nullable=False),  # without any house rules
    Column("state", String, nullable=False),
    member_column("entered_by", nullable=True),
    Column("series", String),  # if it was played here; that table may since have been deleted
    Column("line", String),  # the digest of the spreadsheet's line that gave it
    Index("results_by_day", "day", "id"),
    Index("results_by_state", "state", "day", "id"),
    *(Index(f"results_by_{column}", column, "day") for column in ("winner", "loser")),
    *(Index(f"results_by_{column}", column, unique=True) for column in ("series", "line")),
)

result_records = Table(
    "result_records",
    metadata,
    Column("result", ForeignKey("results.id"), primary_key=True, autoincrement=False),
    Column("record", Text, nullable=False),  # in our JSON format
)

# Every correction. It is only ever added to.
club_log = Table(
    "club_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("time", BigInteger, nullable=False),
    member_column("actor", nullable=True),
    Column("kind", String, nullable=False),
    Column("details", JSON, nullable=False),
)

# The next three follow from `results`. This one lists the days from which ratings are out of date.
unrated = Table(
    "unrated",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("rules", String, nullable=False),
    Column("day", Date, nullable=False),
)

# Each player's standing after each result that counts.
rating_steps = Table(
    "rating_steps",
    metadata,
    member_column("member", primary_key=True),
    Column("rules", String, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("result", Integer, primary_key=True, autoincrement=False),
    Column("change", Float, nullable=False),
    *_standing(),
    Index("rating_steps_by_day", "rules", "day"),
)

# Each player's last step.
standings = Table(
    "standings",
    metadata,
    Column("rules", String, primary_key=True),
    member_column("member", primary_key=True),
    *_standing(),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("system", String, nullable=False),
    Column("rules", String, nullable=False),
    Column("length", Integer, nullable=False),
    Column("consolation_length", Integer),  # if a knockout has a consolation
    Column("rounds", Integer),  # of a Swiss; null leaves it to the draw
    Column("is_seeded", Boolean, nullable=False),
    Column("clock", String),  # at its online tables
    Column("is_drawn", Boolean, nullable=False),
    Column("is_finished", Boolean, nullable=False),
    Column("wall", String, nullable=False),  # a secret, which shows no more than these tables hold
    Column("time", BigInteger, nullable=False),
    Index("tournaments_in_order", "is_finished", "time"),
    Index("tournaments_by_wall", "wall", unique=True),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", ForeignKey("tournaments.id"), primary_key=True),
    member_column("member", primary_key=True),
    Column("seed", Integer, nullable=False),
    Column("withdrawal", Integer),
    Index("entrants_by_member", "member"),
)

# The winner follows from the result, which is named either by its ID or by its table's.
pairings = Table(
    "pairings",
    metadata,
    Column("tournament", ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("board", Integer, primary_key=True, autoincrement=False),
    Column("is_consolation", Boolean, primary_key=True),
    member_column("first"),
    member_column("second", nullable=True),  # null for a bye
    Column("is_walkover", Boolean, nullable=False),
    member_column("walkover_to", nullable=True),
    Column("result", ForeignKey("results.id")),
    Column("series", String),
    *(Index(f"pairings_by_{column}", column, unique=True) for column in ("result", "series")),
)
