"""The kind of CPU that kernels are compiled for."""

import os
from functools import cache
from typing import NamedTuple

from ..host import IN_BROWSER


class Target(NamedTuple):
    """A CPU and its features, as LLVM names them."""

    cpu: str
    features: frozenset[str]
    lacking: frozenset[str] = frozenset()  # A virtual machine may hide some of its CPU's features.

    @property
    def flags(self) -> str:
        """The features as LLVM takes them."""
        return ",".join(
            [*(f"+{n}" for n in sorted(self.features)), *(f"-{n}" for n in sorted(self.lacking))]
        )


def _target_of(cpu: str, flags: str) -> Target:
    def signed(sign: str) -> frozenset[str]:
        return frozenset(flag[1:] for flag in flags.split(",") if flag.startswith(sign))

    return Target(cpu, signed("+"), signed("-"))


@cache
def _host() -> Target:
    import llvmlite.binding as llvm  # A browser has no LLVM.

    try:
        flags = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system.
        flags = ""
    return _target_of(llvm.get_host_cpu_name(), flags)


_AVX2 = frozenset({"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "popcnt"})
_AVX512 = _AVX2 | {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"}

# A wheel can hold code for each of these. The fastest comes first.
COMMON_TARGETS = {
    "avx512-vnni": Target("x86-64-v4", _AVX512 | {"avx512vnni"}),
    "avx512": Target("x86-64-v4", _AVX512),
    "avx2": Target("x86-64-v3", _AVX2),
}
# Relaxed SIMD is left out, because not every browser has it.
WEBASSEMBLY = Target(
    "mvp",
    frozenset({"bulk-memory", "mutable-globals", "nontrapping-fptoint", "sign-ext", "simd128"}),
)


def common_targets() -> list[Target]:
    """Return the common targets of this CPU's family, whether or not this CPU can run them."""
    import llvmlite.binding as llvm

    return [*COMMON_TARGETS.values()] if llvm.get_process_triple().startswith("x86_64") else []


def runnable_targets() -> dict[str, Target]:
    """Return the targets that this CPU can run, fastest first: the common ones, or else its own."""
    common = COMMON_TARGETS.items()
    return {name: each for name, each in common if each.features <= _host().features} or {
        "native": _host()
    }


def _chosen_target() -> Target:
    if IN_BROWSER or os.environ.get("TRIKTRAK_CPU") == "webassembly":
        return WEBASSEMBLY
    runnable = runnable_targets()
    if named := (runnable | {"native": _host()}).get(os.environ.get("TRIKTRAK_CPU", "")):
        return named
    if cpu := os.environ.get("NUMBA_CPU_NAME"):
        usual_flags = "" if cpu == "generic" else _host().flags
        return _target_of(cpu, os.environ.get("NUMBA_CPU_FEATURES", usual_flags))
    return next(iter(runnable.values()))


TARGET = _chosen_target()
