"""A series of games between two seats."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..rules.game import Colour, Game
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from .dice import Dice

if TYPE_CHECKING:
    from ..engine.engine import Engine

# A net never gives a chance of exactly 0, so a bot without this would refuse a sure single win.
_RESIGNATION_SLACK = 0.005


@dataclass
class Table:
    """The series ends at `to_points`, or after `to_games`; with neither, when the players like."""

    rules: Ruleset
    bots: dict[Colour, str]  # the level in each seat that no person holds
    dice: Dice
    to_points: int | None = None
    to_games: int | None = None
    games: list[Game] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def opening_throws(self) -> list[tuple[int, int]]:
        return self.dice.opening(len(self.games))

    @property
    def roll(self) -> Roll:
        """The dice that the mover has to play."""
        return self.dice.roll(self.rules, len(self.games), len(self.game.plays))

    @property
    def score(self) -> dict[Colour, int]:
        results = [result for game in self.games if (result := game.result)]
        return {colour: sum(r.points for r in results if r.winner is colour) for colour in Colour}

    @property
    def is_over(self) -> bool:
        if not self.games or not self.game.result:
            return False
        if self.to_points:
            return max(self.score.values()) >= self.to_points
        return len(self.games) == self.to_games

    @property
    def forced_play(self) -> Play | None:
        """The mover's play, if there is no other."""
        plays = self.game.position.legal_plays(self.roll)
        return plays[0] if len(plays) == 1 else None

    def start_game(self) -> None:
        white, black = self.dice.opening(len(self.games) + 1)[-1]
        starter = Colour.WHITE if white > black else Colour.BLACK
        self.games.append(Game(Position.start(self.rules), starter))

    def play(self, play: Play) -> None:
        self.games[-1] = self.game.after(play)

    def resign(self, points: int) -> None:
        self.games[-1] = self.game.resigned(points)

    def last_choice(self) -> int | None:
        """The latest turn of this game in which a person had a choice of plays."""
        for turn, play in reversed(list(enumerate(self.game.plays))):
            by_person = self.game.mover_at(turn) not in self.bots
            if by_person and len(play._position.legal_plays(play.roll)) > 1:
                return turn
        return None

    def undo(self) -> bool:
        """Go back to a person's last choice, if there was one. The dice stay the same."""
        if (turn := self.last_choice()) is not None:
            self.games[-1] = self.game.before(turn)
        return turn is not None

    def bot_play(self, engine: "Engine") -> Play:
        seed = self.dice.number("bot", len(self.games), len(self.game.plays))
        return engine.choose(self.game.position, self.roll, self.bots[self.game.mover], seed)

    def bot_expects(self, engine: "Engine") -> float:
        """The points that the mover's opponent expects by playing on."""
        return -engine.rank(self.game.position, self.roll)[0].equity

    def bot_accepts(self, engine: "Engine", points: int) -> bool:
        """Whether the bot takes the mover's offer to resign."""
        return points >= self.bot_expects(engine) - _RESIGNATION_SLACK
