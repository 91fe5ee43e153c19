"""Arguments and answers as bytes, by which they pass between processes."""

import io
import pickle
import sys
from collections.abc import Iterator, MappingView
from enum import Enum
from functools import cache
from time import perf_counter
from types import FunctionType, SimpleNamespace
from typing import Any, NamedTuple, Optional

from .errors import Refusal, is_users
from .nodes import is_node, items_of

PROTOCOL = 5
ATOMS = frozenset({int, float, bool, str, bytes, complex, type(None)})
LAZY: Any = (Iterator, MappingView, range)


class InPlace(NamedTuple):
    """The answer of a solver that returned nothing."""

    arguments: list[Any]
    changed: list[int]  # the places of those that it changed

    def place(self, other: Any = None) -> int:
        """Of the argument that stands for the answer: the first that `other` or it changed, or that could be."""
        changeable = [i for i, value in enumerate(self.arguments) if can_change(value)]
        return [*(other.changed if isinstance(other, InPlace) else ()), *self.changed, *changeable][0]


class Record(SimpleNamespace):
    """Stands for an object of a candidate's own class, which no other process could load."""

    kind = ""

    def __repr__(self) -> str:
        return self.kind + super().__repr__()[len(type(self).__name__) :]


@cache
def record_class(kind: str) -> type:
    return type(kind, (Record,), {"kind": kind})


def record(kind: str, fields: dict[str, Any]) -> Any:
    return record_class(kind)(**fields)


def can_change(value: Any) -> bool:
    return any(map(can_change, value)) if type(value) in (tuple, frozenset) else type(value) not in ATOMS


def fields_of(value: Any) -> dict[str, Any]:
    slots = (name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()) if name[:2] != "__")
    return {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots if hasattr(value, name)}}


def is_users_class(kind: type) -> bool:
    return is_users(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")


def array_from(data: bytes, dtype: str, shape: tuple[int, ...], order: Any) -> Any:
    """It owns its memory, as one that NumPy has just made does."""
    import numpy

    return numpy.frombuffer(data, dtype).reshape(shape, order=order).copy(order)


def with_plain_numbers(value: Any, numpy: Any) -> Any:
    """Nested lists of NumPy's scalars would take many times as long to pickle."""
    first = value
    for _ in range(8):
        first = first[0] if type(first) is list and first else first
    if type(value) is not list or not isinstance(first, (numpy.float64, numpy.integer)):
        return value
    kinds = set(map(type, value))
    if kinds == {numpy.float64} or all(issubclass(kind, numpy.integer) for kind in kinds):
        return list(map(float if kinds == {numpy.float64} else int, value))
    return [with_plain_numbers(item, numpy) for item in value]


class Packer(pickle.Pickler):
    """Equal values of the same types nearly always get the same bytes."""

    def __init__(self, what: str) -> None:
        self.what, self.output = what, io.BytesIO()
        super().__init__(self.output, PROTOCOL)

    def reducer_override(self, value: Any) -> Any:
        numpy = sys.modules.get("numpy")
        if numpy and type(value) is numpy.ndarray and value.dtype.kind in "biufc" and value.size:
            order = "F" if value.flags.f_contiguous and value.ndim > 1 else "C"
            data = pickle.PickleBuffer(numpy.asarray(value, order=order).reshape(-1, order=order))
            return array_from, (data, value.dtype.str, value.shape, order)
        return NotImplemented

    def pack(self, value: Any) -> bytes:
        try:
            self.dump(value)
            return self.output.getvalue()
        except (pickle.PicklingError, TypeError, AttributeError, RecursionError) as error:
            if raised_by_user(error):
                raise
            raise Refusal(f"{self.what} cannot be pickled, so it cannot pass between processes: {error}") from None
        finally:
            self.clear_memo()
            self.output.seek(0)
            self.output.truncate()


def raised_by_user(error: BaseException) -> bool:
    step = error.__traceback__
    while step and not is_users(step.tb_frame.f_code.co_filename):
        step = step.tb_next
    return step is not None


class AnswerPacker(Packer):
    """Also reads any iterator inside an answer to its end, which is part of the solver's time."""

    def __init__(self, problem_module: str, own_solver: bool) -> None:
        super().__init__("its answer")
        self.problem_module, self.own_solver = problem_module, own_solver
        self.lazy_seconds = 0.0

    def without_own_class(self, value: Any) -> Any:
        if isinstance(value, Enum):
            return record, (type(value).__name__, {"name": value.name})
        for base in dict, list, tuple, set, frozenset, str, int, float:
            if isinstance(value, base):
                return base, (base(value),)
        return record, (type(value).__name__, {}), fields_of(value)

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is type or kind is FunctionType:
            return NotImplemented
        if kind.__module__ == "numpy" and not isinstance(value, LAZY):
            return super().reducer_override(value)
        if isinstance(value, LAZY):
            start = perf_counter()
            items = list(value)
            self.lazy_seconds += perf_counter() - start
            return list, (items,)
        if is_node(value):
            return list, (items_of(value),)
        if not self.own_solver and kind.__module__ != self.problem_module and is_users_class(kind):
            return self.without_own_class(value)
        return NotImplemented

    def pack(self, value: Any) -> bytes:
        numpy: Optional[Any] = sys.modules.get("numpy")
        return super().pack(with_plain_numbers(value, numpy) if numpy and type(value) is list else value)
