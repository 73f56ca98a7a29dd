"""The engine's judgement as a table of text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.table import Table

from ..language import say
from ..rules.numbering import Lines

if TYPE_CHECKING:
    from ..engine.evaluation import Evaluation, RankedPlay


def _chance_columns(evaluation: "Evaluation") -> dict[str, str]:
    """The chance to win, then of each win and loss that counts more than 1."""
    columns = {say("advice.win"): evaluation.win}
    for sign, chances in (("+", evaluation.wins), ("-", evaluation.losses)):
        columns |= {f"{sign}{points}": chance for points, chance in chances.items() if points > 1}
    return {title: f"{chance:.1%}" for title, chance in columns.items()}


def _table(rows: list[dict[str, str]], left: str = "") -> Table:
    table = Table(box=None, padding=(0, 0, 0, 1))
    for title in rows[0]:
        table.add_column(title, justify="left" if title == left else "right", no_wrap=True)
    for row in rows:
        table.add_row(*row.values())
    return table


def plays_table(ranked: Sequence["RankedPlay"], lines: Lines, width: int) -> Table:
    """The plays, best first. If all would not fit the width, the chances of each score go."""
    rows = [
        {
            "": f"{place}.",
            say("advice.play"): entry.play.notation(lines=lines) or say("advice.no_play"),
            say("advice.points"): f"{entry.equity:+z.3f}",
            say("advice.cost"): f"{ranked[0].equity - entry.equity:.3f}" if place > 1 else "",
            **_chance_columns(entry.evaluation),
            say("advice.plies"): str(entry.plies),
        }
        for place, entry in enumerate(ranked, 1)
    ]
    if sum(1 + max(len(title), *(len(row[title]) for row in rows)) for title in rows[0]) > width:
        rows = [{title: row[title] for title in row if not title[1:].isdigit()} for row in rows]
    return _table(rows, left=say("advice.play"))


def evaluation_table(evaluation: "Evaluation") -> Table:
    return _table(
        [{say("advice.points"): f"{evaluation.equity:+z.3f}", **_chance_columns(evaluation)}]
    )
