"""What a solver can reach: the functions that it calls, and the data in which it could keep state."""

import gc
import os
import sys
import zlib
from array import array
from collections.abc import Iterable, Iterator
from functools import partial
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from .errors import is_users
from .libraries import is_array
from .modules import offered_names, users_modules
from .values import ATOMS, is_users_class

# What these keep from one call to the next is compiled code, which is warm-up and no memo.
COMPILERS = frozenset({"numba", "jax", "jaxlib"})


def is_compiled_lazily(value: Any) -> bool:
    return str(type(value).__module__).partition(".")[0] in COMPILERS and callable(value)


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def enclosed(function: FunctionType) -> list[Any]:
    return gc.get_referents(*function.__closure__ or ())


class Reach:
    """Follows the names in a function's code, so it misses what is looked up by other means."""

    def __init__(self, start: Any) -> None:
        self.functions: set[str] = set()  # of the user's, as FILE::NAME
        self.compiles = False
        seen, waiting = {}, [start]
        while waiting:
            value = waiting.pop()
            if callable(value) and id(value) not in seen:
                seen[id(value)] = value
                self.compiles |= is_compiled_lazily(value)
                waiting += self.visit(value)

    def visit(self, value: Any) -> list[Any]:
        if isinstance(value, (partial, MethodType)):
            return [value.func, *value.args] if isinstance(value, partial) else [value.__func__]
        if isinstance(value, type):
            return [getattr(value, name, None) for name in vars(value)] if is_users_class(value) else []
        if not isinstance(value, FunctionType):
            inner = [getattr(value, name, None) for name in ("__wrapped__", "pyfunc")]
            return [*inner, type(value)]
        if not is_users(value.__code__.co_filename):
            return enclosed(value)
        self.functions.add(f"{os.path.realpath(value.__code__.co_filename)}::{value.__name__}")
        names = set(names_in(value.__code__))
        found = [value.__globals__[name] for name in names & value.__globals__.keys()]
        named = {id(each) for each in found}
        modules = [module for name, module in users_modules().items() if id(module) in named or name in names]
        for module in modules:
            members = [vars(module)[name] for name in names & vars(module).keys()]
            found += members
            modules += [each for each in members if isinstance(each, ModuleType) and each not in modules]
        return found + enclosed(value)


def parts_of(value: Any) -> list[Any]:
    """What an object holds, short of code and of all that belongs to a library."""
    if isinstance(value, (ModuleType, CodeType, FrameType, BuiltinFunctionType)) or is_compiled_lazily(value):
        return []
    if isinstance(value, FunctionType):
        return [value.__defaults__, value.__kwdefaults__, *vars(value).values(), *enclosed(value)]
    if isinstance(value, type):
        return list(vars(value).values()) if is_users_class(value) else []
    if isinstance(value, (bytearray, array)):
        return [zlib.crc32(value)]
    if is_array(value):
        return list(value.flat) if value.dtype.kind == "O" else [zlib.crc32(value.tobytes("A"))]
    return gc.get_referents(value)


def fingerprint(roots: Iterable[Any]) -> int:
    """Of all the data that the roots lead to."""
    if sys.implementation.name != "cpython":  # where objects do not tell what they hold, so they count as changed
        return int.from_bytes(os.urandom(8), "little")
    total, seen, waiting = 0, set(), [list(roots)]
    while waiting:
        parts = waiting.pop()
        if ATOMS.issuperset(map(type, parts)):
            total = hash((total, *parts))
            continue
        total = hash((total, *(part if type(part) in ATOMS else id(part) for part in parts)))
        for part in parts:
            if type(part) not in ATOMS and id(part) not in seen:
                seen.add(id(part))
                waiting.append(parts_of(part))
    return total


def fingerprint_of_modules(offered: bool) -> int:
    ours = offered_names() if offered else {}
    variables = (each for module in users_modules().values() for each in vars(module).items())
    return fingerprint(value for name, value in variables if name[:2] != "__" and ours.get(name) is not value)
