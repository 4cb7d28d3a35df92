/* From testlib's convention to the package format's. This follows the program's own code, in C or
 * in C++. A validator only has its exit status translated. A checker is called from here with
 * testlib's arguments, and its part marks are read from what it says, since _pc(N) exits with N.
 *
 * Two of a checker's flags are for this code. `--full-points=X` is what quitp gives for a full mark
 * on the case. With `--part-marks`, a part mark is accepted and has a score; else it is rejected.
 */
#undef int
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef ADAPTER_OUTPUT
#define ADAPTER_IS_CHECKER 1
#define ADAPTER_OUTPUT "/dev/stdin"
#define ADAPTER_FULL_POINTS 0
#endif

enum { ADAPTER_RIGHT = 42, ADAPTER_WRONG = 43, ADAPTER_FAILED = 1 };

static int adapter_count, adapter_part_marks;
static char **adapter_words;
static const char *adapter_folder;
static double adapter_case_points = -1;

extern int adapter_own_main(int count, char **words) __asm__("main");

static FILE *adapter_open(const char *name, const char *mode)
{
    char path[8192];

    snprintf(path, sizeof path, "%s/%s", adapter_folder, name);
    return fopen(path, mode);
}

/* The number on the last line of its message that has that form, or -1. */
static double adapter_find_mark(const char *form)
{
    FILE *message = adapter_open("judgemessage.txt", "r");
    char *line = NULL;
    size_t size = 0;
    double mark = -1, found;

    while (message && getline(&line, &size, message) >= 0)
        if (sscanf(line, form, &found) == 1)
            mark = found;
    return mark;
}

static int adapter_give_mark(double mark, double full)
{
    if (mark > full)
        return ADAPTER_FAILED;
    if (mark == full)
        return ADAPTER_RIGHT;
    if (mark == 0 || !adapter_part_marks)
        return ADAPTER_WRONG;
    FILE *score = adapter_open("score_multiplier.txt", "w");
    return score && fprintf(score, "%.15f\n", mark / full) > 0 && fclose(score) == 0
               ? ADAPTER_RIGHT
               : ADAPTER_FAILED;
}

static int adapter_checker_status(int status)
{
    double part = adapter_find_mark("partially correct (%lf"),
           points = adapter_find_mark("points %lf"), full = ADAPTER_FULL_POINTS;

    if (part >= 0 && part < 1e9 && (status == (int)part % 256 || status == ((int)part + 50) % 256))
        return adapter_give_mark(part, full > 0 ? full : 100);
    if (status == 7 && points >= 0) {
        if (adapter_case_points == 0)
            return ADAPTER_RIGHT;
        if (adapter_case_points > 0)
            full = adapter_case_points;
        if (full == 0)
            full = points > 1 ? 100 : 1;
        return adapter_give_mark(points, full);
    }
    if (status == 1 || status == 2 || status == 8)
        return ADAPTER_WRONG;
    return status == 0 ? ADAPTER_RIGHT : ADAPTER_FAILED;
}

static void adapter_translate(int status, void *unused)
{
    (void)unused;
    fflush(NULL);
    if (adapter_folder)
        _exit(adapter_checker_status(status & 255));
    if (ADAPTER_IS_CHECKER)
        _exit(ADAPTER_FAILED);
    _exit(status == 0 ? ADAPTER_RIGHT : ADAPTER_WRONG);
}

/* It is registered first, so it runs after the program's own handlers. */
__attribute__((constructor(101))) static void adapter_prepare(int count, char **words)
{
    adapter_count = count;
    adapter_words = words;
    on_exit(adapter_translate, NULL);
}

static int adapter_call_checker(void)
{
    char **words = adapter_words;
    int count = 4;

    if (!ADAPTER_IS_CHECKER || adapter_count < count)
        return 0;
    adapter_folder = words[3];
    words[3] = words[2];
    words[2] = (char *)ADAPTER_OUTPUT;
    for (int i = count; i < adapter_count; i++) {
        if (!strcmp(words[i], "--part-marks"))
            adapter_part_marks = 1;
        else if (sscanf(words[i], "--full-points=%lf", &adapter_case_points) != 1)
            words[count++] = words[i];
    }
    words[count] = NULL;
    FILE *message = adapter_open("judgemessage.txt", "w");
    if (!message || dup2(fileno(message), STDERR_FILENO) < 0)
        _exit(ADAPTER_FAILED);
    exit(adapter_own_main(count, words));
}

/* In C++, that must wait until the program's globals are made. */
#ifdef __cplusplus
__attribute__((unused)) static int adapter_started = adapter_call_checker();
#else
__attribute__((constructor)) static void adapter_start(void)
{
    adapter_call_checker();
}
#endif
