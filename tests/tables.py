"""Building tables for tests."""

from triktrak.rules.game import Colour
from triktrak.rules.variants import TRIKTRAK
from triktrak.series.actions import Action, Kind
from triktrak.series.dice import Dice
from triktrak.series.setup import Seat, Setup
from triktrak.series.table import Table

WHITE_STARTS_WITH_21 = 3  # a seed


class Series:
    """A table with its first game begun, and the actions that led to where it is."""

    def __init__(self, seed=WHITE_STARTS_WITH_21, rules=TRIKTRAK, bot="casual", name="", **limits):
        seats = {Colour.WHITE: Seat(name), Colour.BLACK: Seat(level=bot)}
        self.table, self.log = Table(Setup(rules, seats, Dice.from_seed(seed), **limits)), []
        self.do(Kind.START)

    def do(self, kind, **details):
        return self.add(Action(kind, self.table.awaited, **details))

    def add(self, action):
        self.table = self.table.after(action)
        self.log.append(action)
        return self

    def play(self, turns=1, engine=None):
        """Each side makes the engine's play, or else the first that is legal."""
        for _ in range(turns):
            position, roll = self.table.game.position, self.table.roll
            play = engine.best(position, roll, 0) if engine else position.legal_plays(roll)[0]
            self.add(Action.playing(self.table.awaited, play))
        return self

    def play_until(self, condition, engine=None):
        while not condition(self.table):
            self.play(engine=engine)
        return self

    def resign(self, points):
        return self.do(Kind.RESIGN, points=points).do(Kind.ACCEPT)

    def save(self, repository):
        repository.save((self.table, self.log))
        return self.table.setup.id


def white_in_a_race():
    return Series().play_until(
        lambda table: table.is_race and table.awaited is Colour.WHITE and not table.forced_play
    )
