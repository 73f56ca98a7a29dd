"""The dice of a series: what proves them fair, and how they fell."""

from math import hypot

from pydantic import BaseModel, Field

from ..formats.match_files import write_record
from ..rules.game import Colour
from ..series.records import opened_dice, record_of
from ..series.table import Table
from ..service import play, questions
from ..service.core import Caller
from .routing import Download, Routes

route = Routes()


class GameRolls(BaseModel):
    starter: Colour
    opening: list[tuple[int, int]] = Field(description="None if they were not thrown.")
    plays_the_opening: bool = Field(description="The starter's first roll is those dice.")
    is_set_up: bool
    rolls: list[tuple[int, int]]


class DiceView(BaseModel):
    seal: str = Field(description="Empty if the players threw their own dice.")
    salts: list[str]
    seed: str | None = Field(description="Null until the series is over.")
    is_repeat: bool = Field(description="The dice are those of an earlier series.")
    games: list[GameRolls]


class Luck(BaseModel):
    total: float
    spread: float = Field(description="The standard deviation of such a total, by chance.")


@route("GET", "/tables/{key}/dice")
async def read_dice(caller: Caller, key: str) -> DiceView:
    table = (await play.visit(caller, key)).table
    dice, opened = table.setup.dice, opened_dice(table)
    return DiceView(
        seal="" if table.setup.own_dice else dice.seal,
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


@route("GET", "/tables/{key}/luck")
async def read_luck(caller: Caller, key: str) -> dict[Colour, Luck]:
    """The equity that each side's rolls have gained over average ones, in the finished games."""
    gains = await questions.luck(caller, key)
    return {colour: Luck(total=sum(each), spread=hypot(*each)) for colour, each in gains.items()}


@route("GET", "/tables/{key}/record.json")
async def write_table(caller: Caller, key: str) -> Download:
    """The finished games; once the series is over, with all that `triktrak verify` needs."""
    table = (await play.visit(caller, key)).table
    text = await caller.service.store.call(write_record, record_of(table), "json")
    return Download(f"match-{table.setup.id}.json", text.encode())
