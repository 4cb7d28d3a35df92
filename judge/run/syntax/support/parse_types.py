"""Guesses the types of a program's values, so that an edit swaps like for like.

A type is a tuple: its name, and the types of its parts. The empty one is not known. The program is
read a few times in the order of its text, and a variable has the type that it was last given, with
the gaps filled from before. So what is appended to a list is known at its `[]` the next time round.
"""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from parse_nodes import Node

if TYPE_CHECKING:
    Type = tuple[Any, ...]

PASSES = 3
MOST_DEPTH = 5  # Ends the growth of a list that is put into itself.
INT, FLOAT, STR, BOOL, FUNCTION = ("int",), ("float",), ("str",), ("bool",), ("function",)
SORTS = {
    "int": "integer",
    "float": "real",
    "str": "text",
    "bool": "truth",
    "function": "function",
    "None": "void",
    **dict.fromkeys(("list", "tuple", "set", "dict", "deque", "iterator"), "container"),
}
# By the name of a function or a method.
RESULTS: dict[str, Type] = {
    name: result
    for result, names in (
        (
            INT,
            "int len ord count index find rfind bisect bisect_left bisect_right gcd lcm isqrt ceil",
        ),
        (INT, "floor round factorial comb perm bit_length bit_count randint randrange"),
        (
            FLOAT,
            "float sqrt log log2 log10 exp sin cos tan asin acos atan atan2 hypot radians degrees dist",
        ),
        (
            STR,
            "str input readline read chr bin hex oct format join strip rstrip lstrip lower upper",
        ),
        (STR, "replace zfill rjust ljust swapcase capitalize decode"),
        (
            BOOL,
            "bool all any isdigit isalpha islower isupper startswith endswith isinstance issubset",
        ),
        (("None",), "print exit quit append appendleft sort reverse extend heappush heapify"),
        (("list", STR), "split splitlines readlines"),
        (("iterator", INT), "range"),
        (("tuple", INT, INT), "divmod"),
    )
    for name in names.split()
}
# Those that hold the elements of their argument.
HOLDERS = {
    **dict.fromkeys(("list", "sorted"), "list"),
    **dict.fromkeys(("set", "frozenset"), "set"),
    **dict.fromkeys(("reversed", "iter", "accumulate", "keys"), "iterator"),
    "tuple": "tuple",
    "deque": "deque",
}
TAKERS = ("pop", "popleft", "heappop", "next", "sum")
ADDERS = ("append", "appendleft", "add", "heappush", "insort")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not")


def type_name(of: Type) -> str:
    """Without its parts, unless all are known."""
    return f"{of[0]}[{', '.join(map(type_name, of[1:]))}]" if of[1:] and all(of[1:]) else str(of[0])


def type_listed(of: Type) -> list[object]:
    return [SORTS.get(of[0], "other"), 0, False, type_name(of)]


def merged(new: Type, old: Type, depth: int = MOST_DEPTH) -> Type:
    if not depth or not (new or old):
        return ()
    new = new or old
    olds = old[1:] if new[:1] == old[:1] and len(new) == len(old) else [()] * len(new)
    return (new[0], *(merged(part, before, depth - 1) for part, before in zip(new[1:], olds)))


def part(of: Type, number: int) -> Type:
    return tuple(of[number]) if number < len(of) else ()


def element(of: Type) -> Type:
    return STR if of == STR else part(of, 1)


def indexed(of: Type, index: Node) -> Type:
    if index.kind == "slice":
        return of
    if (
        of[:1] == ("tuple",)
        and isinstance(index.origin, ast.Constant)
        and isinstance(index.origin.value, int)
    ):
        return part(of, 1 + index.origin.value) or element(of)
    return part(of, 2) if of[:1] == ("dict",) else element(of)


def operated(operator: str, left: Type, right: Type) -> Type:
    if operator in COMPARISONS:
        return BOOL
    if operator == "/":
        return FLOAT
    for side, other in ((left, right), (right, left)):
        if side not in ((), INT, FLOAT, BOOL):
            return merged(side, other)
    if FLOAT in (left, right):
        return FLOAT
    if operator in ("and", "or", "&", "|", "^"):
        return left or right
    return INT if left or right or operator in ("//", "<<", ">>", "**") else ()


class Inference:
    def __init__(self) -> None:
        self.known: dict[Node, Type] = {}  # By declaration. Of a function, its result.
        self.lambdas: dict[Node, Node] = {}  # By the declaration that each is assigned to.

    def learn(self, declaration: Node | None, given: Type) -> Type:
        if not declaration:
            return given
        self.known[declaration] = merged(given, self.known.get(declaration, ()))
        return self.known[declaration]

    def bind(self, target: Node, given: Type) -> None:
        if target.kind == "list":
            for number, item in enumerate(target.children, 1):
                is_paired = given[:1] == ("tuple",) and len(given) == 1 + len(target.children)
                self.bind(item, part(given, number) if is_paired else element(given))
        elif target.kind == "brackets":
            self.bind(target.children[0], given)
        elif target.kind == "other_expression" and target.name == "*":
            self.bind(target.children[0], ("list", given))
        elif target.kind == "index":
            holder, index = map(self.visit, target.children)
            if holder[:1] == ("dict",):
                self.refine(target.children[0], ("dict", index, given))
            elif holder[:1] == ("list",) and target.children[1].kind != "slice":
                self.refine(target.children[0], ("list", given))
            given = indexed(holder, target.children[1]) or given
        else:
            self.visit(target)
            given = self.learn(target.declaration, given)
        target.type = given

    def refine(self, holder: Node, given: Type) -> None:
        """Fills the gaps in a container's type."""
        if holder.kind != "index":
            self.learn(holder.declaration, merged(holder.type, given))
        elif holder.children[0].type[:1] == ("dict",):
            self.refine(holder.children[0], ("dict", holder.children[1].type, given))
        else:
            self.refine(holder.children[0], ("list", given))

    def result_of(self, callee: Node, arguments: list[Type]) -> Type:
        """Of a function of the author's, or one that is known by its name alone."""
        function = self.lambdas.get(callee.declaration or callee, callee.declaration or callee)
        if function.kind == "class":
            return ("class " + function.name,)
        if function.kind not in ("function", "lambda"):
            return RESULTS.get(callee.name, ())
        for parameter, given in zip(function.at("parameter")[callee.kind == "member" :], arguments):
            self.learn(parameter, given)
        return self.known.get(function, ())

    def call(self, node: Node) -> Type:
        callee, name = node.children[0], node.name
        values = [child for child in node.children[1:] if child.kind != "keyword"]
        # A method's object counts as its first argument, unless it is a module.
        owner = callee.children[0].type if callee.kind == "member" else ()
        if owner and owner[0] in SORTS:
            node.declaration = callee.declaration = None
            values.insert(0, callee.children[0])
        types = [value.type for value in values]
        first = types[0] if types else ()
        if name in ADDERS and len(values) == 2 and first and not callee.declaration:
            self.refine(values[0], (first[0], types[1]))
        if name == "float" and values and values[0].kind == "string":
            return INT  # Infinity stands in for a large whole number.
        if callee.declaration or name in RESULTS:
            return self.result_of(callee, types)
        if name in HOLDERS:
            return (HOLDERS[name], element(first))
        if name in TAKERS or (name in ("min", "max") and len(types) == 1):
            return part(first, 2) if name == "pop" and first[:1] == ("dict",) else element(first)
        if name in ("min", "max", "abs", "pow", "copy", "deepcopy"):
            return next(filter(None, types), ())
        if name == "map" and len(types) > 1:
            return ("iterator", self.result_of(values[0], [element(of) for of in types[1:]]))
        if name == "defaultdict":
            made = values[0].name if values else ""
            return (
                "dict",
                (),
                (made, ()) if made in HOLDERS else self.result_of((values or [node])[0], []),
            )
        others: dict[str, Type] = {
            "enumerate": ("iterator", ("tuple", INT, element(first))),
            "zip": ("iterator", ("tuple", *map(element, types))),
            "items": ("iterator", ("tuple", part(first, 1), part(first, 2))),
            "values": ("iterator", part(first, 2)),
            "get": part(first, 2),
            "dict": ("dict", (), ()),
            "Counter": ("dict", element(first), INT),
            **dict.fromkeys(
                ("permutations", "combinations", "product"), ("iterator", ("tuple", element(first)))
            ),
        }
        return others.get(name, ())

    def assign(self, node: Node) -> Type:
        left, right = node.children
        given = self.visit(right)
        if node.name not in ("=", ":="):
            given = operated(node.name[:-1], self.visit(left), given)
        if right.kind == "lambda" and left.declaration:
            self.lambdas[left.declaration] = right
        self.bind(left, given)
        return left.type

    def loop(self, node: Node) -> Type:
        for target, value in zip(node.at("target"), node.at("value")):
            self.bind(target, element(self.visit(value)))
        rest = [
            self.visit(child) for child in node.children if child.place not in ("target", "value")
        ]
        if node.kind == "each":
            return ()
        return (
            "iterator" if node.name == "generator" else node.name,
            *rest[: len(node.at("item"))],
        )

    def returned(self, node: Node, given: Type) -> None:
        function: Node | None = node
        while function and function.kind not in ("function", "lambda"):
            function = function.parent
        self.learn(function, given)

    def visit(self, node: Node) -> Type:
        node.type = self.type_of(node)
        return node.type

    def type_of(self, node: Node) -> Type:
        kind = node.kind
        if kind == "assign":
            return self.assign(node)
        if kind in ("each", "generator"):
            return self.loop(node)
        parts = [self.visit(child) for child in node.children]
        if kind in ("name", "member"):
            declaration = node.declaration or node
            return (
                FUNCTION
                if declaration.kind in ("function", "class")
                else self.known.get(declaration, ())
            )
        if kind == "variable":
            return self.learn(node, self.known.get(node) or (parts[0] if parts else ()))
        if kind in ("return", "lambda") and parts:
            self.returned(node, parts[-1])
        if kind in ("number", "truth") and isinstance(node.origin, ast.Constant):
            return (type(node.origin.value).__name__,)
        if kind == "binary":
            return operated(node.name, *parts)
        if kind == "unary":
            return BOOL if node.name == "not" else operated("+", parts[0], INT)
        if kind == "call":
            return self.call(node)
        if kind == "index":
            return indexed(parts[0], node.children[1])
        if kind == "list" and node.name == "tuple":
            return ("tuple", *parts)
        if kind == "list" and node.name == "dict":
            return ("dict", *([parts[0], parts[-1]] if parts else [(), ()]))
        if kind == "list":
            return (node.name, next(filter(None, parts), ()))
        if kind in ("brackets", "keyword"):
            return parts[0]
        if kind == "choice":
            return merged(parts[1], parts[2])
        simple: dict[str, Type] = {
            "string": STR,
            "lambda": FUNCTION,
            "function": self.known.get(node, ()),
        }
        return simple.get(kind, ())


def infer_types(root: Node) -> None:
    inference = Inference()
    for _ in range(PASSES):
        inference.visit(root)
