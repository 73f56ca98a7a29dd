"""The engine workers, as the service's pool sees them."""

import asyncio
import pickle
from operator import methodcaller
from typing import cast

from ..rules.errors import TriktrakError
from ..rules.ruleset import Ruleset
from ..service.pool import Answer, Job
from .runtime import Runtime


class EngineWorker:
    """The right to run one job at a time, in whichever of the browser's workers is free."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._warm_ups: dict[Ruleset, asyncio.Task[object]] = {}

    async def run(self, job: Job[Answer]) -> Answer:
        if not (outcome := await self._runtime.run_job(pickle.dumps(job))):
            self._warm_ups.clear()
            raise TriktrakError("engine_failed", reason="worker")
        error, answer = pickle.loads(outcome)
        if error:
            raise error
        return cast(Answer, answer)

    def is_ready(self, rules: Ruleset) -> bool:
        task = self._warm_ups.get(rules)
        if not task or (task.done() and task.exception()):  # perhaps its net could not be fetched
            task = self._warm_ups[rules] = asyncio.create_task(
                self.run(methodcaller("warm_up", rules))
            )
        return task.done()
