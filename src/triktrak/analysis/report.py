"""A report as one HTML file, with no scripts and no links to anything else."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from ..language import say, spoken_language
from ..render.picture import draw_svg
from ..render.records import describe_game, describe_record, spoken_name
from ..render.stakes import describe_stakes
from ..rules.game import Colour
from .match_review import MatchReview, number, performance_rows
from .mistakes import scale
from .player_totals import PlayerTotals
from .review import Decision, GameReview

GRAPH_WIDTH, GRAPH_HEIGHT = 600, 80


def write_report(
    matches: Iterable[MatchReview], totals: PlayerTotals | None = None
) -> Iterator[str]:
    """Yield the report piece by piece, taking each match only when it is needed."""
    return template("report.html").generate(matches=matches, totals=totals)


@cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers: tuple[Any, ...] = (say, spoken_language, number, scale, picture, graph)
    helpers += (performance_rows, describe_game, describe_record, describe_stakes, spoken_name)
    environment.globals |= {helper.__name__: helper for helper in helpers}
    return environment.get_template(name)


def picture(decision: Decision, shows_best: bool = True) -> Markup:
    steps = decision.choices[0].steps if shows_best else None
    return Markup(draw_svg(decision.situation, steps or ()))


def white_chance(decision: Decision) -> float:
    """Return White's chance of winning the game, after the choice that was made."""
    win = decision.choices[decision.made or 0].win
    return win if decision.colour is Colour.WHITE else 1 - win


def graph(review: GameReview) -> list[tuple[float, float, Decision]]:
    """Return the place of each decision on the graph of White's chances."""
    step = GRAPH_WIDTH / max(len(review.decisions) - 1, 1)
    return [
        (round(at * step, 1), round(GRAPH_HEIGHT * (1 - white_chance(decision)), 1), decision)
        for at, decision in enumerate(review.decisions)
    ]
