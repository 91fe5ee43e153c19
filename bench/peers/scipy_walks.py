"""Times SciPy's CSR product against rolling-fast on one generated graph, in turns.

usage: scipy_walks.py WALKBENCH [key=value ...]

Both clocks run from the edge list to the answer, so SciPy's includes building its matrix. As a
`cmd:` candidate it would be charged for parsing too, which is why it is timed here.
"""

import re
import statistics
import subprocess
import sys
import time

import numpy as np
import numpy.typing as npt
from scipy import sparse

ROUNDS = 5
MOD = 10**9 + 7


def count_walks(edges: npt.NDArray[np.int32], values: dict[str, int]) -> int:
    n = values["n"]
    ones = np.ones(edges.shape[1], dtype=np.uint64)
    matrix = sparse.csr_matrix((ones, (edges[1], edges[0])), shape=(n, n))
    ways = np.zeros(n, dtype=np.uint64)
    ways[values.get("source", 0)] = 1
    for _ in range(values["k"]):
        ways = matrix @ ways  # fewer than 2^32 terms below 2^30 each, so no overflow
        ways %= np.uint64(MOD)
    return int(ways[values.get("target", n - 1)])


def output_of(command: list[str]) -> tuple[str, str]:
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout, done.stderr


def main() -> int:
    walkbench = sys.argv[1]
    words = ["walks", "seed=1", f"mod={MOD}", *sys.argv[2:]]
    text, _ = output_of([walkbench, "gen", *words])
    start, end = text.index("["), text.rindex("]")
    pairs = re.findall(r"(\w+) = (\d+)", text[:start] + text[end:])
    values = {name: int(value) for name, value in pairs}
    numbers = text[start:end].translate(str.maketrans("[],", "   "))
    edges = np.fromstring(numbers, dtype=np.int32, sep=" ").reshape(-1, 2).T.copy()

    ours, theirs = [], []
    for _ in range(ROUNDS):
        options = ["--algo", "rolling-fast", "--threads", "1", "--time"]
        answer, timing = output_of([walkbench, "solve", *words, *options])
        ours.append(float(timing.split()[1]))
        began = time.perf_counter()
        expected = count_walks(edges, values)
        theirs.append(time.perf_counter() - began)
        if expected != int(answer):
            print(f"SciPy gives {expected}, but rolling-fast {answer}", file=sys.stderr)
            return 1
    fast, slow = statistics.median(ours), statistics.median(theirs)
    print(f"{' '.join(sys.argv[2:])}: rolling-fast {fast:.3g} s, SciPy {slow:.3g} s: {slow / fast:.3g} times")
    return 0


if __name__ == "__main__":
    sys.exit(main())
