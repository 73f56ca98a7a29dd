import io
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from fakes import FakeClock, settled
from records import SHORT

from triktrak import Position, Roll, TriktrakError
from triktrak.analysis.error_rates import ErrorRate, Totals
from triktrak.api import progress as routes
from triktrak.api.trainers import (
    TrainerAnswer,
    TrainerQuery,
    answer_trainer,
    list_trainers,
    read_trainer,
)
from triktrak.rules.game import Colour
from triktrak.rules.variants import BACKGAMMON
from triktrak.service import drills, study, topics, trainers
from triktrak.service.core import Caller
from triktrak.service.errors import BusyError
from triktrak.service.trainers import Deck, Trainer
from triktrak.store.backup import BackupRepository
from triktrak.store.sqlite import SqliteFile
from triktrak.store.trainers import TrainerRepository

DAY = 24 * 3600


def answer(caller, trainer, card, *moves, **more):
    moves = [{"source": source, "die": die} for source, die in moves]
    return answer_trainer(caller, trainer, TrainerAnswer(card=card, moves=moves, **more))


def test_a_play_is_right_within_the_engines_error(run, engine):
    async def scenario(caller):
        ranked = engine.rank(Position.start(), Roll(4, 3))
        assert 0 < ranked[0].equity - ranked[1].equity < 0.01
        steps = [(step.source, step.die) for step in ranked[1].play.steps]
        assert (await answer(caller, Trainer.OPENINGS, "43", *steps)).is_right
        wrong = await answer(caller, Trainer.OPENINGS, "31", (24, 3), (24, 1))
        assert not wrong.is_right and wrong.play.choices[0].name == "8/5 6/5" and wrong.play.why
        assert wrong.due == FakeClock.START + timedelta(minutes=10)
        for card, moves in (("66", []), ("42", [(8, 4)]), ("", [])):
            with pytest.raises(TriktrakError):
                await answer(caller, Trainer.OPENINGS, card, *moves)
        assert list_trainers(caller)[0].seen == 2

        first = (await read_trainer(caller, Trainer.SCORES, TrainerQuery())).card
        trainers.schedule(caller, Deck(Trainer.SCORES, BACKGAMMON), first.id, True)
        second = (await read_trainer(caller, Trainer.SCORES, TrainerQuery())).card
        assert first.play.position.match and second.id != first.id

    run(scenario, engine)


def test_new_cards_come_five_at_a_time_and_missed_ones_return_first(run):
    async def scenario(caller):
        async def ask(**query):
            return await read_trainer(caller, Trainer.PIPS, TrainerQuery(**query))

        asked = []
        while card := (await ask()).card:
            white, black = (card.pips.position.standings[side]["pips"] for side in Colour)
            number = (black - white if card.pips.asks_for_the_lead else white) + (len(asked) == 1)
            mark = await answer(caller, Trainer.PIPS, card.id, number=number, seed=card.pips.seed)
            assert mark.is_right == (len(asked) != 1)
            assert sum(term.distance * term.checkers for term in mark.pips[Colour.BLACK]) == black
            asked.append(card)
        assert [card.pips.asks_for_the_lead for card in asked] == [False] * 3 + [True] * 2
        assert (await ask()).next_due == FakeClock.START + timedelta(minutes=10)
        assert (await ask(more=True)).new == (await ask(rules="tavla")).new == 5
        caller.service.clock.seconds = 11 * 60
        again = await ask()
        assert (again.card.id, again.due, again.new) == (asked[1].id, 1, 0)
        assert again.card.pips.position != asked[1].pips.position
        caller.service.clock.seconds = DAY - 3600
        assert (await ask()).new == 5
        with pytest.raises(TriktrakError, match="number"):
            await answer(caller, Trainer.PIPS, asked[0].id)

    run(scenario)


@pytest.mark.both_databases
def test_cards_are_their_owners_are_charged_and_survive_a_backup(run, tmp_path):
    def refuse(size):
        raise BusyError("player_stores_too_much")

    async def scenario(caller):
        deck, here = Deck(Trainer.TAKE_POINTS, BACKGAMMON), caller.service.store.database
        # The fake's table gives the trailer 1/3 at this score.
        assert (await answer(caller, deck.trainer, "2-2-1", number=35.3)).is_right
        assert not (await answer(caller, deck.trainer, "2-3-1", number=90)).is_right
        ann = Caller(caller.service, "ann", "ann")
        with pytest.raises(BusyError):
            trainers.schedule(replace(ann, charge=refuse), deck, "3-3-1", True)
        assert not trainers.pile_of(ann, deck).learnt
        trainers.schedule(ann, deck, "3-3-1", True)

        def move(source, target):
            BackupRepository(source).back_up(file := io.BytesIO(), {})
            file.seek(0)
            BackupRepository(target).restore(file)
            return TrainerRepository(target).cards("backgammon", "take_points")

        with closing(SqliteFile(tmp_path / "phone.sqlite")) as phone:
            old = move(here, phone)
            assert old == trainers.pile_of(caller, deck).learnt and len(old) == 2
            caller.service.clock.seconds = DAY
            trainers.schedule(caller, deck, "2-3-1", True)
            assert old != move(phone, here) == move(here, phone)

    run(scenario)


def test_progress_splits_the_cube_errors_of_stored_reviews(run, engine):
    async def scenario(caller):
        [*study.import_file(caller, "", SHORT.encode())]
        assert vars(routes.read_backlog(caller)) == {"games": 2, "reviewed": 0, "final": 0}
        await settled(caller)
        assert vars(routes.read_backlog(caller)) == {"games": 2, "reviewed": 2, "final": 2}
        found = routes.read_progress(caller, routes.ProgressQuery(player=["Bo"]))
        ways = {each.way: each for each in found.cube_errors}
        assert len(ways) == 4 and ways["wrong_pass"].mistakes == 1 and not found.study
        [whole] = [each.share for each in found.kinds if each.kind == "cube"]
        assert sum(each.share for each in ways.values()) == pytest.approx(whole)

        counts, card = topics.next_card(caller, ["Bo"], "wrong_pass")
        assert counts.total == 1 and not topics.next_card(caller, ["Bo"], "wrong_take")[1]
        await drills.answer(caller, card.card, [], "take")
        assert topics.next_card(caller, ["Bo"], "wrong_pass")[1] is None
        assert topics.next_card(caller, ["Ann"], "opening")[1].decision.situation.roll

        def advice(passes, decisions=100, **kinds):
            slips = [card.decision] * passes
            kinds["cube"] = sum(map(Totals.of, slips), Totals())
            rate = ErrorRate(kinds | {"race": Totals(0, decisions)})
            return [(it.name, it.trainer) for it in topics.topics_to_study(rate, slips, "tavli")]

        assert advice(3) == [("wrong_pass", Trainer.TAKE_POINTS)]
        assert advice(2) == advice(3, decisions=40) == []
        assert advice(0, opening=Totals(0.3, 9, 5), blitz=Totals(1, 9, 1, 3)) == [
            ("blitz", None),
            ("opening", Trainer.REPLIES),
        ]
        assert advice(0, prime=Totals(0.3, 9, 5)) == []  # it has nothing to drill
        assert advice(0, decisions=10_000, blitz=Totals(1, 9, 1, 3)) == []

    run(scenario, engine)
