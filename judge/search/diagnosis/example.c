/* For a failure on a public case, that case is shrunk. For a secret one, fresh inputs are tried
 * until one fails alike; if none does, the secret case is shrunk, and shown only if at most half is
 * left. No step may arrive at an input that is a secret case. */
#include "search/diagnosis/example.h"

#include "base/wire.h"
#include "grade/results/behaviour.h"
#include "run/problem/load_case.h"
#include "run/problem/request.h"
#include "run/trial/compare.h"
#include "search/engine/search.h"
#include "search/engine/shrink.h"

/* Every failing student costs this much, so it is kept to a fraction of a second, forked or not. */
enum { QUICK_TRIES = 150, SLOW_TRIES = 15 };
#define SHRINK_TIME (3 * SECOND)
/* A larger input helps nobody, and swells the page. */
enum { LARGEST_EXAMPLE = 24 * KIB };

typedef struct {
    Roles *roles;
    Oracle oracle;
    const CaseSet *cases;
    Assessments *assessments;
    Numbers secrets; /* Their inputs' hashes, sorted. */
    bool for_all;
    Behaviours groups;
} Examples;

static bool wants_example(const Examples *examples, const Assessment *graded)
{
    if (graded->result.failed_case == NO_CASE)
        return false;
    const StoredCase *failed = &examples->cases->cases.items[graded->result.failed_case];
    return (examples->for_all
                ? !graded->feedback.is_recalled
                : !graded->feedback.example.input && behaviours_lead(&examples->groups, graded)) &&
           !failed->extras && !failed->test && graded->result.verdict != VERDICT_JE &&
           graded->result.verdict != VERDICT_TLE;
}

static bool try_fresh_inputs(Oracle *oracle, Objective wanted, int64_t count, Evaluation *found,
                             Error *err)
{
    AUTO(Stream) stream = {.has_fixed_settings = true};
    AUTO(Search) search = {oracle, budget_part(budget_of(0), SHRINK_TIME), count, .stop = wanted,
                           .is_local = true};

    if (!stream_open(&stream, oracle, 0, err))
        return false;
    stream.mix.settings = found->item.settings;
    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    if (!search_run(&search, err))
        return false;
    if (search.has_finding)
        evaluation_swap(found, &search.finding);
    return true;
}

static bool find(Examples *examples, const Assessment *graded, Evaluation *found, bool *is_shown,
                 Error *err)
{
    Oracle *oracle = &examples->oracle;
    const Problem *problem = oracle->problem;
    const StoredCase *failed = &examples->cases->cases.items[graded->result.failed_case];
    bool is_public = case_is_public(&problem->groups, failed->name);
    bool has_reference = problem_has(problem, ROLE_REFERENCE);
    bool can_shrink = has_reference && oracle_knows_validity(oracle);
    size_t largest = LARGEST_EXAMPLE;
    AUTO(Case) stored = {0};
    AUTO(Subject) subject = subject_of(examples->roles, &graded->program, problem->limits);
    /* An example stands beside a verdict, so it must have that one. */
    Failure alike = {oracle, &subject, VERDICT_BIT(graded->result.verdict),
                     .excluded = &examples->secrets, .needs_answer = true};
    const Objective wanted = failure_objective(&alike);

    found->item.settings = problem_case_settings(problem, failed->name);
    if (!is_public && has_reference && problem_generates(problem) &&
        !try_fresh_inputs(oracle, wanted, subject.is_cheap ? QUICK_TRIES : SLOW_TRIES, found, err))
        return false;
    if (!found->standing && (is_public || can_shrink)) {
        if (!case_load(examples->roles, examples->cases, failed, &stored, err))
            return false;
        oracle_adopt(oracle, &stored, failed->name, found);
        if (!subject_try(&subject, RUN_ORDINARY, found, err))
            return false;
        largest = is_public ? largest : MIN(largest, stored.input.size / 2);
    }
    *is_shown = evaluation_verdict(found) == graded->result.verdict;
    if (*is_shown && can_shrink &&
        !shrink((Shrinker){oracle, wanted, .budget = budget_part(budget_of(0), SHRINK_TIME)}, found,
                NULL, err))
        return false;
    *is_shown &= found->item.input.size <= largest;
    return true;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    Examples *examples = context;
    const Assessment *graded = &examples->assessments->items[pool_index(job)];
    AUTO(Evaluation) found = {0};
    AUTO(Blob) trace = {0};
    AUTO(Buf) expected = {0};
    AUTO(Buf) printed = {0};
    bool is_shown;

    if (!wants_example(examples, graded))
        return true;
    if (!find(examples, graded, &found, &is_shown, err))
        return false;
    if (!is_shown)
        return true;
    if (!roles_trace(examples->roles, &found.item.input, &trace, err))
        return false;
    wire_put_str(result, blob_head(&found.item.input));
    compare_excerpts(problem_comparison(examples->roles->problem, &found.item.settings),
                     &found.item.answer, &found.run.output, &expected, &printed);
    wire_put_str(result, buf_view(&expected));
    wire_put_str(result, buf_view(&printed));
    wire_put_str(result, buf_view(&found.run.team_message));
    wire_put_str(result, blob_head(&trace));
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Examples *examples = context;
    Example *example = &examples->assessments->items[pool_index(job)].feedback.example;
    char **texts[] = {&example->input, &example->expected, &example->output, &example->message,
                      &example->trace};

    for (size_t i = 0; i < COUNT(texts) && result.length; i++)
        *texts[i] = text_without_nul(wire_get_str(&result));
}

static bool search_all(Examples *examples, Error *err)
{
    Roles *roles = examples->roles;
    AUTO(CaseSet) all = {0}; /* The run may be of only some of them. */
    AUTO(Case) loaded = {0};

    if (!roles_prepare(roles, ~0U, err) || !roles_open_cases(roles, &all, err))
        return false;
    FOR_EACH (item, &all.cases) {
        if (!case_load(roles, &all, item, &loaded, err))
            return false;
        if (!case_is_public(&roles->problem->groups, item->name))
            PUSH(&examples->secrets, (int64_t)text_hash(blob_view(&loaded.input)));
    }
    SORT(&examples->secrets, numbers_order);
    return roles_pool(roles,
                      (PoolPlan){examples, .count = examples->assessments->count, .work = work,
                                 .done = take_result, .activity = "Finding small examples"},
                      err);
}

bool examples_find(Roles *roles, const CaseSet *cases, Assessments *assessments, bool for_all,
                   Error *err)
{
    Examples examples = {roles,       oracle_of(roles),   cases,
                         assessments, .for_all = for_all, .groups = behaviours_list(assessments)};
    bool needed = false;

    FOR_EACH (graded, assessments)
        needed |= wants_example(&examples, graded);
    bool done = !needed || search_all(&examples, err);
    oracle_close(&examples.oracle);
    behaviours_free(&examples.groups);
    free(examples.secrets.items);
    return done;
}
