"""Importing a user's file: as part of its package, from the right revision, and afresh when asked."""

import ast
import importlib
import inspect
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from types import CodeType, ModuleType
from typing import Any, Optional

from .dialogue import NoInput
from .draws import seed_modules
from .errors import OURS, Refusal, is_users

# LeetCode imports these modules, and all that is in them, before a solution. Later names win.
OFFERED = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys"
    " json builtins"
).split()


@cache
def offered_names() -> dict[str, Any]:
    from .nodes import ListNode, TreeNode

    names: dict[str, Any] = {}
    modules = {name: importlib.import_module(name) for name in OFFERED}
    for name in modules:
        exec(f"from {name} import *", names)
    return {**names, **modules, "ListNode": ListNode, "TreeNode": TreeNode}


@cache
def parsed(path: str, copy: str = "") -> ast.Module:
    with open(copy or path, "rb") as file:
        return ast.parse(file.read(), path)


def has_return_value(node: ast.AST) -> bool:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return) and child.value and ast.unparse(child.value) != "None":
            return True
        if not isinstance(child, (ast.FunctionDef, ast.Lambda, ast.ClassDef)) and has_return_value(child):
            return True
    return False


class Source:
    """A file of the user's. Its text comes from `copy`, which no editor changes meanwhile."""

    def __init__(self, path: str, copy: str = "") -> None:
        self.path = os.path.abspath(path)
        self.copy = copy or self.path
        self.folder = self.root = os.path.dirname(self.path)
        parts = [os.path.splitext(os.path.basename(path))[0].replace(".", "_")]
        # A package needs no __init__.py, but then its relative imports show how deep the file lies.
        depth = max((getattr(node, "level", 0) for node in ast.walk(self.tree)), default=0)
        while len(parts) <= depth or os.path.isfile(os.path.join(self.root, "__init__.py")):
            above, package = os.path.split(self.root)
            if not package or "." in package:
                break
            self.root, parts = above, [package, *parts]
        self.in_package = len(parts) > 1
        self.name = ".".join(parts[:-1] if parts[-1] == "__init__" else parts)
        self.offered = False  # it gets what LeetCode offers
        self.stopped: Optional[BaseException] = None

    @property
    def tree(self) -> ast.Module:
        return parsed(self.path, self.copy)

    def returns_a_value(self, function: Any) -> bool:
        """Whether its own text shows that it can, so that None is a value like any other."""
        code = getattr(inspect.unwrap(function), "__code__", None)
        if not code or not is_users(code.co_filename):
            return False
        for node in ast.walk(self.tree if code.co_filename == self.path else parsed(code.co_filename)):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                if min(each.lineno for each in (node, *node.decorator_list)) == code.co_firstlineno:
                    return has_return_value(node) and ast.unparse(node.returns or ast.Constant(0)) != "None"
        return False


@cache
def compiled(source: Source) -> CodeType:
    with open(source.copy, "rb") as file:
        code: CodeType = compile(file.read(), source.path, "exec", dont_inherit=True)
    return code


class Loader(SourceFileLoader):
    def __init__(self, source: Source) -> None:
        super().__init__(source.name, source.path)
        self.source = source

    def exec_module(self, module: ModuleType) -> None:
        if self.source.offered:
            vars(module).update(offered_names())
        if {"numpy", "random"} <= set(compiled(self.source).co_names):
            with suppress(ImportError):
                importlib.import_module("numpy.random")
        seed_modules(0)  # so that data which the file draws is the same in every process
        NoInput.allowed, self.source.stopped = True, None
        try:
            exec(compiled(self.source), vars(module))
        except (EOFError, SystemExit) as error:  # a test below the solution, which reads input or exits
            self.source.stopped = error
        finally:
            NoInput.allowed = False


class Finder:
    """Comes before all other finders, so it also overrules those of packages that are installed in editable mode."""

    def __init__(self, options: dict[str, str]) -> None:
        self.work_tree, self.commit = options.get("work_tree", ""), options.get("commit", "")
        self.sources: dict[str, Source] = {}
        self.roots: dict[str, str] = {}  # by the name of a top-level package
        sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(OURS)]
        sys.meta_path.insert(0, self)
        self.unload()  # whatever a .pth file has imported

    def is_taken(self, name: str) -> bool:
        standard = os.path.join(os.path.dirname(os.__file__), name)
        return (
            name in sys.modules or name in self.sources or os.path.exists(standard) or os.path.exists(standard + ".py")
        )

    def add(self, source: Source) -> Source:
        """A later one's folder is searched first."""
        while not source.in_package and self.is_taken(source.name):
            source.name += "_"
        self.sources[source.name] = source
        sys.path.insert(0, source.root)
        if source.in_package:
            self.roots[source.name.partition(".")[0]] = source.root
            sys.path.append(source.folder)
        return source

    def unload(self) -> None:
        for name in users_modules():
            del sys.modules[name]

    def ignored_by_git(self, path: str) -> bool:
        import subprocess

        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        return subprocess.run(["git", "check-ignore", "-q", path], cwd=self.work_tree, env=environment).returncode == 0

    def is_generated(self, path: str) -> bool:
        """Such as a _version.py. No commit has it, so each gets today's."""
        return path.endswith(".py") and os.path.isfile(path) and self.ignored_by_git(path)

    def in_commit(self, spec: ModuleSpec) -> ModuleSpec:
        origin = os.path.realpath(spec.origin) if spec.origin and spec.has_location else ""
        if not is_users(origin) or not is_below(origin, self.work_tree) or is_below(origin, self.commit):
            return spec
        inside = os.path.relpath(origin, self.work_tree)
        moved = os.path.join(self.commit, inside)
        if os.path.isfile(moved):
            return spec_from_file_location(spec.name, moved) or spec
        if self.is_generated(origin):
            return spec
        raise ImportError(f"the commit has no {inside}, and must not use today's", name=spec.name)

    def generated_module(self, name: str, folders: Sequence[str]) -> Optional[ModuleSpec]:
        for folder in folders:
            today = os.path.join(self.work_tree, os.path.relpath(folder, self.commit), name.rpartition(".")[2] + ".py")
            if is_below(folder, self.commit) and self.is_generated(today):
                return spec_from_file_location(name, today)
        return None

    def find_spec(
        self, name: str, path: Optional[Sequence[str]] = None, target: Optional[ModuleType] = None
    ) -> Optional[ModuleSpec]:
        if name in self.sources:
            return spec_from_file_location(name, self.sources[name].path, loader=Loader(self.sources[name]))
        if name in self.roots:
            return PathFinder.find_spec(name, [self.roots[name]])
        if not self.commit:
            return None
        for finder in sys.meta_path:
            spec = finder.find_spec(name, path, target) if finder is not self and hasattr(finder, "find_spec") else None
            if spec:
                return self.in_commit(spec)
        return self.generated_module(name, path or sys.path)


def is_below(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def users_modules() -> dict[str, ModuleType]:
    """Those in Python, which can be loaded again."""
    files = ((name, module, getattr(module, "__dict__", {}).get("__file__")) for name, module in sys.modules.items())
    return {name: module for name, module, file in files if str(file).endswith(".py") and is_users(file)}


def imported(source: Source) -> ModuleType:
    module = importlib.import_module(source.name)
    if getattr(module, "__file__", "") != source.path:
        raise Refusal(f"its package has the name of the module {source.name.partition('.')[0]}; rename its folder")
    return module
