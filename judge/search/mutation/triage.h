/* Which of the mutants that pass every case are really wrong? */
#pragma once

#include "run/toolchain/build.h"
#include "search/engine/oracle.h"

typedef enum { SURVIVOR_WRONG, SURVIVOR_UNDEFINED, SURVIVOR_UNKNOWN, SURVIVOR_KINDS } SurvivorKind;

typedef struct {
    SurvivorKind kind;
    char evidence[256];
    char input[256]; /* Empty if it is longer; the evidence then has its recipe. */
} Triage;

/* A worker's fresh inputs, made when its first mutant survives. */
typedef struct {
    Oracle oracle;
    const CaseSet *cases;
    const Program *original;
    bool is_open;
    Evaluations probes;
} Triager;

bool triage_by_search(Triager *triager, const Program *mutant, Triage *triage, Error *err);
/* On the stored cases. The kind stays as it is if they do not object. */
bool triage_by_sanitizers(Triager *triager, const Source *source, Triage *triage, Error *err);
void triager_close(Triager *triager);
