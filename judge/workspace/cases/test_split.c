#include "workspace/cases/test_split.h"

enum { MOST_TESTS = 10000 };

void tests_expected(TestReport *report, const Problem *problem, const Blob *answer)
{
    if (!problem->rules.with.count || problem_has(problem, ROLE_CHECKER))
        return;
    test_report_read(report, blob_view(answer));
    test_report_drop_skipped(report);
    if (!report->is_report)
        test_report_free(report);
}

char *test_case_name(const char *whole, const TestReport *report, size_t index)
{
    const char *name = index < report->count ? report->items[index].name : "no leaks";
    bool is_unique = *name;

    for (size_t i = 0; i < MIN(index, report->count); i++)
        is_unique &= strcmp(report->items[i].name, name) != 0;
    return is_unique ? text_format("%s/%s", whole, name)
                     : text_format("%s/%s%s%zu", whole, name, *name ? " " : "", index + 1);
}

static char *copy_or_null(const char *text)
{
    return text ? text_copy(text) : NULL;
}

static bool read_tests(const CaseSet *set, const StoredCase *item, const Problem *problem,
                       TestReport *report, Error *err)
{
    AUTO(Blob) answer = {0};

    if (!case_load_answer(set, item, &answer, err))
        return false;
    tests_expected(report, problem, &answer);
    if (report->is_report && !report->count)
        return error_usage(err, "%s/%s is the report of a driver that runs no test", set->folder,
                           item->answer);
    return report->count <= MOST_TESTS ||
           error_usage(err, "%s/%s has more than %d tests", set->folder, item->answer, MOST_TESTS);
}

bool cases_split_tests(CaseSet *set, const Problem *problem, Error *err)
{
    StoredCases split = {0};
    bool read = true;

    if (!problem->rules.with.count)
        return true;
    FOR_EACH (item, &set->cases) {
        AUTO(TestReport) report = {0};
        read = read && read_tests(set, item, problem, &report, err);
        if (!read || !report.count) {
            PUSH(&split, *item);
            continue;
        }
        for (size_t i = 0; i < report.count + problem->rules.fails_leaks; i++)
            PUSH(&split, (StoredCase){test_case_name(item->name, &report, i), text_copy(item->stem),
                                      copy_or_null(item->input), copy_or_null(item->answer),
                                      item->extras, .test = i + 1});
        stored_case_free(item);
    }
    free(set->cases.items);
    set->cases = split;
    return read;
}
