"""A player's progress, and what to study next."""

from pydantic import BaseModel, Field

from ..rules.variants import find_ruleset
from ..service import study, topics
from ..service.core import Caller
from ..service.progress import Progress, count_matches, progress_of
from ..store.backlog import Backlog, backlog_of
from .drills import DrillsView, PlayerQuery, blunders_view
from .routing import Routes

route = Routes()


class ProgressQuery(PlayerQuery):
    game: str | None = Field(None, description="Null counts all games together.")


class TopicQuery(PlayerQuery):
    topic: str = Field(
        pattern=r"^[a-z_ -]{1,40}$", description="A kind of position, or a way to misuse the cube."
    )


class Person(BaseModel):
    name: str = Field(description='"" is whoever plays here without a name.')
    matches: int


@route("GET", "/players")
def list_players(caller: Caller) -> list[Person]:
    """Everyone in the stored matches, whoever has played most first."""
    counts = count_matches(caller.matches).most_common()
    return [Person(name=name, matches=count) for name, count in counts]


@route("GET", "/progress")
def read_progress(caller: Caller, query: ProgressQuery) -> Progress:
    game = None if query.game is None else find_ruleset(query.game).game
    slips = topics.cube_slips(caller, query.player)
    return progress_of(study.reviewed(caller), query.player, game, slips)


@route("GET", "/progress/backlog")
def read_backlog(caller: Caller) -> Backlog:
    """How many games are stored and reviewed. Progress can change until all are final."""
    return backlog_of(study.reviewed(caller))


@route("GET", "/progress/drills")
def read_drills_of_a_topic(caller: Caller, query: TopicQuery) -> DrillsView:
    """The blunder of one topic that is due to be asked. It is answered as any drill is."""
    return blunders_view(*topics.next_card(caller, query.player, query.topic))
