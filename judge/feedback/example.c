/* For a failure on a public case, that case is shrunk. For a secret one, fresh inputs are tried
 * until one fails alike; if none does, the secret case is shrunk, and shown only if at most half is
 * left. No step may arrive at an input that is a secret case. */
#include "feedback/example.h"

#include "base/clock.h"
#include "base/wire.h"
#include "generate/make_case.h"
#include "generate/mix.h"
#include "problem/load_case.h"
#include "problem/request.h"
#include "results/behaviour.h"
#include "search/shrink.h"
#include "trial/compare.h"

/* Every failing student costs this much, so it is kept to a fraction of a second, forked or not. */
enum { QUICK_TRIES = 150, SLOW_TRIES = 15 };
#define SHRINK_TIME (3 * SECOND)
/* A larger input helps nobody, and swells the page. */
enum { LARGEST_EXAMPLE = 24 * KIB };

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    Assessments *assessments;
    Mix mix;
    Fingerprints secrets;
    bool for_all;
    Behaviours groups;
} Search;

static bool wants_example(const Search *search, const Assessment *graded)
{
    if (graded->result.failed_case == NO_CASE)
        return false;
    const StoredCase *failed = &search->cases->cases.items[graded->result.failed_case];
    return (search->for_all
                ? !graded->feedback.is_recalled
                : !graded->feedback.example.input && behaviours_lead(&search->groups, graded)) &&
           !failed->extras && !failed->test && graded->result.verdict != VERDICT_JE &&
           graded->result.verdict != VERDICT_TLE;
}

static bool try_fresh_inputs(Search *search, Tester *tester, Verdict verdict, Attempt *attempt,
                             Error *err)
{
    int64_t deadline = clock_now() + SHRINK_TIME;

    for (int64_t i = 0;
         search->mix.problem && i < (tester_is_quick(tester) ? QUICK_TRIES : SLOW_TRIES) &&
         clock_now() < deadline;
         i++) {
        Recipe recipe = mix_recipe(&search->mix, i);
        AUTO(Validation) validation = {0};
        recipe.settings = attempt->item.settings;
        if (!case_make(search->roles, &recipe, MAKE_VALIDATE | MAKE_SOLVE, &attempt->item,
                       &validation, err))
            return false;
        if (!validation.valid ||
            fingerprints_have(&search->secrets, blob_view(&attempt->item.input)))
            continue;
        if (!tester_try(tester, attempt, err) ||
            (attempt->outcome.verdict == verdict && !tester_confirm(tester, attempt, err)))
            return false;
        if (attempt->outcome.verdict == verdict)
            return true;
    }
    attempt->outcome.verdict = VERDICT_NONE;
    return true;
}

/* The attempt has no verdict if there is none to show. */
static bool find(Search *search, const Assessment *graded, Attempt *attempt, Error *err)
{
    Roles *roles = search->roles;
    const StoredCase *failed = &search->cases->cases.items[graded->result.failed_case];
    bool public = case_is_public(&roles->problem->groups, failed->name);
    bool can_shrink =
        problem_has(roles->problem, ROLE_REFERENCE) && problem_validates(roles->problem);
    size_t largest = LARGEST_EXAMPLE;
    AUTO(Tester) tester = {0};
    ShrinkEffort effort = {0};

    attempt->item.settings = problem_case_settings(roles->problem, failed->name);
    tester_init(&tester, roles, &graded->program, roles->problem->limits);
    if (!public && !try_fresh_inputs(search, &tester, graded->result.verdict, attempt, err))
        return false;
    if (attempt->outcome.verdict == VERDICT_NONE && (public || can_shrink)) {
        if (!case_load(roles, search->cases, failed, &attempt->item, err) ||
            !tester_confirm(&tester, attempt, err))
            return false;
        largest = public ? largest : MIN(largest, attempt->item.input.size / 2);
    }
    if (attempt->outcome.verdict == graded->result.verdict && can_shrink &&
        !shrink_failure(&tester, attempt, (ShrinkOptions){SHRINK_TIME, false, &search->secrets},
                        &effort, err))
        return false;
    if (attempt->outcome.verdict != graded->result.verdict || attempt->item.input.size > largest)
        attempt->outcome.verdict = VERDICT_NONE;
    return true;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    Search *search = context;
    const Assessment *graded = &search->assessments->items[pool_index(job)];
    AUTO(Attempt) attempt = {0};
    AUTO(Blob) trace = {0};
    AUTO(Buf) expected = {0};
    AUTO(Buf) printed = {0};

    if (!wants_example(search, graded))
        return true;
    if (!find(search, graded, &attempt, err))
        return false;
    if (attempt.outcome.verdict == VERDICT_NONE)
        return true;
    if (!roles_trace(search->roles, &attempt.item.input, &trace, err))
        return false;
    wire_put_str(result, blob_head(&attempt.item.input));
    compare_excerpts(problem_comparison(search->roles->problem, &attempt.item.settings),
                     &attempt.item.answer, &attempt.output, &expected, &printed);
    wire_put_str(result, buf_view(&expected));
    wire_put_str(result, buf_view(&printed));
    wire_put_str(result, buf_view(&attempt.team_message));
    wire_put_str(result, blob_head(&trace));
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Search *search = context;
    Example *example = &search->assessments->items[pool_index(job)].feedback.example;
    char **texts[] = {&example->input, &example->expected, &example->output, &example->message,
                      &example->trace};

    for (size_t i = 0; i < COUNT(texts) && result.length; i++)
        *texts[i] = text_without_nul(wire_get_str(&result));
}

static bool search_all(Search *search, Error *err)
{
    Roles *roles = search->roles;
    AUTO(CaseSet) all = {0}; /* The run may be of only some of them. */
    AUTO(Case) loaded = {0};

    if (!roles_prepare(roles, ~0U, err) ||
        !cases_open(&all, search->cases->folder, CASES_READ, roles->host->observer, err) ||
        (problem_generates(roles->problem) && problem_has(roles->problem, ROLE_REFERENCE) &&
         !mix_open(&search->mix, roles, 0, err)))
        return false;
    FOR_EACH (item, &all.cases) {
        if (!case_load(roles, &all, item, &loaded, err))
            return false;
        if (!case_is_public(&roles->problem->groups, item->name))
            fingerprints_add(&search->secrets, blob_view(&loaded.input));
    }
    return roles_pool(roles,
                      (PoolPlan){search, .count = search->assessments->count, .work = work,
                                 .done = take_result, .activity = "Finding small examples"},
                      err);
}

bool examples_find(Roles *roles, const CaseSet *cases, Assessments *assessments, bool for_all,
                   Error *err)
{
    Search search = {roles, cases, assessments, .for_all = for_all,
                     .groups = behaviours_list(assessments)};
    bool needed = false;

    FOR_EACH (graded, assessments)
        needed |= wants_example(&search, graded);
    bool done = !needed || search_all(&search, err);
    mix_free(&search.mix);
    behaviours_free(&search.groups);
    free(search.secrets.items);
    return done;
}
