#include "search/debug/check_known.h"

#include "run/problem/load_case.h"

/* Held-back cases past so many add nothing to a proof, and the original may be slow on them. */
enum { ENOUGH_HELD_BACK = 8 };
enum { VARIED_INPUTS = 400, FEWEST_VARIED = 10, VARIED_REACH = 30 };
#define VARYING_TIME (500 * MILLISECOND)

/* A quick run stands in only where the original's was one too, and only if it passes. */
static bool check_witnesses(Hearing *hearing, Subject *mended, Error *err)
{
    const Witnesses *witnesses = &hearing->study->witnesses;

    FOR_EACH (witness, witnesses) {
        Outcome outcome = {0};
        if (witness != witnesses->items && !witness->name &&
            !subject_outcome(mended, RUN_QUICK, &witness->item, &outcome, err))
            return false;
        if (witness->is_doubtful && outcome.verdict != VERDICT_AC && *hearing->found.doubt)
            continue;
        if (outcome.verdict != VERDICT_AC &&
            !subject_outcome(mended, RUN_ORDINARY, &witness->item, &outcome, err))
            return false;
        if (outcome.verdict == VERDICT_AC)
            continue;
        if ((hearing->found.is_refuted = !witness->is_doubtful))
            break;
        testimony_doubt(&hearing->found, true, outcome.verdict == VERDICT_WA ? DISAGREES : CRASHES);
    }
    return true;
}

typedef struct {
    uint64_t answers[ENOUGH_HELD_BACK];
    bool has_timed_out;
} HeldBack;

static bool weigh_held_back(Hearing *hearing, const Case *item, HeldBack *held, Error *err)
{
    Testimony *found = &hearing->found;
    Outcome original;
    size_t same = 0;

    if (held->has_timed_out || found->held_back_answers == ENOUGH_HELD_BACK)
        return true;
    if (!subject_outcome(&hearing->study->subject, RUN_ORDINARY, item, &original, err))
        return false;
    held->has_timed_out = original.verdict == VERDICT_TLE;
    if (original.verdict == VERDICT_AC)
        return true;
    found->held_back++;
    held->answers[found->held_back_answers] = text_hash(str_trim(blob_view(&item->answer)));
    while (held->answers[same] != held->answers[found->held_back_answers])
        same++;
    found->held_back_answers += same == found->held_back_answers;
    return true;
}

/* Another case with the same input is no news. */
static bool is_witnessed(const Witnesses *witnesses, const Case *item)
{
    FOR_EACH (witness, witnesses)
        if (case_is_stream(item) && witness->item.input.size == item->input.size &&
            str_equal(blob_view(&witness->item.input), blob_view(&item->input)))
            return true;
    return false;
}

bool check_known(Hearing *hearing, Subject *mended, Error *err)
{
    const Study *study = hearing->study;
    AUTO(Case) item = {0};
    HeldBack held = {0};
    Outcome outcome;

    if (!check_witnesses(hearing, mended, err))
        return false;
    if (hearing->found.is_refuted || !study->cases)
        return true;
    FOR_EACH (stored, &study->cases->cases) {
        if (witnesses_have_case(&study->witnesses, stored->name))
            continue;
        if (!case_load(study->roles, study->cases, stored, &item, err) ||
            !subject_outcome(mended, RUN_ORDINARY, &item, &outcome, err))
            return false;
        if ((hearing->found.is_refuted = outcome.verdict != VERDICT_AC)) {
            hearing->found.failed_case = stored;
            return true;
        }
        if (!is_witnessed(&study->witnesses, &item) && !weigh_held_back(hearing, &item, &held, err))
            return false;
    }
    hearing->found.stored = study->cases->cases.count;
    return true;
}

typedef struct {
    Supply supply;
    Subject *mended, original;
    uint64_t answer, originals_output;
    int count;
    bool original_varies;
} Varying;

static uint64_t output_hash(const Blob *output)
{
    return text_hash(str_trim(blob_view(output)));
}

static bool prints_another(void *context, Evaluation *input, Score *differs, Error *err)
{
    Varying *varying = context;

    input->item.lacks_answer = true;
    if (!subject_try(varying->mended, RUN_QUICK, input, err))
        return false;
    *differs = evaluation_verdict(input) == VERDICT_TLE ||
               (evaluation_verdict(input) == VERDICT_AC &&
                output_hash(&input->run.output) != varying->answer);
    varying->count++;
    if (*differs > 0 || varying->original_varies)
        return true;
    if (!subject_try(&varying->original, RUN_QUICK, input, err))
        return false;
    varying->original_varies = evaluation_verdict(input) == VERDICT_AC &&
                               output_hash(&input->run.output) != varying->originals_output;
    return true;
}

bool check_dependence(Hearing *hearing, Subject *mended, Error *err)
{
    const Study *study = hearing->study;
    const Witness *first = study->witnesses.items;
    Varying varying = {.mended = mended,
                       .answer = output_hash(&first->item.answer),
                       .originals_output = text_hash(str_trim(buf_view(&first->output)))};
    AUTO(Search) search = {&varying.supply.oracle, budget_part(hearing->budget, VARYING_TIME),
                           VARIED_INPUTS, .stop = {prints_another, .context = &varying},
                           .is_local = true};

    FOR_EACH (witness, &study->witnesses)
        if (witness->item.lacks_answer ||
            (!witness->is_doubtful && output_hash(&witness->item.answer) != varying.answer))
            return true;
    if (hearing->found.held_back_answers > 1)
        return true;
    varying.original = study_brief_subject(study);
    bool ran = supply_open_for(&varying.supply, study, study->source, study->seed, err);
    if (ran)
        supply_join(&varying.supply, &search, VARIED_REACH);
    ran = ran && (!search.lanes.count || search_run(&search, err));
    hearing->found.is_refuted |=
        !search.has_finding && varying.count >= FEWEST_VARIED && varying.original_varies;
    subject_close(&varying.original);
    supply_close(&varying.supply);
    return ran;
}
