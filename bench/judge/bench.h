/* Every figure is a ratio of two measurements that alternate within this run. */
#pragma once

#include "base/json.h"
#include "harness/process.h"

enum { ROUNDS = 5 };

/* The current folder is a scratch workspace with links to generator/, reference/ and submissions/.
 */
extern const char *repository, *build_folder, *judge;

/* measure.c */
typedef struct {
    double seconds;
    double memory_mib;
    json_t *json; /* Of a small report. Valid until the next measurement. */
} Measurement;

/* Stops the benchmark if the exit status is not the one expected. */
Measurement measure(int status, const char *const *arguments);
#define JUDGE(status, ...) measure(status, WORDS(judge, __VA_ARGS__))
/* vfork, exec and wait on every .in file of the folder, with the output thrown away. */
double spawn_bare(const char *program, const char *folder, size_t *count);
double spawns_a_second(const char *program, const char *folder);
/* Of `stress --json`. Only a different input on which both programs ran counts as a cycle. */
double cycles_a_second(Measurement search);
/* With the flags that the judge uses. */
#define BARE_COMPILE(source, program)                                                              \
    WORDS("gcc", "-O2", "-std=gnu17", "-DONLINE_JUDGE", "-static", "-pipe", "-o", program, source, \
          "-lm", "-pthread")
void compile_bare(const char *source, const char *program);
double median(double values[ROUNDS]);
void write_file(const char *path, const char *format, ...) PRINTF(2);
/* A workspace whose problem `bench` has the doors programs and this plan. */
void write_doors_config(const char *tests);
/* The repository's own configuration, and a copy of one problem's cases. */
void use_bundled(const char *problem);

typedef enum { AT_MOST, AT_LEAST, NO_TARGET } Bound;

void report(const char *what, double value, const char *unit, Bound bound, double target);
/* The measurements behind the line above. */
void report_detail(const char *format, ...) PRINTF(1);
extern int missed_targets;

#define SOLUTION "submissions/doors/accepted/bfs.c"

void bench_grade(void), bench_gen(void), bench_scale(void), bench_load(void); /* grading.c */
void bench_stress(void), bench_shrink(void);                                  /* stress.c */
void bench_cycle(void), bench_jobs(void), bench_endurance(void);              /* cycle.c */
void bench_afl(void), bench_description(void), bench_rules(void);
void bench_edit(void), bench_cpp_class(void), bench_python(void), bench_large(void); /* waits.c */
void bench_audit(void);                                                              /* waits.c */
void bench_mutate(void), bench_class(void);                                          /* builds.c */
