"""The service alone: a fake evaluator, a clock that the test sets, and no server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from fakes import FakeClock, PipCounter

from triktrak.service.core import Caller, Service
from triktrak.service.pool import LocalWorker
from triktrak.store.store import Store


@pytest.fixture
def run(repository):
    """Run a test's coroutine function, which is given the local player's `Caller`."""

    async def serve(scenario, evaluator):
        workers = [LocalWorker(lambda: evaluator)]
        async with Service(Store(repository.database), workers, FakeClock()) as service:
            await asyncio.wait_for(scenario(Caller(service)), 300)

    def call(scenario, evaluator=None):
        with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
            pool.submit(asyncio.run, serve(scenario, evaluator or PipCounter())).result()

    return call
