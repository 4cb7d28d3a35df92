/* The search engine without processes: a problem whose programs are functions, and a clock that
 * only their runs move. There is one lab at a time. */
#pragma once

#include "search/engine/budget.h"
#include "search/engine/oracle.h"
#include "search/engine/subject.h"

/* It gets the input's numbers. AC stands for ending by itself, whatever it has printed. */
typedef Verdict LabFunction(const Numbers *input, int64_t *printed);

typedef struct {
    Subject subject;
    LabFunction *function;
    LabFunction *when_forked;   /* If its quick runs differ. */
    LabFunction *when_in_place; /* If it can be run so. */
    int64_t runs;
    Sampler sampler;
    char name[16];
} LabProgram;

typedef struct {
    Arena arena;
    Host host;
    Problem problem;
    Roles roles;
    Oracle oracle;
    LabFunction *reference;
    LabProgram *reference_in_place; /* Or NULL. Only its `when_in_place` is used. */
    bool (*validator)(const Numbers *input, const CaseSettings *settings); /* Or NULL. */
    int64_t run_time; /* A millisecond at first. */
} Lab;

/* `settings` are a problem's, as in config.yaml. No program that they name is started. */
Lab *lab_open(const char *settings, LabFunction *reference);
/* It lives as long as the lab. */
LabProgram *lab_program(LabFunction *function);
int64_t lab_now(void);
Budget lab_budget(int64_t time);
/* The text as an input that has been validated and, if it is valid, solved. */
Evaluation lab_input(const char *text);

/* Programs for a count and then a list: its sum, and one more than that. */
LabFunction sum, always_wrong;
