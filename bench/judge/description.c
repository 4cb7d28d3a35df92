#include "bench.h"

#include "base/blob.h"
#include "base/clock.h"
#include "description/generate/generate.h"
#include "description/parse.h"
#include "description/validate.h"
#include "description/write.h"

#include <sys/wait.h>
#include <unistd.h>

#define TREE(limit)                                                     \
    "n q; n - 1 times: u v w; q times: a b; where; 1 <= n, q <= " limit \
    "; 1 <= u, v, a, b <= n; 1 <= w <= 1e9; tree(u, v)"

static bool generate_and_validate(const char *text)
{
    AUTO(Arena) arena = {0};
    AUTO(Instance) made = {0};
    AUTO(Blob) stored = {0};
    AUTO(Buf) input = {0};
    const Description *description;
    Error err;
    bool is_valid = false;

    if (description_parse((DescriptionText){text, "tree", {1, 1}}, NULL, &arena, &description,
                          &err) &&
        description_generate(fill_plan_make(description), (Draw){"random", 1, 100}, &made, NULL,
                             &err)) {
        AUTO(Instance) read = instance_new(description);
        instance_write(&made, &input);
        blob_take(&stored, &input);
        is_valid = description_validate(&read, blob_view(&stored), NULL);
    }
    return is_valid;
}

/* In a new process, whose memory is as fresh as the programs' is. */
static double time_description(const char *text)
{
    int64_t started = clock_now();
    pid_t child = fork();
    int status = 1;

    if (!child)
        _exit(!generate_and_validate(text));
    if (waitpid(child, &status, 0) != child || status)
        report("a generated tree is invalid", 1, "", AT_MOST, 0);
    return to_seconds(clock_now() - started);
}

static void compare_with_programs(void)
{
    AUTO(Text) generator = path_join(repository, "bench/peers/tree_generator.cpp");
    AUTO(Text) validator = path_join(repository, "bench/peers/tree_validator.cpp");
    double cost[ROUNDS], growth[ROUNDS], own[ROUNDS];

    measure(0, WORDS("g++", "-O2", "-o", "generate", generator));
    measure(0, WORDS("g++", "-O2", "-o", "validate", validator));
    for (int i = 0; i < ROUNDS; i++) {
        own[i] = time_description(TREE("2e5"));
        cost[i] = own[i] /
                  measure(0, WORDS("sh", "-c", "./generate 200000 >tree.in && ./validate <tree.in"))
                      .seconds;
        growth[i] = time_description(TREE("2e6")) / own[i];
    }
    report("generate and validate a tree, against C++ programs", median(cost), "x", AT_MOST, 1);
    report_detail("%.0f ms for 200,000 vertices and as many queries", 1e3 * median(own));
    report("ten times that tree", median(growth), "x", AT_MOST, 11);
}

static void shrink_tree(void)
{
    enum { VERTICES = 50000 };
    static const char program[] =
        "#include <stdio.h>\nint d[99999], n, q, u, v, w;\nint main() { scanf(\"%%d%%d\", &n, &q); "
        "while (--n) scanf(\"%%d%%d%%d\", &u, &v, &w), d[u]++, d[v]++;\nwhile (q--) "
        "scanf(\"%%d%%d\", &u, &v), printf(\"%%d\\n\", d[u] > %d ? 0 : d[u] + d[v]); }\n";
    AUTO(Text) size = text_format("./generate %d >tree.in", VERTICES);
    AUTO(Buf) small = {0};
    Error err;
    Str token;
    int tokens = 0;

    write_file("right.c", program, VERTICES);
    write_file("wrong.c", program, 3);
    measure(0, WORDS("sh", "-c", size));
    const char *description = TREE("2e5");
    Measurement shrunk = JUDGE(1, "shrink", "--input", description, "--ref", "right.c", "wrong.c",
                               "tree.in", "--out", "small.in");
    file_read("small.in", 16 * MIB, &small, &err);
    for (Str rest = buf_view(&small); str_token(&rest, &token);)
        tokens++;
    report("shrink a tree of 50,000 vertices and queries, from cold", shrunk.seconds, " s", AT_MOST,
           10);
    report("tokens left, where 16 are needed", tokens, "", AT_MOST, 20);
}

void bench_description(void)
{
    compare_with_programs();
    shrink_tree();
}
