"""Runs a program, and prints what it finds in place of the program's output. python_causes.c reads that.

usage: python3 inspect_run.py digits|time MAIN ARGUMENT...

digits  Each line where a float loses digits of a large integer: its frame, and then the operation.
time    The stack, at even steps of processor time.
"""

from __future__ import annotations

import ast
import builtins
import copy
import faulthandler
import math
import operator
import os
import signal
import sys
import types
from collections.abc import Callable
from fractions import Fraction
from importlib.machinery import SourceFileLoader
from typing import Any, cast

SUPPORT = os.path.dirname(os.path.abspath(__file__))
FOLDER = os.path.dirname(SUPPORT)
FINDINGS = os.dup(1)
SECONDS_PER_SAMPLE = 0.004
EXACT_UP_TO = 2**53
SHOWN_BITS = 200
SPARE_FRAMES = 50  # For this file's own calls.
OPERATORS: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "Add": ("+", operator.add),
    "Sub": ("-", operator.sub),
    "Mult": ("*", operator.mul),
    "Div": ("/", operator.truediv),
    "FloorDiv": ("//", operator.floordiv),
    "Mod": ("%", operator.mod),
    "Pow": ("**", operator.pow),
}
FLOAT_FUNCTIONS = ("float", "sqrt", "cbrt", "pow", "log", "log2", "log10", "fabs", "fmod", "hypot")
REPORTED: set[tuple[str, int]] = set()


def is_large(value: object) -> bool:
    return type(value) is int and abs(value) > EXACT_UP_TO


def is_exact(name: str, operands: tuple[Any, ...], result: float) -> bool:
    if name == "sqrt" or (name in ("Pow", "pow") and operands[1] == 0.5):
        return bool(Fraction(result) ** 2 == operands[0])
    if name in OPERATORS and name != "Pow":
        return bool(OPERATORS[name][1](*map(Fraction, operands)) == result)
    return all(abs(value) <= sys.float_info.max and float(value) == value for value in operands)


def check(name: str, operands: tuple[Any, ...], result: float) -> None:
    """For the frame that has called this one's caller."""
    if not any(map(is_large, operands)) or not all(type(value) in (int, float) for value in operands):
        return
    frame = sys._getframe(2)
    place = (frame.f_code.co_filename, frame.f_lineno)
    is_finite = all(math.isfinite(value) for value in (*operands, result) if type(value) is float)
    if place in REPORTED or not is_finite or is_exact(name, operands, result):
        return
    REPORTED.add(place)
    shown = ["..." if is_large(value) and value.bit_length() > SHOWN_BITS else repr(value) for value in operands]
    text = f" {OPERATORS[name][0]} ".join(shown) if name in OPERATORS else f"{name}({', '.join(shown)})"
    os.write(FINDINGS, f'  File "{place[0]}", line {place[1]}\n{text} gives {result!r}\n'.encode())


def operate(name: str, left: Any, right: Any) -> Any:
    result = OPERATORS[name][1](left, right)
    if type(result) is float:
        check(name, (left, right), result)
    return result


def foresee(name: str, left: Any, right: Any) -> Any:
    """Before an operation in place. Returns its right side."""
    kinds = {type(left), type(right)}
    if kinds == {int, float} or (kinds == {int} and name == "Div"):
        result = OPERATORS[name][1](left, right)
        if type(result) is float:
            check(name, (left, right), result)
    return right


def call(name: str, function: Callable[..., Any], *arguments: Any) -> Any:
    result = function(*arguments)
    if type(result) is float and not isinstance(function, (types.FunctionType, types.MethodType)):
        check(name, arguments, result)
    return result


def through(hook: Callable[..., Any], name: str, node: ast.AST, *arguments: ast.expr) -> ast.expr:
    hooked = ast.Call(ast.Name(f"gauntlet {hook.__name__}", ast.Load()), [ast.Constant(name), *arguments], [])
    return ast.copy_location(hooked, node)


class Instrumenter(ast.NodeTransformer):
    """Sends all arithmetic through the three functions above."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = type(node.op).__name__
        return through(operate, name, node, node.left, node.right) if name in OPERATORS else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        name, before = type(node.op).__name__, copy.deepcopy(node.target)
        has_effect = any(isinstance(part, (ast.Call, ast.NamedExpr)) for part in ast.walk(before))
        self.generic_visit(node)
        if name in OPERATORS and not has_effect:
            before.ctx = ast.Load()
            node.value = through(foresee, name, node, before, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = str(getattr(node.func, "id", None) or getattr(node.func, "attr", ""))
        is_watched = name in FLOAT_FUNCTIONS and not node.keywords
        return through(call, name, node, node.func, *node.args) if is_watched else node

    def visit_MatchValue(self, node: ast.AST) -> ast.AST:
        return node  # A pattern may hold no call.


def instrument_own_files() -> None:
    ordinary = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        if not loader.path.startswith(FOLDER + "/") or loader.path.startswith(SUPPORT + "/"):
            return ordinary(loader, name)
        tree = Instrumenter().visit(ast.parse(loader.get_data(loader.path), loader.path))
        return compile(ast.fix_missing_locations(tree), loader.path, "exec", dont_inherit=True)

    cast(Any, SourceFileLoader).get_code = get_code
    vars(builtins).update({f"gauntlet {hook.__name__}": hook for hook in (operate, foresee, call)})


def sample_stacks() -> None:
    """This handler is written in C, and so also sees into one long operation."""
    faulthandler.register(signal.SIGPROF, FINDINGS, all_threads=False)
    signal.setitimer(signal.ITIMER_PROF, SECONDS_PER_SAMPLE, SECONDS_PER_SAMPLE)


def run(subject: str, main: str) -> None:
    path = os.path.join(FOLDER, main)
    sys.argv[:3], sys.path[0] = [path], os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + SPARE_FRAMES)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for name in {name.partition(".")[0] for name in os.listdir(sys.path[0])} - {"__main__"}:
        sys.modules.pop(name, None)  # The program's own file hides that module.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    {"digits": instrument_own_files, "time": sample_stacks}[subject]()
    SourceFileLoader("__main__", path).exec_module(module)


INSPECTOR = sys.modules["__main__"]  # Kept alive, once the program has taken its name.
run(sys.argv[1], sys.argv[2])
