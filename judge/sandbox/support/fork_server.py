"""A fork server whose every run behaves as `python3 PROGRAM ARGUMENTS...` would.

It compiles the program, imports what that will, and forks a fresh copy for each request on
descriptor 4. launcher/fork_protocol.h has the protocol.
"""

from __future__ import annotations

import _socket
import atexit
import gc
import io
import os
import sys
import types

CHANNEL = 4
CLONE_FLAGS = 0x8000 | 17  # CLONE_PARENT | SIGCHLD
SYS_CLONE = {"x86_64": 56, "aarch64": 220}
PR_SET_PDEATHSIG = 1
KEY_BYTES = 8
# Importing these has no effect that a program could tell from its own import.
PRELOADED = """array bisect collections copy dataclasses datetime decimal fractions functools hashlib
heapq itertools json math operator queue random re statistics string threading typing"""
# The class behind io.IOBase, which is far quicker to test for.
ANY_FILE = io.IOBase.__mro__[1]


def preload(code: types.CodeType, path: str) -> bool:
    """Fails if one is missing, or one of the program's own files would hide one that is loaded."""
    named = {name.partition(".")[0] for name in code.co_names}
    try:
        for name in ["ctypes", *named.intersection(PRELOADED.split())]:
            __import__(name)
    except ImportError:
        return False
    own = {name.partition(".")[0] for name in os.listdir(os.path.dirname(path))}
    return own.isdisjoint(set(sys.modules) - {"__main__"})


def open_channel() -> _socket.socket | None:
    try:
        return _socket.socket(fileno=CHANNEL)
    except OSError:
        return None


def serve(channel: _socket.socket) -> list[str]:
    """Returns the arguments of a run, in its copy."""
    import ctypes

    library, request = ctypes.PyDLL(None), bytearray(1 << 16)
    number, flags = ctypes.c_long(SYS_CLONE[os.uname().machine]), ctypes.c_long(CLONE_FLAGS)
    zero, key = ctypes.c_long(0), ctypes.c_long.from_buffer(request)
    clone, prctl, set_up_child = library.syscall, library.prctl, library.PyOS_AfterFork_Child
    gc.collect()
    gc.freeze()
    channel.send(b"\0")
    while True:
        # What arrives takes the lowest free numbers, which are just the right ones.
        os.close(0)
        os.close(1)
        length = channel.recvmsg_into([request], _socket.CMSG_SPACE(8))[0]
        if not length:
            os._exit(0)
        pid = clone(number, flags, zero, key, zero, zero)
        key.value = 0
        if not pid:
            break
        channel.send(pid.to_bytes(4, sys.byteorder, signed=True))
    channel.close()
    prctl(PR_SET_PDEATHSIG, 9)
    set_up_child()  # This also seeds `random` anew.
    words = os.fsdecode(bytes(request[KEY_BYTES:length])).split("\0")[:-1]
    return words[words.index(sys.argv[0]) + 1 :]


def status_of(ending: BaseException) -> int:
    if not isinstance(ending, SystemExit):
        trace = ending.__traceback__ and ending.__traceback__.tb_next
        sys.excepthook(type(ending), ending.with_traceback(trace), trace)
        return 1
    if ending.code is None or isinstance(ending.code, int):
        return ending.code or 0
    print(ending.code, file=sys.stderr)
    return 1


def flush(stream: object) -> bool:
    try:
        if hasattr(stream, "flush") and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:  # noqa: BLE001 - the stream may be any object of the program's
        return False
    return True


def finish(module: types.ModuleType, status: int) -> None:
    """Does what an exit shows of itself. Taking the interpreter apart would cost more than a run."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flushed = flush(sys.stdout) & flush(sys.stderr)
    for name in list(vars(module)):
        if name != "__builtins__":
            setattr(module, name, None)
    gc.collect()
    for item in gc.get_objects():
        if isinstance(item, ANY_FILE):
            flush(item)
    for stream in (sys.stdout, sys.__stdout__, sys.__stderr__):
        flush(stream)
    os._exit(status & 255 if flushed else 120)


def main() -> None:
    path = sys.argv[1]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    module = types.ModuleType("__main__")
    vars(module).update(__file__=path, __cached__=None, __builtins__=sys.modules["builtins"])
    channel = open_channel()
    if not channel or os.uname().machine not in SYS_CLONE or not preload(code, path):
        # Without a greeting, the launcher asks for ordinary runs.
        if channel:
            os._exit(0)
        os.execv(sys.executable, [sys.executable, "-B", *sys.argv[1:]])
    sys.modules["__main__"] = module
    sys.path[0] = os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)  # For the frames of this file.
    sys.argv = serve(channel)
    try:
        exec(code, vars(module))  # noqa: S102 - running the program is the job
        status = 0
    except BaseException as ending:  # noqa: BLE001 - as the interpreter would
        status = status_of(ending)
    finish(module, status)


main()
