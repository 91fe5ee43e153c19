#!/usr/bin/env python3
"""Prints the sizes of the counterexamples that walkbench and Hypothesis end with, for tests/problems/planted.py.

usage: scripts/beside_hypothesis.py WALKBENCH [SEEDS]
"""

import ast
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, Optional

from hypothesis import HealthCheck, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

PROBLEM = Path(__file__).resolve().parents[1] / "tests" / "problems" / "planted.py"
PLANTED = runpy.run_path(str(PROBLEM))
EXAMPLES = 5000  # fifty times its default, and about what a check gets through


def text(least: int, most: int) -> Any:
    return st.text("abcdefgh", min_size=least, max_size=most)


def lists(items: Any) -> Any:
    return st.lists(items, min_size=1, max_size=300)


def trees(values: Any) -> Any:
    return st.recursive(st.none(), lambda side: st.tuples(values, side, side).map(list))


def graph_of(n: int) -> Any:
    return st.fixed_dictionaries({node: st.lists(st.integers(0, n - 1), max_size=3) for node in range(n)})


# The same instances, as a user of Hypothesis would describe them.
STRATEGIES = {
    "intervals": lists(st.tuples(st.integers(0, 100), st.integers(0, 100)).map(sorted)),
    "ragged": lists(st.lists(st.integers(-50, 50), max_size=8)),
    "grid": st.integers(1, 10).flatmap(lambda n: lists(st.lists(st.sampled_from("01"), min_size=n, max_size=n))),
    "window": text(1, 300),
    "runs": text(1, 300),
    "anagrams": lists(text(1, 6)),
    "stocks": st.lists(st.dictionaries(text(1, 2), st.integers(-9, 9)), min_size=2, max_size=2),
    "graph": st.integers(1, 30).flatmap(graph_of),
    "search-tree": trees(st.integers(0, 20)),
    "diameter": trees(st.just(0)),
}


def by_hypothesis(bug: str, seed: int) -> Optional[Any]:
    solver = PLANTED["BUGS"][bug][1]
    limits = settings(max_examples=EXAMPLES, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    try:
        return find(
            STRATEGIES[bug], lambda x: solver(x, True) != solver(x, False), settings=limits, random=Random(seed)
        )
    except NoSuchExample:
        return None


def by_walkbench(walkbench: str, bug: str, seed: int) -> Optional[Any]:
    with tempfile.TemporaryDirectory() as folder:
        command = [walkbench, "check", str(PROBLEM), "wrong", f"seed={seed}", "--out", folder]
        environment = {**os.environ, "BUG": bug, "PYTHON": sys.executable}
        if subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode != 1:
            return None
        return ast.literal_eval(Path(folder, "failure.txt").read_text().partition("=")[2].strip())


def summary(examples: list[Optional[Any]]) -> str:
    sizes = sorted(PLANTED["size_of"](example) for example in examples if example is not None)
    missed = f", and {len(examples) - len(sizes)} missed" if len(sizes) < len(examples) else ""
    return f"{median(sizes):g} ({sizes[0]} to {sizes[-1]}){missed}" if sizes else "never found"


def main(walkbench: str, seeds: str = "5") -> None:
    print("| Bug | Smallest | walkbench | Hypothesis |\n|---|---|---|---|")
    for bug, (_, _, smallest) in PLANTED["BUGS"].items():
        ours = [by_walkbench(walkbench, bug, seed) for seed in range(1, int(seeds) + 1)]
        theirs = [by_hypothesis(bug, seed) for seed in range(1, int(seeds) + 1)]
        print(f"| {bug} | {smallest} | {summary(ours)} | {summary(theirs)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
