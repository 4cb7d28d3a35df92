"""A fork server whose every run behaves as `python3 PROGRAM ARGUMENTS...` would.

It compiles the program, imports what that will, and forks a fresh copy for each request on
descriptor 4. launcher/fork_protocol.h has the protocol. If that descriptor is a file, it becomes a
resident instead: resident.so notes the interpreter's memory, and puts it back after each run.

What a program's objects do at exit depends on how the interpreter takes itself apart, so none of
that is imitated. The program gets the interpreter's own `__main__`, and ends by reaching the end of
this file or by raising out of it. Taking the interpreter apart costs several times as much as a
small run, so it is left out where it could run none of the program's code.
"""

from __future__ import annotations

import _socket
import _thread
import _weakref
import atexit
import gc
import io
import os
import stat
import sys
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CHANNEL = 4
CLONE_FLAGS = 0x8000 | 17  # CLONE_PARENT | SIGCHLD
SYS_CLONE = {"x86_64": 56, "aarch64": 220}
PR_SET_PDEATHSIG = 1
PR_GET_TID_ADDRESS = 40
KEY_BYTES = 8
RESIDENT_ARGUMENTS = 4096
STREAMS = ("stdout", "stderr")
# Importing these has no effect that a program could tell from its own import.
PRELOADED = """array bisect cmath collections collections.abc contextlib copy dataclasses datetime decimal
enum fractions functools hashlib heapq itertools json math numbers operator pprint queue random re
resource statistics string threading typing"""
# A program that imports this is a switchboard, which prepares its runs itself.
BOARD = "gauntlet_board"
# What this file's last lines take of the recursion limit. Up to 3.11 a call of `exec` counts too.
OWN_DEPTH = 1 if sys.version_info >= (3, 12) else 2


def names_in(code: types.CodeType) -> set[str]:
    """With those in its functions, and the package of each dotted one."""
    inner = [names_in(item) for item in code.co_consts if isinstance(item, types.CodeType)]
    return {name.partition(".")[0] for name in code.co_names}.union(code.co_names, *inner)


def preload(code: types.CodeType, path: str) -> bool:
    """Fails if one is missing, or one of the program's own files would hide one that is loaded."""
    try:
        for name in ["ctypes", *sorted(names_in(code).intersection(PRELOADED.split()))]:
            __import__(name)
    except ImportError:
        return False
    if BOARD in code.co_names:
        __import__(BOARD).prepare()
    own = {name.partition(".")[0] for name in os.listdir(os.path.dirname(path))}
    return own.isdisjoint(set(sys.modules) - {"__main__"})


def become_program(path: str) -> None:
    """Makes `__main__` and `sys` what they are before the first line of that file."""
    names = vars(sys.modules["__main__"])
    for name in [name for name in names if not name.startswith("__")]:
        del names[name]
    loader = type(names["__loader__"])("__main__", path)
    names.update(__doc__=None, __file__=path, __loader__=loader)
    sys.path[0] = os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_DEPTH)


def serve(channel: _socket.socket) -> list[str]:
    """Returns the command line of a run, in its copy."""
    import ctypes

    library, request = ctypes.PyDLL(None), bytearray(1 << 16)
    number, flags = ctypes.c_long(SYS_CLONE[os.uname().machine]), ctypes.c_long(CLONE_FLAGS)
    zero, key = ctypes.c_long(0), ctypes.c_long.from_buffer(request)
    clone, prctl = library.syscall, library.prctl
    before, in_parent = library.PyOS_BeforeFork, library.PyOS_AfterFork_Parent
    in_child, Run.flush_c_streams = library.PyOS_AfterFork_Child, library.fflush
    # As fork_server.c explains, the copy must correct the C library's note of its thread's id.
    noted_id = ctypes.POINTER(ctypes.c_int)()
    prctl(PR_GET_TID_ADDRESS, ctypes.byref(noted_id))
    has_note = bool(noted_id) and noted_id[0] == os.getpid()
    gc.collect()
    gc.disable()
    channel.send(b"\0")
    while True:
        # What arrives takes the lowest free numbers, which are just the right ones.
        os.close(0)
        os.close(1)
        length = channel.recvmsg_into([request], _socket.CMSG_SPACE(8))[0]
        if not length:
            os._exit(0)
        before()
        pid = clone(number, flags, zero, key, zero, zero)
        key.value = 0
        if not pid:
            break
        in_parent()
        channel.send(pid.to_bytes(4, sys.byteorder, signed=True))
    if has_note:
        noted_id[0] = os.getpid()
    in_child()  # This also seeds `random` anew.
    channel.close()
    prctl(PR_SET_PDEATHSIG, 9)
    return os.fsdecode(bytes(request[KEY_BYTES:length])).split("\0")[:-1]


def reside() -> list[str]:
    """Returns the arguments of a run, each time with the interpreter as it was."""
    import ctypes

    library = ctypes.PyDLL(os.path.join(os.path.dirname(__file__), "resident.so"))
    await_request, Run.decline = library.resident_await, library.resident_decline
    if BOARD in sys.modules:
        library.resident_own_time.restype = ctypes.c_double
        vars(sys.modules[BOARD]).update(stop_after=library.resident_stop_after, own_time=library.resident_own_time)
    request = ctypes.create_string_buffer(RESIDENT_ARGUMENTS)
    Run.flush_c_streams = ctypes.PyDLL(None).fflush
    random = sys.modules.get("random")
    gc.collect()
    gc.disable()
    gc.freeze()
    length = await_request(request)
    if length < 0:
        os._exit(0)
    if random:
        random.seed()
    return os.fsdecode(request.raw[:length]).split("\0")[:-1] if length else []


def reopen_pipe(number: int, name: str) -> None:
    """The standard streams were opened on /dev/null, and remember that it can seek."""
    try:
        os.lseek(number, 0, os.SEEK_CUR)
    except OSError:
        old = getattr(sys, name)
        raw = io.FileIO(number, old.mode, closefd=False)
        raw.name = old.name
        buffer = raw if type(old.buffer) is io.FileIO else type(old.buffer)(raw)
        new = io.TextIOWrapper(buffer, old.encoding, old.errors, "\n", False, old.write_through)
        vars(new)["mode"] = old.mode
        vars(sys).update({name: new, f"__{name}__": new})


def calls_back(reference: object) -> bool:
    """The weak references in the cache of an abstract class only remove themselves from it."""
    callback = getattr(reference, "__callback__", None)
    return callback is not None and getattr(callback, "__name__", None) != "_destroy"


def acts_when_freed(objects: list[object]) -> bool:
    """Files and generators have a `__del__` too."""
    kinds = set(map(type, objects))
    if any("__del__" in vars(base) for kind in kinds for base in kind.__mro__):
        return True
    references = {kind for kind in kinds if _weakref.ReferenceType in kind.__mro__}
    return not kinds.isdisjoint((_weakref.ProxyType, _weakref.CallableProxyType)) or (
        bool(references) and any(calls_back(item) for item in objects if type(item) in references)
    )


def hide_own_frame() -> None:
    """From the traceback that the interpreter is about to show."""
    hook = sys.excepthook

    def show(kind: type[BaseException], error: BaseException, trace: types.TracebackType | None) -> None:
        sys.excepthook, trace = hook, trace and trace.tb_next
        hook(kind, error.with_traceback(trace), trace)

    sys.excepthook = show


class Run:
    """One run, as the context of the program's code."""

    code: types.CodeType
    flush_c_streams: Callable[[None], object]
    decline: Callable[[], object] | None = None  # In a resident, which never takes itself apart.

    def __enter__(self) -> None:
        self.streams = (sys.stdout, sys.stderr)
        self.exit_functions = atexit._ncallbacks()  # An installed package may have some of its own.

    def has_exit_work(self, objects: list[object]) -> bool:
        if _thread._count() or atexit._ncallbacks() != self.exit_functions:
            return True
        if getattr(sys.modules.get("threading"), "_threading_atexits", None):
            return True
        if any(vars(sys).get(name) is not own for name, own in zip(STREAMS, self.streams)):
            return True
        return acts_when_freed(objects)

    def flush(self) -> bool:
        try:
            for stream in self.streams:
                stream.flush()
        except (OSError, ValueError):  # The interpreter knows what to say, and with what status.
            return False
        Run.flush_c_streams(None)
        return True

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        status = error.code if isinstance(error, SystemExit) else error
        is_number = status is None or (type(status) is int and 0 <= status < 256)
        objects = gc.get_objects()  # What was made after the fork, unless the program froze it.
        if Run in map(type, objects):
            if is_number and not self.has_exit_work(objects) and self.flush():
                os._exit(status if isinstance(status, int) else 0)
            gc.unfreeze()
        if Run.decline:
            Run.decline()
        if error is not None and not isinstance(error, SystemExit):
            hide_own_frame()


def await_run() -> Run:
    """Returns for each run. Without a greeting, the launcher asks for ordinary runs."""
    path = sys.argv[1]
    try:
        is_resident = stat.S_ISREG(os.fstat(CHANNEL).st_mode)
    except OSError:
        os.execv(sys.executable, [sys.executable, "-B", *sys.argv[1:]])
    with open(path, "rb") as file:
        Run.code = compile(file.read(), path, "exec", dont_inherit=True)
    if os.uname().machine not in SYS_CLONE or not preload(Run.code, path):
        os._exit(0)
    become_program(path)
    own = sys.argv[0]
    if is_resident:
        sys.argv = [path, *reside()]
    else:
        words = serve(_socket.socket(fileno=CHANNEL))
        sys.argv = words[words.index(own) + 1 :]
        reopen_pipe(0, "stdin")
        reopen_pipe(1, "stdout")
    if hasattr(sys, "orig_argv"):
        sys.orig_argv = sys.orig_argv[: sys.orig_argv.index(own)] + sys.argv
    gc.freeze()
    gc.enable()
    return Run()


if __name__ == "__main__":
    # The names of this module are about to be the program's, so a second copy does the work.
    with __import__("fork_server").await_run():
        exec(__import__("fork_server").Run.code)  # noqa: S102 - running the program is the job
