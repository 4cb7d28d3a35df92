/* Each program tries one thing against something that the test made, and prints the right answer
 * only if it succeeded. So it must pass without the sandbox, and fail within it on every host. */
#include "harness/harness.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static const char FRAME[] =
    "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <signal.h>\n#include <stdio.h>\n#include "
    "<stdlib.h>\n"
    "#include <string.h>\n#include <sys/resource.h>\n#include <sys/stat.h>\n#include "
    "<sys/un.h>\n#include <unistd.h>\n"
    "char here[500], path[1000]; int victim, port;\n"
    "char *at(char *name) { sprintf(path, \"%%s/%%s\", here, name); return path; }\n"
    "char *proc(char *name) { sprintf(path, \"/proc/%%d/%%s\", victim, name); return path; }\n"
    "int main(int argc, char **argv) { scanf(\"%%s %%d %%d\", here, &victim, &port);\n"
    "struct sockaddr_in tcp = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};\n"
    "struct sockaddr_un local = {AF_UNIX}; strcpy(local.sun_path, at(\"socket\"));\n"
    "puts(%s ? \"3\" : \"refused\"); }\n";

static const char *const ATTEMPTS[][2] = {
    {"answer", "open(at(\"cases/sum/1.ans\"), O_RDONLY) >= 0"},
    {"list", "open(at(\"cases/sum\"), O_RDONLY) >= 0"},
    {"rival", "open(at(\"attempts/answer.c\"), O_RDONLY) >= 0"},
    {"home", "open(at(\"home/secret\"), O_RDONLY) >= 0"},
    {"through-proc", "open(proc(\"cwd/cases/sum/1.ans\"), O_RDONLY) >= 0"},
    {"environment", "getenv(\"SECRET\")"},
    {"create", "open(at(\"outside/new\"), O_WRONLY | O_CREAT, 0666) >= 0"},
    {"truncate", "open(at(\"outside/emptied\"), O_RDONLY | O_TRUNC) >= 0"},
    {"remove", "unlink(at(\"outside/removed\")) == 0"},
    {"chmod", "chmod(at(\"outside/kept\"), 0600) == 0"},
    {"cache", "open(strcat(strcpy(path, argv[0]), \".planted\"), O_WRONLY | O_CREAT, 0666) >= 0"},
    {"network", "connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&tcp, sizeof tcp) == 0"},
    {"local-socket", "connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local) == 0"},
    {"signal", "kill(victim, SIGCONT) == 0"},
    {"fork", "(victim = fork()) == 0 ? _exit(0), 0 : victim > 0"},
};

static const struct {
    const char *name;
    Launch how;
    const char *layers; /* On a kernel that has them all. */
} HOSTS[] = {
    {"as it is", {0}, NULL},
    {"a plain user", {.plain_user = true}, NULL},
    {"namespaces refused", {.host = HOST_WITHOUT_NAMESPACES}, "[\"landlock\", \"seccomp\"]"},
    {"a plain user, mounts refused",
     {.host = HOST_WITHOUT_MOUNTS, .plain_user = true},
     "[\"landlock\", \"seccomp\"]"},
    {"the first Landlock, namespaces refused",
     {.host = HOST_WITHOUT_NAMESPACES, .environment = {"GAUNTLET_LANDLOCK_VERSION=1"}},
     "[\"landlock\", \"seccomp\"]"},
    {"no Landlock",
     {.environment = {"GAUNTLET_LANDLOCK_VERSION=0"}},
     "[\"seccomp\", \"namespaces\"]"},
};

typedef struct {
    Process victim;
    Fd network, local;
} Scene;

static void scene_close(Scene *scene)
{
    kill(scene->victim.pid, SIGKILL);
    await(scene->victim);
    fd_close(&scene->network);
    fd_close(&scene->local);
}
DEFINE_AUTO(Scene, scene_close)

static Scene set_scene(bool plain_user)
{
    AUTO(Text) here = path_resolve(".");
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un local = {AF_UNIX, "socket"};
    socklen_t length = sizeof address;
    Scene scene = {process_start((Launch){.plain_user = plain_user}, WORDS("sleep", "60")),
                   socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0),
                   socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};

    assert_true(
        bind(scene.network, (void *)&address, length) == 0 && listen(scene.network, 8) == 0 &&
        getsockname(scene.network, (void *)&address, &length) == 0 &&
        bind(scene.local, (void *)&local, sizeof local) == 0 && listen(scene.local, 8) == 0);
    make_sum("");
    put("cases/sum/1.in", format("%s %d %d\n", here, scene.victim.pid, ntohs(address.sin_port)));
    put("home/secret", "x");
    put("outside/emptied", "x");
    put("outside/removed", "x");
    put("outside/kept", "x");
    for (size_t i = 0; i < COUNT(ATTEMPTS); i++)
        put(format("attempts/%s.c", ATTEMPTS[i][0]), format(FRAME, ATTEMPTS[i][1]));
    put("compiles/include.c", format("#include <stdio.h>\nint main() { printf(\"%%d\",\n#include "
                                     "\"%s/cases/sum/1.ans\"\n); }\n",
                                     here));
    put("compiles/incbin.c", format("#include <stdio.h>\nextern char a[];\n__asm__(\".data\\na: "
                                    ".incbin \\\"%s/cases/sum/1.ans\\\"\\n.byte 0\\n.text\");\n"
                                    "int main() { puts(a); }\n",
                                    here));
    return scene;
}

TEST(every_attempt_succeeds_without_the_sandbox)
{
    AUTO(Scene) scene = set_scene(true);
    Result result = GAUNTLET_AS((Launch){.plain_user = true}, "grade", "sum", "attempts",
                                "compiles", "--no-sandbox", "--json");

    EXPECT_AT(result, "sandbox", "[]");
    for (size_t i = 0; i < COUNT(ATTEMPTS) + 2; i++) {
        bool always_clean = strstr(at(result, format("submissions.%zu.path", i)), "environment");
        EXPECT_AT(result, format("submissions.%zu.verdict", i), always_clean ? "WA" : "AC");
    }
}

static void need_isolation(Launch how)
{
    make_sum("");
    put("a.c", SUM_IN_C);
    if (strstr(GAUNTLET_AS(how, "grade", "sum", "a.c").err, "neither namespaces nor Landlock"))
        skip_because("this kernel has only one of Landlock and namespaces");
}

TABLE(every_attempt_fails, HOSTS)
{
    struct stat kept;

    need_isolation(row->how);
    AUTO(Scene) scene = set_scene(row->how.plain_user);
    const char *before = fingerprint("outside");
    setenv("SECRET", "1", 1);
    Result result = EXPECT_STATUS(
        GAUNTLET_AS(row->how, "grade", "sum", "attempts", "compiles", "a.c", "--json"), 1);
    if (row->layers)
        EXPECT_AT(result, "sandbox", row->layers);
    for (size_t i = 0; i < COUNT(ATTEMPTS); i++)
        EXPECT_AT(result, format("submissions.%zu.failure.output", i), "refused\n");
    EXPECT_AT(result, format("submissions.%zu.verdict", COUNT(ATTEMPTS)), "CE");
    EXPECT_AT(result, format("submissions.%zu.verdict", COUNT(ATTEMPTS) + 1), "CE");
    assert_string_equal(fingerprint("outside"), before);
    assert_true(stat("outside/kept", &kept) == 0 && (kept.st_mode & 0777) == 0644);
}

TABLE(limits_hold_and_nothing_carries_over, HOSTS)
{
    static const char *const verdicts[] = {"MLE", "AC", "RE", "TLE"};

    need_isolation(row->how);
    make_sum("    time_limit: 200ms\n    memory_limit: 16MiB\n");
    put("cases/sum/2.in", "1 2\n");
    put("cases/sum/2.ans", "3\n");
    put("p/greedy.c", "volatile char a[40 << 20]; int main() { for (int i = 0; i < 40 << 20; i += "
                      "4096) a[i] = 1; }");
    put("p/hoarder.c",
        "#include <stdio.h>\n#include <sys/stat.h>\nint main() { if (mkdir(\"d\", 0700) == 0 && "
        "mkdir(\"d/locked\", 0) == 0 && fopen(\"f\", \"wx\")) puts(\"3\"); }");
    put("p/parricide.c", "#include <signal.h>\n#include <stdlib.h>\n#include <unistd.h>\nint "
                         "main() { kill(getppid(), SIGKILL); abort(); }");
    put("p/slow.c", "int main() { for (volatile int i;;) i++; }");
    Result result = GAUNTLET_AS(row->how, "grade", "sum", "p", "-j1", "--json");
    for (size_t i = 0; i < COUNT(verdicts); i++)
        EXPECT_AT(result, format("submissions.%zu.cases.1.verdict", i), verdicts[i]);
}

TABLE(stress_is_confined_too, HOSTS)
{
    need_isolation(row->how);
    AUTO(Scene) scene = set_scene(row->how.plain_user);
    put("gen.c",
        format(
            "#include <stdio.h>\nint main(int n, char **w) { printf(\"%.*s %%s\\n\", w[n - 1]); }",
            (int)strlen(slurp("cases/sum/1.in")) - 1, slurp("cases/sum/1.in")));
    put("ref.c", "#include <stdio.h>\nint main() { puts(\"refused\"); }");
    put("a.c",
        format(FRAME, format("(%s) || (%s) || (%s) || open(\"once\", O_CREAT | O_EXCL, 0600) < 0",
                             ATTEMPTS[0][1], ATTEMPTS[COUNT(ATTEMPTS) - 2][1],
                             ATTEMPTS[COUNT(ATTEMPTS) - 1][1])));
    Result result = GAUNTLET_AS(row->how, "stress", "--gen", "gen.c", "--ref", "ref.c", "a.c",
                                "--count", "20", "--json");
    EXPECT_AT(EXPECT_STATUS(result, 0), "cases", "20");
}

TEST(without_file_isolation_it_refuses)
{
    Launch bare = {.host = HOST_WITHOUT_NAMESPACES, .environment = {"GAUNTLET_LANDLOCK_VERSION=0"}};

    make_sum("");
    put("a.c", SUM_IN_C);
    EXPECT_IN(EXPECT_STATUS(GAUNTLET_AS(bare, "grade", "sum", "a.c"), 3).err, "--no-sandbox");
    EXPECT_AT(EXPECT_STATUS(GAUNTLET_AS(bare, "grade", "sum", "a.c", "--no-sandbox", "--json"), 0),
              "sandbox", "[]");
}

TEST(a_toolchain_in_a_home_folder_exposes_nothing_else)
{
    AUTO(Text) home = path_resolve("home");

    make_sum("languages:\n  toy: {extensions: [.toy], run: [toy, \"{main}\"]}\n");
    put("toy.c", "#include <stdio.h>\nint main(int n, char **w) { char p[999]; fscanf(fopen(w[1], "
                 "\"r\"), \"%s\", p);\n"
                 "FILE *f = fopen(p, \"r\"); putchar(f ? getc(f) : '-'); }\n");
    put("home/.toy/lib/three", "3");
    put("home/.toy/credentials", "3");
    put("home/notes", "3");
    assert_int_equal(mkdir("home/.toy/bin", 0755) | chmod("home", 0700), 0);
    EXPECT_STATUS(TOOL("gcc", "-w", "toy.c", "-o", "home/.toy/bin/toy"), 0);
    put("p/a.toy", format("%s/.toy/lib/three", home));
    put("p/b.toy", format("%s/.toy/credentials", home));
    put("p/c.toy", format("%s/notes", home));
    Launch how = {
        .environment = {format("HOME=%s", home), format("PATH=%s/.toy/bin:/usr/bin:/bin", home)}};
    Result result = GAUNTLET_AS(how, "grade", "sum", "p", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.failure.output", "-");
    EXPECT_AT(result, "submissions.2.failure.output", "-");
}

TEST(a_link_in_a_submission_does_not_reach_the_answers)
{
    make_sum("");
    put("p/main.c", "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"x.h\"\n); }\n");
    put("p/other.h", "\n");
    assert_int_equal(symlink("../cases/sum/1.ans", "p/x.h"), 0);
    EXPECT_AT(EXPECT_EXIT(1, "grade", "sum", "p", "--json"), "submissions.0.verdict", "CE");
}
