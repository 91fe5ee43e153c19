"""A results folder with known laws: `steady` takes 300 µs, and the rival k µs in 80 k bytes."""

import csv
import json

KS = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000]
KEY = "sweep problem algorithm k machine threads isa timer".split()
RESULTS = KEY + "status answer verified_by median_s low_s high_s samples peak_bytes meter note".split()


def write_folder(folder, rival="linear", slowdown=1.0, status="ok", flags="-O3"):
    folder.mkdir()
    algorithms = [{"name": name, "kind": "plain", "style": i} for i, name in enumerate([rival, "steady"])]
    sweep = {"name": "laws", "problem": "walks", "axes": ["k"], "fixed": {}, "rows": 14, "algorithms": algorithms}
    manifest = {
        "format": 1,
        "command": f"walkbench run --algo {rival}",
        "machines": [{"flags": flags}],
        "sweeps": [sweep],
    }
    (folder / "run.json").write_text(json.dumps(manifest))
    results, samples = [RESULTS], [[*KEY, "round", "iterations", "seconds"]]
    for k in KS:
        for name, seconds, size in (rival, k * 1e-6 * slowdown, 80 * k), ("steady", 3e-4, 160):
            key = ["laws", "walks", name, k, "m", 1, "avx2", "gbench"]
            times = [f"{seconds * factor:.6g}" for factor in (1, 0.99, 1.01)]
            results.append([*key, status, 1, "other", *times, 7, size, "allocator", ""])
            samples += [[*key, i + 1, 1, seconds * (0.997 + i / 1000)] for i in range(7)]
    for name, rows in ("results.csv", results), ("samples.csv", samples):
        with open(folder / name, "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
