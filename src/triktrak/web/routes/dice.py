"""The dice of a series: what proves them fair, and how they fell."""

import asyncio
from collections.abc import Sequence

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from ...formats.match_files import write_record
from ...rules.game import Colour
from ...series.records import opened_dice, record_of
from ...series.table import Table
from .. import jobs
from .common import TheHall, TheVisitor, attachment

router = APIRouter()


class GameRolls(BaseModel):
    starter: Colour
    opening: list[tuple[int, int]] = Field(description="None if they were not thrown.")
    plays_the_opening: bool = Field(description="The starter's first roll is those dice.")
    is_set_up: bool
    rolls: list[tuple[int, int]]


class DiceView(BaseModel):
    seal: str
    salts: list[str]
    seed: str | None = Field(description="Null until the series is over.")
    is_repeat: bool = Field(description="The dice are those of an earlier series.")
    games: list[GameRolls]


class Luck(BaseModel):
    total: float
    spread: float = Field(description="The standard deviation of such a total, by chance.")


@router.get("/tables/{key}/dice")
async def read_dice(key: str, hall: TheHall, visitor: TheVisitor) -> DiceView:
    table = (await hall.room(key, visitor)).table
    dice, opened = table.setup.dice, opened_dice(table)
    return DiceView(
        seal=dice.seal,
        salts=list(dice.salts),
        seed=opened.seed if opened else None,
        is_repeat=table.setup.is_repeat,
        games=[_rolls(table, number + 1) for number in range(len(table.games))],
    )


def _rolls(table: Table, number: int) -> GameRolls:
    game, opening = table.games[number - 1], table.opening(number)
    return GameRolls(
        starter=game.starter,
        opening=opening,
        plays_the_opening=bool(opening) and not game.rules.fresh_first_roll,
        is_set_up=game.is_set_up,
        rolls=[(play.roll.high, play.roll.low) for play in game.plays],
    )


@router.get("/tables/{key}/luck")
async def read_luck(key: str, hall: TheHall, visitor: TheVisitor) -> dict[Colour, Luck]:
    """The equity that each side's rolls have gained over average ones, in the finished games."""
    table = (await hall.room(key, visitor)).table
    gains: dict[Colour, list[float]] = {colour: [] for colour in Colour}
    for game in record_of(table).games:
        for turn, gain in enumerate(await hall.apply(jobs.luck_of_rolls, game)):
            gains[game.mover_at(turn)].append(gain)
    return {colour: _luck(each) for colour, each in gains.items()}


def _luck(gains: Sequence[float]) -> Luck:
    return Luck(total=sum(gains), spread=sum(gain**2 for gain in gains) ** 0.5)


@router.get("/tables/{key}/record.json", response_class=Response)
async def write_table(key: str, hall: TheHall, visitor: TheVisitor) -> Response:
    """The finished games; once the series is over, with all that `triktrak verify` needs."""
    table = (await hall.room(key, visitor)).table
    text = await asyncio.to_thread(lambda: write_record(record_of(table), "json"))
    return attachment(text.encode(), f"match-{table.setup.id}.json")
