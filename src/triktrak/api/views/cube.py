"""The cube panel: a decision's figures, and its grid of scores."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from ...analysis.cube_figures import CubeFigures
from ...engine.evaluation import CubeAction, CubeDecision
from ...rules.game import Colour
from ...rules.situation import Situation


class SideView(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    wins: dict[int, float] = Field(description="The chance of winning exactly so many points.")
    cubeless: float = Field(description="The equity at this score, if nobody could double.")
    cubeless_money: float
    gammon_values: dict[int, float] = Field(
        description="What a win of so many points adds to a single one, where turning a loss into "
        "a win is 1. For money a gammon has 0.5."
    )
    gammon_values_taken: dict[int, float] | None = Field(description="After a double and a take.")


class CubeFiguresView(BaseModel):
    mover: Colour
    sides: dict[Colour, SideView]
    take_point: float | None = Field(
        description="The chance that the mover's opponent needs, with this position's gammons and "
        "the worth of owning the cube. Null if the mover may not double."
    )
    dead_take_point: float | None = Field(
        description="The same with no gammons, and no redouble unless it is automatic."
    )

    @classmethod
    def of(cls, figures: CubeFigures, mover: Colour) -> Self:
        sides = {mover: figures.mover, mover.other: figures.opponent}
        return cls(
            mover=mover,
            sides={colour: SideView.model_validate(side) for colour, side in sides.items()},
            take_point=figures.take_point,
            dead_take_point=figures.dead_take_point,
        )


class ScoreCell(BaseModel):
    xgid: str
    needs: tuple[int, int] | None = Field(description="The mover's first. Null for money.")
    action: CubeAction | None = Field(description="Null where the cube is dead.")
    equities: dict[str, float] = Field(description="The doubler's, after each course.")

    @classmethod
    def of(cls, cell: Situation, decision: CubeDecision | None) -> Self:
        return cls(
            xgid=cell.xgid,
            needs=cell.stakes.match.needs if cell.stakes.match else None,
            action=decision.action if decision else None,
            equities=decision._equities if decision else {},
        )


class ScoreGrid(BaseModel):
    money: ScoreCell
    rows: list[list[ScoreCell]] = Field(
        description="The mover needs from 2 points up. Along a row the opponent needs from 1 up, "
        "which is after the Crawford game."
    )
