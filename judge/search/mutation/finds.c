#include "search/mutation/finds.h"

#include "base/interrupt.h"
#include "base/wire.h"
#include "run/problem/load_case.h"
#include "search/engine/shrink.h"
#include "search/engine/tuning.h"

/* For each place. The validators are asked about each. */
enum { MOST_BORROWED_CASES = 6, MOST_BORROWED_FINDS = 40 };
/* After so many, a suspect is tried for no further leads, since each may cost the time limit. */
enum { MOST_TIMEOUTS = 2 };

uint64_t find_takes(const Hardening *hardening, const Find *find, const Suspect *suspect)
{
    Verdict verdict = find_attempt(hardening, find, suspect)->outcome.verdict;

    return ANY_FAILURE & VERDICT_BIT(verdict) ? suspect->held & find->place->reach : 0;
}

static Find *find_equal(const Hardening *hardening, const Destination *place, const Blob *input)
{
    FOR_EACH (known, &hardening->finds)
        if ((*known)->place == place && (*known)->input.item.input.size == input->size &&
            str_equal(blob_view(&(*known)->input.item.input), blob_view(input)))
            return *known;
    return NULL;
}

bool finds_add(Hardening *hardening, const Destination *place, const Evaluation *input, Find **find,
               Error *err)
{
    Oracle *oracle = &hardening->oracle;
    AUTO(Evaluation) own = {0};

    if ((*find = find_equal(hardening, place, &input->item.input)))
        return true;
    hardening_enter(hardening, place);
    evaluation_copy(&own, input);
    if (!evaluation_is_valid(input) || input->is_trusted ||
        !case_settings_equal(&input->item.settings, &place->home.settings)) {
        own.item.settings = place->home.settings;
        evaluation_restart(&own);
    }
    if (!oracle_validate(oracle, &own, err))
        return false;
    if (!evaluation_is_valid(&own))
        return true;
    if (!oracle_confirm(oracle, &own, err) || !oracle_solve_patiently(oracle, &own, err))
        return hardening_note_unsolved(hardening, &own);
    *find = allocate(1, sizeof **find);
    **find =
        (Find){.place = place, .attempts = allocate(hardening->suspects.count, sizeof(Attempt))};
    own.run.subject = NULL;
    evaluation_swap(&(*find)->input, &own);
    PUSH(&hardening->finds, *find);
    return true;
}

bool finds_add_catch(Hardening *hardening, const Destination *place, const Evaluation *input,
                     Suspect *suspect, Error *err)
{
    Find *find;

    if (!finds_add(hardening, place, input, &find, err))
        return false;
    if (find) {
        *find_attempt(hardening, find, suspect) = (Attempt){input->run.outcome, true};
        suspect->open &= ~place->reach;
    }
    return true;
}

/* Whether a suspect that is still sought there fails that stored case or, without one, that find.
 */
static bool is_promising(const Hardening *hardening, const Destination *place, size_t index,
                         const Find *find)
{
    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->open & place->own &&
            verdict_fails(find ? find_attempt(hardening, find, suspect)->outcome.verdict
                               : suspect->outcomes[index].verdict))
            return true;
    return false;
}

bool finds_borrow(Hardening *hardening, const Destination *place, Budget budget, Error *err)
{
    AUTO(Evaluation) stored = {0};
    Find *added;

    for (size_t i = 0, count = hardening->finds.count, asked = 0;
         i < count && asked < MOST_BORROWED_FINDS && !budget_is_spent(budget); i++) {
        const Find *find = hardening->finds.items[i];
        if (find->place == place || !is_promising(hardening, place, 0, find))
            continue;
        asked++;
        if (!finds_add(hardening, place, &find->input, &added, err))
            return false;
    }
    for (size_t i = 0, asked = 0;
         i < hardening->by_size.count && asked < MOST_BORROWED_CASES && !budget_is_spent(budget);
         i++) {
        size_t index = hardening->by_size.items[i].index;
        if (hardening->stakes.of_case[index] & place->own ||
            !is_promising(hardening, place, index, NULL))
            continue;
        asked++;
        if (!case_load(hardening->roles, hardening->cases, &hardening->cases->cases.items[index],
                       &stored.item, err))
            return false;
        stored.maker = "a case of another group";
        if (!finds_add(hardening, place, &stored, &added, err))
            return false;
    }
    return true;
}

typedef struct {
    Hardening *hardening;
    Squad squad;
    size_t issued, finished;
    Trying trying;
    Budget budget;
} Meeting;

bool finds_owe_a_run(const Hardening *hardening, const Find *find, const Suspect *suspect)
{
    const Destination *place = find->place;

    return !find_attempt(hardening, find, suspect)->is_sure &&
           (suspect->held & place->reach ||
            (suspect->assessment && place_score(place, suspect->outcomes, PASSED_OUTCOME) !=
                                        place_score(place, suspect->outcomes, FAILED_OUTCOME)));
}

static bool wants_to_meet(const Meeting *meeting, const Suspect *suspect, const Find *find)
{
    const Attempt *attempt = find_attempt(meeting->hardening, find, suspect);
    uint64_t reach = find->place->reach;

    if (find->is_barred || attempt->is_sure)
        return false;
    if (meeting->trying == TRY_CERTIFIED)
        return find->certificate.home && finds_owe_a_run(meeting->hardening, find, suspect);
    if (attempt->outcome.verdict)
        return suspect->open & reach && verdict_fails(attempt->outcome.verdict);
    return (meeting->trying == TRY_ALL ? suspect->held : suspect->open) & reach;
}

/* A failure that does not come back in each ordinary run counts as a pass. */
static bool meet(Meeting *meeting, Suspect *suspect, const Find *find, bool needs_certainty,
                 Attempt *attempt, Error *err)
{
    Failure failure = suspect_failure(meeting->hardening, suspect);
    AUTO(Evaluation) tried = {0};
    Score fails = 1;

    evaluation_copy(&tried, &find->input);
    if ((meeting->trying != TRY_CERTIFIED && !failure_score(&failure, &tried, &fails, err)) ||
        (needs_certainty && fails > 0 && !failure_confirm(&failure, &tried, &fails, err)))
        return error_wrap(err, "on the output of %s for this input:\n%.*s\nwhile choosing cases",
                          suspect->label, STR_ARGS(evaluation_excerpt(&tried)));
    Verdict verdict = evaluation_verdict(&tried);
    *attempt =
        (Attempt){fails > 0 || verdict == VERDICT_AC || verdict == VERDICT_JE ? tried.run.outcome
                                                                              : PASSED_OUTCOME,
                  meeting->trying == TRY_CERTIFIED || (needs_certainty && fails > 0)};
    return true;
}

/* A job is one suspect, so that its sandbox is opened once. */
static bool meet_finds(void *context, Str job, Buf *reply, Error *err)
{
    Meeting *meeting = context;
    Hardening *hardening = meeting->hardening;
    Suspect *suspect = meeting->squad.items[pool_index(job)];
    int timeouts = 0;

    for (size_t i = 0; i < hardening->finds.count && !budget_is_spent(meeting->budget); i++) {
        const Find *find = hardening->finds.items[i];
        bool needs_certainty =
            meeting->trying == TRY_CERTIFIED || suspect->open & find->place->reach;
        Attempt attempt;
        if (!wants_to_meet(meeting, suspect, find) ||
            (!needs_certainty && timeouts >= MOST_TIMEOUTS))
            continue;
        if (!meet(meeting, suspect, find, needs_certainty, &attempt, err))
            return false;
        timeouts += attempt.outcome.verdict == VERDICT_TLE;
        if (ANY_FAILURE & VERDICT_BIT(attempt.outcome.verdict))
            suspect->open &= ~find->place->reach;
        WIRE_PUT(reply, i);
        WIRE_PUT(reply, attempt);
    }
    subject_close(&suspect->subject);
    return true;
}

static void take_attempts(void *context, Str job, Str reply)
{
    Meeting *meeting = context;
    Hardening *hardening = meeting->hardening;
    Suspect *suspect = meeting->squad.items[pool_index(job)];

    while (reply.length) {
        size_t index;
        WIRE_GET(&reply, index);
        const Find *find = hardening->finds.items[index];
        WIRE_GET(&reply, *find_attempt(hardening, find, suspect));
        suspect->open &= ~find_takes(hardening, find, suspect);
    }
    if (meeting->trying != TRY_UNTIL_CAUGHT)
        hardening->roles->host->observer->progress("Choosing cases", ++meeting->finished,
                                                   meeting->squad.count);
}

static bool next_suspect(void *context, int worker, Buf *job)
{
    Meeting *meeting = context;

    (void)worker;
    if (meeting->issued == meeting->squad.count || budget_is_spent(meeting->budget))
        return false;
    WIRE_PUT(job, meeting->issued);
    meeting->issued++;
    return true;
}

static void leave(void *context)
{
    hardening_rest(((Meeting *)context)->hardening);
}

bool finds_try(Hardening *hardening, const Squad *squad, Trying trying, Budget budget, Error *err)
{
    Meeting meeting = {hardening, .trying = trying, .budget = budget};

    FOR_EACH (suspect, squad) {
        bool wants = false;
        for (size_t i = 0; i < hardening->finds.count && !wants; i++)
            wants = wants_to_meet(&meeting, *suspect, hardening->finds.items[i]);
        if (wants)
            PUSH(&meeting.squad, *suspect);
    }
    int64_t enforced = budget_enforce(budget);
    bool ran =
        !meeting.squad.count || roles_pool(hardening->roles,
                                           (PoolPlan){&meeting, next_suspect, .work = meet_finds,
                                                      .done = take_attempts, .leave = leave},
                                           err);
    free(meeting.squad.items);
    return budget_lift(enforced) || ran;
}

bool finds_try_on_all(Hardening *hardening, Trying trying, Budget budget, Error *err)
{
    Squad all = {0};

    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->assessment || (suspect->held && suspect->program.folder))
            PUSH(&all, suspect);
    bool ran = finds_try(hardening, &all, trying, budget, err);
    free(all.items);
    return ran;
}

typedef struct {
    Hardening *hardening;
    Squad squad; /* The one that has last passed an input comes first. */
} Unanimity;

static bool all_fail(Unanimity *all, typeof(failure_score) *fails, Evaluation *evaluation,
                     Score *score, Error *err)
{
    *score = 1;
    for (size_t i = 0; i<all->squad.count && * score> 0; i++) {
        Suspect *suspect = all->squad.items[i];
        Failure failure = suspect_failure(all->hardening, suspect);
        failure.verdicts &= FAULT_VERDICTS;
        if (!fails(&failure, evaluation, score, err)) {
            *score = 0;
            return evaluation->standing == INPUT_BREAKS_REFERENCE &&
                   hardening_note_unsolved(all->hardening, evaluation);
        }
        if (*score > 0)
            continue;
        all->squad.items[i] = all->squad.items[0];
        all->squad.items[0] = suspect;
    }
    return true;
}

static bool score_all(void *all, Evaluation *evaluation, Score *score, Error *err)
{
    return all_fail(all, failure_score, evaluation, score, err);
}

static bool confirm_all(void *all, Evaluation *evaluation, Score *score, Error *err)
{
    return all_fail(all, failure_confirm, evaluation, score, err);
}

bool find_certify(Hardening *hardening, const Find *find, const Squad *squad, Budget shrinking,
                  Certificate *certificate, Error *err)
{
    Unanimity all = {hardening, {0}};
    AUTO(Evaluation) input = {0};
    bool shrinks = squad->count && !hardening->interrupted && !budget_is_spent(shrinking) &&
                   oracle_knows_validity(&hardening->oracle);

    hardening_enter(hardening, find->place);
    evaluation_copy(&input, &find->input);
    FOR_EACH (suspect, squad) {
        Verdict verdict = find_attempt(hardening, find, *suspect)->outcome.verdict;
        shrinks &= (FAULT_VERDICTS & VERDICT_BIT(verdict)) != 0;
        PUSH(&all.squad, *suspect);
    }
    bool done =
        (!shrinks ||
         shrink((Shrinker){&hardening->oracle, {score_all, &all, confirm_all}, .budget = shrinking},
                &input, NULL, err)) &&
        jury_certify(&hardening->jury, &input, certificate, err);
    free(all.squad.items);
    hardening_note_unsolved(hardening, &certificate->evaluation);
    return done;
}

Find *finds_best(const Hardening *hardening, const Suspect *suspect, uint64_t stakes)
{
    Find *best = NULL;
    size_t least = SIZE_MAX;

    FOR_EACH (find, &hardening->finds) {
        Verdict verdict = find_attempt(hardening, *find, suspect)->outcome.verdict;
        size_t cost = (*find)->input.item.input.size + (verdict == VERDICT_TLE ? SIZE_MAX / 2 : 0);
        if (find_takes(hardening, *find, suspect) & stakes && cost < least) {
            best = *find;
            least = cost;
        }
    }
    return best;
}
