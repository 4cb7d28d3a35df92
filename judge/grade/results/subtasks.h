/* A problem's groups as subtasks: what each allows, and how that is known. */
#pragma once

#include "grade/results/score.h"

/* What keeps an input that breaks a subtask's promise out of it. */
typedef enum {
    GUARD_NONE,
    GUARD_RULES,     /* Its `where`. */
    GUARD_ARGUMENTS, /* The validators get others for it than for some other group. */
    GUARD_WIDEST,    /* It takes every valid input, so it needs nothing. */
} SubtaskGuard;

typedef struct {
    const Group *group;
    CaseSettings settings; /* Of the cases that are most its own, with no other group's rules. */
    size_t count, largest; /* Of its stored cases; the second in bytes. */
    SubtaskGuard guard;
    /* One with the same validator arguments, of which this one may be a narrower part; or NULL. */
    const Group *twin;
} Subtask;

typedef struct {
    const Problem *problem;
    const CaseSet *cases;
    Scheme scheme;
    size_t *sizes;              /* Of each case's input. */
    Subtask items[MOST_GROUPS]; /* One for each group of the scheme. */
    size_t count;
} Subtasks;

/* It borrows both. */
void subtasks_open(Subtasks *subtasks, const Problem *problem, const CaseSet *cases);
/* A bit for each that would count a case of that name. */
uint64_t subtasks_counting(const Subtasks *subtasks, const char *name);
/* Whether `outer` counts every stored case of `inner`. */
bool subtask_includes(const Subtasks *subtasks, size_t outer, size_t inner);
/* Those under which an input is valid in the group, or else the folder of cases, of that name. */
bool subtasks_find_settings(const Subtasks *subtasks, const char *name, CaseSettings *settings,
                            Error *err);
void subtasks_free(Subtasks *subtasks);
DEFINE_AUTO(Subtasks, subtasks_free)
