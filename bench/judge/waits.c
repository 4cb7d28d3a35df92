/* The waits that people feel: compiling C++, Python, large cases, and the audit of a contest. */
#include "bench.h"

#include "base/files.h"

#include <stdio.h>
#include <unistd.h>

#define LIST "n; a[n]; where; 1 <= n <= 2e5; -1e9 <= a <= 1e9"

/* The largest sum of a run. It is wrong if it starts from 0. */
static void write_runs(const char *path, const char *start, int mark)
{
    write_file(path,
               "#include <bits/stdc++.h>\nusing namespace std;\nint main() "
               "{\nios::sync_with_stdio(false); int n; cin >> n; vector<long long> a(n);\nfor "
               "(auto &x : a) cin >> x;\nlong long best = %s, here = 0;\nfor (auto x : a) here = "
               "max(x, here + x), best = max(best, here);\ncout << best << endl;\n} // %d\n",
               start, mark);
}

static double compile_cpp(const char *source)
{
    return measure(0, WORDS("g++", "-O2", "-std=gnu++20", "-o", "bare", source)).seconds;
}

void bench_edit(void)
{
    double edited[ROUNDS], cold[ROUNDS], bare[ROUNDS];

    write_file("one/1.in", "1\n5\n");
    write_file("one/1.ans", "5\n");
    write_runs("right.cpp", "LLONG_MIN", 0);
    for (int i = 0; i < ROUNDS; i++) {
        folder_remove("cache");
        cold[i] =
            JUDGE(0, "grade", "--cases", "one", "right.cpp").seconds / compile_cpp("right.cpp");
    }
    report("grade one bits/stdc++.h file from cold, against bare g++", median(cold), "x", NO_TARGET,
           0);
    for (int i = -1; i < ROUNDS; i++) {
        write_runs("my.cpp", "0", i);
        double seconds =
            JUDGE(1, "stress", "--input", LIST, "--ref", "right.cpp", "my.cpp", "--seed", "1")
                .seconds;
        bare[MAX(i, 0)] = compile_cpp("my.cpp");
        edited[MAX(i, 0)] = seconds / bare[MAX(i, 0)];
    }
    report("edit it and stress it to a shrunk answer, against bare g++", median(edited), "x",
           AT_MOST, 0.25);
    report_detail("a bare compile takes %.2f s", median(bare));
}

/* The bare side is ten of the compiles on all cores, before and after, scaled up. */
void bench_cpp_class(void)
{
    enum { STUDENTS = 100, SAMPLED = 10 };
    AUTO(Text) bare = text_format(
        "seq %d | xargs -P \"$(nproc)\" -I{} g++ -O2 -std=gnu++20 -o bare{} class/s{}.cpp",
        SAMPLED);

    write_file("one/1.in", "2\n-5 7\n");
    write_file("one/1.ans", "7\n");
    for (int i = 1; i <= STUDENTS; i++) {
        AUTO(Text) path = text_format("class/s%d.cpp", i);
        write_runs(path, "LLONG_MIN", i);
    }
    double before = measure(0, WORDS("sh", "-c", bare)).seconds,
           graded = JUDGE(0, "grade", "--cases", "one", "class").seconds;
    double compiles =
        (before + measure(0, WORDS("sh", "-c", bare)).seconds) / 2 * STUDENTS / SAMPLED;
    report("grade 100 bits/stdc++.h files from cold, against bare g++", graded / compiles, "x",
           AT_MOST, 0.4);
    report_detail("%.1f s against %.1f s", graded, compiles);
}

void bench_python(void)
{
    enum { LOOPED = 20 };
    static const char solution[] = "input()\nprint(sum(map(int, input().split())))\n";
    double gain[ROUNDS], rate[ROUNDS];

    write_file("gen.py", "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, "
                         "9)\nprint(n)\nprint(*(random.randint(1, 10**9) for _ in range(n)))\n");
    write_file("ref.py", "%s", solution);
    write_file("my.py", "%s# Mine.\n", solution);
    /* The interpreter itself, past any shim that would slow the loop. */
    measure(0, WORDS("sh", "-c", "python3 -c 'import sys; print(sys.executable)' >python"));
    write_file("loop.sh",
               "read -r p <python\nfor i in $(seq %d); do \"$p\" gen.py \"$i\" >in && \"$p\" "
               "ref.py <in >ans && \"$p\" my.py <in >out && cmp -s ans out || exit 1; done\n",
               LOOPED);
    JUDGE(0, "stress", "--gen", "gen.py", "--ref", "ref.py", "my.py", "--count", "1");
    for (int i = 0; i < ROUNDS; i++) {
        rate[i] = cycles_a_second(JUDGE(0, "stress", "--gen", "gen.py", "--ref", "ref.py", "my.py",
                                        "--time", "3s", "--json"));
        gain[i] = rate[i] / (LOOPED / measure(0, WORDS("sh", "loop.sh")).seconds);
    }
    report("stress cycles with three Python programs, against a shell loop", median(gain), "x",
           AT_LEAST, 50);
    report_detail("%.0f a second, on all cores", median(rate));
}

void bench_large(void)
{
    double cost[ROUNDS], memory = 0;

    write_file("large/1.in", "%s", "");
    measure(0,
            WORDS("sh", "-c", "seq 100000000 109999999 >large/1.in && cp large/1.in large/1.ans"));
    write_file("copy.c", "#include <stdio.h>\nchar a[65536];\nint main() { for (size_t n; (n = "
                         "fread(a, 1, sizeof a, stdin));) fwrite(a, 1, n, stdout); }\n");
    compile_bare("copy.c", "copy");
    for (int i = 0; i < ROUNDS; i++) {
        Measurement graded =
            JUDGE(0, "grade", "--cases", "large", "copy.c", "--output-limit", "200MiB");
        remove("out");
        cost[i] =
            graded.seconds /
            measure(0, WORDS("sh", "-c", "./copy <large/1.in >out && cmp out large/1.ans")).seconds;
        memory = i ? MAX(memory, graded.memory_mib) : 0; /* The first round has the compiler's. */
    }
    report("grade a case with 100 MB in and out, against a run and cmp", median(cost), "x", AT_MOST,
           2);
    report("peak memory of that", memory, " MiB", AT_MOST, 32);
}

/* Each problem has two solutions in C++, of which one is wrong where no stored case looks. */
void bench_audit(void)
{
    enum { PROBLEMS = 12, SEARCH_SECONDS = 5 };
    AUTO(Text) search_time = text_format("%ds", SEARCH_SECONDS);
    AUTO(Buf) config = {0};

    unlink("submissions"); /* A link into the repository, which must not be written to. */
    for (int i = 0; i < PROBLEMS; i++) {
        AUTO(Text) right = text_format("submissions/p%d/accepted/right.cpp", i);
        AUTO(Text) wrong = text_format("submissions/p%d/accepted/wrong.cpp", i);
        AUTO(Text) input = text_format("cases/p%d/1.in", i);
        AUTO(Text) answer = text_format("cases/p%d/1.ans", i);
        write_runs(right, "-2e18", i);
        write_runs(wrong, "0", i);
        write_file(input, "3\n1 -5 2\n");
        write_file(answer, "2\n");
        buf_printf(&config, "  p%d: {input: '" LIST "', reference: %s}\n", i, right);
    }
    write_file("config.yaml", "problems:\n%s", buf_text(&config));
    JUDGE(0, "verify");
    double plain = JUDGE(0, "verify").seconds;
    double searched = JUDGE(1, "verify", "--search", search_time).seconds;
    report("verify --search on twelve problems, less plain verify, against the search time",
           (searched - plain) / SEARCH_SECONDS, "x", AT_MOST, PROBLEMS);
    report_detail("%.1f s with --search %s, and %.1f s without", searched, search_time, plain);
}
