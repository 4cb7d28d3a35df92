/* The problem's known wrong solutions, and the inputs that they are compared on. */
#pragma once

#include "grade/results/assessment.h"
#include "search/engine/oracle.h"
#include "search/engine/subject.h"

typedef struct {
    Outcome outcome; /* Without a verdict until it is needed. */
    enum { MIRRORS_UNTRIED, MIRRORS_AGREE, MIRRORS_DIFFER } mirrors;
} KnownRun;

typedef struct {
    Case item;
    size_t stored;        /* Its index among the cases, or NO_CASE. */
    KnownRun *known_runs; /* For each known solution, filled as they are needed. */
} Probe;

typedef ARRAY(Probe) Probes;

typedef struct {
    Digest parents;
    Probes probes;
} GrownProbes;

typedef struct {
    Oracle oracle;
    Assessments built;
    ARRAY(Subject) known;     /* Those that compile. */
    Strings names;            /* For each of those. Variants of one mistake share theirs. */
    Strings hints;            /* Likewise; empty if it has none. */
    Probes stored, generated; /* Smallest first. */
    ARRAY(GrownProbes) grown; /* Programs with one mistake fail alike, and so share these. */
} Catalogue;

/* The solutions in wrong_answer/ and run_time_error/. */
bool catalogue_find(Submissions *found, Roles *roles, Error *err);

bool catalogue_open(Catalogue *catalogue, Roles *roles, const CaseSet *cases, Error *err);
/* Adds the small ones among so many inputs of the stream. `catalogue_open` does that. */
bool catalogue_generate(Catalogue *catalogue, int64_t count, Error *err);
/* About `wanted` edits of the parents. They last until the next call. */
bool catalogue_grow(Catalogue *catalogue, const Probe *const *parents, size_t count, size_t wanted,
                    const Probes **grown, Error *err);
/* Adds a copy of the case, if it is small. */
void probes_keep(Probes *probes, const Catalogue *catalogue, const Case *item, size_t stored);
void probes_free(Probes *probes);
DEFINE_AUTO(Probes, probes_free)

bool catalogue_outcome(Catalogue *catalogue, size_t known, const Probe *probe, Outcome *outcome,
                       Error *err);
/* Whether the known solution behaves alike however the probe is turned. If not, its behaviour there
 * comes from its order of search and says nothing about the mistake. */
bool catalogue_mirrors_agree(Catalogue *catalogue, size_t known, const Probe *probe, bool *agree,
                             Error *err);
/* Ends the programs that this process started. */
void catalogue_rest(Catalogue *catalogue);
void catalogue_close(Catalogue *catalogue);
DEFINE_AUTO(Catalogue, catalogue_close)
