/* Undefined behaviour in a mended program is one of three things. The edit has brought it in; or it
 * is the very fault, which the edit only hides; or it is a second fault, which the original has
 * too. The first two refute the edit, and the last leaves a guess. */
#include "search/debug/check_sanitized.h"

#include "run/problem/load_case.h"
#include "search/edits/edit.h"
#include "search/engine/undefined.h"
#include "search/switchboard/variant.h"

#define FILL_WITH_PATTERN "-ftrivial-auto-var-init=pattern"
#define FILL_WITH_ZEROS "-ftrivial-auto-var-init=zero"
/* For each sort of input. A run under the sanitizers takes a few milliseconds at least. */
#define KNOWN_TIME (400 * MILLISECOND)
#define FRESH_TIME (250 * MILLISECOND)
enum { SMALL_INPUTS = 150, SMALL_REACH = 100, INPUTS_AT_LIMITS = 20 };

typedef struct {
    Hearing *hearing;
    Instrumented mended;
    bool is_over;
} Inspection;

static bool is_changed(const Hearing *hearing, const Objection *objection)
{
    return !str_equal(source_line(hearing->study->source, objection->file, objection->line),
                      source_line(&hearing->fix->source, objection->file, objection->line));
}

static bool objection_to(Instrumented *sanitized, const Case *item, Objection *objection,
                         Error *err)
{
    AUTO(Evaluation) run = {0};
    AUTO(Evidence) unwanted = {0};

    case_copy(&run.item, item);
    bool ran = undefined_look(sanitized, &run, &unwanted, err);
    *objection = run.objection;
    return ran;
}

/* A change of a declaration moves things in memory, so that an overrun hits something else. */
static bool judge_objection(Hearing *hearing, const Case *item, const Objection *objection,
                            bool is_doubtful, Error *err)
{
    const Study *study = hearing->study;
    AUTO(Instrumented) original = instrumented_of(study->roles, study->source, BUILD_SANITIZED,
                                                  study->roles->problem->limits);
    Objection before, at_failure;
    AUTO(Text) doubt = text_format("the sanitizers object to line %d%s", objection->line,
                                   is_doubtful ? ", on an input that was made up" : "");

    if (!objection_to(&original, item, &before, err) ||
        !objection_to(&original, &study->witnesses.items[0].item, &at_failure, err))
        return false;
    bool is_the_fault = at_failure.line == objection->line && at_failure.file == objection->file;
    bool is_overrun = !strstr(objection->what, "integer overflow") &&
                      !strstr(objection->what, "shift") &&
                      !strstr(objection->what, "representable");
    bool is_hidden =
        is_the_fault && is_overrun && hearing->fix->traits & (EDIT_DECLARES | EDIT_ENLARGES);
    /* Faulty arithmetic on another line may only have waited for the right values. */
    bool is_brought_in = !before.line && (is_overrun || is_changed(hearing, objection));
    hearing->found.is_refuted = !is_doubtful && (is_brought_in || is_hidden);
    testimony_doubt(&hearing->found, is_the_fault || !before.line || is_changed(hearing, objection),
                    doubt);
    return true;
}

/* If zeros in its unset variables mend the original, those are its fault. */
static bool judge_unset_variable(Hearing *hearing, Error *err)
{
    const Study *study = hearing->study;
    AUTO(Variant) zeroed = {0};
    Outcome outcome = {0};

    if (!variant_build(&zeroed, study->roles->host, study->source,
                       STRINGS(FILL_WITH_ZEROS, "-O0", "-w"), err))
        return false;
    AUTO(Subject) original =
        subject_of(study->roles, zeroed.program.folder ? &zeroed.program : study->program,
                   study->roles->problem->limits);
    if (!subject_outcome(&original, RUN_ORDINARY, &study->witnesses.items[0].item, &outcome, err))
        return false;
    hearing->found.is_refuted = outcome.verdict == VERDICT_AC;
    testimony_doubt(&hearing->found, true,
                    "its result changes without optimisation, or with what unset variables hold");
    return true;
}

/* The ordinary build is known to give the case's answer, if it has one. */
static bool inspect(Inspection *inspection, const Case *item, bool is_doubtful, Error *err)
{
    Trial *trial = &inspection->mended.trial;
    Objection objection = {.line = 0};
    Outcome outcome;

    trial->runner.limits.time =
        item->input.size <= LARGEST_PARENT ? SMALL_INPUT_TIME : 2 * inspection->mended.limits.time;
    if (!trial_run(trial, item, &outcome, err) ||
        (outcome.verdict == VERDICT_RE &&
         !objection_to(&inspection->mended, item, &objection, err)))
        return false;
    /* A failed assertion or conversion is how programs refuse an input that is not valid. */
    if (objection.line && !(is_doubtful && !strcmp(objection.what, OBJECTION_ABORTED))) {
        inspection->is_over = true;
        return judge_objection(inspection->hearing, item, &objection, is_doubtful, err);
    }
    inspection->is_over = outcome.verdict == VERDICT_WA && !is_doubtful;
    return !inspection->is_over || judge_unset_variable(inspection->hearing, err);
}

static bool inspect_known(Inspection *inspection, Error *err)
{
    const Study *study = inspection->hearing->study;
    Budget budget = budget_part(inspection->hearing->budget, KNOWN_TIME);
    AUTO(Case) item = {0};

    FOR_EACH (witness, &study->witnesses)
        if (!inspection->is_over &&
            (witness == study->witnesses.items || !budget_is_spent(budget)) &&
            !inspect(inspection, &witness->item, witness->is_doubtful, err))
            return false;
    budget = budget_part(inspection->hearing->budget, KNOWN_TIME);
    for (size_t i = 0; study->cases && i < study->cases->cases.count && !inspection->is_over &&
                       !budget_is_spent(budget);
         i++) {
        const StoredCase *stored = &study->cases->cases.items[i];
        if (!witnesses_have_case(&study->witnesses, stored->name) &&
            (!case_load(study->roles, study->cases, stored, &item, err) ||
             !inspect(inspection, &item, false, err)))
            return false;
    }
    return true;
}

/* The reference is asked only whether it takes a doubtful input. */
static bool inspect_fresh(void *context, Evaluation *input, Score *stops, Error *err)
{
    Inspection *inspection = context;
    Supply *supply = inspection->hearing->supply;
    bool is_usable = true;

    if (supply->is_doubtful && !supply_answer(supply, input, &is_usable, err))
        return false;
    input->item.lacks_answer = true;
    if (is_usable && !inspect(inspection, &input->item, supply->is_doubtful, err))
        return false;
    *stops = inspection->is_over;
    return true;
}

static bool search_fresh(Inspection *inspection, bool is_at_limits, int64_t count, int64_t time,
                         Error *err)
{
    Hearing *hearing = inspection->hearing;
    AUTO(Search) search = {&hearing->supply->oracle, budget_part(hearing->budget, time), count,
                           .stop = {inspect_fresh, .context = inspection}, .is_local = true};

    if (is_at_limits)
        supply_join_limits(hearing->supply, &search);
    else
        supply_join(hearing->supply, &search, SMALL_REACH);
    return inspection->is_over || !search.lanes.count || search_run(&search, err);
}

bool check_sanitized(Hearing *hearing, Error *err)
{
    Roles *roles = hearing->study->roles;
    AUTO(Source) filled = source_copy(&hearing->fix->source);
    Inspection inspection = {hearing, .mended = instrumented_of(roles, &filled, BUILD_SANITIZED,
                                                                roles->problem->limits)};

    strings_add(&filled.flags, FILL_WITH_PATTERN);
    /* GCC has that option from version 12 on. */
    if (!instrumented_open(&inspection.mended) && inspection.mended.refusal &&
        strstr(inspection.mended.refusal, FILL_WITH_PATTERN)) {
        instrumented_close(&inspection.mended);
        inspection.mended =
            instrumented_of(roles, &hearing->fix->source, BUILD_SANITIZED, roles->problem->limits);
    }
    bool ran = !instrumented_open(&inspection.mended) ||
               (inspect_known(&inspection, err) &&
                search_fresh(&inspection, false, SMALL_INPUTS, FRESH_TIME, err) &&
                search_fresh(&inspection, true, INPUTS_AT_LIMITS, FRESH_TIME, err));
    if (inspection.mended.refusal)
        testimony_doubt(&hearing->found, false, "it could not be run under the sanitizers");
    instrumented_close(&inspection.mended);
    return ran;
}
