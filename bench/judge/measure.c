#include "bench.h"

#include "base/clock.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int missed_targets;

static _Noreturn void stop(const char *message)
{
    fprintf(stderr, "bench: %s\n", message);
    exit(2);
}

Measurement measure(int status, const char *const *arguments)
{
    static json_t *json;

    json_decref(json); /* First, because a child starts out with this process's peak memory. */
    AUTO(Ending) ending = process_finish(process_start((Launch){0}, arguments));
    if (ending.status != status) {
        fprintf(stderr, "%s %s: exit status %d\n%.2000s", arguments[0], arguments[1], ending.status,
                buf_text(&ending.out));
        stop(buf_text(&ending.err));
    }
    json = ending.out.length < MIB ? json_loadb(buf_text(&ending.out), ending.out.length, 0, NULL)
                                   : NULL;
    return (Measurement){to_seconds(ending.wall), (double)ending.memory_kib / KIB, json};
}

static void spawn_once(const char *program, int input, int output)
{
    pid_t pid =
        vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork): it is the yardstick. */
    int status;

    if (pid == 0) {
        dup2(input, STDIN_FILENO); /* NOLINT(clang-analyzer-unix.Vfork) */
        dup2(output, STDOUT_FILENO);
        execl(program, program, NULL);
        _exit(127);
    }
    if (waitpid(pid, &status, 0) != pid || (WIFEXITED(status) && WEXITSTATUS(status) == 127))
        stop("a bare spawn failed");
}

double spawn_bare(const char *program, const char *folder, size_t *count)
{
    AUTO(Strings) names = {0};
    AUTO(Fd) null = open("/dev/null", O_WRONLY | O_CLOEXEC);
    AUTO(Fd) cases = open(folder, O_RDONLY | O_CLOEXEC);
    Error err;

    if (!folder_list(folder, &names, &err))
        stop(err.message);
    int64_t started = clock_now();
    *count = 0;
    FOR_EACH (name, &names) {
        if (!text_ends_with(*name, ".in"))
            continue;
        AUTO(Fd) input = openat(cases, *name, O_RDONLY | O_CLOEXEC);
        spawn_once(program, input, null);
        ++*count;
    }
    return to_seconds(clock_now() - started);
}

double spawns_a_second(const char *program, const char *folder)
{
    size_t count;
    double seconds = spawn_bare(program, folder, &count);

    return (double)count / seconds;
}

double cycles_a_second(Measurement search)
{
    double compared =
        json_number_value(json_object_get(json_object_get(search.json, "evidence"), "compared"));

    if (compared <= 0)
        stop("a search compared no input");
    return compared / search.seconds;
}

void compile_bare(const char *source, const char *program)
{
    measure(0, BARE_COMPILE(source, program));
}

static int value_order(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double values[ROUNDS])
{
    qsort(values, ROUNDS, sizeof *values, value_order);
    return values[ROUNDS / 2];
}

void write_file(const char *path, const char *format, ...)
{
    AUTO(Text) parent = path_parent(path);
    AUTO(Buf) text = {0};
    va_list arguments;
    Error err;

    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    unlink(path);
    if (!folder_make(parent, &err) || !file_create(AT_FDCWD, path, buf_view(&text), 0644, &err))
        stop(err.message);
}

void write_doors_config(const char *tests)
{
    write_file("config.yaml",
               "problems:\n  bench:\n    generator: [generator/doors, reference/doors/search.c]\n"
               "    reference: [reference/doors, generator/doors/map.c]\n    tests: [%s]\n",
               tests);
}

void use_bundled(const char *problem)
{
    AUTO(Text) config = path_join(repository, "config.yaml");
    AUTO(Text) cases = text_format("%s/cases/%s", repository, problem);

    measure(0, WORDS("cp", config, "."));
    measure(0, WORDS("mkdir", "-p", "cases"));
    measure(0, WORDS("cp", "-R", cases, "cases"));
}

void report(const char *what, double value, const char *unit, Bound bound, double target)
{
    bool met = bound == NO_TARGET || (bound == AT_MOST ? value <= target : value >= target);

    missed_targets += !met;
    printf("%-60s %8.*f%s", what, value == (double)(long)value || value >= 100 ? 0 : 2, value,
           unit);
    if (bound != NO_TARGET)
        printf("%*s at %s %g: %s", (int)(8 - strlen(unit)), "", bound == AT_MOST ? "most" : "least",
               target, met ? "met" : "MISSED");
    putchar('\n');
    fflush(stdout);
}

void report_detail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fputs("    ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}
