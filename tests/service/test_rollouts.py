import asyncio
import io
from contextlib import closing
from dataclasses import replace
from statistics import stdev

import pytest
from fakes import FakeClock, PipCounter, settled
from records import SHORT, random_record

from triktrak import Cube, Match, Position, Roll, Trials, TriktrakError
from triktrak.analysis.mistakes import Grade
from triktrak.analysis.passes import review_game
from triktrak.analysis.review import Subject
from triktrak.analysis.rollouts import xgids_of
from triktrak.api import rollouts as api
from triktrak.api.views.rollouts import rollout_view
from triktrak.engine.parts import Played
from triktrak.rules.game import Colour
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON, RULESETS
from triktrak.service import backup, drills, questions, rollouts, study
from triktrak.service.core import Caller, Service
from triktrak.service.pool import LocalWorker
from triktrak.store import schema
from triktrak.store.backup import BackupRepository
from triktrak.store.decisions import Search
from triktrak.store.matches import MatchRepository
from triktrak.store.rollouts import RolloutRepository
from triktrak.store.sqlite import SqliteFile
from triktrak.store.store import Store

RACE = Position.from_points({8: 3, 7: 3, 6: 4, 5: 5}, {8: 2, 7: 4, 6: 4, 5: 5})
OPENING, PLAYS = Situation(Position.start(BACKGAMMON), Roll(3, 1)), ["8/5 6/5", "24/20"]
SOAK = pytest.mark.soak


class Roller(PipCounter):
    """Its rollouts give each line a set equity, or else 0, with some noise of the line's own."""

    def __init__(self, equities=(), noise=0.0):
        self.equities, self.noise, self.parts, self.faults = dict(equities), noise, [], 0
        self.name = "pip counter"

    def play_part(self, position, part, stakes):
        if self.faults:
            self.faults -= 1
            raise TriktrakError("engine_failed", reason="killed")
        self.parts.append(part)
        name = str(part.play or ("taken" if part.is_taken else "held"))
        games = [
            self.equities.get(name, 0) + self.noise * ((game * len(name)) % 9 - 4)
            for game in part.games
        ]
        chances = [len(games) / 2, 0, 0, 0, 0] * 2
        return Played(games, chances, len(games) / 2 if stakes.match else None)

    def name_for(self, rules):
        return self.name


async def finished(caller, situation, plays=(), games=36, **how):
    key = rollouts.begin(caller, situation, plays, games, **how)
    await settled(caller)
    return caller.rollouts.load(key)


def shown(caller):
    return api.list_rollouts(caller, api.QueueQuery())


async def imported(caller):
    [kept] = study.import_file(caller, "", SHORT.encode())
    await settled(caller)
    return kept.id


def reviews_of(matches, key):
    match = matches.load(key)[0]
    return match.games, [matches.review(match, number) for number in (1, 2)]


@pytest.mark.parametrize(
    ("rules", "stakes", "how"),
    [
        ("backgammon", Stakes(Cube(), Match(5, (1, 3))), {"turns": 3}),
        pytest.param("backgammon", Stakes(Cube(jacoby=True)), {}, marks=SOAK),
        pytest.param("backgammon", Stakes(), {"turns": 2, "plies": 1}, marks=SOAK),
        pytest.param("hypergammon", Stakes(), {"turns": 1, "plies": 2}, marks=SOAK),
        *(pytest.param(name, Stakes(), {"turns": 4}, marks=SOAK) for name in RULESETS),
    ],
)
def test_the_slices_of_plays_add_up_to_the_engines_own_rollout(run, engine, rules, stakes, how):
    async def scenario(caller):
        start = Position.start(RULESETS[rules].of_game(1))
        plays = start.legal_plays(Roll(3, 1))[:2]
        situation = Situation(start, Roll(3, 1), stakes, Colour.BLACK)
        kept = await finished(caller, situation, [*map(str, plays)], 72, seed=5, **how)
        whole = engine.rollout_plays(start, plays, Trials(72, seed=5, **how), **stakes.keywords)
        rows = rollout_view(kept, None, None).rows
        advice = await questions.advise(caller, situation, 0, plays[0])
        choices = {each.name: each for each in advice.choices}
        for row, it in zip(rows, whole, strict=True):
            choice, seen = choices[str(it.play)], it.evaluation
            assert (row.name, choice.games) == (str(it.play), 72)
            assert (row.equity, row.stderr) == pytest.approx((it.equity, it.stderr), abs=1e-6)
            assert (choice.win, choice.match_win) == pytest.approx(
                (seen.win, seen.match_win), abs=1e-5
            )

    run(scenario, engine)


@pytest.mark.parametrize(
    ("position", "stakes"),
    [
        (RACE, Stakes(Cube())),
        pytest.param(RACE, Stakes(Cube(2, "opponent")), marks=SOAK),
        pytest.param(RACE, Stakes(Cube(), Match(5, (3, 1))), marks=SOAK),
        pytest.param(
            Position.from_points({8: 9, 7: 6}, {6: 7, 5: 8}), Stakes(Cube(beavers=True)), marks=SOAK
        ),
    ],
)
def test_the_slices_of_a_cube_decision_add_up_too(run, engine, position, stakes):
    async def scenario(caller):
        kept = await finished(caller, situation := Situation(position, None, stakes), games=72)
        whole = engine.rollout(position, Trials(72, seed=1), **stakes.keywords)
        rows = rollout_view(kept, None, None).rows
        equities = whole.cube._equities if whole.cube else {"roll": whole.equity}
        assert {row.name: row.equity for row in rows} == pytest.approx(equities, abs=1e-6)
        errors = whole.cube_stderr or (whole.stderr,)
        assert [row.stderr for row in rows[:2]] == pytest.approx(errors, abs=1e-6)
        if whole.cube:
            answer = await questions.advise(caller, replace(situation, doubled=Colour.BLACK), 0)
            take = next(each for each in answer.choices if each.name == "take")
            assert answer.rollout == kept.id
            assert take.equity * (1 + whole.cube.beavers) == pytest.approx(-whole.cube.double_take)

    run(scenario, engine)


def test_extending_gives_what_asking_at_once_gives(run, engine):
    async def scenario(ann):
        short = await finished(ann, OPENING, PLAYS, 30, turns=2)
        rollouts.change(ann, short.id, games=72)
        assert (short.games, ann.rollouts.load(short.id).verdict) == (36, short.sums)
        await settled(ann)
        at_once = await finished(Caller(ann.service, "bo", "bo"), OPENING, PLAYS[::-1], 72, turns=2)
        assert ann.rollouts.load(short.id).verdict == at_once.sums
        assert (await finished(ann, OPENING, PLAYS[::-1], 36, turns=2)).sums == at_once.sums
        assert len(shown(ann)) == 1

    run(scenario, engine)


def test_a_lead_is_measured_game_by_game(run):
    async def scenario(caller):
        kept = await finished(caller, OPENING, PLAYS)
        games = [roller.play_part(None, part, Stakes()).equities for part in roller.parts[:4]]
        gaps = [a - b for a, b in zip(games[0] + games[2], games[1] + games[3], strict=True)]
        assert kept.sums.stderr({0: 1}, {1: 1}) == pytest.approx(stdev(gaps) / 6)
        assert shown(caller)[0].verdict == "Too close to call between 8/5 6/5 and 24/20."
        assert (await questions.advise(caller, OPENING, 0)).is_too_close
        await finished(caller, OPENING, PLAYS, 36 * 9)
        assert shown(caller)[0].verdict == "Best: 8/5 6/5."

    run(scenario, roller := Roller({"8/5 6/5": 0.06, "24/20": 0.01}, noise=0.06))


@pytest.mark.both_databases
def test_a_verdict_replaces_the_reviews_until_it_is_deleted(run):
    async def scenario(caller):
        key = await imported(caller)
        before = reviews_of(caller.matches, key)
        first = before[1][0].decisions[0]
        best, made = first.choices[0].name, first.choices[first.made].name
        cards = drills.next_card(caller, ["Ann"])[0].total
        assert first.grade is Grade.BLUNDER
        roller.equities = {made: 0.3, best: 0.1}
        other_colour = replace(first.situation, mover=first.colour.other)
        kept = await finished(caller, other_colour, [best, made])

        def check():
            summaries, reviews = reviews_of(caller.matches, key)
            now = reviews[0].decisions[0]
            assert (now.rollout, now.made, now.cost, now.by_engine) == (kept.id, 0, 0, first)
            old, new = (each[0].ratings[Colour.WHITE].overall for each in (before[0], summaries))
            assert new.loss == pytest.approx(old.loss - first.cost)
            assert new.blunders == old.blunders - 1
            assert drills.next_card(caller, ["Ann"])[0].total == cards - 1
            costly = caller.decisions.find(Search(["Ann"], least_cost=0.01))
            assert costly and (1, 0) not in [each[1:3] for each in costly]

        check()
        study.review_again(caller, key)
        await settled(caller)
        check()
        caller.matches.delete(key)
        key = await imported(caller)
        check()
        rollouts.delete(caller, kept.id)
        assert reviews_of(caller.matches, key) == before
        assert drills.next_card(caller, ["Ann"])[0].total == cards

    run(scenario, roller := Roller())


@pytest.mark.both_databases
def test_deleting_a_rollout_with_a_damaged_plan_takes_its_verdict_back(run):
    async def scenario(caller):
        key = await imported(caller)
        before = reviews_of(caller.matches, key)
        kept = await finished(caller, before[1][0].decisions[-1].situation)
        assert reviews_of(caller.matches, key) != before
        with caller.service.store.database.writing() as connection:
            connection.execute(schema.rollouts.update(), {"plan": {}})
        rollouts.delete(caller, kept.id)
        assert reviews_of(caller.matches, key) == before

    run(scenario, Roller())


def test_one_rollout_judges_a_double_and_its_answer(run):
    async def scenario(caller):
        key = await imported(caller)
        double, answer = reviews_of(caller.matches, key)[1][0].decisions[-2:]
        await finished(caller, answer.situation)
        study.review_deeply(caller, key)
        await settled(caller)
        double, answer = reviews_of(caller.matches, key)[1][0].decisions[-2:]
        assert (double.cost, double.doubling.action) == (pytest.approx(0.2), "no double")
        assert (answer.cost, answer.choices[0].name) == (pytest.approx(0.7), "take")
        assert [row.name for row in shown(caller)[0].rows] == ["take", "pass"]

    run(scenario, Roller({"held": 0.5, "taken": 0.3}))


def test_leaving_out_the_best_play_excuses_no_blunder(run):
    async def scenario(caller):
        key = await imported(caller)
        first = reviews_of(caller.matches, key)[1][0].decisions[0]
        await finished(caller, first.situation, [first.choices[first.made].name])
        now = reviews_of(caller.matches, key)[1][0].decisions[0]
        assert now.rollout and now.cost == pytest.approx(first.cost)
        for other in (Stakes(Cube()), Stakes(None, Match(3)), Stakes(Cube(), Match(3, (1, 0)))):
            assert rollouts.of_position(caller, replace(first.situation, stakes=other)) == []

    run(scenario, Roller())


@pytest.mark.parametrize("rules", [pytest.param(name, marks=SOAK) for name in RULESETS])
def test_every_decision_of_every_game_can_be_judged(run, rules):
    async def scenario(caller):
        for seed in range(4):
            for game in random_record(seed, RULESETS[rules]).games[:2]:
                found = review_game(Roller(), game, 0).decisions
                assert all(each.xgid in xgids_of(each.situation) for each in found)
                cubes = [each for each in found if each.subject is not Subject.PLAY]
                for each in (
                    *found[-2:],
                    *(it for it in cubes if it.choices[it.made].name != "roll"),
                ):
                    plays = [it.name for it in each.choices[:2] if each.subject is Subject.PLAY]
                    kept = await finished(caller, each.situation, plays)
                    now = caller.rollouts.judged(each)
                    assert now.rollout == kept.id and rollout_view(kept, None, None).rows
                    assert {it.name for it in now.choices} == {it.name for it in each.choices}

    run(scenario, Roller(noise=0.1))


def test_a_paused_rollout_lets_the_next_pass_and_a_restart_goes_on(run):
    roller = Roller(noise=0.1)

    async def first_run(caller):
        one, two = (rollouts.begin(caller, OPENING, PLAYS, 360, seed=seed) for seed in (1, 2))
        while caller.rollouts.load(one).sums.games < 36:
            await asyncio.sleep(0)
        rollouts.change(caller, one, is_paused=True)
        while caller.rollouts.load(two).sums.games < 36:
            await asyncio.sleep(0)
        assert [(it.state, it.done) for it in shown(caller)] == [("paused", 36), ("queued", 36)]

    async def second_run(caller):
        await settled(caller)  # nobody has asked for it
        paused, done = shown(caller)
        assert (paused.done, done.state) == (36, "finished")
        assert len(roller.parts) <= 2 * (
            2 + 20 + 2
        )  # a slice may be lost at the pause, and the end
        rollouts.change(caller, paused.id, is_paused=False)
        await settled(caller)
        assert [it.rows for it in shown(caller)] == [done.rows] * 2

    run(first_run, roller)
    run(second_run, roller)


@pytest.mark.both_databases
def test_two_servers_count_no_slice_twice(run):
    async def scenario(caller):
        alone = await finished(Caller(caller.service, "bo", "bo"), OPENING, PLAYS, 72)
        key, twin = rollouts.begin(caller, OPENING, PLAYS, 72), Roller(noise=0.1)
        store = Store(caller.service.store.database)
        async with Service(store, [LocalWorker(lambda: twin)], FakeClock()) as second:
            await asyncio.gather(settled(caller), settled(Caller(second)))
        assert twin.parts and caller.rollouts.load(key).sums == alone.sums

    run(scenario, Roller(noise=0.1))


def test_a_failure_is_retried_once_and_then_when_asked(run):
    async def scenario(caller):
        roller.faults = 2
        assert (await finished(caller, OPENING, PLAYS, seed=1)).is_finished
        roller.faults = 4
        key = rollouts.begin(caller, OPENING, PLAYS, 36, seed=2)
        assert (await finished(caller, OPENING, PLAYS, seed=3)).is_finished
        assert (shown(caller)[0].state, shown(caller)[0].failure.code) == (
            "failed",
            "engine_failed",
        )
        rollouts.change(caller, key, is_paused=False)
        await settled(caller)
        assert {it.state for it in shown(caller)} == {"finished"}

    run(scenario, roller := Roller())


def test_a_new_engine_starts_over(run):
    async def scenario(caller):
        await finished(caller, OPENING, PLAYS)
        roller.name, roller.equities = "newer", {"24/20": 0.5}
        await finished(caller, OPENING, PLAYS, 72)
        assert (shown(caller)[0].done, shown(caller)[0].rows[0].equity) == (72, 0.5)

    run(scenario, roller := Roller())


@pytest.mark.both_databases
def test_a_backup_carries_rollouts_and_their_verdicts(run, tmp_path):
    async def scenario(caller):
        key = await imported(caller)
        record, plain = caller.matches.load(key)[1], reviews_of(caller.matches, key)[1]
        first = plain[0].decisions[0]
        kept = await finished(caller, first.situation, [it.name for it in first.choices[:3]])
        judged, file = reviews_of(caller.matches, key), io.BytesIO()
        backup.back_up(caller, file, {})
        with closing(SqliteFile(tmp_path / "phone.sqlite")) as phone:
            own = (matches := MatchRepository(phone)).keep(record, "").id
            for number, game in enumerate(record.games, 1):
                matches.save_review(own, number, game, plain[number - 1])
            for _ in range(2):
                BackupRepository(phone).restore(io.BytesIO(file.getvalue()))
                assert RolloutRepository(phone).page(0, 9) == [kept]
                assert reviews_of(matches, own) == judged
            RolloutRepository(phone).change(kept.id, 72, None)
            BackupRepository(phone).back_up(file := io.BytesIO(), {})
        await backup.restore(caller, io.BytesIO(file.getvalue()))
        await settled(caller)
        assert reviews_of(caller.matches, key)[1][0].decisions[0].rolled_out.games == 72

    run(scenario, Roller(noise=0.1))


def test_rollouts_are_private_limited_and_deletable_when_damaged(run, monkeypatch):
    async def scenario(ann):
        kept, charges = await finished(ann, OPENING, PLAYS), []
        bo = Caller(ann.service, "bo", "bo", charge=charges.append)
        assert shown(bo) == [] and not (await questions.advise(bo, OPENING, 0)).rollout
        monkeypatch.setattr(rollouts, "UNFINISHED", 1)
        monkeypatch.setattr(rollouts, "KEPT", 2)
        rollouts.begin(bo, OPENING, PLAYS, 36)
        await finished(ann, OPENING, PLAYS, seed=2)
        rollouts.change(bo, shown(bo)[0].id, 72, is_paused=True)
        for code, act in {
            "no_such_rollout": lambda: rollouts.delete(bo, kept.id),
            "no_plays_to_roll_out": lambda: rollouts.begin(bo, OPENING, [], 36),
            "roll_first": lambda: rollouts.begin(bo, Situation(RACE), PLAYS, 36),
            "too_many_unfinished_rollouts": lambda: rollouts.begin(bo, Situation(RACE), [], 36),
            "too_many_rollouts": lambda: rollouts.begin(ann, Situation(RACE), [], 36),
        }.items():
            with pytest.raises(TriktrakError) as refusal:
                act()
            assert refusal.value.code == code
        assert charges == [rollouts.BYTES_OF_A_ROLLOUT]
        with ann.service.store.database.writing() as connection:
            connection.execute(
                schema.rollouts.update().filter_by(id=kept.id), {"sums": {"games": 9}}
            )
        assert shown(ann)[1].is_damaged and len(rollouts.of_position(ann, OPENING)) == 1
        rollouts.delete(ann, kept.id)
        assert len(shown(ann)) == 1

    run(scenario, Roller())
