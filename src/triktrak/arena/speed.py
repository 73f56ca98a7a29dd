"""How fast the engine is on this machine."""

import hashlib
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from llvmlite.binding import get_host_cpu_name

from ..engine.engine import Engine
from ..engine.loader import shipped_net
from ..rules.internal import board_after
from ..rules.position import Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..training.games import SelfPlay

# At each depth, only every nth turn is timed. Odd numbers make the sides alternate.
_EVERY = (1, 3, 17)
_SELF_PLAY_GAMES = 10  # for each thread, and each game asked for


def measure_speed(rules: Ruleset, games: int, threads: int) -> dict[str, Any]:
    """Time `Engine.best` on the turns of seeded games, and then self-play on all threads.

    The signature is a hash of the plays chosen. A change that keeps the signature has kept those
    plays.
    """
    engine, rng = Engine(threads=1), np.random.default_rng(0)
    played = [_turns_of_a_game(engine, rules, rng) for _ in range(games)]
    signature, depths = hashlib.sha256(), []
    for plies, every in enumerate(_EVERY):
        means = []
        for game in played:
            turns = game[::every]
            began = time.thread_time()
            plays = [engine.best(position, roll, plies) for position, roll in turns]
            means.append(1000 * (time.thread_time() - began) / len(turns))
            for play in plays:
                signature.update(b"".join(board_after(play).sides))
        stderr = statistics.stdev(means) / games**0.5
        depths.append({"plies": plies, "ms": statistics.mean(means), "stderr": stderr})
    return {
        "rules": rules.name,
        "cpu": get_host_cpu_name(),
        "depths": depths,
        "threads": threads,
        "games_per_second": _self_play_rate(rules, games * _SELF_PLAY_GAMES, threads),
        "signature": signature.hexdigest()[:12],
    }


def _turns_of_a_game(
    engine: Engine, rules: Ruleset, rng: np.random.Generator
) -> list[tuple[Position, Roll]]:
    position, turns = Position.start(rules), []
    while not position.outcome:
        roll = Roll(*rng.integers(1, 7, 2))
        turns.append((position, roll))
        position = position.after(engine.best(position, roll, plies=0))
    return turns


def _self_play_rate(rules: Ruleset, games_a_thread: int, threads: int) -> float:
    player = SelfPlay(shipped_net(rules), rules)

    def play(seed: int, games: int = games_a_thread) -> None:
        rng = np.random.default_rng(seed)
        for _ in range(games):
            player.game(rng)

    play(0, games=1)
    began = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(play, range(threads)))
    return threads * games_a_thread / (time.perf_counter() - began)
