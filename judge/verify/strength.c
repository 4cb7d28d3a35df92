#include "verify/strength.h"

#include "verify/cover.h"
#include "verify/margin.h"

#include <inttypes.h>

/* A wrong solution that so few cases catch is one edit of the plan away from passing. */
enum { FEW_CATCHES = 2 };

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
        const char *name = cases[sorted.items[i] - result->audits].name;
        const char *earlier = cases[sorted.items[first] - result->audits].name;
        /* Packages put one case into several groups by giving each folder a file of that name. */
        bool is_shared =
            result->scheme.groups.count && !strcmp(path_name(name), path_name(earlier));
        if (!stamp_equal(sorted.items[first]->input, sorted.items[i]->input))
            first = i;
        else if (!is_shared)
            PUSH(&result->duplicates, text_format("%s has the same input as %s", name, earlier));
    }
    free(sorted.items);
    strings_sort(&result->duplicates);
}

static void find_cover(const Problem *problem, Verification *result)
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
                 text_format("%s is caught by only %zu case%s",
                             path_below(solution->submission.path, problem->submissions),
                             check->caught_by, check->caught_by == 1 ? "" : "s"));
    }
    result->cover.items = allocate(rows, sizeof(size_t));
    result->cover_is_least =
        cover_find(catches, rows, columns, result->cover.items, &result->cover.count);
}

bool strength_measure(Roles *roles, Verification *result, Error *err)
{
    for (size_t i = 0; i < result->cases.cases.count; i++) {
        Feature feature;
        for (Str rest = str(result->audits[i].features); feature_next(&rest, &feature);)
            add_spread(result, &feature);
    }
    find_duplicates(result);
    find_cover(roles->problem, result);
    return margin_measure(roles, result, err);
}
