/* A program may not start a process. What happens after the refusal must not hide it. */
#include "harness/harness.h"

#define C(body)                                                                                    \
    "gcc", "a.c",                                                                                  \
        "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n" \
        "int main(void) { " body " }"
/* Long past the limit, but not for ever. */
#define SPIN "alarm(20); for (volatile int i = 0; !i;) {}"

static const struct {
    const char *name, *verdict, *tool, *file, *text;
} PROGRAMS[] = {
    {"it tries until it has one", "RE", C("alarm(20); while (fork() < 0) {}")},
    {"it waits for its child's pipe", "RE",
     C("int p[2]; char c; alarm(20); pipe(p); if (!fork()) _exit(0); read(p[0], &c, 1);")},
    {"it spins until its child is done", "RE", C("if (!fork()) _exit(0); " SPIN)},
    {"it calls the kernel itself", "RE",
     C("if (!syscall(SYS_clone, 17, 0, 0, 0, 0)) _exit(0); " SPIN)},
    {"it keeps calling system", "RE", C("alarm(20); while (system(\"true\")) {}")},
    {"it sleeps until a command has worked", "RE",
     C("for (int i = 0; i < 20 && system(\"true\"); i++) sleep(1);")},
    {"a command was to print the answer", "WA", C("system(\"echo 3\");")},
    {"it reads from a command", "RE", C("putchar(getc(popen(\"echo 3\", \"r\")));")},
    {"it is slow after clearing the screen", "TLE", C("system(\"cls\"); " SPIN)},
    {"it pauses at its end", "AC", C("puts(\"3\"); system(\"pause\");")},
    {"it does without", "AC", C("if (fork() < 0) puts(\"3\");")},
    {"Python waits for a process that a thread was to start", "RE", "python3", "a.py",
     "import os, threading\ndone = threading.Event()\ndef start():\n    try: os.fork() or "
     "os._exit(0)\n    except OSError: return\n    done.set()\n"
     "threading.Thread(target=start).start()\ndone.wait(20)\n"},
};

TABLE(the_verdict_names_the_refused_process, PROGRAMS)
{
    need(row->tool);
    make_sum("    time_limit: 100ms\n");
    put(row->file, row->text);
    Result result = GAUNTLET("grade", "sum", row->file, "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    if (result.status)
        EXPECT_IN(at(result, "submissions.0.message"), "It tries to start a process");
}

TEST(the_attempt_is_seen_without_namespaces_and_only_in_its_own_run)
{
    make_sum("");
    put("cases/sum/2.in", "2 2\n");
    put("cases/sum/2.ans", "4\n");
    put("a.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) { if (getchar() == '1' && "
               "!fork()) _exit(0); }");
    EXPECT_STATUS(GAUNTLET_AS((Launch){.host = HOST_WITHOUT_NAMESPACES}, "grade", "sum", "a.c",
                              "-j1", "--junit", "r.xml"),
                  1);
    const char *report = slurp("r.xml"), *second = strstr(report, "name=\"2\"");
    assert_non_null(second);
    EXPECT_IN(report, "It tries to start a process");
    EXPECT_NOT_IN(second, "It tries to start a process");
}

TEST(a_program_that_only_mentions_fork_is_not_blamed_for_it)
{
    make_sum("");
    put("a.c", "int fork(void) { return 0; }\nint main(void) { return fork(); }");
    EXPECT_NOT_IN(EXPECT_EXIT(1, "grade", "sum", "a.c").out, "start a process");
}

TEST(a_reference_that_was_refused_a_process_gives_no_answer)
{
    put("config.yaml", "problems:\n  sum: {reference: ref.c}\n");
    put("cases/sum/1.in", "1 2\n");
    put("ref.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) { puts(fork() ? \"\" : \"3\"); }");
    EXPECT_IN(EXPECT_EXIT(2, "gen", "sum").err, "starts processes");
    assert_false(path_exists("cases/sum/1.ans"));
}
