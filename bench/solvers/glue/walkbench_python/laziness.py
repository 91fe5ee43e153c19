"""Answers that put off their work until they are read. Reading those is part of the solver's time."""

from collections import deque
from collections.abc import Iterator, Mapping, MappingView, Set
from functools import lru_cache
from numbers import Number
from time import perf_counter
from typing import Any, Callable
from weakref import ProxyTypes

from .errors import is_users

ITERATED: Any = Iterator, MappingView, range
PLAIN = list, tuple, deque, Mapping, Set, str, bytes, Number  # what an answer is compared as
READERS = (
    *("__iter__", "__getitem__", "__len__", "items", "keys", "encode", "__getattr__", "__getattribute__"),
    *("__int__", "__index__", "__float__", "__str__", "__bytes__"),
)
PICKLERS = "__reduce__", "__reduce_ex__", "__getstate__"
HOLDERS = frozenset({"numpy", "array", "pandas", "torch"})  # whose arrays are finished when they are returned


def overrides(kind: type, *methods: str) -> bool:
    codes = (getattr(getattr(kind, method, None), "__code__", None) for method in methods)
    return any(is_users(getattr(code, "co_filename", "")) for code in codes)


def is_lazy_class(kind: type) -> bool:
    if str(kind.__module__).startswith("jax"):  # which returns an array while it is still computing it
        return hasattr(kind, "__array__")
    if kind in ProxyTypes or any("__class__" in vars(base) for base in kind.__mro__[:-1]):  # it poses as another
        return True
    return issubclass(kind, ITERATED) or overrides(kind, "tolist", *READERS if issubclass(kind, PLAIN) else ())


def is_plain_class(kind: type) -> bool:
    homes = {str(base.__module__).partition(".")[0] for base in kind.__mro__}
    built_in = list, tuple, deque, str, bytes, bytearray, memoryview, int, float
    return issubclass(kind, built_in) or bool(homes & HOLDERS)


is_lazy: Callable[[type], bool] = lru_cache(256)(is_lazy_class)
is_plain: Callable[[type], bool] = lru_cache(256)(is_plain_class)  # if it is not lazy


def evaluated(value: Any) -> Any:
    """The plain data that a lazy value stands for, which may hold further ones."""
    if overrides(type(value), "tolist"):
        return value.tolist()
    if isinstance(value, ITERATED):
        return list(value)
    if hasattr(value, "__array__"):
        return value.__array__()
    if isinstance(value, Mapping):
        return dict(value.items())
    conversions: dict[type, Any] = {int: int, str: str, bytes: bytes, Number: float, Set: set, object: list}
    return next(convert for base, convert in conversions.items() if isinstance(value, base))(value)


class Evaluator:
    """For the lazy values inside an answer, which show only as it is written out."""

    seconds = 0.0

    def __call__(self, value: Any, convert: Any = evaluated) -> Any:
        start = perf_counter()
        plain = convert(value)
        self.seconds += perf_counter() - start
        return plain

    def take_seconds(self) -> float:
        seconds, self.seconds = self.seconds, 0.0
        return seconds
