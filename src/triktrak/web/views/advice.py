"""The engine's judgement of plays."""

from pydantic import Field

from ...analysis.mistakes import Grade, grade
from ...engine.evaluation import RankedPlay
from ...rules.game import Colour
from ...rules.position import Play
from .board import PlayView, play_view


class JudgedPlay(PlayView):
    place: int
    is_own: bool = Field(description="Whether it is the play that was asked about.")
    equity: float = Field(description="The points that the mover can expect from the game.")
    cost: float = Field(description="How many fewer those are than after the best play.")
    grade: Grade
    win: float
    wins: dict[int, float] = Field(description="The chance of winning exactly so many points.")
    losses: dict[int, float]


def judged_play(
    entry: RankedPlay, ranked: list[RankedPlay], mover: Colour, own: Play | None
) -> JudgedPlay:
    cost = ranked[0].equity - entry.equity
    return JudgedPlay(
        **dict(play_view(entry.play, mover)),
        place=ranked.index(entry) + 1,
        is_own=entry.play == own,
        equity=entry.equity,
        cost=cost,
        grade=grade(cost, entry.play._position._ruleset),
        win=entry.evaluation.win,
        wins=entry.evaluation.wins,
        losses=entry.evaluation.losses,
    )
