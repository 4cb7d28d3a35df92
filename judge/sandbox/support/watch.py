"""The watcher in a Python program that has a driver; see watch_protocol.h.

usage: python3 watch.py DRIVER ARGUMENT...
"""

from __future__ import annotations

import atexit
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


class Watcher:
    def __init__(self) -> None:
        self.log = os.dup(2)
        self.is_idle = True
        self.author_left = False

    def see_call(self, frame: types.FrameType, event: str, _: object) -> None:
        is_function = event == "call" and frame.f_code.co_flags & inspect.CO_OPTIMIZED
        if is_function and in_program(frame) and not is_teachers(frame):
            self.is_idle = False
        if not self.is_idle:
            sys.setprofile(None)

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
            sys.setprofile(self.see_call)
            exec(code, module.__dict__)  # noqa: S102
        except SystemExit as leaving:
            frames = [frame for frame, _ in traceback.walk_tb(leaving.__traceback__)]
            self.author_left = not driver_is_behind(reversed(frames))
            raise
        except BaseException as error:  # noqa: BLE001
            own = error.__traceback__
            error.__traceback__ = own.tb_next if own else None
            sys.excepthook(type(error), error, error.__traceback__)
            sys.exit(1)


if os.environ.pop("GAUNTLET_REPORT", None):
    watched = io.TextIOWrapper(cast(Any, Report()), "utf-8", write_through=True)
    vars(sys).update(stdout=watched, __stdout__=watched)
del sys.argv[0]
WATCHER = sys.modules["__main__"]  # Kept alive, once the driver has taken its name.
Watcher().run(sys.argv[0])
