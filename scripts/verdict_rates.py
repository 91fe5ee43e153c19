"""Measures how often the verdicts of `walkbench compare` and `diff` are right, and how soon they come.

usage: verdict_rates.py WALKBENCH [--busy] [--runs N] [--seconds S] [TRIAL...]

Both sides of a comparison are one solver of the folder `rates`, at different offsets. The five solvers take turns.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SORTING = str(ROOT / "examples/problems/sorting.c")
SOLVERS = {
    "maze.c": ["maze", "n=20"],
    "knight.c": ["knight", "n=8", "k=4"],
    "walks.c": ["walks", "n=100", "edges=400", "k=8"],
    "library_sort.c": [SORTING, "n=64"],
    "tree_sort.cpp": [SORTING, "n=64"],
}
SOLVES = 100  # on the old side

SUITE = """
maze n=8,60,700 --algo dfs,table,rolling,rolling-fast --timeout 0.05
walks n=200 k=30 --algo memo,rolling,matpow
maze n=20 --algo 'mine={}'
"""


def candidate(name: str, offset: int, change: float) -> str:
    return f"{ROOT}/scripts/rates/{name}:-DOFFSET={offset} -DSOLVES={math.ceil(SOLVES * (1 + change) - 1e-9)}"


@dataclass
class Bench:
    walkbench: str
    folder: Path
    seconds: float

    def call(self, *words: str) -> "subprocess.CompletedProcess[bytes]":
        return subprocess.run([self.walkbench, *words], capture_output=True, check=False, cwd=self.folder)

    def compare(self, run: int, change: float) -> tuple[str, Any]:
        """The solver's name, and the point of the JSON."""
        name, (problem, *sizes) = list(SOLVERS.items())[run % len(SOLVERS)]
        old, new = candidate(name, 1, 0), candidate(name, 16 + 48 * (run % 83), change)
        done = self.call("compare", problem, old, new, *sizes, "--seconds", str(self.seconds), "--json")
        done.check_returncode()
        return name, json.loads(done.stdout)["points"][0]

    def verdict(self, run: int, change: float) -> str:
        name, point = self.compare(run, change)
        return f"{name} {point['verdict']}"

    def promised(self, run: int) -> str:
        return self.verdict(run, self.compare(run, 0)[1]["detectable"])

    def results(self, run: int, change: float) -> str:
        folder = f"run-{run}-{change}"
        if not (self.folder / folder).exists():
            (self.folder / "suite").write_text(SUITE.format(candidate("maze.c", 1, change)))
            self.call("run", "--suite", "suite", "--out", folder).check_returncode()
        return folder

    def diff(self, run: int, change: float) -> str:
        """Between one run of a small suite and the next, in which one case may have become slower."""
        folders = self.results(run, 0), self.results(run + 1, change)
        return f"exit {self.call('diff', *folders, '--fail-slower', '50%').returncode}"


TRIALS: dict[str, Callable[[Bench, int], str]] = {
    "twofold": lambda bench, run: bench.verdict(run, 1),
    "equal": lambda bench, run: bench.verdict(run, 0),
    "one-percent": lambda bench, run: bench.verdict(run, 0.01),
    "five-percent": lambda bench, run: bench.verdict(run, 0.05),
    "promised": Bench.promised,
    "diff-equal": lambda bench, run: bench.diff(run, 0),
    "diff-twofold": lambda bench, run: bench.diff(run, 1),
}


def report(name: str, bench: Bench, runs: int) -> None:
    seconds: dict[str, list[float]] = {}
    for run in range(runs):
        start = time.monotonic()
        result = TRIALS[name](bench, run)
        seconds.setdefault(result, []).append(time.monotonic() - start)
    totals = Counter(result.split()[-1] for result, each in seconds.items() for _ in each)
    print(f"{name}: {dict(totals)}")
    for result, each in sorted(seconds.items()):
        print(f"  {result}: {len(each)} times, in a median of {median(each):.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("walkbench")
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(TRIALS)}; the default is all")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--busy", action="store_true", help="keep a process spinning on every core")
    words = parser.parse_intermixed_args()
    cores = os.sched_getaffinity(0) if words.busy else set()
    neighbours = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in cores]
    try:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(os.path.abspath(words.walkbench), Path(folder), words.seconds)
            for name in words.trials or TRIALS:
                report(name, bench, words.runs)
    finally:
        for neighbour in neighbours:
            neighbour.kill()
            neighbour.wait()


if __name__ == "__main__":
    main()
