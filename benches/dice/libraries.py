"""Times icepool, dyce and numpy on one case of `benches/cases`: `python3 libraries.py CASE`.

Prints `peer,seconds,mean` for each. Every run is a fresh process, so that no cache is warm, and
covers the computation alone. The best of three counts, or the first if it takes over a second.
A peer that needs over 20 seconds is left out. Written for icepool 2.1.3 and dyce 0.7.0.
"""

import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from functools import cache
from operator import gt
from typing import Any

import icepool
import numpy
from dyce import H, P, expand, explode_n
from dyce.h import aggregate_weighted
from dyce.p import survey_outcome_order_ascending as ascending
from dyce.p import survey_outcome_order_descending as descending
from icepool import Again, Die, d

PEERS = ("icepool", "dyce")
SUMS = {"sum_100d6": (100, 6), "sum_1000d6": (1000, 6), "sum_100d100": (100, 100)}
TIMEOUT_S, SINGLE_RUN_S, RUNS = 20, 1, 3
Job = Callable[[], Any]  # returns a distribution that has .mean()


def icepool_duel(hp: int) -> Die:
    strike = (d(20) >= 11).if_else(d(8), 0).simplify()
    round_ = icepool.tupleize(strike, strike).reroll([(0, 0)], depth="inf")

    @cache
    def a_wins(a: int, b: int) -> Die:
        if a <= 0 or b <= 0:
            return Die([a > 0])
        return round_.map(lambda x, y: a_wins(a - x, b - y), star=True).simplify()

    return a_wins(hp, hp)


def dyce_duel(hp: int) -> H:
    strike = (H(20).ge(11) * H(8)).lowest_terms()
    pairs = strike.apply(lambda x, y: (x, y), strike)
    round_ = H({xy: n for xy, n in pairs.items() if xy != (0, 0)})

    @cache
    def a_wins(a: int, b: int) -> H:
        if a <= 0 or b <= 0:
            return H([a > 0])
        branches = ((a_wins(a - x, b - y), n) for (x, y), n in round_.items())
        return aggregate_weighted(branches).lowest_terms()

    return a_wins(hp, hp)


def dyce_keep(pool: P, keep: int) -> H:
    """Sum of the highest dice; `survey` merges states where `at` would list every roll."""

    def step(state: tuple[int, int], face: int, count: int) -> tuple[int, int]:
        left, total = state
        take = min(count, left)
        return left - take, total + face * take

    return pool.survey(accumulate=step, initial=(keep, 0), order=descending, settle=lambda s: s[1])


def dyce_count() -> H:
    die = H({0: 7, 1: 3})
    for _ in range(12):
        die = expand(lambda r, rest=die: rest + 1 if r.outcome == 10 else int(r.outcome >= 8), H(10))
    return 30 @ die


def dyce_pairing() -> H:
    rolls = list((6 @ P(6)).rolls_with_counts())
    return H.from_counts((sum(map(gt, a, b)), m * n) for a, m in rolls for b, n in rolls)


def dyce_straight() -> H:
    def step(state: tuple[int, int, int], face: int, _count: int) -> tuple[int, int, int]:
        best, run, last = state
        run = run + 1 if face == last + 1 else 1
        return max(best, run), run, face

    return (12 @ P(12)).survey(accumulate=step, initial=(0, 0, 0), order=ascending, settle=lambda s: s[0])


CASES: dict[str, tuple[Job, Job]] = {  # name -> (icepool, dyce)
    "sum_100d6": (lambda: 100 @ d(6), lambda: 100 @ H(6)),
    "sum_1000d6": (lambda: 1000 @ d(6), lambda: sum([H(6)] * 1000)),  # beats dyce's @ here
    "sum_100d100": (lambda: 100 @ d(100), lambda: 100 @ H(100)),
    "keep_4d6kh3": (lambda: d(6).highest(4, 3), lambda: dyce_keep(4 @ P(6), 3)),
    "keep_20d10kh10": (lambda: d(10).highest(20, 10), lambda: dyce_keep(20 @ P(10), 10)),
    "keep_100d20kh50": (lambda: d(20).highest(100, 50), lambda: dyce_keep(100 @ P(20), 50)),
    "keep_50d100kh25": (lambda: d(100).highest(50, 25), lambda: dyce_keep(50 @ P(100), 25)),
    "explode_10d6": (lambda: 10 @ d(6).explode(depth=16), lambda: 10 @ explode_n(H(6), n=16)),
    "savage_d8": (
        lambda: icepool.highest(d(8).explode(depth=16), d(6).explode(depth=16)),
        lambda: explode_n(H(8), n=16).apply(max, explode_n(H(6), n=16)),
    ),
    "count_30d10": (lambda: 30 @ Die([0, 1, 1 + Again], times=[7, 2, 1], again_depth=12), dyce_count),
    "roll_keep_10k5": (
        lambda: d(10).explode(depth=12).highest(10, 5),
        lambda: dyce_keep(10 @ P(explode_n(H(10), n=12)), 5),
    ),
    "pairing_6v6": (lambda: d(6).pool(6).sort_pair(">", d(6).pool(6)).size(), dyce_pairing),
    "largest_set_20d10": (
        lambda: d(10).pool(20).largest_count(),
        lambda: (20 @ P(10)).survey(accumulate=lambda s, _, n: max(s or 0, n), order=ascending),
    ),
    "straight_12d12": (lambda: d(12).pool(12).largest_straight(), dyce_straight),
    "duel_30hp": (lambda: icepool_duel(30), lambda: dyce_duel(30)),
    "duel_100hp": (lambda: icepool_duel(100), lambda: dyce_duel(100)),
}


def numpy_sum(count: int, sides: int) -> numpy.ndarray:
    """The chances from the least sum up, by squaring."""
    if count == 1:
        return numpy.full(sides, 1 / sides)
    half = numpy_sum(count // 2, sides)
    even = numpy.convolve(half, half)
    return numpy.convolve(even, numpy_sum(1, sides)) if count % 2 else even


def run_here(case: str, peer: str) -> None:
    warnings.simplefilter("ignore")  # dyce marks expand and survey as experimental
    sys.setrecursionlimit(20_000)  # icepool recurses once per die in a sum
    if peer == "numpy":
        numpy_sum(*SUMS[case])  # its first call loads code
    start = time.perf_counter()
    result = numpy_sum(*SUMS[case]) if peer == "numpy" else CASES[case][PEERS.index(peer)]()
    seconds = time.perf_counter() - start
    mean = SUMS[case][0] + result @ numpy.arange(len(result)) if peer == "numpy" else result.mean()
    print(seconds, float(mean))


def measure(case: str, peer: str) -> None:
    times: list[float] = []
    while len(times) < RUNS and min(times, default=0) <= SINGLE_RUN_S:
        try:
            output = subprocess.check_output([sys.executable, __file__, case, peer], timeout=TIMEOUT_S)
        except subprocess.TimeoutExpired:
            return
        seconds, mean = map(float, output.split())
        times.append(seconds)
    print(f"{peer},{min(times)},{mean}")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        run_here(sys.argv[1], sys.argv[2])
    else:
        for name in [*PEERS, "numpy"] if sys.argv[1] in SUMS else PEERS:
            measure(sys.argv[1], name)
