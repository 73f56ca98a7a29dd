"""A match is played and reviewed through the service, with no server and no engine."""

import asyncio
import subprocess
import sys
import threading
from pathlib import Path

from fakes import FakeClock, PipCounter, settled

from triktrak.formats.match_files import read_records
from triktrak.rules.cube import Cube
from triktrak.rules.game import Cause, Colour
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.actions import Action, Due, Kind
from triktrak.series.dice import Dice
from triktrak.series.setup import Seat, Setup
from triktrak.service import drills, play, seating, study, tutor
from triktrak.service.core import Caller, Service
from triktrak.service.pool import LocalWorker
from triktrak.store.location import open_database
from triktrak.store.store import Store

WHITE, BLACK = Colour


def worst_action(table):
    if not table.awaited:
        return Action(Kind.START)
    if table.due is Due.ROLL:
        return Action(Kind.ROLL, WHITE)
    return Action.playing(WHITE, PipCounter().rank(table.game.position, table.roll)[-1].play)


async def play_and_review(caller):
    seats = {WHITE: Seat("Ann"), BLACK: Seat(level="expert")}
    room = await seating.open_table(caller, Setup(BACKGAMMON, seats, Dice("1"), 2, cube=Cube()))
    key = room.table.setup.id
    while not await settled(caller) and not (table := room.table).result:
        if table.due is Due.PLAY and not table.game.helps:
            advice = await tutor.hint(caller, key, table.version, WHITE, count=2)
            assert advice.shown == advice.ranked[:2] and room.table.game.helps == {Kind.HINT}
        await play.act(caller, key, room.table.version, worst_action(room.table))
    assert table.result == (BLACK, Cause.SCORE) == caller.series.games()[0].series_result

    kept = await study.review_table(caller, key)
    await settled(caller)
    match = study.open_match(caller, kept.id).match
    assert match.is_final and {game.engine for game in match.games} == {"pip counter"}
    assert match.performance(BLACK).pr == 0 < match.performance(WHITE).pr
    [record] = read_records(study.export(caller, kept.id, "json"), "backgammon")
    assert record.result == table.result
    counts, card = drills.next_card(caller, ["Ann"])
    assert card.decision == study.worst_mistakes(caller, match)[0].decision and counts.due > 1


async def main():
    database = open_database()
    async with Service(Store(database), [LocalWorker(PipCounter)], FakeClock()) as service:
        await play_and_review(Caller(service))
    database.close()


def test_a_match_is_played_and_reviewed_with_no_framework_compiler_or_thread():
    """In a fresh process, which shows what the service really imports and starts."""
    paths = f"import sys; sys.path[:0] = {[str(each) for each in Path(__file__).parents[:2]]}"
    line = [sys.executable, "-c", f"{paths}; import test_alone; test_alone.report()"]
    ran = subprocess.run(line, capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == (["MainThread"], "")


def report():
    asyncio.run(main())
    unwanted = {"fastapi", "starlette", "typer", "numba", "llvmlite", "triktrak.engine.engine"}
    print(*unwanted & {*sys.modules}, *(thread.name for thread in threading.enumerate()))
