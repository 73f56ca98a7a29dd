"""Analysing the stored matches in the background, the one that is being looked at first."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ..analysis.review import GameReview
from ..engine.levels import USUAL_PLIES
from ..rules.errors import TriktrakError
from ..rules.record import RecordedGame
from ..store import match_rows
from ..store.errors import NotFoundError, StoreError
from ..store.rows import Row
from ..study.shelf import Shelf
from . import jobs
from .deep_reviewer import DeepReviewer
from .engine_queue import Urgency
from .hall import Hall

DEEPEST = USUAL_PLIES + 1
_TURNS_AT_A_TIME = 16  # a bot's move may have to wait for so many

Answer = TypeVar("Answer")


class Reviewer:
    """What is still to be done is in the database, so a restart loses one game's work at most."""

    def __init__(self, hall: Hall) -> None:
        self._hall, self.deep = hall, DeepReviewer(hall)
        self._wanted, self._has_news = ("", 0), False
        self._passed_over: dict[str, TriktrakError] = {}  # matches that fail again and again
        self._last_failed: Row | None = None
        self._called, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._work, name="triktrak-reviewer", daemon=True)
        self._thread.start()

    def wake(self, key: str | None = None, number: int = 0, is_new: bool = False) -> None:
        """A new match does not wait for the second look at another."""
        if key:
            self._wanted, self._has_news = (key, number), self._has_news or is_new
        self._called.set()

    def check(self, key: str) -> None:
        """Raise if a match could not be analysed. It is then tried once more."""
        if trouble := self._passed_over.pop(key, None):
            raise trouble

    def stop(self) -> None:
        self._closed = True
        self._called.set()
        self.deep.stop()

    async def stopped(self) -> None:
        await asyncio.to_thread(self._thread.join)
        await asyncio.to_thread(self.deep.wait)

    def _work(self) -> None:
        while self._called.wait() and not self._closed:
            self._called.clear()
            with suppress(StoreError):  # whoever asks for a match is told of that
                while not self._closed and self._review_a_game():
                    pass

    def _review_a_game(self) -> bool:
        self._has_news, skipped = False, [*self._passed_over]
        if not (
            row := match_rows.next_to_review(self._hall.database, DEEPEST, self._wanted, skipped)
        ):
            return False
        shelf, number = Shelf(self._hall.database, row["owner"]), row["number"]
        try:
            with suppress(NotFoundError, CancelledError):
                shelved, record = shelf.load(row["match"])
                earlier, game = shelf.review(shelved, number), record.games[number - 1]
                review = self._deepen(game, earlier) if earlier else self._review(game)
                if not shelf.save_review(shelved, number, game, review):
                    raise StoreError("damaged_game", path=shelf.database.name)
            self._last_failed = None
        except TriktrakError as error:
            # Once, it may have been another writer, or an engine that was killed.
            if row == self._last_failed:
                self._passed_over[row["match"]] = error
            self._last_failed = row
        return True

    def _apply(self, job: Callable[..., Answer], *arguments: object) -> Answer:
        work = partial(self._hall.engine.apply, job, *arguments)
        return self._hall.queue.submit(Urgency.REVIEW, work).result()

    def _review(self, game: RecordedGame) -> GameReview:
        turns, decisions = range(len(game.plays) + 1), []
        for first in turns[::_TURNS_AT_A_TIME]:
            some = turns[first : first + _TURNS_AT_A_TIME]
            decisions += self._apply(jobs.judge_turns, game, USUAL_PLIES, some)
        return self._apply(jobs.sum_up, game, USUAL_PLIES, decisions)

    def _deepen(self, game: RecordedGame, review: GameReview) -> GameReview:
        if review.plies < USUAL_PLIES:
            return self._review(game)
        decisions = []
        for each in review.decisions:
            if self._has_news:
                raise CancelledError
            if each.needs_second_look:
                each = self._apply(jobs.second_look, game, each, DEEPEST)
            decisions.append(each)
        return replace(review, plies=DEEPEST, decisions=tuple(decisions))
