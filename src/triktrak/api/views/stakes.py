"""The cube and its effect on the score, worked out so that a page only has to draw them."""

from functools import lru_cache

from pydantic import BaseModel, Field

from ...rules.game import Colour
from ...rules.ruleset import Ruleset
from ...rules.stakes import Stakes
from ...rules.variants import TRIKTRAK


class ShownCube(BaseModel):
    value: int = Field(description="While a double is on offer, the value that is offered.")
    owner: Colour | None
    offered_to: Colour | None


class StakesView(BaseModel):
    cube: ShownCube | None = Field(description="Null if there is no cube to draw.")
    ladder: list[int] = Field(description="1, 2, 4 and 8 times the cube, where a win counts so.")
    points: dict[int, int] = Field(description="What each of the rules' stakes would score now.")
    only_singles_count: bool = Field(description="Whether the Jacoby rule is in force now.")


@lru_cache(maxsize=1024)
def stakes_view(
    rules: Ruleset, stakes: Stakes, mover: Colour, doubled: Colour | None, shows_cube: bool
) -> StakesView:
    """Describe stakes that are seen by the mover. `doubled` is who must answer a double."""
    cube = None
    if stakes.cube and shows_cube:
        value = (stakes.taken() if doubled else stakes).value
        cube = ShownCube(value=value, owner=mover.owner_of(stakes.cube), offered_to=doubled)
    return StakesView(
        cube=cube,
        ladder=[stakes.value * win for win in rules.stakes if rules.scores == TRIKTRAK.scores],
        points={win: stakes.points(win) for win in (0, *rules.stakes)},
        only_singles_count=stakes.only_singles_count,
    )
