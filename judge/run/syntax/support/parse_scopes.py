"""What each name refers to, and which definitions are never named."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from parse_nodes import FUNCTIONS, Node

SCOPES = ("file", "function", "class", "lambda", "generator")
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
# Any other decorator or base may call what the program never names.
IDLE_DECORATORS = {
    "staticmethod",
    "classmethod",
    "property",
    "setter",
    "cache",
    "lru_cache",
    "dataclass",
}
IDLE_BASES = {"object", "Generic"}


def scope_of(node: Node) -> Node:
    """Decorators, default values and a comprehension's first iterable are outside their scope."""
    is_walrus = node.place == "left" and node.parent is not None and node.parent.name == ":="
    is_default = False
    while node.parent:
        parent = node.parent
        is_default |= parent.kind == "variable"
        if parent.kind == "generator":
            if not is_walrus and node is not parent.at("value")[0]:
                return parent
        elif parent.kind in SCOPES:
            if not is_default and node.place != "argument":
                return parent
            is_default = False
        node = parent
    return node


def binds(node: Node) -> bool:
    return node.kind in ("function", "class", "variable") or (
        node.kind == "name" and "target" in node.flags
    )


def link_declarations(root: Node) -> None:
    nodes = list(root.within())
    first_bound: dict[tuple[Node, str], Node] = {}
    said: dict[tuple[Node, str], str] = {}  # By `global` and `nonlocal`.

    def home_of(node: Node) -> Node:
        scope = own = scope_of(node)
        while scope is not root and said.get((scope, node.name)) != "global":
            is_visible = scope is own or scope.kind != "class"
            if is_visible and (scope, node.name) in first_bound:
                return scope
            scope = scope_of(scope)
        return root

    for node in nodes:
        if isinstance(node.origin, (ast.Global, ast.Nonlocal)):
            said.update({(scope_of(node), name): node.name for name in node.origin.names})
    for node in filter(binds, nodes):
        if (scope_of(node), node.name) not in said:
            first_bound.setdefault((scope_of(node), node.name), node)
    for node in filter(binds, nodes):
        first_bound.setdefault((home_of(node), node.name), node)
    for (scope, _), node in first_bound.items():
        if scope is root:
            node.flags.add("global")
    for node in nodes:
        if node.kind == "name":
            node.declaration = first_bound.get((home_of(node), node.name))
    link_members(nodes)


def link_members(nodes: list[Node]) -> None:
    """A member is known by its name alone: a method, or what is first assigned to through `self`."""
    members: dict[str, Node] = {}

    for node in nodes:
        is_method = node.kind == "function" and node.parent and node.parent.kind == "class"
        is_field = (
            node.kind == "member" and "target" in node.flags and node.children[0].name == "self"
        )
        if is_method or is_field:
            members.setdefault(node.name, node)
    for node in nodes:
        if node.kind == "member":
            node.declaration = members.get(node.name)
    for node in nodes:
        if node.kind == "call":
            node.declaration = node.children[0].declaration


def last_name(node: ast.AST) -> str:
    while isinstance(node, (ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def own_code(definition: ast.AST) -> Iterator[ast.AST]:
    """With the definitions in it, but not what is in those."""
    waiting = list(ast.iter_child_nodes(definition))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, DEFINITIONS):
            waiting.extend(ast.iter_child_nodes(node))


def is_used_unnamed(
    definition: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, outer: ast.AST
) -> bool:
    if definition.name.startswith("__") and definition.name.endswith("__"):
        return True
    if isinstance(outer, ast.ClassDef) and set(map(last_name, outer.bases)) - IDLE_BASES:
        return True
    return bool(set(map(last_name, definition.decorator_list)) - IDLE_DECORATORS)


def mark_unused(modules: list[ast.Module], roots: list[Node]) -> None:
    """Starts from the files' own statements, and from all of the teacher's code."""
    authors = {root.origin for root in roots}
    reached: list[ast.AST] = [*modules]
    unused: dict[ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, ast.AST] = {}
    names: set[str] = set()
    members: set[str] = set()

    while reached:
        for outer in reached:
            is_teachers = isinstance(outer, ast.Module) and outer not in authors
            for node in ast.walk(outer) if is_teachers else own_code(outer):
                if isinstance(node, ast.Name):
                    names.add(node.id)
                    members.update([node.id] if isinstance(outer, ast.ClassDef) else [])
                elif isinstance(node, ast.alias) and len(modules) > 1:
                    names.add(node.name)
                elif isinstance(node, ast.Attribute):
                    members.add(node.attr)
                    names.update([node.attr] if len(modules) > 1 else [])
                elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                    names.add(node.value)  # As for getattr.
                    members.add(node.value)
                elif isinstance(node, DEFINITIONS) and not is_teachers:
                    unused[node] = outer
        named = [
            definition
            for definition, outer in unused.items()
            if definition.name in (members if isinstance(outer, ast.ClassDef) else names)
            or is_used_unnamed(definition, outer)
        ]
        for definition in named:
            del unused[definition]
        reached = [*named]
    for root in roots:
        for inner in root.within():
            if inner.origin in unused or (inner.parent and "unused" in inner.parent.flags):
                inner.flags.add("unused")
