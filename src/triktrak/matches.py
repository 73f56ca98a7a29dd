"""Match files and their analysis, as the library shows them."""

import io
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .formats.match_files import MATCH_FORMATS, write_record
from .formats.sources import Finder, Found
from .render.records import record_fields
from .rules.arguments import check_type
from .rules.cube import Cube
from .rules.errors import FileError, InvalidOptionError, excerpt
from .rules.game import Call, Colour
from .rules.match import Match
from .rules.position import Play, Position
from .rules.record import Record, RecordedGame
from .rules.roll import Roll

if TYPE_CHECKING:
    from .engine.engine import Engine

_PLAYERS = {Colour.WHITE: 0, Colour.BLACK: 1}


class Turn(NamedTuple):
    """One turn of `player` 0 or 1, from whose side the `position`, `cube` and `match` are seen.

    `calls` are the cube actions before the roll, like ("double", "take"), and `cube` is as they
    left it. The last turn of a game may lack its `play`, or its `roll` too.
    """

    player: int
    position: Position
    roll: Roll | None
    play: Play | None
    calls: tuple[str, ...]
    cube: Cube | None
    match: Match | None


class GameRecord(NamedTuple):
    """A game, and the `score` before it.

    `winner` is 0 or 1, and None in a draw. In an unfinished game, `winner` and `points` are None.
    """

    turns: tuple[Turn, ...]
    score: tuple[int, int]
    winner: int | None
    points: int | None


@dataclass(frozen=True)
class MatchRecord:
    """A match, or a session for money, from `read_matches`."""

    _record: Record

    @property
    def players(self) -> tuple[str, str]:
        """The players' names. Player 0 is the left column of a text file."""
        return self._record.name(Colour.WHITE), self._record.name(Colour.BLACK)

    @property
    def rules(self) -> str:
        """The name of the rules, with any house rules."""
        return self._record.rules.name

    @property
    def length(self) -> int:
        """The points that win the match, or 0 in a session for money."""
        return self._record.length

    @property
    def score(self) -> tuple[int, int]:
        """The score after the last game."""
        return self._record.score

    @property
    def winner(self) -> int | None:
        """The player who won the match, 0 or 1. After a forfeit that need not be the leader.

        It is None if the match ended level, or has no result.
        """
        result = self._record.result
        return _PLAYERS[result.winner] if result and result.winner else None

    @property
    def cause(self) -> str | None:
        """What decided the match: `score`, `time`, `leaving` or `claim`.

        It is None for an unfinished match, and for a session that had no agreed end.
        """
        result = self._record.result
        return result.cause.value if result else None

    @property
    def details(self) -> Mapping[str, str]:
        """The `event`, `round`, `place`, `date` and `annotator`, where the file gives them."""
        return dict(self._record.details)

    @property
    def warnings(self) -> tuple[str, ...]:
        """A sentence for each fault in the file, with its game and line."""
        return tuple(map(str, self._record.warnings))

    @property
    def games(self) -> tuple[GameRecord, ...]:
        """The games, in the order of play."""
        return tuple(map(_game_record, self._record.games))

    def to_text(self, format: str) -> str:
        """Return the text of a `mat`, `sgf` or `json` file.

        Raises FileError if that format cannot hold the match.
        """
        if (extension := str(format).lower().lstrip(".")) not in MATCH_FORMATS:
            choices = tuple(MATCH_FORMATS)
            raise InvalidOptionError(
                "not_one_of", name="format", text=excerpt(format), choices=choices
            )
        return write_record(self._record, extension)

    def __repr__(self) -> str:
        return f"<MatchRecord {' - '.join(self.players)}, {self.score[0]}:{self.score[1]}>"


def read_matches(
    source: str | os.PathLike[str] | bytes, *, encoding: str | None = None
) -> list[MatchRecord]:
    """Return the matches in a file of any format, a folder, a zip, or the bytes of a file.

    The `encoding` of text is guessed unless it is given. The first bad file raises FileError, with
    its `name` and the `reason` among the values.
    """
    finder = Finder(encoding=encoding)
    if isinstance(source, bytes | bytearray):
        finds = finder.in_stream("bytes", io.BytesIO(source))
    elif isinstance(source, str | os.PathLike) and (path := os.fsdecode(source)).isprintable():
        finds = finder.in_path(Path(path or " "))
    else:
        raise InvalidOptionError("not_a_source", text=excerpt(source))
    records = []
    for find in finds:
        if isinstance(find, Found):
            records.append(MatchRecord(find.record))
        elif not find.is_other_file:
            raise FileError("in_file", name=find.name, reason=find.error) from find.error
    return records


def analyse(
    match: MatchRecord,
    plies: int | None = None,
    *,
    deep: bool = False,
    engine: "Engine | None" = None,
) -> dict[str, Any]:
    """Analyse one match, and return what `triktrak analyse --json` gives for it.

    With no `plies` it searches 2 plies, and then 3 for mistakes and close calls. With `deep`, the
    mistakes and close calls are judged by short rollouts.
    """
    from .analysis.match_review import MatchReview
    from .analysis.passes import review_game
    from .engine.engine import Engine
    from .engine.levels import checked_plies

    if not isinstance(match, MatchRecord):
        raise InvalidOptionError("not_a_record", text=excerpt(match))
    check_type("engine", engine, Engine)
    check_type("deep", deep, bool)
    engine, plies = engine or Engine(), None if plies is None else checked_plies(plies)
    games = [review_game(engine, game, plies, deep) for game in match._record.games]
    review = MatchReview("", match._record, games)
    return record_fields(match._record) | review.fields()


def _game_record(game: RecordedGame) -> GameRecord:
    result = game.result
    winner = _PLAYERS[result.winner] if result and result.winner else None
    return GameRecord(tuple(_turns(game)), game.score, winner, result.points if result else None)


def _turns(game: RecordedGame) -> Iterator[Turn]:
    # A forfeit in answer to a double is scored as a pass, which the player never said.
    unsaid = Call.PASS if game.result and game.result.forfeit else None
    for turn, play in enumerate((*game.plays, None)):
        seen = game.situation(turn)
        calls = tuple(each.call.value for each in game.calls_at(turn) if each.call is not unsaid)
        if seen.roll or calls or (game.is_set_up and not turn):
            stakes = seen.stakes.cube, seen.stakes.match
            yield Turn(_PLAYERS[seen.mover], seen.position, seen.roll, play, calls, *stakes)
