"""Rollouts in a backup. Of two copies of one, the copy with more games is kept."""

from contextlib import suppress
from dataclasses import replace

import sqlalchemy as sa

from ..analysis.rollouts import MOST_GAMES
from ..engine.parts import BLOCK
from ..series.setup import LOCAL_PLAYER
from .backup_rows import Fetch, check_cells, fetching
from .rollout_rows import DamagedRollout, KeptRollout, id_of, judge_again
from .schema import rollouts


def merge_rollouts(fetch: Fetch, connection: sa.Connection, owner: str) -> None:
    """Take a backup's rollouts, after its matches. Those of each side then judge both's reviews."""
    rows = fetching(connection)(rollouts.select().filter_by(owner=owner))
    stored = {row["id"]: KeptRollout.of(row) for row in rows}
    skipped = []
    for row in fetch(rollouts.select().filter_by(owner=LOCAL_PLAYER)):
        if not (new := _usable(dict(row))):
            skipped.append(DamagedRollout(str(row["id"])))
            continue
        new = replace(new, id=id_of(owner, new.plan))
        if isinstance(old := stored.get(new.id), KeptRollout):
            new = _merged(old, new)
        if new != old:
            connection.execute(rollouts.delete().filter_by(id=new.id))
            connection.execute(rollouts.insert(), new.row(owner))
            stored[new.id] = new
    judge_again(connection, owner, [*stored.values(), *skipped])


def _usable(row: dict[str, object]) -> KeptRollout | None:
    with suppress(ValueError, TypeError):
        check_cells({rollouts: [row]})
        kept = KeptRollout.of(row)
        if isinstance(kept, KeptRollout) and kept.games in range(BLOCK, MOST_GAMES + 1, BLOCK):
            return kept
    return None


def _merged(old: KeptRollout, new: KeptRollout) -> KeptRollout:
    longer, games = max(old, new, key=lambda it: it.sums.games), max(old.games, new.games)
    verdicts = filter(None, (old.verdict, new.verdict))
    verdict = max(verdicts, key=lambda sums: sums.games, default=None)
    return replace(old, games=games, is_paused=longer.is_paused, sums=longer.sums, verdict=verdict)
