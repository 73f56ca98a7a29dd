"""Thousands of games that take their turns together, and the examples that they give."""

from typing import NamedTuple

import numpy as np
import torch

from ...engine.kernels.layout import BOARD, ENDINGS
from ...engine.kernels.search import CONTACT, OVER
from ...engine.kernels.selfplay import RANKED
from ..examples import GROUP, LAST_RIVAL_CHOICES, PLAIN_RACE, Examples
from ..games import MAX_TURNS, RESULTS_KEPT
from ..settings import Settings
from ..starts import Starts
from .hardware import Device, Tensor
from .judge import Judge, best_first, pick, turned

_STARTS_DRAWN = 1024


class Segment(NamedTuple):
    """Some consecutive turns of every game. Each tensor's first axes are the turn and the game."""

    results: Tensor  # best first; past `counts` the last is repeated
    chances: Tensor
    are_exact: Tensor
    counts: Tensor
    phases: Tensor  # of the result that was played
    goes_on: Tensor  # whether that was the best one, and the game's next turn follows

    @property
    def games_ended(self) -> int:
        return int((self.phases == OVER).sum())


class Games:
    """A fixed number of games. When one ends, a new one takes its place."""

    def __init__(self, device: Device, judge: Judge, count: int) -> None:
        self._device, self._judge, self._count = device, judge, count
        self._boards = device.empty(count, BOARD)
        self._random_turns = device.count_to(count)
        self._turns_left = torch.zeros_like(self._random_turns)

    def draw_starts(self, starts: Starts, rng: np.random.Generator) -> None:
        draws = [starts.draw(rng) for _ in range(min(_STARTS_DRAWN, self._count))]
        self._starts = [self._device.tensor(np.array(each)) for each in zip(*draws, strict=True)]

    def stagger(self, turns: int) -> None:
        """Play until the games are of all ages, so that no round has only openings."""
        births = self._device.count_to(self._count) % turns
        for turn in range(turns):
            self._turns_left[births == turn] = 0
            self._take_turn()

    def play(self, turns: int) -> Segment:
        played = [self._take_turn() for _ in range(turns)]
        return Segment(*map(torch.stack, zip(*played, strict=True)))

    def _take_turn(self) -> Segment:
        self._restart(self._turns_left == 0)
        device = self._device
        dice = torch.randint(1, 7, (self._count, 2), device=device.place)
        rolls = torch.stack([dice.amax(dim=1), dice.amin(dim=1)], dim=1)
        results, counts = self._judge.results(self._boards, rolls)
        evaluated = self._judge.evaluate_boards(results)

        games = torch.repeat_interleave(counts, output_size=len(results))
        at_random = self._random_turns > 0
        luck = torch.rand_like(evaluated.equities)
        merits = torch.where(at_random[games], luck, evaluated.equities)
        order = best_first(counts, merits)
        # After the best results come others at even intervals, because the policy net must see bad
        # plays too.
        places = device.count_to(RESULTS_KEPT)
        skipped = (places - RANKED).clamp(min=0) * (counts[:, None] - RESULTS_KEPT).clamp(min=0)
        places = torch.minimum(places + skipped // (RESULTS_KEPT - RANKED), counts[:, None] - 1)
        best = order[(counts.cumsum(0) - counts)[:, None] + places]

        self._boards, phases = pick(results, best[:, 0]), evaluated.phases[best[:, 0]]
        self._random_turns -= 1
        self._turns_left = (self._turns_left - 1) * (phases != OVER)
        return Segment(
            pick(results, best),
            evaluated.chances[best],
            evaluated.are_exact[best] != 0,
            counts.clamp(max=RESULTS_KEPT),
            phases,
            goes_on=(self._turns_left > 0) & ~at_random,
        )

    def _restart(self, ended: Tensor) -> None:
        boards, random_turns = self._starts
        draws = torch.randint(len(boards), ended.shape, device=ended.device)
        self._boards = torch.where(ended[:, None], boards[draws], self._boards)
        self._random_turns = torch.where(ended, random_turns[draws], self._random_turns)
        self._turns_left = self._turns_left.masked_fill(ended, MAX_TURNS)


def rival_examples(segment: Segment, judge: Judge, points: Tensor, settings: Settings) -> Examples:
    """Do as `examples.rival_examples` does, but stop the returns at the end of the segment."""
    counts, guesses = segment.counts, segment.chances[:, :, 0]
    draws = torch.rand((2, *counts.shape), device=counts.device)
    places = torch.arange(GROUP, device=counts.device).repeat(*counts.shape, 1)
    places[..., -1] += (draws[0] * (counts - GROUP + 1).clamp(1, LAST_RIVAL_CHOICES)).long()
    is_single = guesses[..., 0] + guesses[..., ENDINGS] > PLAIN_RACE
    is_dull = (counts == 1) | (segment.phases != CONTACT) & is_single
    kept = ~is_dull | (draws[1] < settings.dull_share)
    places = torch.minimum(places, counts[..., None] - 1) * kept[..., None]

    chosen = torch.zeros_like(segment.are_exact).scatter_(2, places, True) & ~segment.are_exact
    played = segment.results[:, :, 0].flatten(0, 1).contiguous()
    is_learned = judge.are_learned(played, settings.specialist).view_as(kept)
    chosen, kept = chosen & is_learned[..., None], kept & is_learned
    searched, deeper = chosen.nonzero(as_tuple=True), segment.chances.clone()
    deeper[searched] = judge.look_ahead(pick(segment.results, *searched))
    labels = deeper.take_along_dim(places[..., None], dim=2)
    equities = (labels * points).sum(dim=-1)
    for turn in reversed(range(len(labels) - 1)):
        td_errors = turned(labels[turn + 1, :, 0] - guesses[turn + 1])
        labels[turn, :, 0] += settings.reach * segment.goes_on[turn, :, None] * td_errors
    boards = segment.results.take_along_dim(places[..., None], dim=2)
    return Examples(boards[kept], labels[kept], equities[kept])
