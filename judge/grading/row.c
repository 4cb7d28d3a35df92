#include "grading/row.h"

static size_t group_count(const Row *row)
{
    return row->matrix->scheme ? row->matrix->scheme->groups->count : 0;
}

void row_open(Row *row, const Matrix *matrix, Submission *submission)
{
    size_t columns = matrix->cases->cases.count;

    *row = (Row){matrix, submission, .next = submission->program.folder ? 0 : columns};
    submission->outcomes = allocate(columns, sizeof(Outcome));
    for (size_t i = 0; i < columns; i++)
        submission->outcomes[i].verdict = WAITING;
    for (size_t i = 0; i < TIMEOUTS_ALLOWED; i++)
        row->timeouts[i] = NO_CASE;
    row->group_failures = allocate(group_count(row), sizeof(size_t));
    for (size_t group = 0; group < group_count(row); group++)
        row->group_failures[group] = NO_CASE;
}

static bool can_change_score(const Row *row, size_t index)
{
    for (size_t group = 0; group < group_count(row); group++) {
        const Scheme *scheme = row->matrix->scheme;
        const Group *entry = &scheme->groups->items[group];
        if ((scheme->members[index] >> group & 1) && entry->points > 0 &&
            (entry->per_case || row->group_failures[group] >= index))
            return true;
    }
    return false;
}

static bool is_skipped(const Row *row, size_t index)
{
    if (row->matrix->skip == SKIP_AFTER_FAILURE)
        return index > row->submission->failed_case;
    return row->matrix->skip == SKIP_AFTER_THREE_TIMEOUTS &&
           index > row->timeouts[TIMEOUTS_ALLOWED - 1] && !can_change_score(row, index);
}

bool row_wants(const Row *row, size_t index)
{
    return index < row->matrix->cases->cases.count &&
           row->submission->outcomes[index].verdict == WAITING && !is_skipped(row, index);
}

bool row_advance(Row *row)
{
    while (row->next < row->matrix->cases->cases.count && !row_wants(row, row->next))
        row->next++;
    return row->next < row->matrix->cases->cases.count;
}

void row_record(Row *row, size_t index, Outcome outcome, Str message, Str output)
{
    Submission *submission = row->submission;

    submission->outcomes[index] = outcome;
    if (!verdict_fails(outcome.verdict))
        return;
    if (outcome.verdict == VERDICT_JE && !submission->fault)
        submission->fault = str_copy(message);
    if (index < submission->failed_case) {
        submission->failed_case = index;
        text_free(&submission->message);
        text_free(&submission->output);
        submission->message = text_without_nul(message);
        submission->output = text_without_nul(output);
    }
    for (size_t group = 0; group < group_count(row); group++)
        if (row->matrix->scheme->members[index] >> group & 1)
            row->group_failures[group] = MIN(row->group_failures[group], index);
    for (size_t i = 0; i < TIMEOUTS_ALLOWED && is_timeout(outcome.verdict); i++) {
        size_t later = MAX(index, row->timeouts[i]);
        row->timeouts[i] = MIN(index, row->timeouts[i]);
        index = later;
    }
}

bool row_finish(Row *row, Error *err)
{
    const CaseSet *cases = row->matrix->cases;
    Submission *submission = row->submission;
    bool faulted = submission->verdict == VERDICT_JE;
    AUTO(Blob) input = {0};
    AUTO(Blob) answer = {0};

    for (size_t i = 0; i < cases->cases.count; i++) {
        if (is_skipped(row, i))
            submission->outcomes[i] = (Outcome){.verdict = VERDICT_SK};
        submission->passed += submission->outcomes[i].verdict == VERDICT_AC;
        faulted |= submission->outcomes[i].verdict == VERDICT_JE;
    }
    if (!faulted)
        text_free(&submission->fault);
    if (submission->failed_case == NO_CASE)
        return true;
    submission->verdict = submission->outcomes[submission->failed_case].verdict;
    const StoredCase *failed = &cases->cases.items[submission->failed_case];
    bool loaded = case_load_input(cases, failed, &input, err) &&
                  case_load_answer(cases, failed, &answer, err);
    submission->input = text_without_nul(str_head(blob_head(&input), EXCERPT_BYTES));
    submission->expected = text_without_nul(str_head(blob_head(&answer), EXCERPT_BYTES));
    return loaded || submission->verdict == VERDICT_JE;
}

void row_free(Row *row)
{
    free(row->group_failures);
    free(row->journal);
}
