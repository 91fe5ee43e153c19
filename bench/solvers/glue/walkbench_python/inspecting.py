"""What can be told of a user's file without running it: what it imports, and which function is the solver."""

import ast
import compileall
import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from typing import Union

from .errors import Refusal, describe, is_users
from .modules import Finder, Source, compiled, parsed

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef]


def files_of_module(name: str, finder: Finder) -> Iterator[str]:
    """The user's own files that importing it would run."""
    parts, folders = name.split("."), None
    for count in range(1, len(parts) + 1) if parts[0] not in sys.modules else ():
        module = ".".join(parts[:count])
        try:
            spec = finder.find_spec(module, folders)
            for other in sys.meta_path[1:]:
                # PathFinder would look for the parents of a namespace package among the loaded modules.
                spec = spec or other.find_spec(parts[count - 1] if other is PathFinder else module, folders)
        except (ImportError, AttributeError, KeyError):  # importing it will tell, if it is ever imported
            return
        if spec and spec.has_location and not is_users(spec.origin):
            return
        if spec and str(spec.origin).endswith(".py"):
            yield str(spec.origin)
        folders = list(spec.submodule_search_locations or ()) if spec else []
        if not folders:
            return


def imported_files(source: Source, finder: Finder, found: list[str]) -> None:
    package = source.name.split(".")[: None if source.path.endswith("__init__.py") else -1]
    names = [".".join(package)] if package else []
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            names += [".".join(filter(None, [*base, node.module, alias.name])) for alias in node.names]
    for name in names:
        for file in files_of_module(name, finder):
            if file not in found:
                found.append(file)
                imported_files(Source(file), finder, found)


def defined_names(statements: list[ast.AST]) -> Iterator[str]:
    """At the top level of a file, or in its class Solution."""
    for node in statements:
        if isinstance(node, ast.ClassDef) and node.name == "Solution":
            yield from defined_names(list(node.body))
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        else:
            yield from defined_names(list(ast.iter_child_nodes(node)))


def only_defines(statements: list[ast.AST]) -> bool:
    """Whether running them calls nothing, so that they can print nothing."""
    for node in statements:
        if isinstance(node, (ast.Call, ast.Raise)):
            return False
        if not isinstance(node, (ast.FunctionDef, ast.Lambda)) and not only_defines(list(ast.iter_child_nodes(node))):
            return False
    return True


def mentions(node: ast.AST) -> set[str]:
    return {getattr(each, "id", "") or getattr(each, "attr", "") for each in ast.walk(node)}


def parameters(definition: Definition) -> list[str]:
    names = [each.arg for each in definition.args.posonlyargs + definition.args.args]
    return names[1:] if names[:1] in (["self"], ["cls"]) else names


def takes(definition: Definition, arity: int) -> bool:
    count = len(parameters(definition))
    return count - len(definition.args.defaults) <= arity and (arity <= count or bool(definition.args.vararg))


def definitions(statements: list[ast.stmt]) -> dict[str, Definition]:
    return {node.name: node for node in statements if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))}


def solution_methods(tree: ast.Module) -> dict[str, Definition]:
    solutions = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == "Solution"]
    return definitions(solutions[-1].body) if solutions else {}


def functions_used_by(definition: Definition, is_method: bool) -> set[str]:
    """A variable that has a function's name is not that function."""
    nodes = list(ast.walk(definition))
    if is_method:
        owners = "self", "cls", "Solution", "Solution()"
        used = [
            (node.attr, node.ctx)
            for node in nodes
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in owners
        ]
    else:
        used = [(node.id, node.ctx) for node in nodes if isinstance(node, ast.Name)]
        used += [(node.arg, ast.Store()) for node in nodes if isinstance(node, ast.arg)]
        used += [(node.name, ast.Store()) for node in nodes if isinstance(node, ast.FunctionDef)]
    return {name for name, _ in used} - {name for name, use in used if isinstance(use, ast.Store)} - {definition.name}


def runs_as_program(tree: ast.Module) -> bool:
    """Whether importing it reads input, by itself or through a main."""
    mains = {name for name, node in definitions(tree.body).items() if not parameters(node)}
    guards = [node for node in tree.body if isinstance(node, ast.If) and "__name__" in mentions(node.test)]
    running = [node for node in tree.body if node not in guards and not isinstance(node, ast.FunctionDef)]
    calls = [ast.unparse(each) for node in running for each in ast.walk(node) if isinstance(each, ast.Call)]
    reads = any(re.search(r"\binput\(|\bstdin\b|\bopen\(0", call) for call in calls)
    return reads or (
        bool(mentions(tree) & {"input", "stdin"}) and any(call.partition("(")[0] in mains for call in calls)
    )


def entry_point(source: Source, arity: int) -> str:
    """The public function that the others serve, and then those others, between spaces. Empty for a program."""
    tree = source.tree
    methods = solution_methods(tree)
    if not methods and runs_as_program(tree):
        return ""
    everything = methods or definitions(tree.body)
    # One without parameters is a test or a main, which may well call the solver.
    defined = {name: node for name, node in everything.items() if parameters(node) or node.args.vararg}
    public = [name for name in defined if not name.startswith(("_", "setup_"))]
    used = {name for node in defined.values() for name in functions_used_by(node, bool(methods))}
    unused = [name for name in public if name not in used]
    fitting = [name for name in unused or public if takes(defined[name], arity)]
    if not fitting and not methods and mentions(tree) & {"input", "stdin"} and not only_defines(list(tree.body)):
        return ""
    choices = fitting or unused or public
    if len(choices) > 1:
        raise Refusal(f"has several functions that could be the solver: {', '.join(choices)}")
    return " ".join(dict.fromkeys(choices + public))


def kind_of(source: Source, files: list[str], options: dict[str, str]) -> str:
    """The function to call; or else "(program)" or "(nothing)"."""
    defined = set(defined_names(list(source.tree.body)))
    found = [name for name in options["functions"].split() if name.replace("::", ".").partition(".")[0] in defined]
    name = found[0] if found else entry_point(source, int(options["arity"])) if "arity" in options else ""
    return name or ("(nothing)" if all(only_defines(list(parsed(file).body)) for file in files) else "(program)")


def report(options: dict[str, str]) -> None:
    compileall.compile_dir(os.path.dirname(__file__), quiet=2)  # for all that start after this one
    finder = Finder(options)
    try:
        source = finder.add(Source(options["path"]))
        compiled(source)  # for the errors that parsing alone does not find
        files = [source.path]
        imported_files(source, finder, files)
    except (SyntaxError, ValueError) as error:
        sys.exit(describe(error))
    try:
        kind = kind_of(source, files, options)
    except Refusal as refusal:
        kind = f"(ambiguous) {refusal}"
    definition = {**definitions(source.tree.body), **solution_methods(source.tree)}.get(kind.split()[0])
    version = ".".join(map(str, sys.version_info[:3]))
    print(sys.executable, f"{sys.implementation.name} {version}", kind, sep="\n")
    print(" ".join(parameters(definition)) if definition else "", *files[1:], sep="\n")
