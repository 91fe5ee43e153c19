"""Runs a user's Python function for walkbench. bench/worker/interpreter.c has the protocol.

usage: driver.py inspect FILE NAME...
       driver.py serve FILE COPY DECLARATION list|number

`inspect` runs none of the user's code. It prints a line each for this interpreter's path, its version, the first NAME
that the file defines (or "program", or "nothing"), and the files of the user's that it imports.
"""

import json
import numbers
import os
import sys
import time
import types
from collections.abc import Iterator
from typing import Any, Callable

# LeetCode imports these modules, and all that is in them, before a solution. Later names win.
OFFERED = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys"
    " json builtins"
).split()
PYTHON_2 = "xrange raw_input unicode long".split()
RECURSION_LIMIT = 300_000  # past any judge's input, yet endless recursion gets there within a check's timeout
WARMING_SECONDS = 0.02 if sys.implementation.name == "cpython" else 0.3  # CPython has only bytecode to specialise


def parsed(path: str) -> Any:
    import ast

    with open(path, "rb") as file:
        source = file.read()
    compile(source, path, "exec", dont_inherit=True)  # for the errors that parsing alone does not find
    return ast.parse(source, path)


def is_installed(filename: str) -> bool:
    return filename == __file__ or filename.startswith(os.path.dirname(os.__file__)) or "-packages/" in filename


def folder_with(module: str, beside: str) -> str:
    """Where an import finds a module that is not installed, as through PYTHONPATH; otherwise empty."""
    from importlib.util import find_spec

    if any(os.path.exists(os.path.join(beside, module + ending)) for ending in (".py", "")):
        return beside
    spec = find_spec(module) if module not in sys.modules else None
    if not spec or not spec.has_location or not spec.origin or is_installed(spec.origin):
        return ""
    return os.path.dirname(os.path.dirname(spec.origin) if spec.submodule_search_locations else spec.origin)


def imported_files(path: str, folder: str, found: list[str]) -> None:
    import ast

    for node in ast.walk(parsed(path)):
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        base = [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
        for alias in node.names:
            parts = ".".join([*base, alias.name]).split(".")
            start = stem = os.path.dirname(path) if getattr(node, "level", 0) else folder_with(parts[0], folder)
            for part in parts if start else []:
                stem = os.path.join(stem, part)
                for candidate in stem + ".py", os.path.join(stem, "__init__.py"):
                    if os.path.isfile(candidate) and candidate not in found:
                        found.append(candidate)
                        imported_files(candidate, folder, found)


def defined_names(statements: list[Any]) -> Iterator[str]:
    """At the top level of a file, or in its class Solution."""
    import ast

    for node in statements:
        if isinstance(node, ast.ClassDef) and node.name == "Solution":
            yield from defined_names(node.body)
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        else:
            yield from defined_names(list(ast.iter_child_nodes(node)))


def only_defines(statements: list[Any]) -> bool:
    """Whether running them calls nothing, so that they can print nothing."""
    import ast

    for node in statements:
        if isinstance(node, (ast.Call, ast.Raise)):
            return False
        if not isinstance(node, (ast.FunctionDef, ast.Lambda)) and not only_defines(list(ast.iter_child_nodes(node))):
            return False
    return True


def kind_of(files: list[str], names: list[str]) -> str:
    defined = set(defined_names(parsed(files[0]).body))
    for name in names:
        if name in defined:
            return name
    return "nothing" if all(only_defines(parsed(file).body) for file in files) else "program"


def inspect(path: str, names: list[str]) -> None:
    files = [path]
    try:
        imported_files(path, os.path.dirname(path), files)
        kind = kind_of(files, names)
    except (SyntaxError, ValueError) as error:
        sys.exit(describe(error, path))
    version = ".".join(map(str, sys.version_info[:3]))
    print(sys.executable, f"{sys.implementation.name} {version}", kind, *files[1:], sep="\n")


def is_users(filename: str, path: str) -> bool:
    """Whether it lies beside the user's file or below, as an interpreter or this driver may too."""
    return filename.startswith(os.path.join(os.path.dirname(path), "")) and not is_installed(filename)


def describe(error: BaseException, path: str) -> str:
    """The exception, with the last line of the user's own that led to it."""
    import linecache

    message, filename, number = str(error), "", 0
    if isinstance(error, SyntaxError):
        message, filename, number = error.msg, error.filename or "", error.lineno or 0
    step = error.__traceback__
    while step:
        if is_users(step.tb_frame.f_code.co_filename, path):
            filename, number = step.tb_frame.f_code.co_filename, step.tb_lineno
        step = step.tb_next
    text = f"{type(error).__name__}: {message[:300]}" if message else type(error).__name__
    if filename:
        text += f" ({os.path.basename(filename)}, line {number}: {linecache.getline(filename, number).strip()[:200]})"
    return " ".join(text.split())


def untagged(tagged: dict[str, Any]) -> Any:
    items = [*map(int, tagged.get("integers", ())), *map(float, tagged.get("reals", ()))]
    return items[0] if tagged["single"] else items


def printed(value: Any) -> str:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Number) and hasattr(value, "__float__"):
        real = float(value)
        return str(int(real)) if real.is_integer() else repr(real)
    if isinstance(value, str):  # a character stands for a byte, as in the arguments
        value = value.encode("latin-1", "backslashreplace")
    if isinstance(value, (bytes, bytearray)):
        return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\x{b:02X}" for b in value) + '"'
    if isinstance(value, (list, tuple)) or type(value).__name__ == "deque":
        return "[" + ",".join(str(item) if type(item) is int else printed(item) for item in value) + "]"
    return " ".join(ascii(value).split())


class Server:
    def __init__(self, path: str, copy: str, declaration: str, answer: str) -> None:
        self.path, self.copy, self.declaration, self.in_place = path, copy, declaration, answer == "list"
        self.name = declaration.partition("(")[0]
        self.offered: dict[str, Any] = {}
        modules = {name: __import__(name) for name in OFFERED}
        for name in modules:
            exec(f"from {name} import *", self.offered)
        self.offered.update(modules)
        stem = os.path.splitext(os.path.basename(path))[0]
        self.module_name = f"{stem}_solution" if stem in sys.modules else stem
        self.code: Any = None
        self.function: Callable[..., Any] = print
        self.is_method = False
        self.batch: list[list[Any]] = []
        self.results: list[Any] = []

    def load(self, _: bytes) -> str:
        if not self.code:
            with open(self.copy, "rb") as file:
                self.code = compile(file.read(), self.path, "exec", dont_inherit=True)
        for name, loaded in list(sys.modules.items()):
            if is_users(getattr(loaded, "__file__", None) or "", self.path):
                del sys.modules[name]
        module = sys.modules[self.module_name] = types.ModuleType(self.module_name)
        vars(module).update(self.offered, __file__=self.path)
        stopped = None
        try:
            exec(self.code, vars(module))
        except (EOFError, SystemExit) as error:  # a driver below the function, which reads input or runs tests
            stopped = error
        self.is_method = hasattr(getattr(module, "Solution", None), self.name)
        if stopped and not self.is_method and not hasattr(module, self.name):
            raise stopped
        self.function = getattr(module, "Solution" if self.is_method else self.name)
        return str(WARMING_SECONDS)

    def stage(self, text: bytes) -> str:
        self.batch = self.results = []
        self.batch = json.loads(text, object_hook=untagged)
        return ""

    def call(self, _: bytes) -> str:
        function, name, batch = self.function, self.name, self.batch
        cpu = time.process_time()
        os.geteuid()  # Valgrind counts instructions from here to getegid
        start = time.perf_counter()
        if self.is_method:
            results = [getattr(function(), name)(*arguments) for arguments in batch]
        else:
            results = [function(*arguments) for arguments in batch]
        seconds = time.perf_counter() - start
        os.getegid()
        cpu = time.process_time() - cpu
        self.results = results
        return f"{seconds!r} {cpu!r}"

    def trace(self, text: bytes) -> str:
        if sys.implementation.name != "cpython":
            return "0"
        import tracemalloc

        tracemalloc.start()
        try:
            self.call(text)
            return str(tracemalloc.get_traced_memory()[1])
        finally:
            tracemalloc.stop()

    def answer(self, result: Any, arguments: list[Any]) -> str:
        if result is None and self.in_place and isinstance(arguments[0], list):
            return "=" + printed(arguments[0])
        return printed(result)

    def answers(self, _: bytes) -> str:
        return "\t".join(map(self.answer, self.results, self.batch))

    def reply(self, verb: str, text: bytes) -> str:
        try:
            return f"ok {getattr(self, verb)(text)}"
        except BaseException as error:
            message = describe(error, self.path)
            if verb == "call" and isinstance(error, TypeError) and ", line " not in message:
                message += f"; it is called as {self.declaration}"
            if isinstance(error, NameError) and any(f"'{name}'" in str(error) for name in PYTHON_2):
                message += "; that is Python 2, but it is run as Python 3"
            return f"{'memory' if isinstance(error, MemoryError) else 'failed'} {message}"

    def serve(self) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        os.environ["NUMBA_CACHE_DIR"] = f"{self.copy}.numba"  # the user's own cache is left as it is
        sys.setrecursionlimit(RECURSION_LIMIT)
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        sys.path[0], sys.argv = os.path.dirname(self.path), [self.path]
        requests, replies = open(3, "rb"), open(4, "w", encoding="utf-8", errors="replace")
        verb, text = b"load", b""
        while verb:
            print(self.reply(verb.strip().decode(), text), file=replies, flush=True)
            verb, _, text = requests.readline().partition(b" ")


if sys.argv[1] == "inspect":
    inspect(os.path.abspath(sys.argv[2]), sys.argv[3:])
else:
    Server(os.path.abspath(sys.argv[2]), *sys.argv[3:]).serve()
