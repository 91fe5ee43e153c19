"""Measures how often `walkbench compare` is right, beside a busy neighbour on every core.

usage: verdict_rates.py WALKBENCH [EQUAL_RUNS [SLOWER_RUNS]]

Both sides are one source. Their code lies at different offsets, and the slower one does exactly that
share more of the same work.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SOURCE = r"""
#define TEXT(x) #x
#define SKIP(bytes) __asm__(".text\n.skip " TEXT(bytes))
SKIP(OFFSET);
__attribute__((noipa)) static uint64_t count(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod) {
    uint64_t above[64] = {1}, here = 0;
    for (uint32_t row = 0; row < rows; row++)
        for (uint64_t column = 0, left = 0; column < columns; column++, cells++) {
            here = left + above[column];
            here -= here >= mod ? mod : 0;
            left = here * (*cells != 'D');
            above[column] = here * (*cells != 'R');
        }
    return here;
}
uint64_t solve_maze(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod) {
    uint64_t answer = 0;
    for (int i = 0; i < PERCENT; i++)
        answer = count(rows, columns, cells, mod);
    return answer;
}
"""


def verdicts(walkbench: str, source: Path, percent: int, runs: int) -> Counter[str]:
    found: Counter[str] = Counter()
    for run in range(runs):
        old = f"{source}:-DOFFSET=1 -DPERCENT=100"
        new = f"{source}:-DOFFSET={16 * (run % 13) + 16} -DPERCENT={percent}"
        command = [walkbench, "compare", "maze", old, new, "n=24", "--seconds", "5", "--json"]
        done = subprocess.run(command, capture_output=True, check=True)
        found[json.loads(done.stdout)["points"][0]["verdict"]] += 1
    return found


def main() -> None:
    equal_runs = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    slower_runs = int(sys.argv[3]) if len(sys.argv) > 3 else 20
    neighbours = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in os.sched_getaffinity(0)]
    try:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "solver.c"
            source.write_text(SOURCE)
            for percent, runs in (105, slower_runs), (102, slower_runs), (100, equal_runs):
                print(f"{percent - 100}% slower:", dict(verdicts(sys.argv[1], source, percent, runs)), flush=True)
    finally:
        for neighbour in neighbours:
            neighbour.kill()
            neighbour.wait()


if __name__ == "__main__":
    main()
