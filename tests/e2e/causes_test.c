/* The causes that `debug` names, each with its line. The one case wants the sum of two numbers. */
#include "harness/harness.h"

#define LARGE "1000000000000000001 2\n", "1000000000000000003\n"
#define MEDIUM "2000000000 2000000001\n", "4000000001\n"
#define SMALL "1000000 2000000\n", "3000000\n"
#define READ "a, b = map(int, input().split())\n"
/* The statements start on the line after the functions, which start on line 2. */
#define MAIN(functions, statements)  \
    "#include <stdio.h>\n" functions \
    "int main(void) { int a, b; scanf(\"%d %d\", &a, &b); " statements "}\n"

static const struct {
    const char *name, *file, *input, *answer, *text;
    const char *causes; /* Each as LINE: KIND, on a line of its own. */
} CAUSES[] = {
    {"python_exception", "my.py", SMALL, READ "sums = [a + b]\nprint(sums[a])\n",
     "3: IndexError is raised and not caught\n"},
    {"python_exception_in_a_library", "my.py", SMALL,
     "from fractions import Fraction\n" READ "print(Fraction(a, 0))\n",
     "3: ZeroDivisionError is raised and not caught\n"},
    {"python_exception_in_a_helper", "my.py", SMALL,
     "def first(row):\n    return row[0]\n" READ "print(first([]))\n",
     "2: IndexError is raised and not caught\n4: that happens in a call from here\n"},
    {"python_exception_named_by_the_input", "my.py", SMALL,
     "raise type('E' + input().split()[0], (Exception,), {})\n",
     "1: an exception is raised and not caught\n"},
    {"python_recursion", "my.py", SMALL,
     "def add(a, b):\n    if not b:\n        return a\n    a += 1\n    b -= 1\n    return add(a, "
     "b)\n" READ "print(add(a, b))\n",
     "6: the recursion limit is reached\n"},
    {"python_division", "my.py", LARGE, READ "half = a / 1\nprint(int(half) + b)\n",
     "2: an integer past 2^53 loses digits as a float\n"},
    {"python_division_in_place", "my.py", LARGE, READ "s = [a]\ns[0] /= 1\nprint(int(s[0]) + b)\n",
     "3: an integer past 2^53 loses digits as a float\n"},
    {"python_root", "my.py", LARGE, "import math\n" READ "print(int(math.sqrt(a * a)) + b)\n",
     "3: an integer past 2^53 loses digits as a float\n"},
    {"python_exact_division", "my.py", LARGE, READ "print(int((a - 1) / 2))\n", ""},
    {"python_real", "my.py", SMALL, READ "total = (a + b) / 1\nprint(total)\n",
     "2: an integer is printed as a floating-point number\n"},
    {"python_prompt", "my.py", SMALL, "a, b = map(int, input('Numbers: ').split())\nprint(a + b)\n",
     "1: the answer comes after a prompt or other extra text\n"},
    {"python_picture", "my.py", "1 2\n", "#..\n", "print('.#.')\n", ""},
    {"python_status", "my.py", SMALL, READ "print(a + b)\nexit(1)\n",
     "3: the output is right, but the exit status is not 0\n"},
    {"python_time", "my.py", SMALL,
     READ "seen = list(range(a))\nfor i in range(b):\n    found = -i - 1 in seen\n    a += "
          "1\nprint(a)\n",
     "4: this line takes the most time\n"},
    {"c_overflow_in_a_helper", "my.c", MEDIUM,
     MAIN("int add(int x, int y) { return x + y; }\n", "printf(\"%d\\n\", add(a, b));"),
     "2: signed integer overflow\n3: that happens in a call from here\n"},
    {"c_overflow_in_a_macro", "my.c", MEDIUM,
     MAIN("#define ADD(x, y) ((x) + (y))\n", "printf(\"%d\\n\", ADD(a, b));"),
     "3: signed integer overflow\n"},
    {"c_warning_in_a_macro", "my.c", SMALL,
     MAIN("#define IF_ZERO(x) if (x = 0)\n", "IF_ZERO(a) return 0; printf(\"%d\\n\", a + b);"),
     "3: the compiler warns\n"},
    {"c_warnings_beside_the_point", "my.c", SMALL,
     MAIN("int unused(int x) { return x / 0; }\n",
          "if (a < 0)\nprintf(\"%s\", a);\nprintf(\"%d\\n\", a);"),
     ""},
    {"c_only_when_optimised", "my.c", SMALL,
     MAIN("__attribute__((noinline)) int pun(int *x, float *y) { *x = 1; *y = 0; return *x; }\n",
          "int c; printf(\"%d\\n\", a + b + pun(&c, (float *)&c));"),
     "null: it passes without optimisation, which points to undefined behaviour\n"},
    {"c_exponent", "my.c", SMALL,
     MAIN("", "\ndouble sum = (a + b) * 1.0;\nprintf(\"%g\\n\", sum);"),
     "3: an integer is printed as a floating-point number\n"},
    {"cpp_unset_variable", "my.cpp", SMALL,
     MAIN("", "int c; if (a = 0) return 0;\nprintf(\"%d\\n\", c ^ 12345);"),
     "2: the compiler warns\n3: the compiler warns\n3: the result depends on a variable that has "
     "no value yet\n"},
};

TABLE(a_failure_gets_its_causes, CAUSES)
{
    AUTO(Buf) causes = {0};

    need(text_ends_with(row->file, ".py") ? "python3" : "g++");
    make_sum("    time_limit: 300ms\n");
    put("cases/sum/1.in", row->input);
    put("cases/sum/1.ans", row->answer);
    put(row->file, row->text);
    Result result = EXPECT_EXIT(1, "debug", "sum", row->file, "--json");
    for (size_t i = 0; i < json_array_size(value_at(result, "causes")); i++)
        buf_printf(&causes, "%s: %s\n", at(result, format("causes.%zu.line", i)),
                   at(result, format("causes.%zu.cause", i)));
    assert_string_equal(buf_text(&causes), row->causes);
}

static const struct {
    const char *name, *driver;
} DRIVERS[] = {
    {"report", "from half import half\nprint('1..2')\nfor x in (8, 7):\n"
               "    print('ok' if half(x) == x // 2 else 'not ok', '- of', x)\n"},
    {"unittest", "import unittest\nfrom half import half\nclass T(unittest.TestCase):\n"
                 "    def test(self):\n        self.assertEqual([half(8), half(7)], [4, 3])\n"
                 "unittest.main()\n"},
};

TABLE(a_python_module_under_a_driver_gets_its_cause_and_an_edit, DRIVERS)
{
    need("python3");
    put("config.yaml",
        "problems:\n  p:\n    reference: ref/half.py\n    build: {with: [test_half.py]}\n");
    put("ref/half.py", "def half(x):\n    return x >> 1\n");
    put("test_half.py", row->driver);
    put("half.py", "def half(x):\n    return [x // 2][1]\n");
    EXPECT_EXIT(0, "gen");
    Result result = EXPECT_EXIT(1, "debug", "p", "half.py", "--json");
    EXPECT_AT(result, "causes.0.line", "2");
    EXPECT_IN(at(result, "causes.0.cause"), "IndexError");
    EXPECT_IN(at(result, "guess.edits.0.after"), "[x // 2][0]");
}

TEST(pypy_has_a_switchboard_too)
{
    need("pypy3");
    make_sum("    prefer: [pypy]\n");
    put("my.py", "print(2)\n");
    EXPECT_IN(EXPECT_EXIT(1, "debug", "sum", "my.py").out, "+ print(3)");
}
