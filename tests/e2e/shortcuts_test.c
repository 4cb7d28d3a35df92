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

TEST(the_quick_linker_never_changes_what_runs)
{
    const Launch own = {.environment = {"GAUNTLET_CACHE=cache"}};

    make_sum("");
    put("class/a-runtime.cpp",
        "#include <cstdio>\n#include <pthread.h>\nthread_local int one = 1;\n"
        "struct Last { int n; ~Last() { std::printf(\"%d\", n); } } last{1};\n"
        "void *add(void *) { try { throw one; } catch (int n) { last.n += n; } return 0; }\n"
        "int main() { pthread_t t; pthread_create(&t, 0, add, 0); pthread_join(t, 0); add(0); }");
    put("class/b-clash.cpp",
        "extern \"C\" int puts(const char *);\nextern \"C\" void free(void *) {}\n"
        "int main() { puts(\"3\"); }");
    put("class/c-missing.cpp", "int gone();\nint main() { return gone(); }");
    Result result = EXPECT_STATUS(GAUNTLET_AS(own, "grade", "sum", "class", "--json"), 1);
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.verdict", "AC");
    EXPECT_IN(at(result, "submissions.2.message"), "undefined reference to `gone()'");
    if (TOOL("sh", "-c", "command -v ld.gold").status == 0)
        EXPECT_STATUS(TOOL("grep", "-rq", "--include=program", "gold-version", "cache"), 0);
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
