"""Ten bugs over nested lists, strings, dictionaries and trees. The variable BUG names the one that is planted."""

import os
from collections import Counter
from functools import partial
from itertools import groupby


def make_intervals(rng, n):
    return [sorted([rng.randint(0, 100), rng.randint(0, 100)]) for _ in range(n)]


def merge_intervals(intervals, bug):
    merged = []
    for start, end in sorted(intervals):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = end if bug else max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return merged


def make_rows(rng, n):
    return [[rng.randint(-50, 50) for _ in range(rng.randint(0, 8))] for _ in range(n)]


def rising_rows(rows, bug):
    """How many rows are longer than the one before, and have a larger sum. The bug looks at three items of a row."""
    total = partial(lambda row, most: sum(row[:most]), most=3 if bug else None)
    return sum(len(a) < len(b) and total(a) < total(b) for a, b in zip(rows, rows[1:]))


def make_grid(rng, n, columns):
    return [[rng.choice("01") for _ in range(columns)] for _ in range(n)]


def islands(grid, bug):
    land, count = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "1"}, 0
    while land:
        count, waiting = count + 1, [min(land)]
        for r, c in waiting:
            land.discard((r, c))
            waiting += land & {(r, c + 1), (r + 1, c), (r, c - 1), (r + 1 if bug else r - 1, c)} - set(waiting)
    return count


def make_text(rng, n):
    return "".join(rng.choice("abcdefgh") for _ in range(n))


def longest_unique(text, bug):
    last, left, best = {}, 0, 0
    for i, letter in enumerate(text):
        if letter in last:
            left = last[letter] + 1 if bug else max(left, last[letter] + 1)
        last[letter], best = i, max(best, i - left + 1)
    return best


def run_lengths(text, bug):
    return "".join(f"{letter}{len(list(run)) % 10 if bug else len(list(run))}" for letter, run in groupby(text))


def make_words(rng, n):
    return [make_text(rng, rng.randint(1, 6)) for _ in range(n)]


def anagram_groups(words, bug):
    return sorted(Counter("".join(sorted(set(word) if bug else word)) for word in words).values())


def make_stocks(rng, n):
    return [{make_text(rng, rng.randint(1, 2)): rng.randint(-9, 9) for _ in range(rng.randint(0, n))} for _ in "ab"]


def add_stocks(stocks, bug):
    """The bug drops an item whose amounts cancel."""
    first, second = stocks
    totals = {key: first.get(key, 0) + second.get(key, 0) for key in {**first, **second}}
    return {key: total for key, total in totals.items() if not (bug and total == 0 and first.get(key))}


def make_graph(rng, n):
    return {node: [rng.randrange(n) for _ in range(rng.randint(0, 3))] for node in range(n)}


def distances(graph, bug):
    """From node 0. The bug takes a stack for the queue."""
    found, waiting = {0: 0}, [0]
    while waiting:
        node = waiting.pop(-1 if bug else 0)
        for other in graph[node]:
            if other not in found:
                found[other] = found[node] + 1
                waiting.append(other)
    return found


def make_tree(rng, n):
    left = rng.randrange(n) if n else 0
    return [rng.randint(0, 20), make_tree(rng, left), make_tree(rng, n - 1 - left)] if n else None


def is_search_tree(tree, bug, low=-1, high=21):
    if not tree:
        return True
    value, left, right = tree
    sides = (left, -1 if bug else low, value), (right, value, 21 if bug else high)
    return low < value < high and all(is_search_tree(side, bug, least, most) for side, least, most in sides)


def grow_tree(rng, n):
    return [0, grow_tree(rng, n - 1), grow_tree(rng, n - 1)] if n and rng.random() > 0.4 else None


def height(tree):
    return 1 + max(map(height, tree[1:])) if tree else 0


def diameter(tree, bug):
    below = [] if bug or not tree else [diameter(side, bug) for side in tree[1:]]
    return max([sum(map(height, tree[1:])), *below]) if tree else 0


# Each has its generator, its solver, and the size of its smallest counterexample.
BUGS = {
    "intervals": (make_intervals, merge_intervals, 7),
    "ragged": (make_rows, rising_rows, 7),
    "grid": (make_grid, islands, 15),
    "window": (make_text, longest_unique, 5),
    "runs": (make_text, run_lengths, 11),
    "anagrams": (make_words, anagram_groups, 6),
    "stocks": (make_stocks, add_stocks, 9),
    "graph": (make_graph, distances, 16),
    "search-tree": (make_tree, is_search_tree, 10),
    "diameter": (grow_tree, diameter, 19),
}


def size_of(value):
    """Every container, character, number and None counts 1."""
    if isinstance(value, dict):
        return 1 + sum(size_of(key) + size_of(item) for key, item in value.items())
    return 1 + (len(value) if isinstance(value, str) else sum(map(size_of, value)) if isinstance(value, list) else 0)


generate, solver, _ = BUGS[os.environ.get("BUG", "intervals")]
sizes = {"n": (1, 12 if generate is grow_tree else 300)}
solvers = {"right": partial(solver, bug=False), "wrong": partial(solver, bug=True)}
