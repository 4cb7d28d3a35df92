/* What makes compiling and running quick must change no result. */
#include "harness/harness.h"

#define SUM "int main() { long a, b; std::cin >> a >> b; std::cout << a + b; }\n"
#define BITS "#include <bits/stdc++.h>\n"

TEST(a_precompiled_header_never_changes_what_compiles)
{
    const Launch own = {.environment = {"GAUNTLET_CACHE=cache"}};

    make_sum("");
    put("first.cpp", "// Mine.\n" BITS SUM);
    put("class/a-second.cpp", BITS BITS SUM);
    put("class/b-less.cpp", "#include <cstdio>\n" SUM);
    put("class/c-macro.cpp", "#define NDEBUG\n" BITS "int x = (assert(0), 1);\n" SUM);
    put("class/d-typo.cpp", BITS "int main() { cout; }\n");
    EXPECT_STATUS(GAUNTLET_AS(own, "grade", "sum", "first.cpp"), 0);
    assert_string_equal(TOOL("find", "cache", "-name", "*.gch").out, "");
    Result result = EXPECT_STATUS(GAUNTLET_AS(own, "grade", "sum", "class", "--json"), 1);
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.verdict", "CE");
    EXPECT_AT(result, "submissions.2.verdict", "AC");
    EXPECT_IN(at(result, "submissions.3.message"), "d-typo.cpp:2:");
    EXPECT_NOT_IN(at(result, "submissions.3.message"), "precompiled");
    EXPECT_IN(TOOL("find", "cache", "-name", "*.gch").out, "precompiled.h.gch");

    EXPECT_STATUS(
        TOOL("sh", "-c", "f=$(find cache -name '*.gch') && chmod u+w $f && truncate -s 1000000 $f"),
        0);
    put("first.cpp", BITS SUM);
    EXPECT_STATUS(GAUNTLET_AS(own, "grade", "sum", "first.cpp"), 0);
}

TEST(a_graded_program_has_every_processor)
{
    make_sum("");
    put("cases/sum/1.ans", TOOL("nproc").out);
    put("my.c",
        "#define _GNU_SOURCE\n#include <sched.h>\n#include <stdio.h>\nint main() { cpu_set_t s; "
        "sched_getaffinity(0, sizeof s, &s); printf(\"%d\", CPU_COUNT(&s)); }");
    EXPECT_EXIT(0, "grade", "sum", "my.c", "-j1");
}

TEST(a_large_case_is_compared_to_its_end_and_keyed_by_its_contents)
{
    put("copy.c",
        "#include <stdio.h>\nint main() { for (int c; (c = getchar()) >= 0;) putchar(c); }");
    put("t/1.in", "");
    EXPECT_STATUS(
        TOOL("sh", "-c", "seq 400000 | paste - - >t/1.in && cp t/1.in t/1.ans && sleep 0.1"), 0);
    EXPECT_EXIT(0, "grade", "--cases", "t", "copy.c");
    EXPECT_STATUS(
        TOOL("sh", "-c", "sed s/399998/399990/ t/1.in >t/1.ans && touch -r t/1.in t/1.ans"), 0);
    EXPECT_IN(EXPECT_EXIT(1, "grade", "--cases", "t", "copy.c", "--resume").out,
              "token 399998, line 199999: expected 399990, printed 399998");
}
