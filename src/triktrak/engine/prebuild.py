"""Compiling the kernels and computing the tables ahead of time, for the package to hold.

The package's build runs this module. It uses the engine as a user would, notes which kernels were
called with which types, and compiles those into one bundle for each kind of CPU.
"""

import argparse
import gc
import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from ..parallel.cores import all_cores
from ..rules.cube import Cube
from ..rules.internal import ruleset_of
from ..rules.match import Match
from ..rules.position import Position
from ..rules.roll import Roll
from ..rules.stakes import Stakes
from ..rules.variants import RULESETS
from .bearoff.sides import side_files
from .bearoff.tables import TABLE_FILES, bearoff_tables
from .boards import kernel_rules
from .engine import Engine
from .kernels import compiler
from .kernels.native import store
from .kernels.native.signature import Signature, Tuple
from .kernels.target import TARGET, Target, common_targets
from .kernels.variants.hitting import Hitting
from .trials import Trials

Calls = list[tuple[compiler.Kernel, Signature]]

_BEAR_OFF = {1: 2, 2: 2, 3: 2, 4: 1}
OBJECTS_BETWEEN_COLLECTIONS = 500_000  # Collecting as often as usual slows Numba by a third.


def use_the_engine() -> None:
    """Call every kernel that playing and analysing need. A new kernel must be reached from here."""
    engine, roll = Engine(threads=1), Roll(2, 1)
    bear_off = Position.from_points(_BEAR_OFF, _BEAR_OFF, "backgammon")
    engine.warm_up(ruleset_of(bear_off))
    for position in (Position.start("backgammon"), bear_off):
        for match in (None, Match(25)):
            engine.rank(position, roll, cube=True, match=match)
            engine.cube_decision(position, match=match)
            engine.choose_cube(position, "champion", match=match)
            engine.rollout(position, Trials(games=2, seed=1), cube=True, match=match)
        engine.cube_decisions(position, [Stakes(Cube())])
        engine.best_by_roll(position)
        engine.choose(position, roll, "beginner", seed=1)
        engine.evaluate_many([position], 1)
        engine.rank_many([position], roll, 1)
    engine.rank(bear_off, roll, deep=True)
    engine.cube_decision(bear_off, deep=True)


def needed_calls() -> Calls:
    """List the kernels that `use_the_engine` calls, with their types for each class of rules."""
    use_the_engine()
    ways = dict.fromkeys(type(kernel_rules(rules)) for rules in RULESETS.values())
    calls = (
        (kernel, _with_rules(signature, way))
        for kernel, signature in compiler.loaded
        for way in ways
    )
    return list(dict.fromkeys(calls))


def _with_rules(signature: Signature, rules: type) -> Signature:
    return tuple(
        Tuple(rules if each.kind is Hitting else each.kind, _with_rules(each.members, rules))
        if isinstance(each, Tuple)
        else each
        for each in signature
    )


def write_bundle(calls: Calls, folder: Path) -> None:
    """Write the bundle for this process's TARGET. One that the package already has is reused."""
    name = compiler.library_name(compiler.BUNDLE)
    stored = compiler.stored_bundle()
    if stored and all(stored.has(kernel.entry_name(signature)) for kernel, signature in calls):
        code = stored.code
    else:
        code = compiler.object_code(calls)
    store.write_under(folder, name, code)


def write_bundle_for(target: Target, calls: Calls, folder: Path) -> None:
    """Write any target's bundle.

    The kernels' constants depend on the target, so another target is compiled in a new process.
    """
    if target == TARGET:
        write_bundle(calls, folder)
        return
    chosen = {"TRIKTRAK_CPU": "", "NUMBA_CPU_NAME": target.cpu, "NUMBA_CPU_FEATURES": target.flags}
    command = sys.executable, "-B", "-m", "triktrak.engine.prebuild", "--worker"
    subprocess.run(
        command, input=pickle.dumps((calls, folder)), env=os.environ | chosen, check=True
    )


def build(folder: Path, targets: list[Target]) -> None:
    calls = needed_calls()
    for name, table in zip(TABLE_FILES, bearoff_tables(), strict=True):
        store.write_under(folder, name, table.tobytes())
    for checkers in {rules.checkers for rules in RULESETS.values()}:
        for name, content in side_files(checkers).items():
            store.write_under(folder, name, content)
    with ThreadPoolExecutor(all_cores()) as pool:
        list(pool.map(lambda target: write_bundle_for(target, calls, folder), targets))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all-cpus", action="store_true", help="also for the other common CPUs")
    parser.add_argument("--into", type=Path, help="a folder to write to, and not the package")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if options.worker:
        write_bundle(*pickle.load(sys.stdin.buffer))
        return
    targets = list(dict.fromkeys([TARGET, *(common_targets() if options.all_cpus else ())]))
    with TemporaryDirectory() as scratch:
        os.environ["TRIKTRAK_CACHE"] = scratch  # A build leaves nothing in the user's cache.
        build(options.into or store.BUILT, targets)
    if not options.into:
        for folder in store.BUILT.iterdir():
            if folder.name != store.version_folder():
                shutil.rmtree(folder)


if __name__ == "__main__":
    main()
