"""The record of a match, or of a session for money, wherever it was played."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from ..language import say, sentence
from .board import BAR, OFF, Board, Step
from .game import Colour, Game, SeriesResult
from .place_words import with_spoken_plays
from .position import Play, Position
from .roll import Roll
from .ruleset import Ruleset
from .situation import Situation
from .stakes import Stakes

DETAILS = ("event", "round", "place", "date", "annotator")


class IllegalPlay(Play):
    """An illegal play that was allowed to stand. Its steps only connect the changed points."""

    __slots__ = ()

    @classmethod
    def leaving(cls, position: Position, roll: Roll, result: Board) -> "IllegalPlay":
        before, facing = position._board, position._ruleset.facing
        hit = {facing(at) for at in range(OFF + 1, BAR) if result.theirs[at] < before.theirs[at]}
        gains = {at: result.mine[at] - before.mine[at] for at in range(BAR, OFF - 1, -1)}
        sources = [at for at, gain in gains.items() for _ in range(-gain)]
        targets = [at for at, gain in gains.items() for _ in range(gain)]
        steps = (
            Step(source, to, source - to, to in hit)
            for source, to in zip(sources, targets, strict=True)
        )
        return cls(position, roll, result, tuple(steps))


class FileWarning(NamedTuple):
    """Something in a file that cannot be right. Games and lines are counted from 1."""

    code: str
    game: int | None
    line: int | None
    values: Mapping[str, Any]

    def __str__(self) -> str:
        words = say(f"warning.{self.code}", **with_spoken_plays(self.values))
        if self.game and self.line:
            return say("warning.at_game_and_line", game=self.game, line=self.line, words=words)
        if self.game:
            return say("warning.at_game", game=self.game, words=words)
        return sentence(words)


class OpenedDice(NamedTuple):
    """The secrets from which the rolls of a series can be worked out: see `docs/dice.md`."""

    seal: str
    seed: str
    salts: tuple[str, ...]


class Edit(NamedTuple):
    """The board, the cube or the player on roll was set by hand, before a turn and its calls."""

    turn: int
    position: Position
    mover: Colour
    stakes: Stakes


class Comment(NamedTuple):
    """A comment that follows so many actions, which are rolls and calls. At 0 it is on the game."""

    actions: int
    text: str


@dataclass(frozen=True)
class RecordedGame(Game):
    score: tuple[int, int] = (0, 0)  # White's and Black's, before this game
    last_roll: Roll | None = None  # thrown, but not played
    edits: tuple[Edit, ...] = ()
    comments: tuple[Comment, ...] = ()

    @cached_property
    def position(self) -> Position:
        if self.edits and self.edits[-1].turn == len(self.plays):
            return self.edits[-1].position
        return super().position

    @cached_property
    def stakes(self) -> Stakes:
        if not self.edits:
            return super().stakes
        first, position, mover, stakes = self.edits[-1]
        calls = tuple(c._replace(turn=c.turn - first) for c in self.calls if c.turn >= first)
        return Game(position, mover, stakes, self.plays[first:], calls).stakes

    def mover_at(self, turn: int) -> Colour:
        for edit in reversed(self.edits):
            if edit.turn <= turn:
                return edit.mover.other if (turn - edit.turn) % 2 else edit.mover
        return super().mover_at(turn)

    def before(self, turn: int) -> Self:
        game = super().before(turn)
        if not self.edits:
            return game
        return replace(game, edits=tuple(edit for edit in self.edits if edit.turn <= turn))

    @property
    def actions(self) -> int:
        return len(self.plays) + len(self.calls) + bool(self.last_roll)

    @property
    def score_after(self) -> tuple[int, int]:
        if not (result := self.result):
            return self.score
        white, black = self.score
        won = result.points
        return (white + won, black) if result.winner is Colour.WHITE else (white, black + won)

    def situation(self, turn: int) -> Situation:
        """Return the situation in which a turn's roll was to be played.

        For the turn after the last play, return the situation in which the game was left.
        """
        roll = self.plays[turn].roll if turn < len(self.plays) else self.last_roll
        return Situation.of(self.before(turn), roll)


@dataclass(frozen=True)
class Record:
    """A match, or a session for money if `length` is 0. White is the left column of a text file."""

    rules: Ruleset
    length: int
    players: tuple[str, str]
    games: tuple[RecordedGame, ...]
    details: Mapping[str, str] = field(default_factory=dict, hash=False)  # some of DETAILS
    warnings: tuple[FileWarning, ...] = field(default=(), compare=False)
    dice: OpenedDice | None = None
    unread: tuple[FileWarning, ...] = field(default=(), compare=False)  # what reading left out
    stated_result: SeriesResult | None = None  # only where the games do not show it

    def __post_init__(self) -> None:
        # Two records of one series must be equal, whether or not its result was spelled out.
        if self.stated_result and self.stated_result == self._shown_result:
            object.__setattr__(self, "stated_result", None)

    @property
    def score(self) -> tuple[int, int]:
        return self.games[-1].score_after

    @property
    def result(self) -> SeriesResult | None:
        """Who won, and why. An unfinished match has none, nor has a session with no agreed end."""
        return self.stated_result or self._shown_result

    @property
    def _shown_result(self) -> SeriesResult | None:
        if (last := self.games[-1].result) and last.forfeit:
            return SeriesResult(last.winner, last.forfeit)
        return SeriesResult.by_score(*self.score) if self.reaches_length else None

    @property
    def forfeit(self) -> SeriesResult | None:
        """The result, if something other than the score decided it."""
        return result if (result := self.result) and result.is_forfeit else None

    @property
    def reaches_length(self) -> bool:
        return 0 < self.length <= max(self.score)

    @property
    def is_unfinished(self) -> bool:
        return not self.result and bool(self.length or not self.games[-1].result)

    @property
    def is_position(self) -> bool:
        """Whether the record holds only a position that was set up."""
        game, *others = self.games
        is_answered = game.calls and not game.doubled
        return game.is_set_up and not (others or game.plays or is_answered or self.forfeit)

    @property
    def has_crawford_rule(self) -> bool:
        """Whether the Crawford rule applies, which is assumed unless a game shows otherwise."""
        matches = [match for game in self.games if (match := game.first_stakes.match)]
        near_the_end = [match for match in matches if match.needs.count(1) == 1]
        return not near_the_end or near_the_end[0].crawford

    def name(self, colour: Colour) -> str:
        return self.players[colour is Colour.BLACK] or say(f"colour.{colour.value}")

    @classmethod
    def of_position(cls, situation: Situation) -> "Record":
        match, is_black = situation.stakes.match, situation.mover is Colour.BLACK
        score = (match.swapped() if is_black else match).score if match else (0, 0)
        game = replace(situation.as_game(RecordedGame), score=score, last_roll=situation.roll)
        return cls(situation.rules, match.length if match else 0, ("", ""), (game,))
