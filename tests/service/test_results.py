"""A series has one result, and every list, record and review tells the same."""

import pytest
from fakes import settled
from records import read

from triktrak.rules.game import Cause, Colour
from triktrak.rules.variants import TRIKTRAK
from triktrak.series.actions import Action, Kind
from triktrak.series.clock import Pace
from triktrak.series.dice import Dice
from triktrak.series.setup import Live, Seat, Setup
from triktrak.service import play, seating, study
from triktrak.service.core import Caller

WHITE, BLACK = Colour
pytestmark = pytest.mark.both_databases


class Pair:
    """Ann, who is White, and Bo at a live table."""

    async def sit(self, local, **terms):
        self.ann, self.bo = (Caller(local.service, name, name) for name in ("ann", "bo"))
        self.of = {WHITE: self.ann, BLACK: self.bo}
        setup = Setup(TRIKTRAK, dict.fromkeys(Colour, Seat()), Dice("1"), **terms)
        self.room = await seating.invite(self.ann, setup, Live(Pace.TOURNAMENT))
        self.key = setup.id
        for colour, caller in self.of.items():
            await seating.join(caller, self.key, "0" * 16, caller.player.title(), colour)
        return self

    async def do(self, kind, colour=None, **details):
        action = Action(kind, colour, **details)
        await play.act(self.of[colour or WHITE], self.key, self.room.table.version, action)

    async def give_turn_to(self, colour):
        if (table := self.room.table).awaited is not colour:
            first = table.game.position.legal_plays(table.roll)[0]
            await self.do(Kind.PLAY, colour.other, moves=Action.playing(colour, first).moves)

    async def win(self, winner, points):
        await self.give_turn_to(winner.other)
        await self.do(Kind.RESIGN, winner.other, points=points)
        await self.do(Kind.ACCEPT, winner)

    async def told_everywhere(self):
        """Return the result, the last game's forfeit and the score, on which all must agree."""
        kept = await study.review_table(self.bo, self.key)
        match, record = self.bo.matches.load(kept.id)
        table, (listing, *earlier) = self.bo.series.load(self.key), self.bo.series.games()
        written = read(study.export(self.bo, kept.id, "json"))
        results = {table.result, listing.series_result, match.summary.result, record.result}
        games = {table.game.result, listing.result, written.games[-1].result}
        assert (results, len(games)) == ({written.result}, 1)
        assert not any(each.series_result for each in earlier) and not written.is_unfinished
        return written.result, listing.result.forfeit, written.score


def test_a_leader_who_runs_out_of_time_has_lost(run):
    async def scenario(local):
        pair = await Pair().sit(local, to_points=5)
        await pair.win(WHITE, 2)
        await pair.do(Kind.START)
        await pair.give_turn_to(WHITE)
        local.service.clock.seconds += 3600
        await local.service.rooms.poll([pair.key])
        await settled(local)
        assert await pair.told_everywhere() == ((BLACK, Cause.TIME), Cause.TIME, (2, 1))

    run(scenario)


def test_a_leader_who_stays_away_has_lost_by_the_claim(run):
    async def scenario(local):
        pair = await Pair().sit(local, to_points=5)
        await pair.win(WHITE, 2)
        local.service.clock.seconds += 121
        await play.claim(pair.bo, pair.key, pair.room.table.version, BLACK)
        assert await pair.told_everywhere() == ((BLACK, Cause.CLAIM), None, (2, 0))

    run(scenario)


@pytest.mark.parametrize(
    ("terms", "result"),
    [
        ({"to_points": 5}, (BLACK, Cause.LEAVING)),
        ({"to_games": 3}, (BLACK, Cause.LEAVING)),
        ({}, (WHITE, Cause.SCORE)),
    ],
)
def test_leaving_between_games_loses_unless_there_was_no_agreed_length(run, terms, result):
    async def scenario(local):
        pair = await Pair().sit(local, **terms)
        await pair.win(WHITE, 2)
        await study.review_table(pair.bo, pair.key)  # the stored match must learn of the end
        assert pair.room.table.result is None
        await pair.do(Kind.FORFEIT, WHITE)
        assert await pair.told_everywhere() == (result, None, (2, 0))

    run(scenario)


def test_a_series_of_games_can_end_level(run):
    async def scenario(local):
        pair = await Pair().sit(local, to_games=2)
        await pair.win(WHITE, 1)
        await pair.do(Kind.START)
        await pair.win(BLACK, 1)
        assert await pair.told_everywhere() == ((None, Cause.SCORE), None, (1, 1))

    run(scenario)
