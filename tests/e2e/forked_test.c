/* A problem's own programs run as copies of a fork server, and graded ones are started anew. Each
 * program here is the reference and the submission, so the two ways must agree. */
#include "harness/harness.h"

#define WRITER "class Writer:\n    def __init__(self, text): self.text = text\n"
#define PRINTER WRITER "    def __del__(self): print(self.text)\n"

typedef struct {
    const char *name, *text;
    const char *answer; /* To the input 7. NULL where that depends on the interpreter's version. */
    int status;
} Program;

static const Program PYTHONS[] = {
    {"state is fresh", "import math\nprint(int(input()) + hasattr(math, 'seen'))\nmath.seen = 1\n",
     "7\n", 0},
    {"it is the main module", "import __main__\nx = input()\nprint(__name__, __main__.x)\n",
     "__main__ 7\n", 0},
    {"its names",
     "import os, sys\nprint(list(globals()), __doc__, __spec__, __package__, __builtins__)\n"
     "print(os.path.basename(__file__), __loader__.name, __loader__.path == __file__)\n"
     "print(sys.argv == [__file__], sys.path[0] == os.path.dirname(__file__), len(sys.path))\n"
     "print(len(getattr(sys, 'orig_argv', [])), sys.flags, sorted(os.environ), hash('a'))\n",
     NULL, 0},
    {"annotations are evaluated", "def f(n: int): pass\nprint(f.__annotations__)\n",
     "{'n': <class 'int'>}\n", 0},
    {"the depth of recursion",
     "def dive(n):\n    try: return dive(n + 1)\n    except RecursionError: return n\n"
     "print(dive(0))\n",
     NULL, 0},
    {"the collector is on", "import gc\nprint(gc.isenabled())\n", "True\n", 0},
    {"a seed", "import random\nrandom.seed(int(input()))\nprint(random.random())\n",
     "0.32383276483316237\n", 0},
    {"pickling", "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))\n",
     "<class '__main__.A'>\n", 0},
    {"an unclosed file", "out = open(1, 'w')\nout.write(open(0).read())\n", "7\n", 0},
    {"two unclosed files",
     "import os\na = os.fdopen(os.dup(1), 'w')\nb = open(1, 'wb', closefd=False)\na.write('a')\n"
     "b.write(b'b')\nprint('c')\n",
     NULL, 0},
    {"an unclosed file in a cycle", "out = open(1, 'w')\ndef main(): out.write(input())\nmain()\n",
     NULL, 0},
    {"a rewrapped stream",
     "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input())\n", "7\n",
     0},
    {"a detached stream",
     "import sys\nout = sys.stdout.detach()\nsys.stdout = None\nout.write(b'7')\n", "7", 0},
    {"a closed stream", "import sys\nprint(input())\nsys.stdout.close()\n", "7\n", 0},
    {"a replaced stream, written by atexit",
     "import io, os, sys, atexit\nsys.stdout = io.StringIO()\natexit.register(lambda: os.write(1, "
     "sys.stdout.getvalue().encode()))\nprint(input())\nsys.exit()\n",
     "7\n", 0},
    {"a stream that holds all until it is flushed",
     "import io, os, sys\nclass Held(io.IOBase):\n    parts = []\n"
     "    def write(self, text): self.parts.append(text)\n"
     "    def flush(self):\n        os.write(1, ''.join(self.parts).encode())\n"
     "        self.parts.clear()\nsys.stdout = Held()\nprint(input())\n",
     "7\n", 0},
    {"a destructor", PRINTER "w = Writer(input())\n", "7\n", 0},
    {"a destructor that needs a module",
     "import sys\n" WRITER "    def __del__(self): sys.stdout.write(self.text)\n"
     "w = Writer(input())\n",
     "7", 0},
    {"the order of destructors", PRINTER "a = Writer(1)\n_b = Writer(2)\nc = Writer(3)\n", NULL, 0},
    {"the order of destructors after sys.exit",
     "import sys\n" PRINTER "a = Writer(1)\n_b = Writer(2)\ndef main():\n    c = Writer(3)\n"
     "    sys.exit(0)\nmain()\n",
     NULL, 0},
    {"a destructor in a cycle", PRINTER "w = Writer(input())\nw.me = w\ndel w\n", "7\n", 0},
    {"a destructor in another module", "import math\n" PRINTER "math.w = Writer(input())\n", NULL,
     0},
    {"a destructor that the program froze",
     "import gc\n" PRINTER "w = Writer(7)\ngc.freeze()\nprint(1)\n", NULL, 0},
    {"a generator that is left open",
     "def lines():\n    try: yield input()\n    finally: print('end')\ng = lines()\n"
     "print(next(g))\n",
     "7\nend\n", 0},
    {"a weak reference's callback",
     "import sys, weakref\nw = set()\nsys.kept = weakref.ref(w, lambda r, say=print: say('gone'))\n"
     "print(1)\n",
     NULL, 0},
    {"weakref.finalize", "import weakref\nw = set()\nweakref.finalize(w, print, input())\n", "7\n",
     0},
    {"a thread that outlasts the main one",
     "import threading\nmain = threading.current_thread()\n"
     "threading.Thread(target=lambda: (main.join(), print(input()))).start()\n",
     "7\n", 0},
    {"a daemon thread",
     "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()\n"
     "print(input())\n",
     "7\n", 0},
    {"a pool that is never shut down",
     "from concurrent.futures import ThreadPoolExecutor\n"
     "ThreadPoolExecutor().submit(print, input())\n",
     "7\n", 0},
    {"the main thread's clock",
     "import threading, time\n"
     "print(time.clock_gettime(time.pthread_getcpuclockid(threading.get_ident())) > 0)\n",
     "True\n", 0},
    {"the C library's buffer", "import ctypes\nctypes.CDLL(None).puts(b'7')\n", "7\n", 0},
    {"os._exit loses the buffer", "import os\nprint(1, flush=True)\nprint(2)\nos._exit(0)\n", "1\n",
     0},
    {"a status", "print(input())\nraise SystemExit(5)\n", "7\n", 5},
    {"a negative status", "print(input())\nexit(-1)\n", "7\n", 255},
    {"an exit with a text", "import sys\nprint(input())\nsys.exit('no')\n", "7\n", 1},
    {"an exit with an object", PRINTER "raise SystemExit(Writer(input()))\n", "7\n", 1},
    {"an exception", PRINTER "w = Writer(input())\n1 / 0\n", "7\n", 1},
    {"a hook for exceptions",
     "import sys\nsys.excepthook = lambda kind, error, trace: print(trace.tb_lineno)\n1 / 0\n",
     "3\n", 1},
    {"a stream that cannot be flushed", "import os\nprint(1, flush=True)\nprint(2)\nos.close(1)\n",
     "1\n", 120},
};

#define THREADS "#include <pthread.h>\n#include <signal.h>\n#include <stdio.h>\npthread_t first;\n"
#define START "first = pthread_self(); pthread_t t; pthread_create(&t, 0, work, 0); "

static const Program CS[] = {
    {"constructors, destructors and atexit",
     "#include <stdio.h>\n#include <stdlib.h>\nint n;\n"
     "__attribute__((constructor)) void in(void) { scanf(\"%d\", &n); }\n"
     "__attribute__((destructor)) void out(void) { printf(\"%d\", n); }\n"
     "void add(void) { n++; }\nint main(void) { atexit(add); return 3; }\n",
     "8", 3},
    {"a thread joins the first one",
     THREADS "void *work(void *p) { pthread_join(first, 0); puts(\"7\"); return p; }\n"
             "int main(void) { " START "pthread_exit(0); }\n",
     "7\n", 0},
    {"a thread signals the first one",
     THREADS "void *work(void *p) { printf(\"%d\", pthread_kill(first, 0)); return p; }\n"
             "int main(void) { " START "pthread_join(t, 0); }\n",
     "0", 0},
    {"it signals itself",
     "#include <signal.h>\n#include <stdio.h>\nvoid on(int n) { puts(\"7\"); }\n"
     "int main(void) { putchar(getchar()); fflush(0); signal(SIGUSR1, on); raise(SIGUSR1); }\n",
     "77\n", 0},
};

/* `gen` accepts the reference only if it ends with the problem's status, and so does `grade`. */
static void expect_alike(const char *file, const Program *program, Launch how)
{
    put(file, program->text);
    put("config.yaml", format("problems:\n  p: {reference: %s, status: %d, compare: exact}\n", file,
                              program->status));
    put("cases/p/1.in", "8\n");
    put("cases/p/2.in", "7\n");
    EXPECT_STATUS(GAUNTLET_AS(how, "gen", "p", "-j1"), 0);
    if (program->answer)
        assert_string_equal(slurp("cases/p/2.ans"), program->answer);
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "p", file), 0);
}

TABLE(a_forked_python_run_is_as_an_ordinary_one, PYTHONS)
{
    need("python3");
    expect_alike("ref.py", row, (Launch){0});
}

TABLE(a_forked_c_run_is_as_an_ordinary_one, CS)
{
    expect_alike("ref.c", row, (Launch){0});
}

TABLE(so_it_is_on_an_older_kernel_without_namespaces, CS)
{
    expect_alike(
        "ref.c", row,
        (Launch){.host = HOST_WITHOUT_NAMESPACES, .environment = {"GAUNTLET_LANDLOCK_VERSION=3"}});
}

/* A server that gave up would pass all of the above. */
TEST(a_python_reference_and_checker_are_forked)
{
    need("python3");
    put("ref.py", "import sys\nprint('fork_server' in sys.modules)\n");
    put("check.py",
        "import sys\nsys.exit(42 if sys.stdin.read() and 'fork_server' in sys.modules else 43)\n");
    put("config.yaml", "problems:\n  p: {reference: ref.py, checker: check.py}\n");
    put("cases/p/1.in", "7\n");
    EXPECT_EXIT(0, "gen", "p");
    assert_string_equal(slurp("cases/p/1.ans"), "True\n");
    EXPECT_EXIT(0, "grade", "p", "ref.py");
}

TEST(a_python_interactor_knows_that_its_streams_are_pipes)
{
    need("python3");
    put("talk.py", "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n"
                   "print(7, flush=True)\nassert not sys.stdin.seekable()\n"
                   "sys.exit(42 if input() == '7' else 43)\n");
    put("echo.py", "print(input())\n");
    put("config.yaml", "problems:\n  p: {interactive: true, checker: talk.py}\n");
    put("cases/p/1.in", "7\n");
    put("cases/p/1.ans", "");
    EXPECT_EXIT(0, "grade", "p", "echo.py");
}

TEST(forked_python_has_unseeded_random_numbers_and_its_own_tracebacks)
{
    need("python3");
    put("gen.py", "import random\nprint(random.random())\n");
    put("ref.py", "print(1)\n");
    put("my.py", "print(1 // 0)\n");
    Result result = EXPECT_EXIT(1, "stress", "--gen", "gen.py", "--ref", "ref.py", "my.py",
                                "--no-shrink", "-j1");
    EXPECT_IN(result.err, "is not deterministic");
    EXPECT_NOT_IN(
        EXPECT_EXIT(0, "stress", "--gen", "gen.py", "--ref", "ref.py", "ref.py", "--count", "1")
            .err,
        "the same input");
    result = EXPECT_EXIT(3, "stress", "--gen", "gen.py", "--ref", "my.py", "ref.py", "--no-shrink");
    EXPECT_IN(result.err, "ZeroDivisionError");
    EXPECT_NOT_IN(result.err, "fork_server");
}

TEST(a_python_program_may_hide_a_module_of_the_library)
{
    need("python3");
    put("gen/main.py", "import ctypes\nif __name__ == '__main__':\n    print(ctypes.MINE)\n");
    put("gen/ctypes.py", "MINE = 7\n");
    put("my.py", "print(input())\n");
    put("ref.py", "print(7)\n");
    EXPECT_EXIT(0, "stress", "--gen", "gen", "--ref", "ref.py", "my.py", "--count", "5");
}
