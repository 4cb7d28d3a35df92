#include "grade/grading/row.h"

#include "base/excerpt.h"

static size_t group_count(const Row *row)
{
    return row->scheme ? row->scheme->groups.count : 0;
}

void row_open(Row *row, SubmissionResult *result, size_t columns, SkipRule skip,
              const Scheme *scheme)
{
    *row = (Row){result,
                 skip,
                 scheme,
                 allocate(columns, sizeof(CaseState)),
                 .next = result->verdict == VERDICT_NONE ? 0 : columns,
                 .most_failures = 1};
    result->outcomes = allocate(columns, sizeof(Outcome));
    result->case_count = columns;
    for (size_t i = 0; i < TIMEOUTS_ALLOWED; i++)
        row->timeouts[i] = NO_CASE;
    row->group_failures = allocate(group_count(row), sizeof(size_t));
    for (size_t group = 0; group < group_count(row); group++)
        row->group_failures[group] = NO_CASE;
}

static bool can_change_score(const Row *row, size_t index)
{
    if (row->scheme && row->scheme->graders.count &&
        case_tree_may_reach(&row->scheme->tree, index, row->result->outcomes))
        return true;
    for (size_t group = 0; group < group_count(row) && !row->scheme->group_nodes; group++) {
        const Scheme *scheme = row->scheme;
        const Group *entry = &scheme->groups.items[group];
        bool counts = entry->points > 0;
        FOR_EACH (other, &scheme->groups)
            counts |= strings_contain(&other->required_groups, entry->name);
        if (((scheme->members[index] | scheme->required_by[index]) >> group & 1) && counts &&
            row->group_failures[group] >= index)
            return true;
    }
    return false;
}

static bool is_skipped(const Row *row, size_t index)
{
    if (row->skip == SKIP_AFTER_FAILURE)
        return index > row->result->failed_case;
    return row->skip == SKIP_AFTER_THREE_TIMEOUTS && index > row->timeouts[TIMEOUTS_ALLOWED - 1] &&
           !can_change_score(row, index);
}

bool row_wants(const Row *row, size_t index)
{
    return index < row->result->case_count && row->states[index] == CASE_WAITING &&
           !is_skipped(row, index);
}

static bool copy_result(Row *row, size_t index)
{
    size_t earlier = index;
    FailureTexts texts = {0};

    while (row->states[earlier] != CASE_DONE) {
        if (!row_repeats(row, earlier))
            return false;
        earlier = row->repeats[earlier];
    }
    /* If its texts were not kept, neither are those of a later case. */
    FOR_EACH (failure, &row->result->failures)
        if (failure->index == earlier)
            texts = (FailureTexts){str(failure->message), str(failure->team_message),
                                   .expected = str(failure->expected),
                                   .printed = str(failure->printed)};
    row_record(row, index, row->result->outcomes[earlier], texts);
    return true;
}

bool row_advance(Row *row)
{
    while (row->next < row->result->case_count &&
           (!row_wants(row, row->next) || copy_result(row, row->next)))
        row->next++;
    return row->next < row->result->case_count;
}

static void keep_failure(Row *row, size_t index, FailureTexts texts)
{
    CaseFailures *list = &row->result->failures;
    bool differs = texts.team_message.length && !str_equal(texts.message, texts.team_message);
    CaseFailure failure = {index, text_without_nul(texts.message),
                           differs ? text_without_nul(texts.team_message) : NULL,
                           text_without_nul(texts.expected), text_without_nul(texts.printed)};
    size_t at = list->count;

    PUSH(list, failure);
    for (; at && list->items[at - 1].index > index; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = failure;
    if (list->count > row->most_failures)
        case_failure_free(&list->items[--list->count]);
}

/* Workers run ahead of the skip rule, so a case may have failed and yet count as skipped. */
static void drop_skipped_failures(SubmissionResult *result)
{
    size_t kept = 0;

    FOR_EACH (failure, &result->failures) {
        if (result->outcomes[failure->index].verdict == VERDICT_SK)
            case_failure_free(failure);
        else
            result->failures.items[kept++] = *failure;
    }
    result->failures.count = kept;
}

/* Whether that failure leaves nothing for later cases to add to the group's points. */
static bool ends_group(const Scheme *scheme, size_t group, size_t index, const Outcome *outcome)
{
    const Group *entry = &scheme->groups.items[group];

    return (scheme->required_by[index] >> group & 1) ||
           ((scheme->members[index] >> group & 1) &&
            (entry->per_case ? entry->stops_at_failure : outcome->score <= 0));
}

void row_record(Row *row, size_t index, Outcome outcome, FailureTexts texts)
{
    SubmissionResult *result = row->result;

    result->outcomes[index] = outcome;
    row->states[index] = CASE_DONE;
    if (!verdict_fails(outcome.verdict))
        return;
    if (outcome.verdict == VERDICT_JE && !result->fault)
        result->fault = str_copy(texts.message);
    keep_failure(row, index, texts);
    if (index < result->failed_case) {
        result->failed_case = index;
        text_free(&result->output);
        result->output = text_without_nul(texts.output);
    }
    for (size_t group = 0; group < group_count(row); group++)
        if (ends_group(row->scheme, group, index, &outcome))
            row->group_failures[group] = MIN(row->group_failures[group], index);
    for (size_t i = 0; i < TIMEOUTS_ALLOWED && is_timeout(outcome.verdict); i++) {
        size_t later = MAX(index, row->timeouts[i]);
        row->timeouts[i] = MIN(index, row->timeouts[i]);
        index = later;
    }
}

bool row_finish(Row *row, const CaseSet *cases, Error *err)
{
    SubmissionResult *result = row->result;
    bool faulted = result->verdict == VERDICT_JE;
    AUTO(Blob) input = {0};
    AUTO(Blob) answer = {0};

    for (size_t i = 0; i < cases->cases.count; i++) {
        if (row->states[i] != CASE_DONE || is_skipped(row, i))
            result->outcomes[i] = (Outcome){.verdict = VERDICT_SK};
        result->passed += result->outcomes[i].verdict == VERDICT_AC;
        faulted |= result->outcomes[i].verdict == VERDICT_JE;
    }
    if (!faulted)
        text_free(&result->fault);
    if (result->verdict == VERDICT_NONE && result->passed == result->case_count)
        result->verdict = VERDICT_AC;
    if (result->failed_case == NO_CASE)
        return true;
    result->verdict = result->outcomes[result->failed_case].verdict;
    drop_skipped_failures(result);
    result->message = text_copy(result->failures.items[0].message);
    result->team_message = text_copy(result->failures.items[0].team_message);
    const StoredCase *failed = &cases->cases.items[result->failed_case];
    bool loaded = case_load_input(cases, failed, &input, err) &&
                  case_load_answer(cases, failed, &answer, err);
    result->input = text_without_nul(str_head(blob_head(&input), EXCERPT_BYTES));
    result->expected = text_without_nul(str_head(blob_head(&answer), EXCERPT_BYTES));
    return loaded || result->verdict == VERDICT_JE;
}

void row_free(Row *row)
{
    free(row->states);
    free(row->group_failures);
    free(row->journal);
}
