#include "search/debug/build_causes.h"

#include "base/wire.h"
#include "search/debug/warning_causes.h"
#include "search/edits/edit.h"
#include "search/switchboard/variant.h"

enum { UNOPTIMISED_SLOWDOWN = 10, FILLINGS = 2 };

static char *const FILL_FLAGS[FILLINGS] = {"-ftrivial-auto-var-init=zero",
                                           "-ftrivial-auto-var-init=pattern"};

/* The first failing witness in one of the builds. */
typedef struct {
    Study *study;
    int number;
    bool is_steady; /* It was built, and ran alike twice. Addresses or the clock may vary too. */
    Outcome outcome;
} Filling;

/* The precompiled header is only for builds that optimise a little. */
static bool fill(Filling *filling, Buf *warnings, Error *err)
{
    const Study *study = filling->study;
    const Witness *witness = study->witnesses.items;
    AUTO(Variant) variant = {0};
    AUTO(Trial) trial = {0};
    Outcome again;

    if (!variant_build(&variant, study->roles->host, study->source,
                       STRINGS(FILL_FLAGS[filling->number],
                               study->source->language->precompile ? "-Og" : "-O0", WARNING_FLAGS),
                       err))
        return false;
    if (warnings)
        warning_causes_read(study->source, buf_view(&variant.log), warnings);
    if (!variant.program.folder)
        return true;
    trial_init(&trial, study->roles, &variant.program, study->roles->problem->limits);
    trial.runner.limits.time = time_for_witness(study, witness, UNOPTIMISED_SLOWDOWN);
    if (!trial_run(&trial, &witness->item, &filling->outcome, err) ||
        !trial_run(&trial, &witness->item, &again, err))
        return false;
    filling->is_steady = outcomes_alike(&filling->outcome, &again);
    return true;
}

static void compare(const Filling fillings[FILLINGS], Buf *reply)
{
    if (!fillings[0].is_steady || !fillings[1].is_steady)
        return;
    if (!outcomes_alike(&fillings[0].outcome, &fillings[1].outcome)) {
        Cause cause = cause_of(CAUSE_OF_A_RUN, (SourcePlace){0}, 0,
                               "the result depends on a variable that has no value yet", str(""));
        cause.remedies = EDIT_INITIALISES;
        cause_put(reply, cause);
    } else if (fillings[0].outcome.verdict == VERDICT_AC) {
        cause_put(reply,
                  cause_of(CAUSE_OPTIMISATION, (SourcePlace){0}, 0,
                           "it passes without optimisation, which points to undefined behaviour",
                           str("")));
    }
}

static bool fill_both(void *study, Buf *reply, Error *err)
{
    Filling fillings[FILLINGS] = {{study, .number = 0}, {study, .number = 1}};

    if (!fill(&fillings[0], NULL, err) || !fill(&fillings[1], NULL, err))
        return false;
    compare(fillings, reply);
    return true;
}

Errand build_causes_errand(Study *study)
{
    return cause_errand(study, fill_both);
}

static bool fill_one(void *context, Buf *reply, Error *err)
{
    Filling *filling = context;
    AUTO(Buf) warnings = {0};

    if (!fill(filling, filling->number ? NULL : &warnings, err))
        return false;
    WIRE_PUT(reply, *filling);
    buf_append(reply, buf_view(&warnings));
    return true;
}

static void take_filling(void *context, Str reply)
{
    Filling *filling = context;

    WIRE_GET(&reply, *filling);
    causes_take(filling->study, reply);
}

bool build_causes_find(Study *study, Error *err)
{
    Filling fillings[FILLINGS];
    Errand builds[FILLINGS];
    AUTO(Buf) causes = {0};

    for (int i = 0; i < FILLINGS; i++) {
        fillings[i] = (Filling){study, .number = i};
        builds[i] = (Errand){fill_one, take_filling, &fillings[i], CAUSES_LOST};
    }
    if (!errands_run(study->roles, &(Errands){builds, FILLINGS, FILLINGS}, "Examining", err))
        return false;
    compare(fillings, &causes);
    causes_take(study, buf_view(&causes));
    return true;
}
