"""From Python's own tree to the one of tree.h."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from parse_text import FileText, is_string

NAMES = {
    ast.List: "list",
    ast.Tuple: "tuple",
    ast.Set: "set",
    ast.Dict: "dict",
    ast.ListComp: "list",
    ast.SetComp: "set",
    ast.DictComp: "dict",
    ast.GeneratorExp: "generator",
    ast.Starred: "*",
    ast.ImportFrom: "import",
    ast.Delete: "del",
}
# For the classes that need no more: the kind, and the place of each field.
PLAIN: dict[type, tuple[str, dict[str, str]]] = {
    ast.Expr: ("effect", {"value": "value"}),
    ast.Return: ("return", {"value": "value"}),
    ast.Break: ("break", {}),
    ast.Continue: ("continue", {}),
    ast.Pass: ("empty", {}),
    ast.If: ("if", {"test": "condition", "body": "body", "orelse": "otherwise"}),
    ast.While: ("while", {"test": "condition", "body": "body", "orelse": "otherwise"}),
    ast.For: ("each", {"target": "target", "iter": "value", "body": "body", "orelse": "otherwise"}),
    ast.IfExp: ("choice", {"test": "condition", "body": "body", "orelse": "otherwise"}),
    ast.List: ("list", {"elts": "item"}),
    ast.Tuple: ("list", {"elts": "item"}),
    ast.Set: ("list", {"elts": "item"}),
    ast.Dict: ("list", {"keys": "item", "values": "item"}),
    ast.Slice: ("slice", {"lower": "start", "upper": "limit", "step": "step"}),
    ast.Starred: ("other_expression", {"value": "operand"}),
}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
GENERATORS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FIELD_END = re.compile(rb"[}!:=]")
# An f-string's expression has fewer signs at which it might have ended.
MOST_FIELD_ENDS = 32


class Node:
    def __init__(self, kind: str, span: tuple[int, int], origin: ast.AST | None = None) -> None:
        self.kind, self.origin = kind, origin
        self.first, self.end = span
        self.place, self.name = "item", ""
        self.flags = {"written"}
        self.mark: tuple[int, int] | None = None
        self.parent: Node | None = None
        self.declaration: Node | None = None
        self.children: list[Node] = []
        self.type: tuple[Any, ...] = ()

    def add(self, place: str, child: Node) -> Node:
        child.place, child.parent = place, self
        self.children.append(child)
        return child

    def at(self, place: str) -> list[Node]:
        return [child for child in self.children if child.place == place]

    def within(self) -> Iterator[Node]:
        """Itself too. Each comes before those within it, in the order of the text."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(sorted(node.children, key=lambda child: -child.first))


class Builder:
    def __init__(self, text: FileText) -> None:
        self.text = text
        self.field_start: int | None = None  # Within an f-string, what columns count from.

    def file(self) -> Node:
        root = Node("file", (0, len(self.text.text)), self.text.module)
        for statement in self.text.module.body:
            root.add("item", self.statement(statement))
        return root

    def span(self, origin: Any) -> tuple[int, int]:
        if self.field_start is None:
            return self.text.span(origin)
        return self.field_start + origin.col_offset, self.field_start + origin.end_col_offset

    def marked(self, node: Node, mark: tuple[int, int]) -> Node:
        node.mark = mark
        node.name = " ".join(self.text.code[mark[0] : mark[1]].decode().split())
        return node

    def block(self, statements: Sequence[ast.stmt]) -> Node:
        items = [self.statement(statement) for statement in statements]
        block = Node("block", (items[0].first, items[-1].end))
        for item in items:
            block.add("item", item)
        return block

    def add_field(self, node: Node, place: str, value: Any) -> None:
        """Whatever an ast field holds: a block, expressions, or helpers that hold those."""
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            node.add("body" if place == "item" else place, self.block(value))
        elif isinstance(value, list):
            for item in value:
                self.add_field(node, place, item)
        elif isinstance(value, ast.expr):
            node.add(place, self.expression(value))
        elif isinstance(value, ast.AST) and not type(value).__name__.startswith("Match"):
            for _, inner in ast.iter_fields(value):
                self.add_field(node, place, inner)

    def plain(self, origin: ast.AST, span: tuple[int, int], otherwise: str) -> Node:
        kind, places = PLAIN.get(type(origin), (otherwise, dict.fromkeys(origin._fields, "item")))
        node = Node(kind, span, origin)
        node.name = NAMES.get(type(origin), type(origin).__name__.lower() * (kind == otherwise))
        for field, place in places.items():
            self.add_field(node, place, getattr(origin, field, None))
        return node

    def statement(self, origin: ast.stmt) -> Node:
        if isinstance(origin, (*FUNCTIONS, ast.ClassDef)):
            return self.definition(origin)
        if isinstance(origin, ast.Assign):
            return self.assignment(origin, origin.targets, origin.value)
        if isinstance(origin, (ast.AugAssign, ast.AnnAssign)):
            if not origin.value:
                return Node("other_statement", self.span(origin), origin)
            return self.assignment(origin, [origin.target], origin.value)
        node = self.plain(origin, self.span(origin), "other_statement")
        if node.children and node.children[-1].kind == "block":
            node.end = node.children[-1].end
        if node.kind == "if" and node.at("otherwise"):
            _, body, otherwise = node.children
            word = self.text.code.index(b"el", body.end)
            self.marked(node, self.text.word_from(word))
            if node.name == "elif":
                node.children.pop()
                node.add("otherwise", otherwise.children[0])
        return node

    def assignment(self, origin: ast.stmt, targets: Sequence[ast.expr], value: ast.expr) -> Node:
        effect = Node("effect", self.span(origin), origin)
        right = self.expression(value)
        for target in reversed(targets):
            right = self.pair("assign", self.expression(target), right)
        if isinstance(origin, ast.AnnAssign) and right.mark:
            self.marked(right, (right.mark[1] - 1, right.mark[1]))
        effect.add("value", right)
        return effect

    def pair(self, kind: str, left: Node, right: Node) -> Node:
        node = Node(kind, (left.first, right.end))
        node.add("left", left)
        node.add("right", right)
        return self.marked(node, self.text.trimmed(left.end, right.first))

    def definition(self, origin: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> Node:
        is_class = isinstance(origin, ast.ClassDef)
        node = Node("class" if is_class else "function", self.span(origin), origin)
        name = node.first
        for _ in range(2 if isinstance(origin, ast.AsyncFunctionDef) else 1):
            name = self.text.forward(self.text.word_from(name)[1])
        self.marked(node, self.text.word_from(name))
        self.add_field(node, "argument", origin.decorator_list)
        if node.children:
            node.first = self.text.backward(node.children[0].first) - len("@")
        if isinstance(origin, ast.ClassDef):
            for statement in origin.body:
                node.add("item", self.statement(statement))
        else:
            self.add_parameters(node, origin.args)
            node.add("body", self.block(origin.body))
        node.end = node.children[-1].end
        return node

    def add_parameters(self, function: Node, arguments: ast.arguments) -> None:
        ordered = [*arguments.posonlyargs, *arguments.args]
        defaults: dict[ast.arg, ast.expr | None] = dict(
            zip(ordered[::-1], arguments.defaults[::-1])
        )
        defaults.update(zip(arguments.kwonlyargs, arguments.kw_defaults))
        for origin in filter(
            None, [*ordered, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
        ):
            parameter = function.add("parameter", Node("variable", self.span(origin), origin))
            self.marked(parameter, self.text.word_from(parameter.first))
            self.add_field(parameter, "value", defaults.get(origin))
            parameter.end = max([parameter.end] + [value.end for value in parameter.children])

    def expression(self, origin: ast.expr, limit: int | None = None) -> Node:
        """With the brackets round it, but for any that end at the limit."""
        node = self.bare(origin)
        while True:
            first, last = self.text.backward(node.first) - 1, self.text.forward(node.end)
            signs = self.text.code[first : first + 1] + self.text.code[last : last + 1]
            if signs != b"()" or last + 1 == limit:
                return node
            inner, node = node, Node("brackets", (first, last + 1))
            node.flags = set(inner.flags)
            node.add("operand", inner)

    def chain(self, operands: Sequence[ast.expr]) -> Node:
        node = self.expression(operands[0])
        for operand in operands[1:]:
            node = self.pair("binary", node, self.expression(operand))
        return node

    def bare(self, origin: ast.expr) -> Node:
        if isinstance(origin, ast.BinOp):
            return self.chain([origin.left, origin.right])
        if isinstance(origin, ast.BoolOp):
            return self.chain(origin.values)
        if isinstance(origin, ast.Compare):
            return self.chain([origin.left, *origin.comparators])
        if isinstance(origin, ast.NamedExpr):
            return self.pair(
                "assign", self.expression(origin.target), self.expression(origin.value)
            )
        node = Node("other_expression", self.span(origin), origin)
        if isinstance(origin, ast.Name):
            node.kind = "name"
            self.marked(node, (node.first, node.end))
        elif is_string(origin):
            node.kind = "string"
            self.add_fields_of_string(node, origin)
        elif isinstance(origin, ast.Constant):
            kinds = {bool: "truth", int: "number", float: "number"}
            node.kind = kinds.get(type(origin.value), node.kind)
            node.name = "None" if origin.value is None else ""
        elif isinstance(origin, ast.UnaryOp):
            node.kind = "unary"
            operand = node.add("operand", self.expression(origin.operand))
            self.marked(node, self.text.trimmed(node.first, operand.first))
        elif isinstance(origin, ast.Attribute):
            node.kind = "member"
            node.add("object", self.expression(origin.value))
            self.marked(node, self.text.word_to(node.end))
        elif isinstance(origin, ast.Call):
            self.fill_call(node, origin)
        elif isinstance(origin, ast.Subscript):
            self.fill_index(node, origin)
        elif isinstance(origin, ast.Lambda):
            node.kind = "lambda"
            self.add_parameters(node, origin.args)
            node.add("body", self.expression(origin.body))
        elif isinstance(origin, GENERATORS):
            node.kind, node.name = "generator", NAMES[type(origin)]
            self.add_field(
                node, "item", [getattr(origin, key, None) for key in ("elt", "key", "value")]
            )
            for loop in origin.generators:
                self.add_field(node, "target", loop.target)
                self.add_field(node, "value", loop.iter)
                self.add_field(node, "condition", loop.ifs)
        else:
            node = self.plain(origin, self.span(origin), "other_expression")
        if isinstance(getattr(origin, "ctx", None), (ast.Store, ast.Del)):
            node.flags.add("target")
        return node

    def fill_call(self, node: Node, origin: ast.Call) -> None:
        node.kind = "call"
        callee = node.add("callee", self.expression(origin.func))
        if callee.kind in ("name", "member"):
            node.name, node.mark = callee.name, callee.mark
        for argument in origin.args:
            if self.span(argument)[1] == node.end:  # A generator that shares the call's brackets.
                generator = node.add("argument", self.bare(argument))
                generator.first, generator.end = self.text.trimmed(
                    generator.first + 1, node.end - 1
                )
            else:
                node.add("argument", self.expression(argument, node.end))
        for keyword in origin.keywords:
            value = self.expression(keyword.value)
            sign = self.text.backward(value.first)
            if keyword.arg:
                word = self.text.word_to(self.text.backward(sign - len("=")))
                named = self.marked(Node("keyword", (word[0], value.end)), word)
            else:
                named = Node("other_expression", (sign - len("**"), value.end))
                named.name = "**"
            node.add("argument", named).add("value" if keyword.arg else "operand", value)

    def fill_index(self, node: Node, origin: ast.Subscript) -> None:
        node.kind = "index"
        opening = self.text.forward(node.add("object", self.expression(origin.value)).end)
        index: Any = origin.slice
        index = index.value if type(index).__name__ == "Index" else index  # Python 3.8.
        if isinstance(index, ast.expr) and not isinstance(index, ast.Slice):
            node.add("index", self.expression(index))
        else:
            span = self.text.trimmed(opening + 1, node.end - 1)
            node.add("index", self.plain(index, span, "other_expression"))

    def add_fields_of_string(self, node: Node, origin: ast.expr) -> None:
        """Before 3.12 their positions are not reliable, so each is looked for in the text.

        One that spans lines or has escapes is left out."""
        at = node.first
        for part in getattr(origin, "values", []):
            if isinstance(part, ast.Constant):
                continue
            for first, found in self.fields_from(at, node.end):
                if ast.dump(found) == ast.dump(part.value):
                    outer, self.field_start = self.field_start, first - len("[")
                    at = node.add("item", self.expression(found)).end
                    self.field_start = outer
                    break

    def fields_from(self, at: int, end: int) -> Iterator[tuple[int, ast.expr]]:
        """Each expression on one line that follows a brace, with where it starts."""
        code = self.text.code
        for brace in re.compile(rb"\{+").finditer(code, at, end):
            for stop in itertools.islice(
                FIELD_END.finditer(code, brace.end(), end), MOST_FIELD_ENDS
            ):
                try:
                    found = ast.parse(b"[%s]" % code[brace.end() : stop.start()], mode="eval").body
                except SyntaxError:
                    continue
                if isinstance(found, ast.List) and len(found.elts) == 1 and found.end_lineno == 1:
                    yield brace.end(), found.elts[0]
