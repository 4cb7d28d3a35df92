#include "workspace/cases/test_report.h"

#include <ctype.h>
#include <regex.h>
#include <strings.h>

enum { DETAIL_BYTES = 1000, LINE_BYTES = 4000, MOST_PARTS = 8 };

typedef struct {
    TestReport *report;
    int64_t round, last_number;
    bool round_has_plan;
    Text running; /* The name of a test that has started and has no result yet; or NULL. */
    Buf remarks;  /* What was printed since then. */
    bool
        prints_dots; /* Unity's fixtures print one as each test starts, and nothing if it passes. */
    bool dot_is_open; /* The last test is such a one, and may not have ended. */
    bool takes_details;
    bool has_bailed_out;
} Reader;

/* The groups of the pattern that a line has matched. */
typedef void LineHandler(Reader *reader, const Str *parts);

static ReportedTest *last_test(const Reader *reader)
{
    return &reader->report->items[reader->report->count - 1];
}

static size_t count_named(const TestReport *report, const char *name)
{
    size_t count = 0;

    FOR_EACH (test, report)
        count += *name && !strcmp(test->name, name);
    return count;
}

static void add_numbered(Reader *reader, int64_t number, Str name, TestState state)
{
    if (number && number <= reader->last_number) {
        reader->round++;
        reader->round_has_plan = false;
    }
    reader->last_number = number ? number : MIN(reader->last_number, INT32_MAX) + 1;
    PUSH(reader->report, (ReportedTest){str_copy(name), reader->last_number, reader->round, state,
                                        text_copy(""), false});
}

static void add_named(Reader *reader, Str name, TestState state, Str details)
{
    AUTO(Text) spaced = str_copy(str_trim(name));
    ReportedTest test = {text_replace(spaced, ", ", "."), .state = state,
                         .details = str_copy(str_head(str_trim(details), DETAIL_BYTES))};

    FOR_EACH (earlier, reader->report)
        test.round += !strcmp(earlier->name, test.name);
    PUSH(reader->report, test);
    reader->report->is_report = true;
    reader->takes_details = false;
    text_free(&reader->running);
}

static void read_tap_plan(Reader *reader, const Str *parts)
{
    int64_t count = 0;

    if (reader->round_has_plan) {
        reader->round++;
        reader->last_number = 0;
    }
    str_to_int(parts[1], &count);
    reader->report->planned += count;
    reader->report->is_report = reader->round_has_plan = true;
    reader->takes_details = false;
}

/* The parts are "not ", the number, the dash and the rest. */
static void add_tap_test(Reader *reader, Str negation, Str digits, Str dash, Str rest)
{
    AUTO(Buf) name = {0};
    int64_t number = 0;

    for (; rest.length && rest.data[0] != '#'; rest = str_skip(rest, 1)) {
        if (rest.length > 1 && rest.data[0] == '\\' && strchr("#\\", rest.data[1]))
            rest = str_skip(rest, 1);
        buf_push(&name, rest.data[0]);
    }
    AUTO(Text) directive = str_copy(str_trim(str_skip(rest, 1)));
    bool is_skipped = !strncasecmp(directive, "skip", 4) || !strncasecmp(directive, "todo", 4);
    TestState state = negation.length ? TEST_FAILED : TEST_PASSED;

    str_to_int(digits, &number);
    reader->report->is_report |=
        dash.length || (!reader->report->count && digits.length && number <= 1);
    add_numbered(reader, number, str_trim(buf_view(&name)), is_skipped ? TEST_SKIPPED : state);
    reader->takes_details = last_test(reader)->state == TEST_FAILED;
}

static void read_tap_test(Reader *reader, const Str *parts)
{
    add_tap_test(reader, parts[1], parts[3], parts[5], parts[6]);
}

static void read_late_tap_test(Reader *reader, const Str *parts)
{
    add_tap_test(reader, parts[1], parts[2], parts[3], parts[4]);
}

/* cmocka's comments on a failure end with its place, so those are surely its own. */
static void read_tap_details(Reader *reader, const Str *parts)
{
    Str text = str_trim(parts[2]);

    if (str_take_prefix(&text, "not ok - ") || str_take_prefix(&text, "ok - "))
        reader->takes_details = false;
    if (!reader->takes_details || !text.length || str_is(text, "---") || str_is(text, "..."))
        return;
    ReportedTest *test = last_test(reader);
    AUTO(Text) before = test->details;
    bool is_cmockas =
        str_contains(text, "error: Failure!") || str_contains(text, "Test failed with exception");

    test->details = strlen(before) < DETAIL_BYTES
                        ? text_format("%s%s%.*s", before, *before ? "\n" : "", STR_ARGS(text))
                        : text_copy(before);
    test->has_loose_details = !is_cmockas && (test->has_loose_details || str_is(parts[1], "#"));
    reader->takes_details = !is_cmockas;
}

static void read_bail_out(Reader *reader, const Str *parts)
{
    (void)parts;
    reader->has_bailed_out = true;
}

static void read_form(Reader *reader, const Str *parts)
{
    reader->report->is_report = true;
    reader->prints_dots = str_contains(parts[0], "Unity");
}

/* A dot passes by silence, so none does if a failure that the totals count was not seen. */
static void doubt_dots(TestReport *report, int64_t failures)
{
    FOR_EACH (test, report)
        failures -= test->state == TEST_FAILED;
    FOR_EACH (test, report)
        if (failures > 0 && test->state == TEST_PASSED)
            test->state = TEST_FAILED;
}

static void read_unity_totals(Reader *reader, const Str *parts)
{
    int64_t count = 0;

    str_to_int(parts[2], &count);
    if (reader->prints_dots)
        doubt_dots(reader->report, count);
    str_to_int(parts[1], &count);
    reader->report->planned += count;
    reader->report->is_report = true;
    reader->prints_dots = reader->dot_is_open = false;
}

static TestState state_of(Str word)
{
    if (str_is(word, "PASS") || str_is(word, "OK"))
        return TEST_PASSED;
    return str_take_prefix(&word, "FAIL") ? TEST_FAILED : TEST_SKIPPED;
}

/* The message may quote anything, so the first word that is a result counts. */
static void add_unity_test(Reader *reader, Str name, Str rest)
{
    const Strings *words = STRINGS(":PASS", " PASS", ":FAIL", ":IGNORE");
    Str word = {0};

    for (; rest.length && !word.length; rest = str_skip(rest, word.length ? word.length + 2 : 1))
        FOR_EACH (known, words)
            if (str_equal(str_head(rest, strlen(*known)), str(*known)))
                word = str(*known + 1);
    if (!word.length) {
        text_free(&reader->running);
        reader->running = str_copy(name);
    } else if (reader->dot_is_open) {
        ReportedTest *test = last_test(reader);
        test->state = state_of(word);
        free(test->details);
        test->details = text_format("%.*s: %.*s", STR_ARGS(name), STR_ARGS(str_trim(rest)));
        reader->dot_is_open = false;
    } else {
        add_named(reader, name, state_of(word), state_of(word) == TEST_FAILED ? rest : str(""));
    }
}

static void read_unity_test(Reader *reader, const Str *parts)
{
    Str name = parts[1];

    if (str_take_prefix(&name, "TEST("))
        name.length--;
    add_unity_test(reader, name, parts[3]);
}

static void read_fixture_test(Reader *reader, const Str *parts)
{
    if (parts[1].length)
        add_named(reader, parts[2], TEST_SKIPPED, str(""));
    else
        add_unity_test(reader, parts[2], parts[3]);
}

/* The test has printed lines of its own after its name. */
static void read_fixture_end(Reader *reader, const Str *parts)
{
    AUTO(Text) name = reader->running ? text_copy(reader->running) : NULL;

    if (name)
        add_unity_test(reader, str(name), parts[1]);
}

/* A failure outweighs a pass that stood in its message. The failures are listed again at the end.
 */
static void read_bracketed(Reader *reader, const Str *parts)
{
    if (str_is(parts[1], "RUN")) {
        text_free(&reader->running);
        reader->running = str_copy(str_trim(parts[2]));
        buf_resize(&reader->remarks, 0);
    } else if (reader->running && text_starts_with(parts[2].data, reader->running)) {
        TestState state = state_of(parts[1]);
        add_named(reader, str(reader->running), state,
                  state == TEST_FAILED ? buf_view(&reader->remarks) : str(""));
    } else if (str_is(parts[1], "FAILED")) {
        Str rest = parts[2], name = {0};
        str_token(&rest, &name);
        FOR_EACH (test, reader->report)
            if (str_is(name, test->name) && count_named(reader->report, test->name) == 1)
                test->state = TEST_FAILED;
    }
}

/* The first that matches reads the line. `hint` is a text that saves trying the pattern. */
static const struct {
    const char *hint, *pattern;
    LineHandler *handle;
} LINES[] = {
    {"1..", "^1\\.\\.([0-9]{1,9}) *(#.*)?$", read_tap_plan},
    {"ok", "^(not )?ok( +([0-9]+))?( +(- *)?(.*))?$", read_tap_test},
    {"[", "^\\[ *(RUN|OK|FAILED|SKIPPED) *\\] (.*)$", read_bracketed},
    {"TEST(", "^(IGNORE_)?TEST\\(([^()]*)\\)(.*)$", read_fixture_test},
    {":", "^[^#][^:]*:[0-9]+:(([^:\"]|\"[^\"]*\")+)(:(PASS|FAIL|IGNORE).*)$", read_unity_test},
    {"", "^[^#]?[^:]*( PASS( \\([0-9]+ ms\\))?|:[0-9]+::(FAIL|IGNORE).*)$", read_fixture_end},
    {"", "^(#|[ \t])(.*)$", read_tap_details},
    {"ok ", "(not )?ok ([0-9]+) (-) (.*)$", read_late_tap_test}, /* Behind other text. */
    {" Tests ", "^([0-9]{1,9}) Tests ([0-9]{1,9}) Failures [0-9]+ Ignored", read_unity_totals},
    {"", "^(TAP version |Unity test run |\\[=========)", read_form},
    {"Bail out!", "^Bail out!", read_bail_out},
};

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
    while (plain.length && plain.data[plain.length - 1] == ' ')
        buf_resize(&plain, plain.length - 1);
    return buf_take(&plain);
}

static size_t read_dots(Reader *reader, const char *line)
{
    size_t count = reader->prints_dots ? strspn(line, ".!") : 0;

    for (size_t i = 0; i < count; i++) {
        reader->dot_is_open = line[i] == '.';
        add_numbered(reader, 0, str(""), reader->dot_is_open ? TEST_PASSED : TEST_SKIPPED);
    }
    return count;
}

static void read_line(Reader *reader, const regex_t *patterns, const char *line)
{
    regmatch_t matches[MOST_PARTS];
    Str parts[MOST_PARTS];

    for (size_t i = 0; i < COUNT(LINES); i++) {
        if (!strstr(line, LINES[i].hint) || regexec(&patterns[i], line, 0, NULL, 0) != 0 ||
            regexec(&patterns[i], line, MOST_PARTS, matches, 0) != 0)
            continue;
        for (size_t k = 0; k < MOST_PARTS; k++)
            parts[k] = matches[k].rm_so < 0 ? str("")
                                            : (Str){line + matches[k].rm_so,
                                                    (size_t)(matches[k].rm_eo - matches[k].rm_so)};
        LINES[i].handle(reader, parts);
        break;
    }
    if (reader->running && *line != '[' && reader->remarks.length < DETAIL_BYTES)
        buf_printf(&reader->remarks, "%s\n", line);
}

static void drop_test(TestReport *report, size_t index)
{
    free(report->items[index].name);
    free(report->items[index].details);
}

void test_report_read(TestReport *report, Str output)
{
    static regex_t patterns[COUNT(LINES)];
    static size_t compiled;
    Reader reader = {.report = report};

    for (; compiled < COUNT(LINES); compiled++)
        if (regcomp(&patterns[compiled], LINES[compiled].pattern, REG_EXTENDED) != 0)
            abort();
    for (Str rest = str_skip_bom(output), raw;
         !reader.has_bailed_out && str_split(&rest, '\n', &raw);) {
        AUTO(Text) line = without_colours(raw);
        char *text = line + read_dots(&reader, line);
        text[MIN(strlen(text), LINE_BYTES)] = '\0';
        read_line(&reader, patterns, text);
    }
    if (reader.dot_is_open)
        drop_test(report, --report->count);
    text_free(&reader.running);
    buf_free(&reader.remarks);
}

static void prefer_failure(const ReportedTest **found, const ReportedTest *test)
{
    if (!*found || (*found)->state == TEST_PASSED)
        *found = test;
}

/* A name that only one test has is the best guide, since a driver may leave tests out after a
 * failure. Otherwise the place decides, because a failure may be worded differently. */
const ReportedTest *test_report_find(const TestReport *run, const TestReport *expected,
                                     size_t index)
{
    const ReportedTest *wanted = &expected->items[index];
    const ReportedTest *by_both = NULL, *by_name = NULL, *by_place = NULL;

    FOR_EACH (test, run) {
        bool has_name = !strcmp(test->name, wanted->name);
        if (has_name)
            prefer_failure(test->number == wanted->number ? &by_both : &by_name, test);
        if (test->number == wanted->number && test->round == wanted->round &&
            (has_name || (test->number && !count_named(expected, test->name))))
            by_place = test;
    }
    if (count_named(expected, wanted->name) != 1 || !(by_both || by_name))
        return by_place;
    return by_both ? by_both : by_name;
}

void test_report_drop_skipped(TestReport *report)
{
    size_t kept = 0;

    for (size_t i = 0; i < report->count; i++) {
        if (report->items[i].state == TEST_SKIPPED)
            drop_test(report, i);
        else
            report->items[kept++] = report->items[i];
    }
    report->count = kept;
}

void test_report_free(TestReport *report)
{
    for (size_t i = 0; i < report->count; i++)
        drop_test(report, i);
    free(report->items);
    *report = (TestReport){0};
}
