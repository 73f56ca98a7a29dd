from dataclasses import replace
from datetime import timedelta
from itertools import product

import numpy as np
import pytest
from fakes import FakeClock, settled
from records import SHORT, random_record, read

from triktrak import Position, Roll, Trials, TriktrakError
from triktrak.analysis.mistakes import Grade
from triktrak.analysis.passes import Pass, advance, review_game
from triktrak.analysis.review import Subject
from triktrak.formats.match_files import write_record
from triktrak.rules.game import Colour
from triktrak.rules.record import Comment
from triktrak.rules.situation import Situation
from triktrak.service import drills, players, questions, study
from triktrak.service.core import Caller
from triktrak.store.decisions import Search


async def imported(caller, text):
    [kept] = study.import_file(caller, "", text.encode())
    await settled(caller)
    return kept.id


@pytest.mark.both_databases
def test_blunders_come_back_sooner_when_they_are_missed(run, engine):
    async def scenario(caller):
        key, clock = await imported(caller, SHORT), caller.service.clock
        soon = FakeClock.START + timedelta(minutes=10)
        counts, missed = drills.next_card(caller, ["Ann"])
        match = caller.matches.load(key)[0]
        assert counts.total == match.rating(Colour.WHITE).overall.blunders >= 3
        assert missed == caller.decisions.find(Search(["Ann"]))[0]
        assert drills.schedule(caller, missed, Grade.ERROR) == soon
        while known := drills.next_card(caller, ["Ann"])[1]:
            due = drills.schedule(caller, last := known, Grade.BEST)
            assert due >= FakeClock.START + timedelta(days=1)
        assert drills.next_card(caller, ["Ann"])[0].next_due == 1000 * soon.timestamp()
        clock.seconds = 11 * 60
        assert drills.next_card(caller, ["Ann"])[1].card == missed.card
        assert drills.schedule(caller, caller.decisions.card(last.card), Grade.BLUNDER) == due
        clock.seconds = (due - FakeClock.START).total_seconds()
        later = drills.schedule(caller, caller.decisions.card(last.card), Grade.BEST)
        assert later - due > due - FakeClock.START

        study.review_deeply(caller, key)
        await settled(caller)
        assert caller.decisions.card(missed.card).due == 1000 * soon.timestamp()
        caller.matches.delete(key)
        with pytest.raises(LookupError):
            caller.decisions.card(missed.card)

    run(scenario, engine)


@pytest.mark.both_databases
def test_a_search_finds_what_a_scan_of_the_reviews_finds(run):
    async def scenario(caller):
        other = replace(random_record(2, length=1), players=("Cy", "Ann"))
        scanned = []
        for text in (SHORT, write_record(other, "json")):
            match, record = caller.matches.load(await imported(caller, text))
            for number in range(1, len(record.games) + 1):
                for place, each in enumerate(caller.matches.review(match, number).decisions):
                    scanned.append(((match.id, number, place), record.name(each.colour), each))
        sizes = set()
        for name, subject, kind, cost in product(
            ("Ann", "Cy"), (None, *Subject), (None, "opening"), (0, 0.1)
        ):
            found = caller.decisions.find(Search([name], "backgammon", subject, kind, cost))
            assert {each[:3] for each in found} == {
                place
                for place, who, each in scanned
                if who == name and each.cost >= cost
                if subject in (None, each.subject) and kind in (None, each.kind)
            }
            costs = [each.decision.cost for each in found]
            assert costs == sorted(costs, reverse=True)
            sizes.add(len(found))
        assert len(sizes) > 5 and caller.decisions.find(Search(rules="tavla")) == []
        assert Caller(caller.service, "bo", "bo").decisions.find(Search()) == []

    run(scenario)


@pytest.mark.both_databases
def test_a_comment_outlasts_the_file_that_had_another_and_keeps_the_review(run):
    async def scenario(caller):
        record = read(SHORT)
        noted = replace(record.games[0], comments=(Comment(1, "old"), Comment(2, "unwanted")))
        text = write_record(replace(record, games=(noted, *record.games[1:])), "mat")
        key = await imported(caller, text)
        for action, words in ((0, "A <b>game</b>"), (1, " mine\x1b "), (2, "")):
            study.comment(caller, key, 1, action, words)
        assert await imported(caller, text) == key and caller.matches.load(key)[0].is_final
        for extension in ("mat", "sgf", "json"):
            comments = read(study.export(caller, key, extension)).games[0].comments
            assert comments == ((0, "A <b>game</b>"), (1, "mine"))
        for number, action in ((0, 0), (3, 0), (1, 999)):
            with pytest.raises(LookupError):
                study.comment(caller, key, number, action, "nowhere")

    run(scenario)


@pytest.mark.both_databases
def test_a_link_adds_a_device_to_its_player(run):
    async def scenario(local):
        player = players.device_of(secret := players.new_secret())
        with pytest.raises(TriktrakError) as refusal:
            players.follow_link(local, secret)
        assert refusal.value.code == "unknown_link"
        players.store_player(Caller(local.service, player, player))
        third = players.follow_link(local, second := players.follow_link(local, secret))
        assert {players.player_of_link(local, each) for each in (secret, second, third)} == {player}
        assert local.players.load(player).devices == len({secret, second, third}) == 3

    run(scenario)


def test_a_pass_in_slices_gives_the_same_review(engine):
    game, review, slices = read(SHORT).games[0], None, 0
    for _ in range(2):
        work = Pass.following(game, review)
        while not work.review:
            work, slices = advance(engine, work, 0), slices + 1
        review = work.review
    assert (review, slices) == (
        review_game(engine, game),
        len(game.plays) + 1 + len(review.decisions),
    )


def test_a_rollout_in_slices_has_an_honest_mean_and_error(run, engine):
    async def scenario(caller):
        race = Position.from_points({8: 3, 7: 3, 6: 4, 5: 5}, {8: 2, 7: 4, 6: 4, 5: 5})
        situation, plays = Situation(race, Roll(2, 1)), ["8/6 7/6", "5/2"]
        runs = [await questions.roll_out(caller, situation, plays, 30, n) for n in range(20)]
        assert all([*each] == plays for each in runs)
        assert runs[0] == await questions.roll_out(caller, situation, plays, 30, 0)
        equities, errors = np.array([each[plays[0]] for each in runs]).T
        whole = engine.rollout_plays(race, [race.parse_play(plays[0], Roll(2, 1))], Trials(seed=1))
        assert 0.6 < equities.std(ddof=1) / errors.mean() < 1.6
        assert equities.mean() == pytest.approx(whole[0].equity, abs=errors.mean())

    run(scenario, engine)
