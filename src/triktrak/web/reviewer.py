"""Analysing the stored matches in the background, the one that is being looked at first."""

import asyncio
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace

from ..analysis.review import GameReview
from ..engine.levels import USUAL_PLIES
from ..rules.errors import NotFoundError, StoreError, TriktrakError
from ..rules.record import RecordedGame
from ..store import match_rows
from ..store.rows import Row
from ..study.shelf import Shelf
from . import jobs
from .thinker import RemoteEngine

DEEPEST = USUAL_PLIES + 1
_TURNS_AT_A_TIME = 16  # a bot's move may have to wait for so many


class Reviewer:
    """What is still to be done is in the database, so a restart loses one game's work at most."""

    def __init__(self, shelf: Shelf, engine: RemoteEngine) -> None:
        self.shelf, self._engine = shelf, engine
        self.trouble: TriktrakError | None = None  # why it last stopped short
        self._wanted, self._damaged = ("", 0), list[str]()
        self._unsaved: Row | None = None
        self._called, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._work, name="triktrak-reviewer", daemon=True)
        self._thread.start()

    def wake(self, key: str | None = None, number: int = 0) -> None:
        if key:
            self._wanted = key, number
        self._called.set()

    def stop(self) -> None:
        self._closed = True
        self._called.set()

    async def stopped(self) -> None:
        await asyncio.to_thread(self._thread.join)

    def _work(self) -> None:
        while self._called.wait() and not self._closed:
            self._called.clear()
            try:
                while not self._closed and self._review_a_game():
                    self.trouble = None
            except TriktrakError as error:
                self.trouble = error

    def _review_a_game(self) -> bool:
        row = match_rows.next_to_review(self.shelf.database, DEEPEST, self._wanted, self._damaged)
        if not row:
            return False
        shelf, number = replace(self.shelf, owner=row["owner"]), row["number"]
        try:
            with suppress(NotFoundError, CancelledError):
                shelved, record = shelf.load(row["match"])
                earlier, game = shelf.review(shelved, number), record.games[number - 1]
                review = self._deepen(game, earlier) if earlier else self._review(game)
                is_saved = shelf.save_review(shelved, number, game, review)
                # Another writer can be in the way once. Twice, the stored rows disagree.
                if not is_saved and row == self._unsaved:
                    self._damaged.append(shelved.id)
                self._unsaved = None if is_saved else row
        except StoreError as error:
            if error.code != "damaged_game":
                raise
            self._damaged.append(row["match"])
        return True

    def _review(self, game: RecordedGame) -> GameReview:
        turns, decisions = range(len(game.plays) + 1), []
        for first in turns[::_TURNS_AT_A_TIME]:
            some = turns[first : first + _TURNS_AT_A_TIME]
            decisions += self._engine.apply(jobs.judge_turns, game, USUAL_PLIES, some)
        return self._engine.apply(jobs.sum_up, game, USUAL_PLIES, decisions)

    def _deepen(self, game: RecordedGame, review: GameReview) -> GameReview:
        if review.plies < USUAL_PLIES:
            return self._review(game)
        wanted, decisions = self._wanted, []
        for each in review.decisions:
            if self._wanted[0] != wanted[0]:
                raise CancelledError  # somebody is waiting for another match
            if each.needs_second_look:
                each = self._engine.apply(jobs.second_look, game, each, DEEPEST)
            decisions.append(each)
        return replace(review, plies=DEEPEST, decisions=tuple(decisions))
