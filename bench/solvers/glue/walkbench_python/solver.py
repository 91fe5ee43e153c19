"""A solver's function, and how its arguments go in and its answer comes out."""

import inspect
import json
import pickle
from functools import cache
from types import ModuleType
from typing import Any, Callable, Optional

from .definition import Definition, positional_parameters
from .errors import Refusal
from .laziness import Evaluator
from .modules import Source
from .nodes import declaration
from .values import AnswerPacker, InPlace, Packer, can_change
from .writing import label, printed

IN_PLACE, SILENT = b"=", b"~"  # see bench/worker/adapter.h

Arguments = tuple[Any, ...]


@cache
def batch_caller(arity: int, method: str) -> Callable[[Any, list[Arguments]], list[Any]]:
    """The arguments are spelt out, as f(*arguments) would add some 30 ns. A Solution is made on the clock."""
    names = "".join(f"a{i}," for i in range(arity))
    caller: Callable[[Any, list[Arguments]], list[Any]] = eval(
        f"lambda f, batch: [f{f'().{method}' if method else ''}({names}) for ({names}) in batch]"
    )
    return caller


class Solver:
    def __init__(self, source: Source, module: ModuleType, options: dict[str, str]) -> None:
        self.method = ""
        self.callee: Any = None  # the function, or the class whose method it is
        self.setup: Any = None
        if "solver" in options:
            definition = Definition(source, module)
            self.callee = self.function = definition.solvers[options["solver"]]
            self.setup = definition.setups.get(options["solver"])
        else:
            name = options["function"].partition("(")[0].replace("::", ".")
            self.find_candidate(source, module, name, has_setups="problem" in options)
        plain = inspect.unwrap(self.function)
        self.source = source
        names = [each.name for each in positional_parameters(self.function) or ()]
        names = names[(bool(self.method) and names[:1] == ["self"]) + bool(self.setup) :]
        declared = ((place, declaration(plain, name)) for place, name in enumerate(names))
        self.nodes = {place: each for place, each in declared if each}
        self.returned_nodes = declaration(plain, "return")

    def find_candidate(self, source: Source, module: ModuleType, name: str, has_setups: bool) -> None:
        owner_name, _, last = name.rpartition(".")
        owner = getattr(module, owner_name or "Solution", None)
        self.method = last if isinstance(owner, type) and hasattr(owner, last) else ""
        holder = owner if self.method or owner_name else module
        if not hasattr(holder, last):
            raise source.stopped or Refusal(f"it does not define {name}")
        self.function = getattr(holder, last)
        self.callee = owner if self.method else self.function
        self.setup = getattr(module, f"setup_{last}", None) if has_setups else None

    def with_nodes(self, arguments: Arguments) -> Arguments:
        return tuple(self.nodes[i].made_from(value) if i in self.nodes else value for i, value in enumerate(arguments))


class FlatCodec:
    """For a problem in C, or a built-in one. Arguments come as JSON, and answers go as a command would print them."""

    def __init__(self, options: dict[str, str]) -> None:
        self.answers_list = options["answer"] == "list"
        self.evaluate = Evaluator()
        self.packer = Packer("an argument")

    def packed(self, instance: bytes) -> bytes:
        return self.packer.pack(tuple(json.loads(instance)))

    def encode(self, result: Any, arguments: Arguments, _: bytes) -> tuple[bytes, float]:
        """Also returns the time that was the solver's."""
        in_place = result is None and self.answers_list and isinstance(arguments[0], list)
        text = printed(arguments[0] if in_place else result, self.evaluate)
        return IN_PLACE * in_place + text.encode(), self.evaluate.take_seconds()

    def labelled(self, encoded: bytes) -> bytes:
        return encoded


class ValueCodec(FlatCodec):
    """For a problem in Python. Both are pickled, and an answer has its label and a NUL before that."""

    def __init__(self, solver: Solver, problem_module: str, own_solver: bool) -> None:
        self.solver = solver
        self.packer = Packer("an argument")
        self.answers = AnswerPacker(problem_module, own_solver)
        self.may_work_in_place: Optional[bool] = None

    def packed(self, instance: bytes) -> bytes:
        return instance

    def in_place(self, arguments: Arguments, original: bytes) -> Optional[InPlace]:
        if self.may_work_in_place is None:
            self.may_work_in_place = not self.solver.source.returns_a_value(self.solver.function)
        if not self.may_work_in_place:
            return None
        nodes, pack = self.solver.nodes, self.answers.pack
        values = [nodes[i].listed(value) if i in nodes else value for i, value in enumerate(arguments)]
        changeable = [i for i, value in enumerate(values) if can_change(value)]
        if not changeable:
            return None
        before = pickle.loads(original)
        return InPlace(values, [i for i in changeable if pack(values[i]) != pack(before[i])])

    def encode(self, result: Any, arguments: Arguments, original: bytes) -> tuple[bytes, float]:
        if self.solver.returned_nodes:
            result = self.solver.returned_nodes.listed(result)
        elif result is None:
            result = self.in_place(arguments, original)
        return self.answers.pack(result), self.answers.evaluate.take_seconds()

    def labelled(self, encoded: bytes) -> bytes:
        value = pickle.loads(encoded)
        in_place = isinstance(value, InPlace)
        silent = not value.changed if in_place else value is None and bool(self.may_work_in_place)
        mark = SILENT * silent + IN_PLACE * in_place
        return b"".join((mark, label(value).encode(errors="replace").replace(b"\0", b" "), b"\0", encoded))
