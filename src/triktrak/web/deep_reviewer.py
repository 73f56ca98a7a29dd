"""Judging a stored match again at the deep level, in the background, when its owner asks."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..analysis.review import Decision
from ..engine.levels import DEEP_PLIES
from ..rules.errors import TriktrakError
from ..rules.record import RecordedGame
from ..store.errors import NotFoundError
from ..study.shelf import Shelf
from . import jobs
from .engine_queue import Urgency
from .hall import Hall


class DeepReviewer:
    """The matches take turns, a game at a time. A restart keeps the games that are done."""

    def __init__(self, hall: Hall) -> None:
        self._hall, self._lock, self._closed = hall, threading.Lock(), False
        self._pool = ThreadPoolExecutor(1, "triktrak-deep-reviewer")
        self._wanted: set[str] = set()
        self._troubles: dict[str, TriktrakError] = {}

    def begin(self, shelf: Shelf, key: str) -> None:
        with self._lock:
            if key not in self._wanted and not self._closed:
                self._wanted.add(key)
                self._pool.submit(self._take_turn, shelf, key)

    def is_working_on(self, key: str) -> bool:
        """Raises, once, if the work on that match has failed."""
        if trouble := self._troubles.pop(key, None):
            raise trouble
        return key in self._wanted

    def stop(self) -> None:
        with self._lock:
            self._closed = True

    def wait(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _take_turn(self, shelf: Shelf, key: str) -> None:
        goes_on = False
        try:
            with suppress(NotFoundError):  # it has been deleted
                goes_on = self._review_a_game(shelf, key)
        except TriktrakError as error:
            self._troubles[key] = error
        finally:
            with self._lock:
                if goes_on and not self._closed:
                    self._pool.submit(self._take_turn, shelf, key)
                else:
                    self._wanted.discard(key)

    def _review_a_game(self, shelf: Shelf, key: str) -> bool:
        match, record = shelf.load(key)
        for number, (summary, game) in enumerate(zip(match.games, record.games, strict=True), 1):
            if summary and summary.plies < DEEP_PLIES and (review := shelf.review(match, number)):
                decisions = tuple(self._judged(game, each) for each in review.decisions)
                review = replace(review, plies=DEEP_PLIES, decisions=decisions)
                return shelf.save_review(match, number, game, review)
        return False

    def _judged(self, game: RecordedGame, decision: Decision) -> Decision:
        if self._closed:
            raise CancelledError
        if not decision.needs_deep_look:
            return decision
        work = partial(self._hall.deep_engine.apply, jobs.second_look, game, decision, DEEP_PLIES)
        return self._hall.deep_queue.submit(Urgency.REVIEW, work).result()
