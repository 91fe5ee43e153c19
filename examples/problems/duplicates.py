"""Remove repeated items, and keep the order."""

from random import Random


def generate(rng: Random, n: int) -> list[int]:
    return [rng.randrange(n) for _ in range(n)]


def scan(items: list[int]) -> list[int]:
    kept = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


def by_sorting(items: list[int]) -> list[int]:
    first = {item: i for i, item in reversed(list(enumerate(items)))}
    return sorted(first, key=first.__getitem__)


def by_dict(items: list[int]) -> list[int]:
    return list(dict.fromkeys(items))
