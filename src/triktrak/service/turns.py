"""A player's unfinished live tables, and going on at those that nobody has open."""

from ..store.errors import NotFoundError, StoreError
from ..store.turns import Turn, TurnRepository
from .core import Caller, Service

_TABLES_AT_A_TIME = 50  # fewer than the rooms that are kept unwatched


def unfinished(caller: Caller) -> list[tuple[Turn, str]]:
    """List the caller's tables, each with the ID of the table at which to go on.

    A rematch is answered at the table before it, unless both players have deleted that.
    """
    found = TurnRepository(caller.service.store.database).unfinished(caller.player)
    earlier = {t.setup.id: t.setup.live.follows for t in found if t.setup.live and not t.seat}
    kept = caller.series.versions([*earlier.values()]) if earlier else {}
    places = {key: before for key, before in earlier.items() if before in kept}
    return [(turn, places.get(turn.setup.id, turn.setup.id)) for turn in found]


def awaiting(caller: Caller) -> list[str]:
    return TurnRepository(caller.service.store.database).awaiting(caller.player)


async def attend_to_overdue(service: Service) -> None:
    """End the series whose time has run out, and make any action that a crash has left unmade.

    Loading a table sets that going. If several servers do so at once, one action is stored.
    """
    turns, call = TurnRepository(service.store.database), service.store.call
    for key in await call(turns.overdue, service.clock.uptime(), _TABLES_AT_A_TIME):
        if key in service.rooms and service.rooms[key].autoplay:
            continue  # its action is being made
        try:
            room = await service.rooms.load(key)
        except NotFoundError:
            continue
        except StoreError as error:
            if error.code != "damaged_game":
                raise
            await call(turns.set_aside, key)
            continue
        if not room.autoplay:  # nothing was due, so its row is from before the columns
            await call(turns.refresh, room.table)
