"""The switchboard of a Python program: it runs the program with the changes that stand before the input.

python_board.c writes the setting and reads the marks. Each top-level statement is compiled ahead, so
a run compiles only those that it changes. Only built-in modules are imported here, since a file of
the program may hide any other.
"""

from __future__ import annotations

import _ast
import _thread
import atexit
import gc
import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import types
    from collections.abc import Callable, Iterator, Sequence
    from importlib.machinery import ModuleSpec
    from typing import Any, NoReturn

    # The bytes that change, their new text, and for each splice its line and the line ends that it
    # removes and adds.
    Change = tuple[int, int, bytes, list[tuple[int, int, int]]]

SUPPORT = os.path.dirname(os.path.abspath(__file__))
FOLDER = os.path.dirname(SUPPORT)
SIGNALS = __import__("_signal")
LENGTH_BYTES = 4
MARK = b"\xff\0gauntlet-trail "
# Fuel is spent as processor time, which needs no counting and also runs out within one huge power.
STEPS_PER_MICROSECOND = 2.5
# A trail counts a step for a few lines, or for each microsecond that is not due to tracing or a cold start.
LINES_PER_STEP = 4
TRACING_MICROSECONDS = 0.5  # For each line.
COLD_MICROSECONDS = 500
# A new process also pays for each page that it first touches.
NEW_PROCESS_MICROSECONDS = 5000
# Each of these keeps a file from being compiled in parts.
WHOLE_FILE_SIGNS = (b"__future__", b"coding:", b"coding=", b"\r")
# Each of these would find the setting in front of the input again.
REWINDING_SIGNS = (b"/dev/stdin", b"/fd/0", b"mmap", b"seek(")
INPUT_COPY = "gauntlet-input"  # In the working folder, for a moment.
# Up to 3.11 a call of `exec` takes a level of the recursion limit.
EXEC_DEPTH = 0 if sys.version_info >= (3, 12) else 1


def imports_in(nodes: Sequence[Any]) -> Iterator[Any]:
    for node in nodes:
        if isinstance(node, (_ast.Import, _ast.ImportFrom)):
            yield node
        for field in ("body", "orelse", "handlers", "finalbody"):
            yield from imports_in(getattr(node, field, ()))


class File:
    """One of the program's, and the loader of its module."""

    def __init__(self, index: int, name: str) -> None:
        self.index, self.path = index, os.path.join(FOLDER, name)
        # A syntax error opens the file that it names, which no run in place may.
        self.changed_path = self.path + "~"
        with open(self.path, "rb") as file:
            self.text = file.read()
        self.starts = [0]
        self.parts: list[types.CodeType] = []
        self.change: Change | None = None

    def compile(self, source: Any, flags: int = 0) -> Any:
        return compile(source, self.changed_path if self.change else self.path, "exec", flags, dont_inherit=True)

    def divide(self) -> list[Any]:
        """Compiles its parts, and returns its statements. A string starts none, where it would be a docstring."""
        statements: list[Any] = self.compile(self.text, _ast.PyCF_ONLY_AST).body
        plain = self.text.replace(b"\r\n", b"\n")
        is_divisible = not any(sign in plain for sign in WHOLE_FILE_SIGNS)
        line_starts, groups = [0, 0], [statements[:1]]
        for line in self.text.split(b"\n"):
            line_starts.append(line_starts[-1] + len(line) + 1)
        for node in statements[1:]:
            before = groups[-1][-1]
            is_string = isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Constant)
            if is_divisible and before.end_lineno < node.lineno and not node.col_offset and not is_string:
                # Comments and decorators go with what follows them.
                self.starts.append(line_starts[before.end_lineno + 1])
                groups.append([])
            groups[-1].append(node)
        self.parts = [self.compile(_ast.Module(group, [])) for group in groups]
        return statements

    def compile_whole(self) -> list[types.CodeType]:
        first, end, text, _ = self.change or (0, 0, b"", [])
        return [self.compile(self.text[:first] + text + self.text[end:])]

    @staticmethod
    def is_indented(text: bytes) -> bool:
        """Then it belongs to the part before."""
        return text.lstrip(b"\r\n")[:1] in (b" ", b"\t")

    def compile_changed(self) -> list[types.CodeType]:
        if not self.parts:
            return self.compile_whole()
        if not self.change:
            return self.parts
        first, end, text, _ = self.change
        starts, low = self.starts, 0
        while low + 1 < len(starts) and starts[low + 1] <= first:
            low += 1
        if low and self.is_indented(self.text[starts[low] : first] + text):
            low -= 1
        high = low + 1
        while high < len(starts) and starts[high] < end:
            high += 1
        after = self.text[end : starts[high]] if high < len(starts) else self.text[end:]
        try:
            part = self.compile(self.text[starts[low] : first] + text + after)
        except SyntaxError:
            return self.compile_whole()
        return [*self.parts[:low], part, *self.parts[high:]]

    def original_line(self, line: int) -> int:
        for start, removed, added in self.change[3] if self.change else ():
            if line <= start + added:
                return min(line, start + removed)
            line += removed - added
        return line

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        for part in self.compile_changed():
            exec(part, vars(module))  # noqa: S102 - running the program is the job


class Finder:
    """Stands in for the finder of files, and gives the program's own their loaders."""

    def __init__(self) -> None:
        self.ordinary: Any = next(
            finder for finder in sys.meta_path if getattr(finder, "__name__", "") == "PathFinder"
        )
        self.known: dict[str, ModuleSpec] = {}  # No run in place may look into a folder.
        sys.meta_path.insert(sys.meta_path.index(self.ordinary), self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = self.known.get(name) or self.ordinary.find_spec(name, path, target)
        for file in FILES:
            if spec and spec.origin and os.path.normpath(spec.origin) == file.path:
                vars(spec)["loader"] = file
        return spec


class Tracer:
    """Marks the first arrival at each line, and each doubling of the steps."""

    def __init__(self) -> None:
        self.files: dict[str, tuple[File, set[int]]] = {
            path: (file, set()) for file in FILES for path in (file.path, file.changed_path)
        }
        self.lines, self.next_mark, self.started = 0, 1, 0.0
        for file in FILES:
            if file.change:
                file.parts = []  # A changed one would count its lines from 1.

    def mark(self, file: int, number: int) -> None:
        try:
            os.write(1, MARK + b"%d %d\n" % (file, number))
        except OSError:  # The program has closed it.
            sys.settrace(None)

    def mark_steps(self) -> None:
        microseconds = int((own_time() - self.started) * 1e6) if self.lines else 0
        overhead = COLD_MICROSECONDS + int(TRACING_MICROSECONDS * self.lines)
        self.mark(-1, max(1 + self.lines // LINES_PER_STEP, microseconds - overhead))

    def see(self, frame: types.FrameType, event: str, _: object) -> Any:
        known = self.files.get(frame.f_code.co_filename)
        if known and event == "line":
            self.started = self.started or own_time()
            self.lines += 1
            if frame.f_lineno not in known[1]:
                known[1].add(frame.f_lineno)
                self.mark(known[0].index, known[0].original_line(frame.f_lineno))
            if self.lines == self.next_mark:
                self.next_mark *= 2
                self.mark_steps()
        return self.see if known else None

    def start(self) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + 3)  # For its own calls.
        atexit.register(self.mark_steps)
        if any(b"threading" in file.text for file in FILES):
            __import__("threading").settrace(self.see)
        sys.settrace(self.see)


with open(os.path.join(SUPPORT, "board_files"), "rb") as listing:
    MAIN_NAME, *NAMES = os.fsdecode(listing.read()).split("\0")[:-1]
FILES = [File(index, name) for index, name in enumerate(NAMES) if name.endswith((".py", ".py3")) or name == MAIN_NAME]
MAIN = next(file for file in FILES if NAMES[file.index] == MAIN_NAME)
REWINDS = any(sign in file.text for file in FILES for sign in REWINDING_SIGNS)
FINDER = Finder()
# The fork server sets these in a resident.
own_time = time.process_time
stop_after: Callable[[int], object] | None = None


def preload(name: str, members: list[str]) -> None:
    own = FINDER.find_spec(name.partition(".")[0], [os.path.dirname(MAIN.path)])
    if own:
        FINDER.known[own.name] = own
        return
    try:
        __import__(name, fromlist=members)
    except ModuleNotFoundError as error:
        if error.name == name and not any(name in NAMES[file.index] for file in FILES):
            sys.modules[name] = None  # type: ignore[assignment]  # No run looks for it again.
    except Exception:  # noqa: BLE001, S110 - each run meets it again
        pass


def prepare() -> None:
    """All that the runs have in common. The fork server calls it once."""
    for file in FILES:
        for node in imports_in(file.divide()):
            if isinstance(node, _ast.Import):
                for alias in node.names:
                    preload(alias.name, [])
            elif not node.level:
                preload(node.module, [alias.name for alias in node.names])
    atexit._clear()


def take_setting() -> int:
    """Returns the microseconds that the run may take."""
    fuel, traces, changes = marshal.loads(os.read(0, int.from_bytes(os.read(0, LENGTH_BYTES), "little")))
    for file in FILES:
        file.change = changes.get(file.index)
    if REWINDS:
        with open(0, "rb", closefd=False) as given, open(INPUT_COPY, "w+b") as rest:
            os.unlink(INPUT_COPY)
            rest.write(given.read())
            rest.seek(0)
            os.dup2(rest.fileno(), 0)
    if traces:
        Tracer().start()
    return int(fuel / STEPS_PER_MICROSECOND) + 1


def become_program() -> dict[str, Any]:
    names = vars(sys.modules["__main__"])
    for name in [name for name in names if not name.startswith("__")]:
        del names[name]
    names["__file__"] = sys.argv[0] = MAIN.path
    return names


def run(own_depth: int = 2) -> None:
    """Ends as the program does. `own_depth` is the number of frames that would not be there without a board."""
    microseconds = take_setting()
    parts, names = MAIN.compile_changed(), become_program()
    sys.setrecursionlimit(sys.getrecursionlimit() + own_depth + EXEC_DEPTH)
    if stop_after:
        stop_after(microseconds)
    else:
        SIGNALS.setitimer(SIGNALS.ITIMER_PROF, (microseconds + NEW_PROCESS_MICROSECONDS) / 1e6)
        atexit.register(SIGNALS.setitimer, SIGNALS.ITIMER_PROF, 0)  # The exit itself may take longer.
    for part in parts:
        exec(part, names)  # noqa: S102


def finish() -> None:
    """What the interpreter's exit would do to the output, without taking it apart."""
    threading = sys.modules.get("threading")
    if threading and (_thread._count() or getattr(threading, "_threading_atexits", None)):
        threading._shutdown()
    atexit._run_exitfuncs()
    if not getattr(sys.stdout, "closed", False):
        sys.stdout.flush()
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    # A wrapper is younger than the stream that it writes to.
    for item in [item for item in reversed(objects) if type(item) in kinds] if kinds else ():
        try:
            item.__del__()
        except Exception:  # noqa: BLE001, S110 - as the interpreter does
            pass
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not getattr(stream, "closed", False):
            stream.flush()


def run_and_exit() -> NoReturn:
    """Any failure is the status 1, without a word. Only a fork server's runs gain from that."""
    if not MAIN.parts:
        run(3)
        sys.exit()
    status = 1
    try:
        try:
            run(3)
            status = 0
        except SystemExit as leaving:
            status = 0 if leaving.code is None else leaving.code & 255 if isinstance(leaving.code, int) else 1
        finish()
    except BaseException:  # noqa: BLE001
        status = 1
        atexit._run_exitfuncs()
    finally:
        os._exit(status)
