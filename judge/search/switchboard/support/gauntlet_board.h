/* What stands in front of each file of a switchboard in C or C++. It must compile in every standard
 * of both, and names nothing that the author might. compiled_text.c defines the constants. The
 * variables are weak, so that all files share them. */
#ifndef GAUNTLET_BOARD
#define GAUNTLET_BOARD

/* Steps and probes are also put into functions that the compiler may run. */
#if defined __cplusplus && (__GNUC__ >= 9 || defined __clang__)
#define GAUNTLET_RUNS (!__builtin_is_constant_evaluated())
#else
#define GAUNTLET_RUNS 1
#endif
#define GAUNTLET_STEP (GAUNTLET_RUNS && --gauntlet_run.stint < 0 && gauntlet_refuel())
#define GAUNTLET_PROBE(line) (GAUNTLET_RUNS && gauntlet_run.traces && gauntlet_arrive(line))

struct gauntlet_setting {
    __INT64_TYPE__ fuel;
    int traces, sites[GAUNTLET_SWITCHES], edits[GAUNTLET_SWITCHES];
};

/* The fuel is spent in stints, each as long as all before it. */
__attribute__((weak)) struct gauntlet_state {
    __INT64_TYPE__ stint, given, fuel;
    int has_started, traces, trail, doublings;
} gauntlet_run = {0, 0, 0, 0, 0, 0, 0};
/* For each site, the edit that is on there, from 1. */
__attribute__((weak)) int gauntlet_on[GAUNTLET_SITES + 1] = {0};
__attribute__((weak)) char gauntlet_reached[GAUNTLET_LINES + 1] = {0};

extern long gauntlet_call(long, ...) __asm__("syscall");

static void gauntlet_mark(int number)
{
    int mark[3] = {GAUNTLET_MARK_HEAD, GAUNTLET_MARK_TAIL, 0};

    mark[2] = number;
    gauntlet_call(GAUNTLET_WRITE, (long)gauntlet_run.trail, mark, sizeof mark);
}

static int gauntlet_arrive(int line)
{
    if (!gauntlet_reached[line])
        gauntlet_mark(line);
    gauntlet_reached[line] = 1;
    return 0;
}

static int gauntlet_refuel(void)
{
    __INT64_TYPE__ left = gauntlet_run.fuel - gauntlet_run.given;
    __INT64_TYPE__ more = gauntlet_run.given + 1 < left ? gauntlet_run.given + 1 : left;

    if (more <= 0)
        gauntlet_call(GAUNTLET_EXIT, 99L);
    if (gauntlet_run.traces)
        gauntlet_mark(-++gauntlet_run.doublings);
    gauntlet_run.given += more;
    gauntlet_run.stint = more - 1;
    return 0;
}

__attribute__((constructor(101))) static void gauntlet_start(void)
{
    struct gauntlet_setting setting;
    int i;

    if (gauntlet_run.has_started++)
        return;
    if (gauntlet_call(GAUNTLET_READ, 0L, &setting, sizeof setting) != sizeof setting)
        gauntlet_call(GAUNTLET_EXIT, 98L);
    gauntlet_run.fuel = setting.fuel;
    gauntlet_run.traces = setting.traces;
    gauntlet_run.trail = setting.traces && GAUNTLET_REOPENS ? gauntlet_call(GAUNTLET_DUP, 1L) : 1;
    for (i = 0; i < GAUNTLET_SWITCHES && setting.edits[i]; i++)
        gauntlet_on[setting.sites[i]] = setting.edits[i];
}

#endif
