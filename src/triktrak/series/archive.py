"""Series in the database, for the terminal and the server alike."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from ..rules.cube import Cube
from ..rules.errors import TriktrakError
from ..rules.game import Colour, Result
from ..rules.internal import cube_options
from ..rules.outcome import Ending
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..rules.variants import find_ruleset
from ..store import rows, seat_rows
from ..store.database import Database
from ..store.errors import StoreError
from ..store.names import LOCAL_PLAYER
from .actions import Action, Kind
from .clock import Pace
from .dice import Dice
from .setup import Live, Seat, Setup
from .table import Table

_SIGNS_OF_DAMAGE = (
    TriktrakError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    AssertionError,
)
_FEW_ACTIONS = 3
_TERMS = ("awaits_salt", "is_repeat", "automatic_doubles")


@dataclass(frozen=True)
class Listing:
    """A game, as the history shows it."""

    setup: Setup
    number: int
    time: datetime  # of its last action
    turns: int
    result: Result | None
    score: dict[Colour, int]  # of the series, after this game
    helps: frozenset[Kind]
    is_open: bool  # the series goes on from here
    seat: Colour | None  # one's own, at a live table


class Damaged(NamedTuple):
    """A game of the history whose row cannot be read."""

    table: str
    number: int


class Posted(NamedTuple):
    """A live table, as the lobby shows it."""

    setup: Setup
    seat: Colour | None
    has_begun: bool


@dataclass(frozen=True)
class Archive:
    database: Database
    owner: str = LOCAL_PLAYER
    holder: str | None = None  # of seats at live tables, if that is not the owner

    @property
    def _holder(self) -> str:
        return self.holder or self.owner

    def save(self, table: Table, actions: Sequence[Action]) -> None:
        """Store the last actions that led to a table: all of them, or none."""
        rows.append(self.database, [growth_of(table, actions)])

    def load(self, key: str, known: Table | None = None) -> Table:
        """Anyone's series as it now stands. Given an earlier state, reads only what is new."""
        row, log = rows.read(self.database, key, known.version if known else 0)
        try:
            table = known or Table(_setup(row))
            for entry in log:
                table = table.after(_action(entry))
            if table.version != row["version"] or not (table.games or table.setup.awaits_salt):
                raise LookupError("actions are missing")
        except _SIGNS_OF_DAMAGE as error:
            raise StoreError("damaged_game", path=self.database.name) from error
        return table

    def catch_up(self, known: Mapping[str, Table]) -> dict[str, Table | None]:
        """Many series in one query. None for one that is far behind or amiss, and needs `load`."""
        tables: dict[str, Table | None] = {}
        for key, number, entry in rows.read_latest(self.database, [*known], _FEW_ACTIONS):
            if (table := tables.setdefault(key, known[key])) and number > table.version:
                tables[key] = None
                if number == table.version + 1:
                    with suppress(*_SIGNS_OF_DAMAGE):
                        tables[key] = table.after(_action(entry))
        return {key: tables.get(key) for key in known}

    def games(
        self, only_open: bool = False, offset: int = 0, limit: int | None = None
    ) -> list[Listing | Damaged]:
        """The last played first."""
        found = rows.list_games(self.database, self.owner, self._holder, only_open, offset, limit)
        listings: list[Listing | Damaged] = []
        for row in found:
            try:
                listings.append(_listing(row))
            except _SIGNS_OF_DAMAGE:
                listings.append(Damaged(row["id"], row["number"]))
        return listings

    def delete(self, key: str) -> None:
        """A live table stays for as long as either of its players keeps it."""
        rows.delete(self.database, self.owner, self._holder, key)

    def lobby(self, since: int, limit: int) -> list[Posted]:
        """Public tables at which a player has been seen since then, and one's own invitations."""
        posted = []
        for row in seat_rows.lobby(self.database, self._holder, since, limit):
            with suppress(*_SIGNS_OF_DAMAGE):
                posted.append(Posted(_setup(row), _seat(row), bool(row["open_game"])))
        return posted


def growth_of(table: Table, actions: Sequence[Action]) -> rows.Growth:
    """What must be written for the last actions that led to a table."""
    setup, count = table.setup, len(table.games)
    first = max(count - sum(action.kind is Kind.START for action in actions[1:]), 1)
    joins = [action for action in actions if action.kind is Kind.JOIN and setup.live]
    # A table that awaits its players is stored before they join.
    is_new = not actions if setup.awaits_salt else table.version == len(actions)
    return rows.Growth(
        setup.id,
        table.version,
        count if table.is_unfinished else None,
        [_action_row(action) for action in actions],
        {number: _summary(table, number) for number in range(first, count + 1)},
        _setup_row(setup) if joins or is_new else None,
        [{"colour": a.colour.value, "player": a.player, "seen": a.at} for a in joins if a.colour],
        is_new,
    )


def _setup_row(setup: Setup) -> dict[str, Any]:
    terms = {"live": setup.live and asdict(setup.live)}
    terms |= {name: getattr(setup, name) for name in _TERMS}
    return {
        "owner": setup.owner,
        "rules": setup.rules.name,
        "seats": {colour.value: asdict(seat) for colour, seat in setup.seats.items()},
        "seed": setup.dice.seed,
        "to_points": setup.to_points,
        "to_games": setup.to_games,
        "cube": setup.cube and cube_options(setup.cube),
        "start": setup.start and setup.start.xgid,
        "terms": {name: value for name, value in terms.items() if value} or None,
        "is_public": bool(setup.live and setup.live.is_public),
    }


def _live(fields: rows.Row) -> Live:
    clock = Pace(fields["clock"]) if fields["clock"] else None
    return Live(clock, fields["hints"], fields["is_public"], tuple(fields["guests"]))


def _seat(row: rows.Row) -> Colour | None:
    return Colour(row["colour"]) if row["colour"] else None


def _setup(row: rows.Row) -> Setup:
    terms = row["terms"] or {}
    return Setup(
        find_ruleset(row["rules"]),
        {colour: Seat(**row["seats"][colour.value]) for colour in Colour},
        Dice(row["seed"]),
        row["to_points"],
        row["to_games"],
        None if row["cube"] is None else Cube(**row["cube"]),
        row["id"],
        row["start"] and Situation.read(row["start"], row["rules"], row["cube"] is not None),
        row["owner"],
        _live(terms["live"]) if "live" in terms else None,
        **{name: terms[name] for name in _TERMS if name in terms},
    )


def _action_row(action: Action) -> dict[str, Any]:
    fields = {
        "kind": action.kind.value,
        "colour": action.colour and action.colour.value,
        "roll": action.roll and str(action.roll),
        "moves": action.moves,
        "points": action.points,
        "expected": action.expected,
        "name": action.name,
        "salt": action.salt,
        "player": action.player,
        "at": action.at,
        "own": action.kind is Kind.UNDO and not action.to_last_play,
    }
    return {name: value for name, value in fields.items() if value}


def _action(row: rows.Row) -> Action:
    return Action(
        Kind(row["kind"]),
        Colour(row["colour"]) if "colour" in row else None,
        Roll.parse(row["roll"]) if "roll" in row else None,
        tuple((source, die) for source, die in row.get("moves", ())),
        row.get("points", 0),
        row.get("expected"),
        row.get("name", ""),
        row.get("salt", ""),
        row.get("player", ""),
        row.get("at", 0),
        to_last_play=row["kind"] == Kind.UNDO and "own" not in row,
    )


def _summary(table: Table, number: int) -> dict[str, Any]:
    game = table.games[number - 1]
    summary: dict[str, Any] = {
        "turns": len(game.plays),
        "score": {colour.value: points for colour, points in table.score(number).items()},
        "helps": sorted(game.helps),
    }
    if result := game.result:
        ending = result.ending and result.ending.value
        winner = result.winner and result.winner.value
        summary |= result._asdict() | {"winner": winner, "ending": ending}
    return summary


def _listing(row: rows.Row) -> Listing:
    summary, result = row["summary"], None
    if "winner" in summary:
        ending = Ending(summary["ending"]) if summary["ending"] else None
        with_cube = {name: summary[name] for name in Result._field_defaults if name in summary}
        winner = Colour(summary["winner"]) if summary["winner"] else None
        result = Result(winner, int(summary["points"]), ending, **with_cube)
    return Listing(
        _setup(row),
        row["number"],
        datetime.fromtimestamp(row["time"] / 1000, UTC),
        int(summary["turns"]),
        result,
        {colour: int(summary["score"][colour.value]) for colour in Colour},
        frozenset(map(Kind, summary["helps"])),
        row["number"] == row["open_game"],
        _seat(row),
    )
