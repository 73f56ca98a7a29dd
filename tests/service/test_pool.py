import asyncio

import pytest

from triktrak import TriktrakError
from triktrak.service import limits
from triktrak.service.pool import Pool, Priority

MOVE, HINT, QUESTION, REVIEW, _ = Priority


class Bench:
    """A pool whose jobs are names, and end only when the test says so."""

    def __init__(self, monkeypatch, workers):
        self.now, self.running, self.tasks = 0, {}, []
        monkeypatch.setattr("triktrak.service.pool.time", self)
        self.pool = Pool([Worker(self) for _ in range(workers)])

    def monotonic(self):
        return self.now

    async def add(self, player, priority, *names, is_long=False):
        for name in names:
            self.tasks.append(asyncio.create_task(self.pool.run(player, priority, name, is_long)))
        await self.settle()

    async def finish(self, name, seconds=1):
        self.now += seconds
        self.running.pop(name).set_result(name)
        await self.settle()

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)


class Worker:
    def __init__(self, bench):
        self._bench = bench

    async def run(self, name):
        self._bench.running[name] = done = asyncio.Future()
        return await done


@pytest.fixture
def on_a_bench(run, monkeypatch):
    return lambda workers, scenario: run(lambda _: scenario(Bench(monkeypatch, workers)))


def test_a_move_goes_first_and_the_others_share_the_time(on_a_bench):
    async def scenario(bench):
        await bench.add("ann", QUESTION, *"ABCD")
        await bench.add("bo", REVIEW, *"abcdefg")
        await bench.add("cy", MOVE, "!")
        order = ""
        while bench.running:
            [name] = bench.running
            order += name
            await bench.finish(name, 3 if name.isupper() else 1)
        assert order == "A!abcBdefCgD"

    on_a_bench(1, scenario)


def test_work_that_comes_a_slice_at_a_time_gets_its_share(on_a_bench):
    async def scenario(bench):
        async def review():
            for name in "abcd":
                await bench.pool.run("bo", REVIEW, name)

        await bench.add("ann", QUESTION, *"AB")
        bench.tasks.append(asyncio.create_task(review()))
        await bench.settle()
        order = ""
        while bench.running:
            order += next(iter(bench.running))
            await bench.finish(order[-1], 3 if order[-1].isupper() else 1)
        assert order == "AabcBd"

    on_a_bench(1, scenario)


def test_a_newcomer_is_owed_nothing_for_having_been_idle(on_a_bench):
    async def scenario(bench):
        await bench.add("ann", QUESTION, *"ABCDEF")
        for name in "ABC":
            await bench.finish(name)
        await bench.add("bo", QUESTION, *"abc")
        order = ""
        while bench.running:
            order += next(iter(bench.running))
            await bench.finish(order[-1])
        assert order == "DaEbFc"

    on_a_bench(1, scenario)


def test_neither_one_account_nor_long_jobs_take_the_last_worker(on_a_bench):
    async def scenario(bench):
        await bench.add("ann", QUESTION, "deep", "more", is_long=True)
        await bench.add("ann", QUESTION, "rollout")
        await bench.add("bo", HINT, "deep too", is_long=True)
        assert [*bench.running] == ["deep"]
        await bench.add("ann", MOVE, "move")
        assert [*bench.running] == ["deep", "move"]
        await bench.finish("deep")
        assert [*bench.running] == ["move", "deep too"]

    on_a_bench(2, scenario)


def test_a_full_queue_refuses_only_the_player_who_filled_it(on_a_bench):
    async def scenario(bench):
        await bench.add("ann", QUESTION, *range(limits.WAITING_JOBS_OF_A_PLAYER + 2))
        with pytest.raises(TriktrakError, match="too much work waiting"):
            bench.tasks[-1].result()
        await bench.add("bo", QUESTION, "question")
        await bench.finish(0)
        assert [*bench.running] == ["question"]

    on_a_bench(1, scenario)


def test_a_job_that_is_cancelled_or_fails_frees_its_place(on_a_bench):
    async def scenario(bench):
        await bench.add("ann", QUESTION, *"ABCD")
        bench.tasks[1].cancel()
        bench.running.pop("A").set_exception(ValueError())
        await bench.settle()
        assert [*bench.running] == ["C"] and isinstance(bench.tasks[0].exception(), ValueError)
        bench.tasks[2].cancel()
        await bench.settle()
        assert "D" in bench.running

    on_a_bench(1, scenario)
