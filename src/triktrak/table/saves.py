"""Unfinished series, kept in the user's data folder: a JSON file for each."""

import json
import os
import secrets
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ..engine.levels import find_level
from ..files import write_whole
from ..rules.errors import TriktrakError
from ..rules.game import Colour
from ..rules.variants import find_ruleset
from .dice import Dice
from .table import Table

_VERSION = 1


def _folder() -> Path:
    return Path(os.environ.get("TRIKTRAK_HOME") or user_data_path("triktrak")) / "unfinished"


def new_save_path() -> Path:
    return _folder() / f"{secrets.token_hex(8)}.json"


def saved_paths() -> list[Path]:
    """The latest first."""
    try:
        return sorted(_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
    except OSError:
        return []


def save_table(table: Table, path: Path) -> None:
    record = {
        "version": _VERSION,
        "rules": table.rules.name,
        "bots": {colour.value: level for colour, level in table.bots.items()},
        "seed": table.dice.seed,
        "to_points": table.to_points,
        "to_games": table.to_games,
        "games": [
            {
                "plays": [str(play) for play in game.plays],
                "resigned": game.resignation.points if game.resignation else None,
            }
            for game in table.games
        ],
    }
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps(record).encode())
    except OSError as error:
        raise TriktrakError("cannot_write", path=str(path), reason=error.strerror) from error


def load_table(path: Path) -> Table:
    try:
        record = json.loads(path.read_bytes())
        if record["version"] == _VERSION:
            return _replay(record)
    except OSError as error:
        reason = error.strerror
        raise TriktrakError("cannot_read", kind="game", path=str(path), reason=reason) from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise TriktrakError("damaged_file", kind="game", path=str(path)) from error
    raise TriktrakError("newer_file", kind="game", path=str(path))


def _replay(record: dict[str, Any]) -> Table:
    bots = {Colour(colour): level for colour, level in record["bots"].items()}
    for level in bots.values():
        find_level(level)
    limits = [
        None if record[name] is None else int(record[name]) for name in ("to_points", "to_games")
    ]
    table = Table(
        find_ruleset(record["rules"]), bots, Dice(str(record["seed"])), limits[0], limits[1]
    )
    for game in record["games"]:
        table.start_game()
        for text in game["plays"]:
            table.play(table.game.position.parse_play(text, table.roll))
        if game["resigned"]:
            table.resign(game["resigned"])
    return table
