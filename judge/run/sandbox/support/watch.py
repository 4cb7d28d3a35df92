"""The watcher in a Python program that has a driver; see watch_protocol.h.

usage: python3 watch.py DRIVER ARGUMENT...
"""

from __future__ import annotations

import atexit
import contextlib
import inspect
import io
import os
import sys
import threading
import traceback
import types
from collections.abc import Iterable
from typing import Any, cast

MARK = os.environ.pop("GAUNTLET_MARK").encode()
TEACHERS = os.environ.pop("GAUNTLET_TEACHERS").split("/")
SUPPORT = os.path.dirname(os.path.abspath(__file__))
PROGRAM = os.path.dirname(SUPPORT)
REPLACED: list[object] = []  # Kept, since they would close descriptor 1.


def in_program(frame: types.FrameType) -> bool:
    path = frame.f_code.co_filename
    return path.startswith(PROGRAM + "/") and not path.startswith(SUPPORT + "/")


def is_teachers(frame: types.FrameType) -> bool:
    return os.path.basename(frame.f_code.co_filename) in TEACHERS


def driver_is_behind(frames: Iterable[types.FrameType]) -> bool:
    """The frames run from the innermost on. A callback is the driver's; a helper is its caller's."""
    teachers_function = None
    for frame in filter(in_program, frames):
        if not is_teachers(frame):
            return teachers_function not in (None, *frame.f_code.co_names)
        teachers_function = frame.f_code.co_name
    return teachers_function is not None


class Report(io.RawIOBase):
    """Takes the place of descriptor 1, which then leads nowhere."""

    def __init__(self) -> None:
        self.judge = os.dup(1)
        with open(os.devnull, "wb") as sink:
            os.dup2(sink.fileno(), 1)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, text: Any) -> int:
        if driver_is_behind(frame for frame, _ in traceback.walk_stack(inspect.currentframe())):
            os.write(self.judge, MARK + bytes(text) + MARK)
        else:
            os.write(1, text)
        return len(text)

    def close(self) -> None:
        """Whoever wraps it closes it in the end."""


class ReportText(io.TextIOWrapper):
    def detach(self) -> Any:
        return self.buffer


class GuardedSys(types.ModuleType):
    """Another stream on descriptor 1 would mix the driver's text with the author's in its buffer."""

    def __setattr__(self, name: str, value: Any) -> None:
        with contextlib.suppress(AttributeError, OSError, ValueError):
            if name == "stdout" and value.fileno() == 1:
                REPLACED.append(value)
                value = sys.__stdout__
        super().__setattr__(name, value)


class Watcher:
    def __init__(self) -> None:
        self.log = os.dup(2)
        self.is_idle = True
        self.author_left = False
        self.has_failure = False

    def see_call(self, frame: types.FrameType, event: str, _: object) -> None:
        is_function = event == "call" and frame.f_code.co_flags & inspect.CO_OPTIMIZED
        if is_function and in_program(frame) and not is_teachers(frame):
            self.is_idle = False
        if not self.is_idle:
            sys.setprofile(None)

    def watch_unittest(self) -> None:
        """Its failures need not reach the exit status, and skipping a test is a way to leave it."""
        import unittest

        stop_test = unittest.TestResult.stopTest

        def note_result(result: unittest.TestResult, test: unittest.TestCase) -> None:
            self.has_failure |= not result.wasSuccessful()
            stop_test(result, test)

        def note_skip(*_: object) -> None:
            frames = traceback.walk_stack(inspect.currentframe())
            innermost = next((frame for frame, _ in frames if in_program(frame)), None)
            self.author_left |= innermost is not None and not is_teachers(innermost)

        cast(Any, unittest.TestResult).stopTest = note_result
        cast(Any, unittest.SkipTest).__init__ = note_skip

    def note_ending(self) -> None:
        if not self.author_left:
            os.write(self.log, MARK + (b"?" if self.is_idle else b"."))

    def run(self, path: str) -> None:
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = path
        sys.path[0] = os.path.dirname(path)
        atexit.register(self.note_ending)
        threading.setprofile(self.see_call)
        try:
            with open(path, "rb") as source:
                code = compile(source.read(), path, "exec", dont_inherit=True)
            if "unittest" in code.co_names:
                self.watch_unittest()
            sys.setprofile(self.see_call)
            exec(code, module.__dict__)  # noqa: S102
        except SystemExit as leaving:
            frames = [frame for frame, _ in traceback.walk_tb(leaving.__traceback__)]
            self.author_left |= not driver_is_behind(reversed(frames))
            raise
        except BaseException as error:  # noqa: BLE001
            own = error.__traceback__
            error.__traceback__ = own.tb_next if own else None
            traceback.print_exception(type(error), error, error.__traceback__)
            sys.exit(1)
        if self.has_failure:
            sys.exit(1)


if os.environ.pop("GAUNTLET_REPORT", None):
    watched = ReportText(cast(Any, Report()), "utf-8", write_through=True)
    vars(sys).update(stdout=watched, __stdout__=watched)
    sys.modules["sys"].__class__ = GuardedSys
del sys.argv[0]
WATCHER = sys.modules["__main__"]  # Kept alive, once the driver has taken its name.
Watcher().run(sys.argv[0])
