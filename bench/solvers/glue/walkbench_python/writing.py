"""Values as text: Python's own literals, without spaces."""

import base64
import json
from collections import deque
from collections.abc import Mapping, Sequence, Set
from itertools import islice
from typing import Any

from .errors import Refusal
from .laziness import Evaluator, is_lazy, is_plain
from .libraries import is_array, is_numpys, is_pandas, structure_of
from .nodes import is_node, items_of
from .values import InPlace

NUMBERS = frozenset({int, float, bool, type(None)})
quoted = json.JSONEncoder(ensure_ascii=False).encode


class Unwritable(Exception):
    """The text would not read back as the value, or would be too long."""


class Writer:
    """Writes an answer, in which sequences of any type are lists."""

    def __init__(self, most_items: float = float("inf")) -> None:
        self.room = most_items

    def spend(self, items: int) -> None:
        self.room -= items + 1
        if self.room < 0:
            raise Unwritable

    def items(self, values: Any) -> str:
        self.spend(len(values))
        return ",".join(map(repr if NUMBERS.issuperset(map(type, values)) else self.write, values))

    def mapping(self, value: Mapping[Any, Any]) -> str:
        self.spend(len(value))
        return "{" + ",".join(f"{self.write(key)}:{self.write(item)}" for key, item in value.items()) + "}"

    def other(self, value: Any) -> str:
        if is_numpys(value):
            self.spend(value.size)
            return self.write(value.tolist()) if value.ndim or value.dtype.itemsize <= 8 else str(value)
        if is_pandas(value):
            self.spend(value.size)
            return self.write(structure_of(value, [] if value.index.equals(value.reset_index(drop=True).index) else {}))
        if isinstance(value, (list, tuple, deque)):
            return f"[{self.items(value)}]"
        if isinstance(value, Mapping):
            return self.mapping(value)
        if isinstance(value, Set) and value:
            return "{" + self.items(value) + "}"
        return self.write(items_of(value)) if is_node(value) else " ".join(repr(value).split())

    def write(self, value: Any) -> str:
        kind = type(value)
        if kind is list:
            return f"[{self.items(value)}]"
        if kind is str or kind is bytes:
            self.spend(len(value) // 4)
            return quoted(value) if kind is str else repr(value)
        if kind is int:
            self.spend(value.bit_length() // 16)  # its digits take quadratic time
        return repr(value) if kind in NUMBERS else self.other(value)


class ExactWriter(Writer):
    """Writes arguments, so that they read back with the same types and share what they shared: nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: dict[int, Any] = {}

    def other(self, value: Any) -> str:
        kind = type(value)
        if kind is tuple:
            return f"({self.items(value)}{',' if len(value) == 1 else ''})"
        if kind is dict:
            return self.mapping(value)
        if kind is set and value:
            return "{" + self.items(value) + "}"
        if kind in (set, frozenset) or (kind is deque and value.maxlen is None):
            return f"{kind.__name__}({f'[{self.items(value)}]' if value else ''})"
        if kind is bytearray:
            return repr(value)
        if is_numpys(value) and value.dtype.kind in "biuf" and value.dtype.itemsize <= 8 and value.dtype.isnative:
            if not is_array(value):
                return f"{value.dtype.name}({value.item()!r})"
            if kind.__name__ == "ndarray" and value.flags.c_contiguous and (value.size or value.ndim == 1):
                return f'array({Writer().write(value.tolist())},"{value.dtype.name}")'
        raise Unwritable

    def write(self, value: Any) -> str:
        if type(value) in (list, dict, set, deque, bytearray) or is_array(value):
            if id(value) in self.seen:
                raise Unwritable
            self.seen[id(value)] = value
        return super().write(value)


def sketch(value: Any, depth: int = 2) -> str:
    """The ends of a large value."""
    try:
        return Writer(12 if depth < 2 else 0).write(value)
    except Unwritable:
        pass
    if isinstance(value, int):
        return f"an integer of {value.bit_length()} bits, ending in {abs(value) % 10**20:020}"
    if isinstance(value, (str, bytes)):
        return f"{Writer().write(value[:20])}...{Writer().write(value[-20:])}"
    if depth == 0 or not (is_array(value) or isinstance(value, (Sequence, Mapping, Set))):
        return "..."
    if isinstance(value, Mapping):
        return "{" + "".join(f"{sketch(k, 0)}:{sketch(v, depth - 1)}," for k, v in islice(value.items(), 2)) + "...}"
    first = [sketch(item, depth - 1) for item in islice(value, 3)]
    if isinstance(value, Set):
        return "{" + ",".join(first) + ",...}"
    last = [sketch(item, depth - 1) for item in islice(reversed(value), min(3, len(value) - len(first)))]
    return "[" + ",".join([*first, *["..."][: len(value) > 6], *reversed(last)]) + "]"


def is_all_zero(value: Any, depth: int = 4) -> bool:
    if is_array(value):
        return not value.any()
    if isinstance(value, (list, tuple)) and depth > 0:
        return all(is_all_zero(item, depth - 1) for item in value)
    return bool(value == 0)


def label(value: Any, most_items: int = 300) -> str:
    """For messages and cells. The harness tells an answer of zeros by its label, so that one gets no count."""
    if isinstance(value, InPlace):
        value = value.arguments[value.places()[0]]
    try:
        return Writer(most_items).write(value)[:4000]
    except Unwritable:
        text = sketch(value)
    zero = not text.strip("0.,[]") and is_all_zero(value)
    return f"{text} ({len(value)} items)" if hasattr(value, "__len__") and not zero else text


def whole_text(answer: Any) -> str:
    return Writer().write(answer.arguments[answer.places()[0]] if isinstance(answer, InPlace) else answer)


def instance_text(names: list[str], arguments: tuple[Any, ...], packed: bytes) -> bytes:
    writer = ExactWriter()
    try:
        return "".join(f"{name} = {writer.write(value)}\n" for name, value in zip(names, arguments)).encode()
    except (Unwritable, UnicodeEncodeError, RecursionError):
        comments = "".join(f"# {name} is {label(value)}\n" for name, value in zip(names, arguments))
        return f'{comments}pickled("{base64.b64encode(packed).decode()}")\n'.encode(errors="replace")


def as_json(arguments: tuple[Any, ...]) -> bytes:
    """For a solver in another language."""

    def plain(value: Any) -> Any:
        if is_numpys(value) or is_node(value):
            return items_of(value) if is_node(value) else value.tolist()
        if isinstance(value, (Set, deque, range)):
            return list(value)
        raise Refusal(f"an argument has a value of the type {type(value).__name__}, which only Python can take")

    try:
        return json.dumps(arguments, ensure_ascii=False, separators=(",", ":"), default=plain).encode()
    except (TypeError, ValueError) as error:
        raise Refusal(f"an argument has a value that only Python can take: {error}") from None


def list_or_number(value: Any) -> Any:
    """What an object of any other class stands for, or else its text."""
    if hasattr(value, "tolist"):
        return value.tolist()
    real = hasattr(value, "__float__") and not isinstance(value, complex)
    return float(value) if real else " ".join(ascii(value).split())


def printed(value: Any, evaluate: Evaluator) -> str:
    """The answer to a problem in C or a built-in one, as a command would print it."""
    if is_lazy(type(value)):
        return printed(evaluate(value), evaluate)
    if not is_plain(type(value)):
        value = evaluate(value, list_or_number)
        if isinstance(value, str):
            return value
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, str):  # a character stands for a byte, as in the arguments
        value = value.encode("latin-1", "backslashreplace")
    if isinstance(value, (bytes, bytearray)):
        return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\x{b:02X}" for b in value) + '"'
    if isinstance(value, (list, tuple, deque)):
        return "[" + ",".join(str(item) if type(item) is int else printed(item, evaluate) for item in value) + "]"
    if isinstance(value, complex) or not hasattr(value, "__float__"):
        return " ".join(ascii(value).split())
    real = float(value)
    return str(int(real)) if real.is_integer() else repr(real)
