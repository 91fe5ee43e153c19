#!/usr/bin/env python3
"""Prints the times that walkbench and timeit give for the same Python calls, and the cost of a chart beside perfplot.

usage: scripts/beside_timeit.py WALKBENCH [times|cost]
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 5  # in which the tools take turns

LIST, ARRAY = "[rng.randrange(10**6) for _ in range(n)]", "np.array([rng.random() for _ in range(n)])"
CALLS = [  # the instance, its size, and what the solver returns
    (LIST, 100, "len(x)"),
    (LIST, 100_000, "x[0] + x[-1]"),
    (LIST, 100_000, "bisect.bisect(x, 500_000)"),
    (LIST, 100, "sum(x)"),
    (LIST, 100, "[item + 1 for item in x]"),
    (LIST, 10_000, "list(dict.fromkeys(x))"),
    (LIST, 10_000, "[(item, str(item)) for item in x]"),
    (LIST, 100_000, "sorted(x)"),
    (LIST, 4000, "sum(a < b for a in x for b in x)"),
    (ARRAY, 10, "x.size"),
    (ARRAY, 10, "x + x"),
    (ARRAY, 1000, "x.sum()"),
    (ARRAY, 10_000, "x * 2 + 1"),
    (ARRAY, 100_000, "x * 2"),
    (ARRAY, 100_000, "np.sort(x)"),
    (ARRAY, 1_000_000, "np.cumsum(x)"),
    (ARRAY, 1_000_000, "np.sqrt(x * x + 1)"),
    (ARRAY, 1_000_000, "sum(np.sin(x * k).sum() for k in range(50))"),
]
TIMEIT = """
import random, statistics, timeit
timer = timeit.Timer("solver(x)", "solver, x = given", globals={{"given": (solver, generate(random.Random(1), {n}))}})
number = max(1, int(0.01 / min(timer.repeat(2, 1))))
print(statistics.median(timer.repeat(9, number)) / number)
"""

SIZES = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000]
FIVE_SOLVERS = """
import functools, math, operator
import numpy as np
def generate(rng, n): return [rng.randrange(100) for _ in range(n)]
def built_in(x): return sum(x)
def reduced(x): return functools.reduce(operator.add, x)
def exact(x): return math.fsum(x)
def converted(x): return np.sum(x)
def loop(x):
    total = 0
    for item in x: total += item
    return total
"""
PERFPLOT = f"""
import random, perfplot
perfplot.save("chart.svg", setup=lambda n: generate(random.Random(1), n), n_range={SIZES}, show_progress=False,
              kernels=[built_in, reduced, exact, converted, loop])
"""
FIVE_IN_C = """
#include <walkbench/problem.h>
#define SUM(name, k) static int64_t name(const int32_t *x, size_t n) { \\
    int64_t total = 0; for (size_t i = 0; i < n; i++) total += x[i] + k; return total - (int64_t)n * k; }
SUM(a, 0) SUM(b, 1) SUM(c, 2) SUM(d, 3) SUM(e, 4)
static void make(walkbench_maker *m) { walkbench_random_input(m, "x", WALKBENCH_I32, walkbench_param(m, "n"), 0, 99); }
static void call(walkbench_function f, const walkbench_array *in, walkbench_result *out) {
    walkbench_return_int(out, ((int64_t (*)(const int32_t *, size_t))f)(in[0].data, in[0].count)); }
void walkbench_define(walkbench_problem *p) {
    walkbench_size(p, "n", 1, 100000); walkbench_family(p, "default", make); walkbench_caller(p, "total", call);
    WALKBENCH_REFERENCE(p, a); WALKBENCH_SOLVER(p, b); WALKBENCH_SOLVER(p, c); WALKBENCH_SOLVER(p, d);
    WALKBENCH_SOLVER(p, e); }
"""


def run(*command: str) -> str:
    environment = {**os.environ, "PYTHON": sys.executable}
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout


def shown(seconds: float) -> str:
    unit, name = next(each for each in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")) if seconds >= each[0])
    return f"{seconds / unit:.3g} {name}"


def compare_times(walkbench: str) -> None:
    print("| Call | Instance | timeit | walkbench | Ratio |\n|---|---|---|---|---|")
    for instance, n, expression in CALLS:
        source = f"import bisect\nimport numpy as np\ndef generate(rng, n): return {instance}\n"
        source += f"def solver(x): return {expression}\n"
        Path("one.py").write_text(source)
        theirs: list[float] = []
        ours: list[float] = []
        while len(ours) < ROUNDS and sum(ours) < 1.5:
            theirs.append(float(run(sys.executable, "-c", source + TIMEIT.format(n=n))))
            run(walkbench, "run", "one.py", f"n={n}", "--instances", "1", "--out", "out", "--overwrite")
            with open("out/results.csv", encoding="utf-8") as file:
                ours.append(float(next(csv.DictReader(file))["median_s"]))
        ratio = median(one / other for one, other in zip(ours, theirs))
        kind = "list" if instance == LIST else "array"
        times = f"{shown(median(theirs))} | {shown(median(ours))}"
        print(f"| `{expression}` | {kind} of {n:,} | {times} | {ratio:.2f} |", flush=True)


def compare_cost(walkbench: str) -> None:
    Path("five.py").write_text(FIVE_SOLVERS)
    Path("five.c").write_text(FIVE_IN_C)
    words = "n=" + ",".join(map(str, SIZES)), "--out", "out", "--overwrite"
    commands = {
        "walkbench, in Python": (walkbench, "run", "five.py", *words),
        "walkbench, in C": (walkbench, "run", "five.c", *words),
        "perfplot": (sys.executable, "-c", FIVE_SOLVERS + PERFPLOT),
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(3):
        for name in random.sample(list(commands), len(commands)):
            start = time.perf_counter()
            run(*commands[name])
            seconds[name].append(time.perf_counter() - start)
    for name, taken in seconds.items():
        print(f"{name}: {median(taken):.1f} s ({min(taken):.1f} to {max(taken):.1f})")


def main(walkbench: str, *parts: str) -> None:
    walkbench = os.path.abspath(walkbench)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in parts or ("times", "cost"):
            {"times": compare_times, "cost": compare_cost}[part](walkbench)


if __name__ == "__main__":
    main(*sys.argv[1:])
