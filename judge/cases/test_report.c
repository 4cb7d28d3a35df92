#include "cases/test_report.h"

#include <ctype.h>
#include <regex.h>
#include <strings.h>

enum { MOST_TESTS = 10000, DETAIL_BYTES = 1000 };

static char *without_colours(Str line)
{
    Buf plain = {0};

    for (size_t i = 0; i < line.length; i++) {
        if (line.data[i] != '\033')
            buf_push(&plain, line.data[i] && line.data[i] != '\r' ? line.data[i] : ' ');
        else
            while (i + 1 < line.length && !isalpha((unsigned char)line.data[i]))
                i++;
    }
    buf_push(&plain, '\n');
    return buf_take(&plain);
}

static Str group_of(const char *line, regmatch_t match)
{
    return match.rm_so < 0
               ? str("")
               : str_trim((Str){line + match.rm_so, (size_t)(match.rm_eo - match.rm_so)});
}

/* A program's own output may stand before either on its line. */
static const char TAP[] =
    "^(not )?ok( +([0-9]+))?( +(- *)?([^#]*)(#(.*))?)?$|(not )?ok ([0-9]+) - ([^#]*)(#(.*))?$";
static const char UNITY[] =
    "(:[0-9]+:([^: ][^:]*):|TEST\\(([^()]*)\\)( |.*:))(PASS|FAIL|IGNORE)(:(.*))? *$";

static ReportedTest read_tap(const char *line, const regmatch_t *parts, int64_t last)
{
    bool is_first = parts[10].rm_so < 0;
    Str directive = group_of(line, parts[is_first ? 8 : 13]);
    ReportedTest test = {str_copy(group_of(line, parts[is_first ? 6 : 11])),
                         .details = text_copy("")};

    if (!str_to_int(group_of(line, parts[is_first ? 3 : 10]), &test.number) || !test.number)
        test.number = last < INT32_MAX ? last + 1 : 1;
    test.state = !strncasecmp(directive.data, "skip", 4) || !strncasecmp(directive.data, "todo", 4)
                     ? TEST_SKIPPED
                 : parts[is_first ? 1 : 9].rm_so < 0 ? TEST_PASSED
                                                     : TEST_FAILED;
    return test;
}

static ReportedTest read_unity(const char *line, const regmatch_t *parts)
{
    AUTO(Text) name = str_copy(group_of(line, parts[parts[2].rm_so < 0 ? 3 : 2]));
    Str state = group_of(line, parts[5]);

    return (ReportedTest){text_replace(name, ", ", "."), 0,
                          str_is(state, "PASS")   ? TEST_PASSED
                          : str_is(state, "FAIL") ? TEST_FAILED
                                                  : TEST_SKIPPED,
                          str_copy(group_of(line, parts[7]))};
}

static void add_details(ReportedTest *test, const char *line)
{
    AUTO(Text) before = test->details;
    Str text = str_trim(str(line + (*line == '#')));
    bool adds = text.length && !str_is(text, "---") && !str_is(text, "...") &&
                strlen(before) < DETAIL_BYTES;

    test->details = adds ? text_format("%s%s%.*s", before, *before ? "\n" : "", STR_ARGS(text))
                         : text_copy(before);
}

void test_report_read(TestReport *report, Str output)
{
    regmatch_t parts[14];
    regex_t tap, unity;

    if (regcomp(&tap, TAP, REG_EXTENDED | REG_NEWLINE) ||
        regcomp(&unity, UNITY, REG_EXTENDED | REG_NEWLINE))
        abort();
    for (Str rest = str_skip_bom(output), raw;
         report->count < MOST_TESTS && str_split(&rest, '\n', &raw);) {
        AUTO(Text) line =
            without_colours(str_skip(raw, raw.length - MIN(raw.length, 4 * (size_t)DETAIL_BYTES)));
        ReportedTest *last = report->count ? &report->items[report->count - 1] : NULL;
        bool is_nested = is_space(*line) || *line == '#';
        if ((strstr(line, "PASS") || strstr(line, "FAIL") || strstr(line, "IGNORE")) &&
            !regexec(&unity, line, COUNT(parts), parts, 0))
            PUSH(report, read_unity(line, parts));
        else if (!is_nested && strstr(line, "ok") && !regexec(&tap, line, COUNT(parts), parts, 0))
            PUSH(report, read_tap(line, parts, last ? last->number : 0));
        else if (is_nested && last && last->number && last->state == TEST_FAILED)
            add_details(last, line);
    }
    regfree(&tap);
    regfree(&unity);
}

/* A bare "ok" may be an ordinary answer. */
static bool has_tap_form(Str answer)
{
    AUTO(Text) text = text_without_nul(answer);

    return text_matches(text, "^(1\\.\\.[0-9]+|TAP version|(not )?ok [0-9]+)") ||
           str_contains(answer, "\n1..") || str_contains(answer, "ok 1");
}

void test_report_expect(TestReport *report, const Problem *problem, const Blob *answer)
{
    size_t kept = 0;

    if (!problem->rules.with.count || problem_has(problem, ROLE_CHECKER) || !blob_is_small(answer))
        return;
    test_report_read(report, blob_head(answer));
    bool is_tap = has_tap_form(blob_head(answer));
    FOR_EACH (test, report) {
        if (test->state != TEST_SKIPPED && (is_tap || !test->number)) {
            report->items[kept++] = *test;
            continue;
        }
        free(test->name);
        free(test->details);
    }
    report->count = kept;
}

const ReportedTest *test_report_find(const TestReport *report, const ReportedTest *wanted)
{
    const ReportedTest *found = NULL;

    FOR_EACH (test, report)
        if (test->number == wanted->number && (test->number || !strcmp(test->name, wanted->name)) &&
            (!found || found->state == TEST_PASSED))
            found = test;
    return found;
}

void test_report_free(TestReport *report)
{
    FOR_EACH (test, report) {
        free(test->name);
        free(test->details);
    }
    free(report->items);
    *report = (TestReport){0};
}

static char *copy_or_null(const char *text)
{
    return text ? text_copy(text) : NULL;
}

static void add_test(StoredCases *cases, const StoredCase *whole, const TestReport *report,
                     size_t index)
{
    const char *name = index < report->count ? report->items[index].name : "no leaks";
    bool is_unique = *name;

    for (size_t i = 0; i < MIN(index, report->count); i++)
        is_unique &= strcmp(report->items[i].name, name) != 0;
    PUSH(cases, (StoredCase){is_unique ? text_format("%s/%s", whole->name, name)
                                       : text_format("%s/%s%s%zu", whole->name, name,
                                                     *name ? " " : "", index + 1),
                             text_copy(whole->stem), copy_or_null(whole->input),
                             copy_or_null(whole->answer), whole->extras, .test = index + 1});
}

bool cases_split_tests(CaseSet *set, const Problem *problem, Error *err)
{
    StoredCases split = {0};
    AUTO(Blob) answer = {0};
    bool loaded = true;

    if (!problem->rules.with.count)
        return true;
    FOR_EACH (item, &set->cases) {
        AUTO(TestReport) report = {0};
        loaded = loaded && case_load_answer(set, item, &answer, err);
        if (loaded)
            test_report_expect(&report, problem, &answer);
        for (size_t i = 0; report.count && i < report.count + problem->rules.fails_leaks; i++)
            add_test(&split, item, &report, i);
        if (report.count)
            stored_case_free(item);
        else
            PUSH(&split, *item);
    }
    free(set->cases.items);
    set->cases = split;
    return loaded;
}
