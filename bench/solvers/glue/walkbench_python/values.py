"""Arguments and answers as bytes, by which they pass between processes."""

import io
import pickle
import sys
from enum import Enum
from functools import cache
from operator import itemgetter, methodcaller
from types import FunctionType, SimpleNamespace
from typing import Any, NamedTuple, Optional

from .errors import Refusal, is_users
from .laziness import PICKLERS, Evaluator, is_lazy, overrides
from .nodes import is_node, items_of

PROTOCOL = 5
ATOMS = frozenset({int, float, bool, str, bytes, complex, type(None)})


class InPlace(NamedTuple):
    """The answer of a solver that returned nothing."""

    arguments: list[Any]
    changed: list[int]  # the places of those that it changed

    def places(self) -> list[int]:
        """Of the arguments that may stand for the answer: the first that it changed, and the first that could be."""
        return [*self.changed[:1], next(i for i, value in enumerate(self.arguments) if can_change(value))]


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
    fields = {
        **getattr(value, "__dict__", {}),
        **{name: getattr(value, name) for name in slots if hasattr(value, name)},
    }
    declared = getattr(value, "__dataclass_fields__", {})
    return {name: item for name, item in fields.items() if name not in declared or declared[name].compare}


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
        self.met_library = False  # whose objects may hold a cache that their pickles leave out
        super().__init__(self.output, PROTOCOL)

    def reducer_override(self, value: Any) -> Any:
        numpy = sys.modules.get("numpy")
        if numpy and type(value) is numpy.ndarray and value.dtype.kind in "biufc" and value.size:
            order = "F" if value.flags.f_contiguous and value.ndim > 1 else "C"
            data = pickle.PickleBuffer(numpy.asarray(value, order=order).reshape(-1, order=order))
            return array_from, (data, value.dtype.str, value.shape, order)
        module = sys.modules.get(type(value).__module__.partition(".")[0])
        self.met_library |= module is not numpy and "-packages/" in str(getattr(module, "__file__", ""))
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
    """Also makes plain data of any nodes and lazy values inside an answer."""

    def __init__(self, problem_module: str, own_solver: bool) -> None:
        super().__init__("its answer")
        self.problem_module, self.own_solver = problem_module, own_solver
        self.evaluate = Evaluator()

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
        if is_lazy(kind):
            return itemgetter(0), ([self.evaluate(value)],)
        if kind.__module__ == "numpy":
            return super().reducer_override(value)
        if is_node(value):
            return list, (items_of(value),)
        if not self.own_solver and kind.__module__ != self.problem_module and is_users_class(kind):
            return self.without_own_class(value)
        if overrides(kind, *PICKLERS):
            return self.evaluate(value, methodcaller("__reduce_ex__", PROTOCOL))
        return NotImplemented

    def pack(self, value: Any) -> bytes:
        numpy: Optional[Any] = sys.modules.get("numpy")
        return super().pack(with_plain_numbers(value, numpy) if numpy and type(value) is list else value)
