"""The kernels compile for a GPU. That needs neither a GPU nor PyTorch."""

import numpy as np
import pytest

from triktrak.engine.bearoff.tables import NO_TABLES
from triktrak.engine.boards import kernel_rules
from triktrak.engine.kernels import lanes
from triktrak.engine.kernels.layout import STATE
from triktrak.engine.kernels.native.signature import signature_of
from triktrak.rules.variants import find_single_game
from triktrak.training.device.ptx import ENTRY, compile_for_gpu

OTHER_GAMES = [
    pytest.param(game, marks=pytest.mark.soak) for game in ("long-nardy", "plakoto", "fevga")
]


def empty(dtype, axes=1):
    return np.empty((0,) * axes, dtype)


@pytest.mark.parametrize("game", ["backgammon", *OTHER_GAMES])
def test_each_kernel_of_lanes_needs_no_library(game):
    rules, works = kernel_rules(find_single_game(game)), empty(lanes.LANE)
    boards, floats, counts = empty(np.uint8, 2), empty(np.float32, 2), empty(np.int64)
    evaluated = floats, empty(np.float64), empty(np.uint8), empty(np.uint8)
    for kernel, arguments in {
        lanes.list_plays: (works, rules, boards, empty(np.int64, 2), counts),
        lanes.mark_each: (boards, empty(np.uint8)),
        lanes.encode_each: (rules, boards, floats, boards),
        lanes.correct_each: (NO_TABLES, rules, empty(STATE), boards, *evaluated),
    }.items():
        code = compile_for_gpu(kernel, signature_of((0, 1, *arguments)))
        assert f".entry {ENTRY}(" in code
        assert ".extern" not in code  # a GPU has no library to link with
        assert "ld.global.v4" in code  # boards are read whole
