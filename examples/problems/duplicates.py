"""Remove repeated items, and keep the order."""


def generate(rng, n):
    return [rng.randrange(n) for _ in range(n)]


def scan(items):
    return [item for i, item in enumerate(items) if items.index(item) == i]


def by_set(items):
    seen = set()
    return [item for item in items if item not in seen and not seen.add(item)]


def by_dict(items):
    return list(dict.fromkeys(items))
