"""LeetCode's linked lists and binary trees, and the lists by which it writes them."""

import re
from collections import deque
from typing import Any, Callable, Optional

from .errors import Refusal


class ListNode:
    def __init__(self, val: Any = 0, next: "Optional[ListNode]" = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: Any = 0, left: "Optional[TreeNode]" = None, right: "Optional[TreeNode]" = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def is_node(value: Any) -> bool:
    """By name, since a solution may bring its own class."""
    return type(value).__name__ in ("ListNode", "TreeNode") and hasattr(value, "val")


def linked_list(items: Any, node: Callable[[Any], Any]) -> Any:
    before = last = node(None)
    last.next = None
    for item in items:
        last.next = last = node(item)
    return before.next


def tree(items: Any, node: Callable[[Any], Any]) -> Any:
    """From its levels in turn. None stands for a missing child, which has no children listed."""
    nodes = [None if item is None else node(item) for item in items]
    children = iter(nodes[1:])
    for parent in nodes:
        if parent is not None:
            parent.left, parent.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def items_of(head: Any) -> list[Any]:
    items: list[Any] = []
    seen: set[int] = set()
    linked, waiting = type(head).__name__ == "ListNode", deque([head])
    while waiting:
        node = waiting.popleft()
        items.append(None if node is None else node.val)
        if node is not None:
            # A tree may well share a subtree, but one that has grown this much from few nodes has no end.
            if id(node) in seen and (linked or len(items) > 100_000 + 64 * len(seen)):
                raise Refusal(f"its answer has a {type(head).__name__} that leads back to itself")
            seen.add(id(node))
            waiting.extend([node.next] if linked else [node.left, node.right])
    while items and items[-1] is None:
        items.pop()
    return items


class Declaration:
    """A parameter or a result that is declared as a node, or as lists of nodes to some depth."""

    def __init__(self, kind: str, depth: int, node: Callable[[Any], Any]) -> None:
        self.build, self.depth, self.node = linked_list if kind == "ListNode" else tree, depth, node

    def made_from(self, value: Any, depth: int = 0) -> Any:
        if value is None or is_node(value):
            return value
        if not hasattr(value, "__iter__"):
            raise Refusal(f"a parameter is declared as a node, which is made from a list, but it gets {value!r:.40}")
        if depth < self.depth:
            return [self.made_from(item, depth + 1) for item in value]
        return self.build(value, self.node)

    def listed(self, value: Any, depth: int = 0) -> Any:
        """No node at all is the empty list."""
        if depth < self.depth and isinstance(value, (list, tuple)):
            return [self.listed(item, depth + 1) for item in value]
        return [] if value is None and depth == self.depth else items_of(value) if is_node(value) else value


def declaration(function: Any, name: str) -> Optional[Declaration]:
    """Of a parameter, or of "return": by its annotation, or else by a line such as `:type root: TreeNode`."""
    tag = ":rtype" if name == "return" else f":type {name}"
    documented = re.search(rf"{re.escape(tag)}:(.*)", getattr(function, "__doc__", None) or "")
    try:
        annotation = getattr(function, "__annotations__", {}).get(name, documented[1] if documented else "")
    except NameError:  # since Python 3.14 they are evaluated only now
        annotation = __import__("annotationlib").get_annotations(function, format=4).get(name, "")
    found = re.match(r"(.*?)\b(ListNode|TreeNode)\b", str(annotation))
    if not found:
        return None
    depth = len(re.findall(r"(?i)\b(?:list|sequence)\[", found[1]))
    node = getattr(function, "__globals__", {}).get(found[2], globals()[found[2]])
    return Declaration(found[2], depth, node)
