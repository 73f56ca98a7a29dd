"""One player's series in the database, for the terminal and the server alike."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from ..rules.cube import Cube
from ..rules.errors import StoreError, TriktrakError
from ..rules.game import Colour, Result
from ..rules.outcome import Ending
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..rules.variants import find_ruleset
from ..store import rows
from ..store.database import Database
from ..store.schema import LOCAL_PLAYER
from .actions import Action, Kind
from .dice import Dice
from .setup import Seat, Setup
from .table import Table

_SIGNS_OF_DAMAGE = (TriktrakError, ValueError, LookupError, TypeError, AttributeError)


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


@dataclass(frozen=True)
class Archive:
    database: Database
    owner: str = LOCAL_PLAYER

    def save(self, table: Table, actions: Sequence[Action]) -> None:
        """Store the last actions that led to a table: all of them, or none."""
        setup, count = table.setup, len(table.games)
        row = {
            "id": setup.id,
            "owner": self.owner,
            "rules": setup.rules.name,
            "seats": {colour.value: asdict(seat) for colour, seat in setup.seats.items()},
            "seed": setup.dice.seed,
            "to_points": setup.to_points,
            "to_games": setup.to_games,
            "cube": setup.cube and {"jacoby": setup.cube.jacoby, "beavers": setup.cube.beavers},
            "start": setup.start and setup.start.xgid,
            "version": table.version,
            "open_game": count if table.is_unfinished else None,
        }
        first = count - sum(action.kind is Kind.START for action in actions[1:])
        summaries = {number: _summary(table, number) for number in range(first, count + 1)}
        rows.append(self.database, row, [_action_row(action) for action in actions], summaries)

    def load(self, key: str, known: Table | None = None) -> Table:
        """A series as it now stands. Given an earlier state of it, reads only what is new."""
        row, log = rows.read(self.database, self.owner, key, known.version if known else 0)
        try:
            table = known or Table(_setup(row))
            for entry in log:
                table = table.after(_action(entry))
            if table.version != row["version"] or not table.games:
                raise LookupError("actions are missing")
        except _SIGNS_OF_DAMAGE as error:
            raise StoreError("damaged_game", path=str(self.database.path)) from error
        return table

    def games(
        self, only_open: bool = False, offset: int = 0, limit: int | None = None
    ) -> list[Listing]:
        """The last played first."""
        found = rows.list_games(self.database, self.owner, only_open, offset, limit)
        listings = []
        for row in found:
            with suppress(*_SIGNS_OF_DAMAGE):  # one damaged game must not hide the rest
                listings.append(_listing(row))
        return listings

    def delete(self, key: str) -> None:
        rows.delete(self.database, self.owner, key)


def _setup(row: rows.Row) -> Setup:
    return Setup(
        find_ruleset(row["rules"]),
        {colour: Seat(**row["seats"][colour.value]) for colour in Colour},
        Dice(row["seed"]),
        row["to_points"],
        row["to_games"],
        None if row["cube"] is None else Cube(**row["cube"]),
        row["id"],
        row["start"] and Situation.read(row["start"], row["rules"], row["cube"] is not None),
    )


def _action_row(action: Action) -> dict[str, Any]:
    fields = {
        "kind": action.kind.value,
        "colour": action.colour and action.colour.value,
        "roll": action.roll and str(action.roll),
        "moves": action.moves,
        "points": action.points,
        "expected": action.expected,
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
    )
