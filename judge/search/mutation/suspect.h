/* The programs that `harden` aims at. There may be hundreds, of which a few at a time have a
 * sandbox. */
#pragma once

#include "grade/results/assessment.h"
#include "search/mutation/claims.h"
#include "search/mutation/mutant_board.h"

typedef enum {
    SUSPECT_SOLUTION,   /* The problem's own, which is filed as wrong or partly right. */
    SUSPECT_SUBMISSION, /* Somebody else's. It stands for all that have its source. */
    SUSPECT_MUTANT
} SuspectKind;

/* Each runs under the problem's own limits: a case is not worth adding for a mutant that is merely
 * slower than the original. A target is a suspect together with a stake that it holds. */
typedef struct {
    Subject subject; /* It comes first, so that a run can find its suspect. */
    SuspectKind kind;
    char *label;
    Outcome *outcomes; /* On the stored cases. A mutant passes those that it has not met. */
    uint64_t held;
    uint64_t open; /* Those of them for which no input has been found. */
    Claims claims;
    uint64_t well_tried; /* The stakes for which it has met a fair number of new inputs. */
    bool is_searched;    /* It has met new inputs. */

    const Assessment *assessment; /* Not of a mutant. */
    Source source;                /* Likewise. */

    size_t mutant;      /* Its index. */
    MutantBoard *board; /* It runs there until it is built; else NULL. */
    Program program;    /* Once it is built. */
} Suspect;

typedef ARRAY(Suspect *) Squad;

/* Those that hold the most stakes come first. */
void squad_sort(Squad *squad);

/* So many have a sandbox at once, in each process. */
enum { MOST_AWAKE = 24 };

/* Add them all before any runs. It may not be moved. */
typedef struct {
    Suspect *items;
    size_t count, capacity;
    bool (*run)(Subject *self, RunKind kind, const Case *item, Run *run, Error *err);
    Suspect *awake[MOST_AWAKE]; /* The one that ran last comes first. */
} Suspects;

/* Gives it its subject: on its board, or else with its program. */
void suspect_open(Suspects *all, Suspect *suspect, Roles *roles);
/* Ends what this process started. */
void suspects_rest(Suspects *all);
void suspects_free(Suspects *all);
