"""A series as rows: how its setup, its actions and the summary of each game are written."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from ..rules.cube import Cube
from ..rules.game import Colour, Result, SeriesResult
from ..rules.internal import cube_options
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..rules.variants import find_ruleset
from ..series.actions import Action, Kind
from ..series.clock import Pace
from ..series.dice import Dice
from ..series.setup import Live, Seat, Setup
from ..series.table import Table
from .database import Row, time_of
from .summaries import dumped, loaded

_TERMS = ("awaits_salt", "is_repeat", "automatic_doubles", "own_dice")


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
    series_result: SeriesResult | None  # if the series is over, and this is its last game


def setup_row(setup: Setup) -> dict[str, Any]:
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


def _live(fields: Row) -> Live:
    clock = Pace(fields["clock"]) if fields["clock"] else None
    return Live(
        clock,
        fields["hints"],
        fields["is_public"],
        tuple(fields["guests"]),
        fields.get("follows", ""),
    )


def seat_of(row: Row) -> Colour | None:
    return Colour(row["colour"]) if row["colour"] else None


def setup_of(row: Row) -> Setup:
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


def action_row(action: Action) -> dict[str, Any]:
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
        "dice": action.dice,
        "own": action.kind is Kind.UNDO and not action.to_last_play,
    }
    return {name: value for name, value in fields.items() if value}


def action_of(row: Row) -> Action:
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
        dice=(row["dice"][0], row["dice"][1]) if "dice" in row else None,
    )


def summary_row(table: Table, number: int) -> dict[str, Any]:
    game = table.games[number - 1]
    summary: dict[str, Any] = {
        "turns": len(game.plays),
        "score": {colour.value: points for colour, points in table.score(number).items()},
        "helps": sorted(game.helps),
    }
    if result := game.result:
        summary |= dict(zip(Result._fields, dumped(result), strict=True))
    return summary


def listing_of(row: Row) -> Listing:
    summary, result, is_last = row["summary"], None, row["number"] == row["last_game"]
    if "winner" in summary:
        result = loaded(Result, {name: summary[name] for name in Result._fields if name in summary})
    return Listing(
        setup_of(row),
        row["number"],
        time_of(row["time"]),
        int(summary["turns"]),
        result,
        {colour: int(summary["score"][colour.value]) for colour in Colour},
        frozenset(map(Kind, summary["helps"])),
        row["number"] == row["open_game"],
        seat_of(row),
        loaded(SeriesResult, (row["winner"], row["cause"])) if row["cause"] and is_last else None,
    )
