"""The engine's judgement as a table of text."""

from collections.abc import Sequence
from itertools import chain

from rich.table import Table

from ..engine.evaluation import CubeDecision, Evaluation, RankedPlay
from ..engine.levels import DEEP_PLIES
from ..engine.trials import Rollout
from ..language import say
from ..rules.numbering import Lines
from ..rules.place_words import in_spoken_words
from ..rules.position import Play
from ..rules.stakes import PLAIN, Stakes

_VISIBLE_CHANCE = 0.0005


def _equity_title(stakes: Stakes) -> str:
    return say("advice.points" if stakes == PLAIN else "advice.equity")


def _chance_columns(evaluation: Evaluation) -> dict[str, str]:
    """Return the chance of winning, and of each win and loss that counts more than 1."""
    columns = {say("advice.win"): evaluation.win}
    for sign, chances in (("+", evaluation.wins), ("-", evaluation.losses)):
        columns |= {f"{sign}{points}": chance for points, chance in chances.items() if points > 1}
    if evaluation.draw >= _VISIBLE_CHANCE:
        columns[say("advice.draw")] = evaluation.draw
    if evaluation.match_win is not None:
        columns[say("advice.match")] = evaluation.match_win
    return {title: f"{chance:.1%}" for title, chance in columns.items()}


def _table(rows: list[dict[str, str]], left: str = "", width: int | None = None) -> Table:
    """Return a table. If it is too wide, the chances of each score are left out."""
    # A draw is listed only where it can happen, and games only where some were played.
    fullest = max(rows, key=len)
    titles = dict.fromkeys(chain(fullest, *rows))
    rows = [{title: row.get(title, "") for title in titles} for row in rows]
    widths = (max(len(title), *(len(row[title]) for row in rows)) for title in rows[0])
    if width and sum(1 + each for each in widths) > width:
        rows = [{title: row[title] for title in row if not title[1:].isdigit()} for row in rows]
    table = Table(box=None, padding=(0, 0, 0, 1))
    for title in rows[0]:
        table.add_column(title, justify="left" if title == left else "right", no_wrap=True)
    for row in rows:
        table.add_row(*row.values())
    return table


def _ranking(
    title: str, choices: Sequence[tuple[str, float]], stakes: Stakes
) -> list[dict[str, str]]:
    return [
        {
            "": f"{place}.",
            title: name,
            _equity_title(stakes): f"{equity:+z.3f}",
            say("advice.cost"): f"{choices[0][1] - equity:z.3f}" if place > 1 else "",
        }
        for place, (name, equity) in enumerate(choices, 1)
    ]


def _written(play: Play | None, lines: Lines = None) -> str:
    return (play and in_spoken_words(play.notation(lines=lines))) or say("advice.no_play")


def plays_table(ranked: Sequence[RankedPlay], lines: Lines, width: int, stakes: Stakes) -> Table:
    """Return a table of the plays, best first."""
    title = say("advice.play")
    rows = _ranking(title, [(_written(each.play, lines), each.equity) for each in ranked], stakes)
    for row, entry in zip(rows, ranked, strict=True):
        row |= _chance_columns(entry.evaluation) | {say("advice.plies"): str(entry.plies)}
        if entry.games:
            row[say("advice.games")] = str(entry.games)
    return _table(rows, title, width)


def rollouts_table(rollouts: Sequence[Rollout], width: int, stakes: Stakes) -> Table:
    title = say("advice.play")
    rows = _ranking(title, [(_written(each.play), each.equity) for each in rollouts], stakes)
    for row, rollout in zip(rows, rollouts, strict=True):
        row |= {"+/-": _error(rollout.stderr)} | _chance_columns(rollout.evaluation)
        row[say("advice.games")] = str(rollout.games)
    return _table(rows, title, width)


def evaluation_table(
    evaluation: Evaluation, stakes: Stakes, rollout: Rollout | None = None
) -> Table:
    row = {_equity_title(stakes): f"{evaluation.equity:+z.3f}"}
    if rollout:
        row |= {"+/-": _error(rollout.stderr), say("advice.games"): str(rollout.games)}
    return _table([row | _chance_columns(evaluation)])


def courses_table(courses: Sequence[tuple[str, float]], stakes: Stakes) -> Table:
    """Return a table of the cube actions, best first."""
    title = say("advice.cube")
    choices = [(say(f"call.{name}"), equity) for name, equity in courses]
    return _table(_ranking(title, choices, stakes), title)


def cube_table(decision: CubeDecision, errors: Sequence[float | None] | None = None) -> Table:
    """Return a table of the three equities of a player who may double."""
    title = say("advice.cube")
    rows = [
        {title: say(f"course.{name}"), say("advice.equity"): f"{equity:+z.3f}"}
        for name, equity in decision._equities.items()
    ]
    if errors:
        for row, error in zip(rows, (*map(_error, errors), ""), strict=True):
            row["+/-"] = error
    return _table(rows, title)


def answers_table(take: float, error: float | None) -> Table:
    """Return a table of the equities of a player who has been doubled."""
    title = say("advice.cube")
    courses = ("take", take, _error(error)), ("pass", -1, "")
    rows = [
        {title: say(f"call.{name}"), say("advice.equity"): f"{equity:+z.3f}", "+/-": spread}
        for name, equity, spread in courses
    ]
    return _table(rows, title)


def figures_table(rows: Sequence[Sequence[str]]) -> Table:
    """Return a table whose first row and first column are headings."""
    table = Table(box=None, padding=(0, 0, 0, 2))
    for at, title in enumerate(rows[0]):
        table.add_column(title, justify="right" if at else "left")
    for row in rows[1:]:
        table.add_row(*row)
    return table


def cube_verdict(decision: CubeDecision) -> str:
    """Say what both players should do, where the player on roll may double."""
    return say(f"verdict.{decision._verdict}")


def deep_key(games: int | None = None) -> str:
    """Say how the deep level judged some plays or, given its `games`, a position."""
    if games is None:
        return say("advice.deep", turns=DEEP_PLIES)
    return say("advice.deep_games", turns=DEEP_PLIES, games=games)


def _error(stderr: float | None) -> str:
    return "?" if stderr is None else f"{stderr:.3f}"
