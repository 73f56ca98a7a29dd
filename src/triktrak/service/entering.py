"""Entering a match that was played on a real board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..formats.match_files import write_record
from ..rules.internal import is_forced
from ..rules.position import Play
from ..rules.record import RecordedGame
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..series.entry import EnteredGame, Entry, Line, Spot, Terms
from ..series.entry_replay import Followed, after_line, check_roll
from ..series.errors import ConflictError
from ..store.drafts import DraftRepository, StoredDraft
from ..store.matches import Kept
from . import jobs, limits
from .core import Caller
from .errors import BusyError
from .pool import Priority
from .study import charge_for

MOST_DRAFTS = 50  # of a player, where storage is limited
PLAYS_OFFERED = 30
_PLIES = 1  # the list must be there before the next key


def drafts_of(caller: Caller) -> DraftRepository:
    return DraftRepository(caller.service.store.database, caller.require_secret())


def begin(caller: Caller, terms: Terms) -> StoredDraft:
    drafts = drafts_of(caller)
    if caller.charge:
        if drafts.count() >= MOST_DRAFTS:
            raise BusyError("too_many_drafts", limit=MOST_DRAFTS)
        caller.charge(limits.BYTES_OF_A_TABLE)
    return drafts.add(Entry(terms))


def set_terms(caller: Caller, key: str, terms: Terms) -> StoredDraft:
    draft = drafts_of(caller).load(key)
    return drafts_of(caller).save(draft, replace(draft.entry, terms=terms))


def write(
    caller: Caller,
    key: str,
    version: int,
    spot: Spot,
    make_line: Callable[[RecordedGame], Line],
    inserts: bool,
) -> StoredDraft:
    """Put a line in the place of the one at a spot, or before it. It must be legal there."""

    def change(game: EnteredGame, state: RecordedGame) -> EnteredGame:
        after_line(state, line := make_line(state))
        if caller.charge:
            caller.charge(limits.BYTES_OF_AN_ACTION)
        return game.spliced(spot.at, spot.at + (not inserts), line)

    return _changed(caller, key, version, spot, change)


def erase(caller: Caller, key: str, version: int, spot: Spot, to_the_end: bool) -> StoredDraft:
    """Delete the line at a spot, or all of its game from there on."""

    def change(game: EnteredGame, _: RecordedGame) -> EnteredGame:
        return game.spliced(spot.at, len(game.lines) if to_the_end else spot.at + 1)

    return _changed(caller, key, version, spot, change)


def swap_players(caller: Caller, key: str, version: int, spot: Spot) -> StoredDraft:
    """Let the other player start a game, and give each the other's lines in it."""
    return _changed(caller, key, version, spot, lambda game, _: game.swapped())


def _changed(
    caller: Caller,
    key: str,
    version: int,
    spot: Spot,
    change: Callable[[EnteredGame, RecordedGame], EnteredGame],
) -> StoredDraft:
    draft = drafts_of(caller).load(key)
    followed = Followed.of(draft.entry)
    if draft.version != version or followed.nearest(spot) != spot:
        raise ConflictError("stale")
    game = change(followed.games[spot.game - 1].entered, followed.state(spot))
    return drafts_of(caller).save(draft, draft.entry.with_game(spot.game, game))


async def likely_plays(
    caller: Caller, key: str, spot: Spot, roll: Roll
) -> tuple[RecordedGame, list[Play], Play | None]:
    """Return the game at a spot, a roll's best plays there, and the one entered, if any."""
    followed = await caller.service.store.call(
        lambda: Followed.of(drafts_of(caller).load(key).entry)
    )
    if followed.nearest(spot) != spot:
        raise ConflictError("stale")
    check_roll(game := followed.state(spot), roll)
    if is_forced(game.position, roll):
        plays = game.position.legal_plays(roll)
    else:
        job = partial(jobs.rank, situation=Situation.of(game, roll), plies=_PLIES)
        plays = [each.play for each in await caller.ask(job, priority=Priority.HINT)]
    later = followed.state(followed.nearest(Spot(spot.game, spot.at + 1))).plays[len(game.plays) :]
    entered = next((play for play in later if play in plays), None)
    offered = [play for at, play in enumerate(plays) if at < PLAYS_OFFERED or play == entered]
    return game, offered, entered


def finish(caller: Caller, key: str) -> Kept:
    """Store a draft as a match, begin to analyse it, and forget the draft."""
    record = Followed.of(drafts_of(caller).load(key).entry).record()
    if caller.charge:
        charge_for(caller, len(write_record(record, "json")))
    kept = caller.matches.keep(record, "")
    drafts_of(caller).delete(key)
    caller.service.reviews.wake(caller.owner, kept.id, is_new=True)
    return kept
