/* The edits that only Python has. */
#include "harness/parsed.h"

#define NUMBERS "a, b = map(int, input().split())\n"
#define LIST "v = list(map(int, input().split()))\n"
#define TEXT "s = input()\n"

typedef struct {
    const char *name, *text, *from, *to;
} Change;

static const Change MENDS[] = {
    {"a float quotient", NUMBERS "print(a / b)", "/", "//"},
    {"int of a quotient", NUMBERS "print(2 * int(a / b))", "int(a / b)", "(a // b)"},
    {"ceil of a quotient", NUMBERS "print(ceil(a / b))", "ceil(a / b)", "(a + b - 1) // b"},
    {"rounding up by one", NUMBERS "print(a // b + 1)", "a // b + 1", "(a + b - 1) // b"},
    {"a root, with an import", NUMBERS "a = int(a**0.5)", "a = int(a**0.5)",
     "import math\na = math.isqrt(a)"},
    {"a root, with its module", "import sys, math\nint(math.sqrt(9))", "int(math.sqrt(9))",
     "math.isqrt(9)"},
    {"a root, with its name", "from math import *\nint(sqrt(9))", "int(sqrt(9))", "isqrt(9)"},
    {"a power", NUMBERS "print(a ^ b)", "^", "**"},
    {"in", "print(1 in [2])", " in ", " not in "},
    {"a small infinity", "inf = 1 << 30", "1 << 30", "10**18"},
    {"a negative one", "dp = [-10**9] * 5", "-10**9", "-10**18"},
    {"a short search", "for i in range(10**6): pass", "10**6", "2 * 10**6"},
    {"a maximum from zero", "best = 0", "0", "-10**18"},
    {"a limit one short", "high = 10**9", "10**9", "10**9 + 1"},
    {"a modulus that is read", NUMBERS "c = a % b\nprint(c + 1)", "c + 1", "(c + 1) % b"},
    {"a quotient of remainders", "mod = 998244353\nx = 5 % mod\nprint(x // 2)", "x // 2",
     "x * pow(2, -1, mod) % mod"},
    {"an offset outside a quotient", NUMBERS "print(a // b - 1)", "a // b - 1", "(a - 1) // b"},
    {"an offset outside a minimum", NUMBERS "print(min(a, b) + 1)", "b) + 1", "b + 1)"},
    {"a sign after the equals", NUMBERS "a =+ 1", "=+ 1", "+= 1"},
    {"the wrong end of a text", TEXT "s += 'a'", "+= 'a'", "= 'a' + s"},
    {"both ends of an interval", NUMBERS "print(a > 1 and a < 9)", "> 1 and a <", ">= 1 and a <="},
    {"a repeated number", NUMBERS "print(a // 100 * 100)", "100 * 100", "1000 * 1000"},
    {"a position for its element", LIST "for i in range(3): print(i)", "(i)", "(v[i])"},
    {"an element for its position", LIST "for i in range(3): print(v[i])", "v[i]", "i"},
    {"a maximum from zero, for a list", LIST "best = 0", "0", "v[0]"},
    {"another field", "class P:\n def __init__(self): self.x = self.y = 0\nprint(P().x)", "P().x",
     "P().y"},
    {"an empty list", LIST "if v[0]: f()", "if ", "if v and "},
    {"only one way round", NUMBERS "if a == 1 and b == 2: f()", "== 2",
     "== 2 or a == 2 and b == 1"},
    {"a text as a condition", TEXT "print('a' or 'b' in s)", "'a'", "'a' in s"},
    {"seen twice", "seen = set()\nwhile q:\n x = q.pop()\n seen.add(x)", " seen.add",
     " if x in seen: continue\n seen.add"},
    {"a word's capital", TEXT "print(s == 'for')", "for", "For"},
    {"the alphabet", "s = 'abcdefg'", "g", "ghijklmnopqrstuvwxyz"},
    {"no solution", "print('No')", "'No'", "-1"},
    {"leading zeros", NUMBERS "print(f'{a}')", "{a}", "{a:02}"},
    {"a missing f", NUMBERS "print('{a}')", "'{", "f'{"},
    {"a range's start", NUMBERS "for i in range(1, a): pass", "1, a", "a"},
    {"a range from one", NUMBERS "for i in range(a): pass", "(a)", "(1, a + 1)"},
    {"a range upwards", NUMBERS "for i in range(a - 1, -1, -1): pass", "a - 1, -1, -1", "a"},
    {"a range downwards", "for i in range(9): print(i)", "range(9)", "reversed(range(9))"},
    {"a slice's end", TEXT "print(s[1:3])", "1:3", "1:"},
    {"an index for a slice", TEXT "print(s[-2] == 'er')", "-2", "-2:"},
    {"unsorted", LIST "for x in v: pass", "in v", "in sorted(v)"},
    {"sorted", LIST "print(sorted(v) == v)", "sorted(v)", "v"},
    {"a missing sort", LIST "print(v[0])", "print", "v.sort()\nprint"},
    {"two missing sorts", "p, q = [], []\nfor x in r:\n p.append(x)\n q.append(x)\nf()", "f()",
     "p.sort(); q.sort()\nf()"},
    {"a sort's direction", LIST "v.sort()", "sort()", "sort(reverse=True)"},
    {"a sort's key", "v = [(1, 2)]\nv.sort()", "sort()", "sort(key=lambda x: x[1])"},
    {"a generator's direction", "sorted(x for x in v)", "x for x in v",
     "(x for x in v), reverse=True"},
    {"a keyword too many", "sorted(v, reverse=True)", ", reverse=True", ""},
    {"a line's end", "s = stdin.readline()", "()", "().strip()"},
    {"text for a number", TEXT "print(s[0] == 0)", "== 0", "== '0'"},
    {"a printed list", LIST "print(v)", "(v)", "(*v)"},
    {"a separator", LIST "print(*v)", "*v", "*v, sep=''"},
    {"a prompt", "s = input('name? ')", "'name? '", ""},
    {"shared rows", "t = [[0] * 3] * 4", "[[0] * 3] * 4", "[[0] * 3 for _ in range(4)]"},
    {"a missing copy", LIST "w = v\n", "= v\n", "= v.copy()\n"},
    {"a shallow copy", "import copy\nt = [[0]]\nu = t[:]", "t[:]", "copy.deepcopy(t)"},
    {"the other end of a queue", "q = deque()\nq.pop()", "pop", "popleft"},
    {"the other bisect", "bisect.bisect_left(v, 1)", "_left", "_right"},
    {"a call's brackets", LIST "v.sort", "sort", "sort()"},
    {"a result thrown away", TEXT "s.replace('a', 'b')", "s.r", "s = s.r"},
    {"a comparison for an assignment", LIST "v[0] == 1", "==", "="},
    {"half a comparison", NUMBERS "print(a == 1 or 9)", "9", "a == 9"},
    {"the order of reading", NUMBERS, "a, b", "b, a"},
    {"elif", "if a: f()\nelif b: g()", "elif", "if"},
    {"the last elif", "if a: f()\nelif b: g()", "elif b", "else"},
    {"once for often", "if a: f()", "if", "while"},
    {"a missing else", "if x:\n  print('Yes') # c\n", "# c", "# c\nelse:\n  print('No')"},
    {"a loop's else", "for x in v:\n if x:\n  break\n else:\n  f()", " else:\n  f", "else:\n f"},
    {"indented too far", "for x in v:\n\tf()\n\tif x:\n\t\tg()", "\tif x:\n\t\tg", "if x:\n\tg"},
    {"not indented", "for x in v:\r\n  f()\r\ng()\r\n", "g", "  g"},
    {"set up only once", "n = 0\nfor x in v:\n  f()", "n = 0\nfor x in v:\n",
     "for x in v:\n  n = 0\n"},
    {"a missing exit", "if a:\n print(1)\nprint(2)", "(1)", "(1)\n exit()"},
    {"break for exit", "for x in v:\n print(1)\n break", "break", "exit()"},
    {"deep recursion", "def f(): f()\nf()", "def", "import sys\nsys.setrecursionlimit(10**6)\ndef"},
    {"a missing global", "n = 0\ndef f():\n n = 1\nf()", " n = 1", " global n\n n = 1"},
    {"leftover prints", "f()\nprint(1)\ng()\nfor x in v: print(x)\nprint(2)",
     "print(1)\ng()\nfor x in v: print(x)\n", "\ng()\n\n"},
    {"a print in a comment", "f()\n# print(1)\n", "f()", "f()\nprint(1)"},
};

TABLE(a_mistake_has_its_edit, MENDS)
{
    const Edit *edit = parsed_edit(parsed("python", row->text), row->from, row->to);

    EXPECT(edit && !(edit->sort.traits & (EDIT_ONLY_BREAKS | EDIT_ONLY_PROBES)), "there is none");
}

static const Change NONSENSE[] = {

    {"a break without its loop", "for x in v:\n f()\n break", " break", "break"},
    {"a break in a loop's else", "for x in v: f()\nelse: exit()", "exit()", "break"},
    {"elif after else", "if a: f()\nelse: g()\nif b: h()", "if b", "elif b"},
    {"an empty block", "if a:\n f()", " f", "f"},
    {"a sorted number", NUMBERS "print(a)", "(a)", "(sorted(a))"},
    {"a keyword twice", "sorted(v, reverse=b)", "=b", "=b, reverse=True"},
};

TABLE(nonsense_is_not_proposed, NONSENSE)
{
    assert_null(parsed_edit(parsed("python", row->text), row->from, row->to));
}

TEST(every_edit_compiles)
{
    const Parsed *program =
        parsed("python", NUMBERS LIST TEXT "def f(n, *more, key=-1):\n"
                                           "\tif n < 2 <= a: return sum(x / 2 for x in v)  # c\n"
                                           "\telif s == 'ab' or not v:\n"
                                           "\t\tprint(*v, sep='')\n"
                                           "\treturn f(n - 1) + int(n**0.5)\n"
                                           "t = [[10**9] * b] * a\n"
                                           "for i in range(a, 0, -1):\n"
                                           "\twhile v:\n"
                                           "\t\tx = v.pop(); t[i][x] += 1\n"
                                           "\t\tif x: break\n"
                                           "\telse:\n"
                                           "\t\tprint(f'{i} {v[1:]}', t[i],)\n"
                                           "\t\tcontinue\n"
                                           "\tv.sort(reverse=1)\n"
                                           "print(f(a) if a else\n"
                                           "      -1)\n");
    AUTO(Buf) texts = {0};

    assert_true(program->edits.count > 500);
    FOR_EACH (edit, &program->edits)
        buf_printf(&texts, "%s\f", parsed_after(program, edit));
    put("texts", buf_text(&texts));
    EXPECT_STATUS(TOOL("python3", "-W", "ignore", "-c",
                       "for text in open('texts').read().split('\\f'): compile(text, '', 'exec')"),
                  0);
}
