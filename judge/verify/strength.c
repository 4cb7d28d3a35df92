#include "verify/strength.h"

#include "base/clock.h"
#include "problem/load_case.h"
#include "trial/trial.h"
#include "verify/cover.h"

#include <inttypes.h>

/* A wrong solution that so few cases catch is one edit of the plan away from passing. */
enum { FEW_CATCHES = 2 };
/* A slow solution is timed up to this multiple of the limit, which is past any margin asked for. */
enum { SLOW_PATIENCE = 3 };
/* The package format's margins: the limit over accepted solutions, and slow ones over the limit. */
#define ACCEPTED_MARGIN 2
#define SLOW_MARGIN 1.5

static int number_order(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void add_spread(Verification *result, const Feature *feature)
{
    ARRAY(int64_t) values = {0};

    FOR_EACH (spread, &result->spreads)
        if (!strcmp(spread->feature.name, feature->name))
            return;
    for (size_t i = 0; i < result->cases.cases.count; i++) {
        int64_t value;
        if (feature_find(str(result->audits[i].features), feature->name, &value))
            PUSH(&values, value);
    }
    SORT(&values, number_order);
    if (!values.items)
        return;
    FeatureSpread spread = {*feature, values.items[0], values.items[values.count / 2],
                            values.items[values.count - 1]};
    free(values.items);
    for (size_t i = 0; i < result->cases.cases.count; i++) {
        Feature other;
        for (Str rest = str(result->audits[i].features); feature_next(&rest, &other);) {
            if (strcmp(other.name, feature->name) != 0)
                continue;
            spread.least = MIN(spread.least, other.value);
            spread.feature.low = spread.feature.low == INT64_MIN ? other.low : spread.feature.low;
            spread.feature.high =
                spread.feature.high == INT64_MAX ? other.high : spread.feature.high;
        }
    }
    PUSH(&result->spreads, spread);
    feature = &spread.feature;
    if (feature->low > INT64_MIN && spread.least > feature->low)
        PUSH(&result->warnings,
             text_format("no case has %s at its lower limit of %" PRId64 "; the least is %" PRId64,
                         feature->name, feature->low, spread.least));
    if (feature->high < INT64_MAX && spread.most < feature->high)
        PUSH(&result->warnings,
             text_format("no case has %s at its upper limit of %" PRId64 "; the most is %" PRId64,
                         feature->name, feature->high, spread.most));
}

static int audit_order(const void *a, const void *b)
{
    const CaseAudit *first = *(const CaseAudit *const *)a, *second = *(const CaseAudit *const *)b;
    int order = strcmp(first->input.hex, second->input.hex);
    return order ? order : (first > second) - (first < second);
}

static void find_duplicates(Verification *result)
{
    const StoredCase *cases = result->cases.cases.items;
    ARRAY(const CaseAudit *) sorted = {0};

    for (size_t i = 0; i < result->cases.cases.count; i++)
        PUSH(&sorted, &result->audits[i]);
    SORT(&sorted, audit_order);
    for (size_t i = 1, first = 0; i < sorted.count; i++) {
        if (!stamp_equal(sorted.items[first]->input, sorted.items[i]->input))
            first = i;
        else
            PUSH(&result->duplicates,
                 text_format("%s has the same input as %s",
                             cases[sorted.items[i] - result->audits].name,
                             cases[sorted.items[first] - result->audits].name));
    }
    free(sorted.items);
    strings_sort(&result->duplicates);
}

static void find_cover(Verification *result)
{
    size_t rows = result->solutions.count, columns = result->cases.cases.count;
    bool *catches = arena_allocate(&result->arena, rows * columns, sizeof(bool));

    for (size_t row = 0; row < rows; row++) {
        const Assessment *solution = &result->solutions.items[row];
        const SolutionCheck *check = &result->checks[row];
        if (check->expected == VERDICT_AC)
            continue;
        for (size_t i = 0; i < columns; i++)
            catches[row * columns + i] = verdict_fails(solution->result.outcomes[i].verdict);
        if (check->caught_by && check->caught_by <= FEW_CATCHES && columns > FEW_CATCHES)
            PUSH(&result->warnings,
                 text_format("%s is caught by only %zu case%s", solution->submission.path,
                             check->caught_by, check->caught_by == 1 ? "" : "s"));
    }
    result->cover.items = allocate(rows, sizeof(size_t));
    result->cover_is_least =
        cover_find(catches, rows, columns, result->cover.items, &result->cover.count);
}

static int64_t normalised(const Roles *roles, const Assessment *solution, int64_t time)
{
    return roles->problem->limits.same_for_all
               ? time
               : (int64_t)((double)time / solution->submission.language->time_factor);
}

/* The judge stops a program at the limit, so it gets longer on the cases that it lost or skipped.
 */
static bool time_solution(Roles *roles, const Verification *result, const Assessment *solution,
                          int64_t *worst, bool *stopped, Error *err)
{
    Limits limits = roles->problem->limits;
    AUTO(Trial) trial = {0};
    AUTO(Case) item = {0};

    limits.time *= SLOW_PATIENCE;
    trial_init(&trial, roles, &solution->program, limits);
    *worst = 0;
    *stopped = false;
    for (size_t i = 0; i < result->cases.cases.count && !*stopped; i++) {
        Outcome outcome = solution->result.outcomes[i];
        if (outcome.verdict == VERDICT_TLE || outcome.verdict == VERDICT_SK) {
            roles->host->observer->progress("Timing the slow solutions", i,
                                            result->cases.cases.count);
            if (!case_load(roles, &result->cases, &result->cases.cases.items[i], &item, err) ||
                !trial_run(&trial, &item, &outcome, err))
                return false;
        }
        *stopped = outcome.verdict == VERDICT_TLE;
        *worst = *stopped ? limits.time : MAX(*worst, normalised(roles, solution, outcome.cpu));
    }
    return true;
}

static bool add_to_margin(Roles *roles, Verification *result, size_t index, Error *err)
{
    const Assessment *solution = &result->solutions.items[index];
    const SolutionCheck *check = &result->checks[index];
    Margin *margin = &result->margin;
    bool is_slow = check->earned && check->expected == VERDICT_TLE, stopped;
    /* One that fails counts too, unless a rule lets it time out. */
    bool is_accepted = check->checked && check->expected == VERDICT_AC &&
                       solution->program.folder &&
                       (!check->earned || solution->result.verdict != VERDICT_TLE);
    int64_t time;

    if (!is_slow && !is_accepted)
        return true;
    if (!time_solution(roles, result, solution, &time, &stopped, err))
        return false;
    if (is_slow && (!margin->fastest_slow || time < margin->slow_time)) {
        margin->fastest_slow = solution;
        margin->slow_time = time;
        margin->slow_was_stopped = stopped;
    } else if (is_accepted && time >= margin->accepted_time) {
        margin->slowest_accepted = solution;
        margin->accepted_time = time;
        margin->accepted_was_stopped = stopped;
    }
    return true;
}

/* The least round figure that is three times the slowest accepted run, or failing that twice, and
 * that the fastest slow solution passes by half again. */
static int64_t suggest_limit(const Margin *margin)
{
    for (int64_t room = ACCEPTED_MARGIN + 1; room >= ACCEPTED_MARGIN; room--) {
        int64_t needed = room * margin->accepted_time;
        int64_t step = needed < SECOND ? 100 * MILLISECOND : SECOND / 2;
        int64_t limit = (needed / step + 1) * step;
        if (!margin->fastest_slow || margin->slow_was_stopped ||
            SLOW_MARGIN * limit <= margin->slow_time)
            return limit;
    }
    return 0;
}

static bool find_margin(Roles *roles, Verification *result, Error *err)
{
    Margin *margin = &result->margin;

    for (size_t i = 0; i < result->solutions.count; i++)
        if (!add_to_margin(roles, result, i, err))
            return false;
    int64_t limit = roles->problem->limits.time;
    margin->suggested =
        margin->slowest_accepted && !margin->accepted_was_stopped ? suggest_limit(margin) : 0;
    if (margin->slowest_accepted && ACCEPTED_MARGIN * margin->accepted_time > limit)
        PUSH(&result->warnings, text_format("%s uses over half of its time limit",
                                            margin->slowest_accepted->submission.path));
    if (margin->fastest_slow && margin->slow_time < SLOW_MARGIN * limit)
        PUSH(&result->warnings,
             text_format(
                 "%s needs less than 1.5 times its time limit, and may pass on a faster machine",
                 margin->fastest_slow->submission.path));
    return true;
}

bool strength_measure(Roles *roles, Verification *result, Error *err)
{
    for (size_t i = 0; i < result->cases.cases.count; i++) {
        Feature feature;
        for (Str rest = str(result->audits[i].features); feature_next(&rest, &feature);)
            add_spread(result, &feature);
    }
    find_duplicates(result);
    find_cover(result);
    return find_margin(roles, result, err);
}
