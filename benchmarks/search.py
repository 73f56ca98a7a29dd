"""Measures searches over 100 and 1,000 matches in SQLite, which are copies of some real ones."""

import argparse
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa
from figures import print_heading, print_row

from triktrak import Engine
from triktrak.analysis.passes import review_game
from triktrak.api.search import DecisionQuery, find_decisions
from triktrak.formats.collection_file import Note
from triktrak.formats.sources import Failure, Finder
from triktrak.series.setup import new_id
from triktrak.service.clock import Clock
from triktrak.service.core import Caller, Service
from triktrak.service.library import library_of
from triktrak.store import schema
from triktrak.store.database import Database
from triktrak.store.search import Search
from triktrak.store.sqlite import SqliteFile
from triktrak.store.store import Store

SIZES, RUNS, A_PAGE = (100, 1000), 7, 13


def review(caller: Caller, paths: list[Path]) -> list[str]:
    engine, keys = Engine(), []
    for path in paths:
        with path.open("rb") as stream:
            found = [*Finder().in_stream(path.name, stream)]
        for record in (each.record for each in found if not isinstance(each, Failure)):
            keys.append(key := caller.matches.keep(record, path.name).id)
            for number, game in enumerate(record.games, 1):
                caller.matches.save_review(key, number, game, review_game(engine, game, 0))
    return keys


def copy(database: Database, keys: list[str]) -> None:
    links = {schema.matches: "id", schema.reviews: "match", schema.decisions: "match"}
    with database.writing() as connection:
        for key in keys:
            new = sa.literal(new_id())
            for table, link in links.items():
                cells = (new if column.name == link else column for column in table.columns)
                rows = sa.select(*cells).where(table.c[link] == key)
                connection.execute(table.insert().from_select(table.columns.keys(), rows))


def searches(caller: Caller) -> dict[str, dict[str, Any]]:
    worst = caller.decisions.find(Search(kind="other contact"), limit=1)[0]
    situation = worst.decision.situation
    library_of(caller).set_note(situation, Note("", ("hard",)))
    player, opponent = caller.decisions.headings([worst.match])[worst.match].players.values()
    return {
        "Everything": {},
        "A player's blunders": {"player": [player], "min_cost": 0.08},
        "An opponent, since a date": {"opponent": opponent, "since": "1990-01-01"},
        "Cube decisions in a race": {"kind": "cube", "race": True},
        "A score and a cube": {"away": 2, "cube": "own"},
        "A tag": {"tag": ["hard"]},
        "A pattern": {"own": "6:2 5:2 4:2", "theirs": "20:2"},
        "A pattern that never occurs": {"own": "6:2 24:9"},
        "Positions like one": {"like": situation.as_arguments},
    }


def milliseconds(caller: Caller, filters: dict[str, Any]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        find_decisions(caller, DecisionQuery(**filters, limit=A_PAGE))
        times.append(time.process_time() - start)
    return 1000 * median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    paths = parser.parse_args().files
    with TemporaryDirectory() as folder, closing(SqliteFile(Path(folder, "games"))) as database:
        caller = Caller(Service(Store(database), [], Clock()))
        keys = review(caller, paths)
        asked, stored, times = searches(caller), len(keys), []
        for size in SIZES:
            copy(database, [keys[at % len(keys)] for at in range(stored, size)])
            stored, count = size, sa.select(sa.func.count()).select_from(schema.decisions)
            print(f"{size} matches have {database.value(count)} decisions.")
            times.append([milliseconds(caller, filters) for filters in asked.values()])
    print_heading(["Search", *(f"{size:,} matches, CPU ms" for size in SIZES), "Ratio"])
    for name, few, many in zip(asked, *times, strict=True):
        print_row(name, f"{few:.0f}", f"{many:.0f}", f"{many / few:.1f}")


if __name__ == "__main__":
    main()
