"""Compares random dice expressions with icepool: `against_icepool.py YESAND COUNT SEED`.

Without explosions the fractions have to be equal. With them, icepool stops at a fixed depth, and
the chances have to agree to 1e-9.
"""

import csv
import io
import math
import operator
import random
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import icepool
from icepool import Die, Pool

DEPTH = 18
Piece = tuple[str, Any]  # its text, and the same in icepool
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "max({}, {})": max,
    "min({}, {})": min,
    "abs({} - {})": lambda a, b: abs(a - b),
    "floor({} / (abs({}) + 1))": lambda a, b: a // (abs(b) + 1),
    "mod({}, abs({}) + 2)": lambda a, b: a % (abs(b) + 2),
    "(({} >= {}) + 0)": lambda a, b: int(a >= b),
    "(({} == {}) + 0)": lambda a, b: int(a == b),
}


def die(may_explode: bool) -> Piece:
    sides = random.choice([4, 6, 8, 10, 12, 20])
    fair = icepool.d(sides)
    faces = sorted(random.choices(range(-2, 9), k=random.randint(2, 5)))
    forms: list[Callable[[], Piece]] = [
        lambda: (f"d{sides}", fair),
        lambda: (f"d{sides}", fair),
        lambda: (f"d{sides}ro<3", fair.reroll([1, 2], depth=1)),
        lambda: (f"d{sides}rr1", fair.reroll([1], depth="inf")),
        lambda: ("dF", Die([-1, 0, 1])),
        lambda: ("d{" + ",".join(map(str, faces)) + "}", Die(faces)),
    ]
    if may_explode and sides < 10 and random.random() < 0.3:
        return f"d{sides}!!", fair.explode(depth=DEPTH)
    return random.choice(forms)()


def pool(may_explode: bool, most: int) -> tuple[str, list[Any]]:
    parts = [(random.randint(1, most), die(may_explode)) for _ in range(random.randint(1, 3))]
    text = ", ".join(f"{count}{text}" for count, (text, _) in parts)
    return f"pool({text})", [one for count, (_, one) in parts for _ in range(count)]


def reading(may_explode: bool) -> Piece:
    """One number from a pool."""
    form, face = random.randrange(11), random.randint(2, 6)
    text, dice = pool(may_explode and form < 5, 2 if may_explode else 4)
    ours, kept = Pool(dice), random.randint(1, min(len(dice), 2 if may_explode else 9))
    other_text, other = pool(False, 2)
    pairs = min(len(dice), len(other))
    readings: list[Callable[[], Piece]] = [
        lambda: (f"sum({text})", ours.sum()),
        lambda: (f"sum(highest({kept}, {text}))", ours.highest(kept).sum()),
        lambda: (f"sum(lowest({kept}, {text}))", ours.lowest(kept).sum()),
        lambda: (f"count({text}, >= {face})", ours.keep_outcomes(lambda x: x >= face).size()),
        lambda: (f"sum(only({text}, < {face}))", ours.keep_outcomes(lambda x: x < face).sum()),
        lambda: (f"sum(drop_lowest(1, {text}))", ours.highest(len(dice) - 1).sum()),
        lambda: (f"largest_set({text})", ours.largest_count()),
        lambda: (f"longest_run({text})", ours.largest_straight()),
        lambda: (f"sets({text}, 2)", ours.keep_counts(">=", 2).unique().size()),
        lambda: (
            f"wins({text}, {other_text})",
            ours.highest(pairs).sort_pair(">", Pool(other).highest(pairs)).size(),
        ),
        lambda: (f"sum((d3){other_text[5:-1].split(', ')[0][1:]})", icepool.d(3) @ other[0]),
    ]
    return readings[form]()


def expression(depth: int, may_explode: bool) -> Piece:
    if depth == 0 or random.random() < 0.3:
        return reading(may_explode)
    (a, first), (b, second) = expression(depth - 1, may_explode), reading(False)
    if random.random() < 0.15:
        cut = first.median_low()
        return f"(if {a} > {cut} then {b} else 0)", (first > cut).if_else(second, 0)
    form, operation = random.choice(list(OPERATIONS.items()))
    return form.format(a, b), icepool.map(operation, first, second, star=False)


def disagreement(yesand: str, text: str, theirs: Die) -> str | None:
    for flags in [[]] if "!" in text else [[], ["--fractions"]]:
        command = [yesand, "dice", text, "--method", "exact", "--format", "csv", *flags]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            return run.stderr
        rows = csv.DictReader(io.StringIO(run.stdout))
        ours = {int(row["outcome"]): Fraction(row["probability"]) for row in rows}
        for outcome in {*ours, *theirs.outcomes()}:
            found, right = ours.get(outcome, 0), theirs.probability(outcome)
            slack = 1e-9 if "!" in text else 0
            if found != right and (flags or not math.isclose(found, right, rel_tol=1e-10, abs_tol=slack)):
                return f"{outcome} has {float(found)}, not {float(right)}"
    return None


def main(yesand: str, count: str, seed: str) -> None:
    random.seed(int(seed))
    wrong = 0
    for _ in range(int(count)):
        text, theirs = expression(2, random.random() < 0.3)
        if said := disagreement(yesand, text, theirs):
            wrong += 1
            print(f"{text}: {said}", flush=True)
    print(f"{wrong} of {count} expressions disagree with icepool.")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
