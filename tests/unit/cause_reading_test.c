/* Reading causes from what compilers, sanitizers and Python print. */
#include "harness/harness.h"

#include "base/wire.h"
#include "search/debug/python_causes.h"
#include "search/debug/sanitizer_causes.h"
#include "search/debug/warning_causes.h"
#include "search/edits/edit.h"

/* The author's file, and then the teacher's. */
static Source source_of(const char *own, const char *teachers)
{
    Source source = {0};

    PUSH(&source.files, (SourceFile){.name = text_copy(own)});
    PUSH(&source.files, (SourceFile){.name = text_copy(teachers), .is_teachers = true});
    return source;
}

/* Each as LINE: KIND, on a line of its own. */
static const char *listed(Str reply, unsigned *remedies)
{
    const char *list = "";

    for (Cause cause; reply.length;) {
        WIRE_GET(&reply, cause);
        list = format("%s%d: %s\n", list, cause.line, cause.kind);
        *remedies |= cause.remedies;
    }
    return list;
}

#define WARNS ": the compiler warns\n"

static const struct {
    const char *name, *log, *causes;
    unsigned remedies;
} WARNINGS[] = {
    {"harmless", "main.c:3:5: warning: unused variable 'a' [-Wunused-variable]\n", "", 0},
    {"teachers", "driver.c:3:5: warning: division by zero [-Wdiv-by-zero]\n", "", 0},
    {"unset", "./main.c:4:5: warning: 'a' is used uninitialized [-Wuninitialized]\n", "4" WARNS,
     EDIT_INITIALISES},
    {"shift", "main.c:2:9: warning: left shift count >= width [-Wshift-count-overflow]\n",
     "2" WARNS, EDIT_WIDENS},
    {"nested_macros",
     "main.c:1:9: warning: division by zero [-Wdiv-by-zero]\n    1 | #define A 1 / 0\n"
     "main.c:2:9: note: in expansion of macro 'A'\nmain.c:7:1: note: in expansion of macro 'B'\n",
     "7" WARNS, 0},
    {"the_next_warnings_macro",
     "main.c:3:9: warning: division by zero [-Wdiv-by-zero]\n"
     "main.c:1:9: warning: unused variable 'i' [-Wunused-variable]\n"
     "main.c:7:1: note: in expansion of macro 'B'\n",
     "3" WARNS, 0},
};

TABLE(a_harmful_warning_is_a_cause, WARNINGS)
{
    AUTO(Source) source = source_of("main.c", "driver.c");
    AUTO(Buf) reply = {0};
    unsigned remedies = 0;

    warning_causes_read(&source, str(row->log), &reply);
    assert_string_equal(listed(buf_view(&reply), &remedies), row->causes);
    assert_int_equal(remedies, row->remedies);
}

#define TRACEBACK "Traceback (most recent call last):\n"
#define FRAME(path, line) "  File \"" path "\", line " #line ", in f\n    f()\n"

static const struct {
    const char *name, *log, *causes;
} TRACEBACKS[] = {
    {"none", "KeyError: 3\n", ""},
    {"others_frames",
     TRACEBACK FRAME("/p/driver.py", 9) FRAME("/p/main.py", 2)
         FRAME("/lib/main.py", 5) "KeyError: 3\n",
     "2: KeyError is raised and not caught\n"},
    {"callers", TRACEBACK FRAME("/p/main.py", 8) FRAME("/p/main.py", 2) "EOFError\n",
     "2: EOFError is raised and not caught\n8: that happens in a call from here\n"},
    {"the_last_of_a_chain",
     TRACEBACK FRAME("/p/main.py", 2) "KeyError: 3\n\nDuring handling:\n\n" TRACEBACK FRAME(
         "/p/main.py", 4) "ValueError: x\nmore\n",
     "4: ValueError is raised and not caught\n"},
    {"recursion",
     TRACEBACK FRAME("/p/main.py", 2)
         FRAME("/p/main.py", 2) "  [Previous line repeated]\nRecursionError: deep\n",
     "2: the recursion limit is reached\n"},
    {"a_name_that_may_be_secret", TRACEBACK FRAME("/p/main.py", 2) "Error12345: x\n",
     "2: an exception is raised and not caught\n"},
};

TABLE(a_traceback_gives_the_authors_innermost_line, TRACEBACKS)
{
    AUTO(Source) source = source_of("main.py", "driver.py");
    AUTO(Buf) reply = {0};
    unsigned remedies = 0;

    python_causes_read_traceback(&source, "/p", str(row->log), &reply);
    assert_string_equal(listed(buf_view(&reply), &remedies), row->causes);
}

static const struct {
    const char *name;
    Objection objection;
    unsigned remedies;
} OBJECTIONS[] = {
    {"overflow", {.what = "signed integer overflow: 9 * 9 cannot be represented"}, EDIT_WIDENS},
    {"large_shift", {.what = "shift exponent 99 is too large for 32-bit type"}, EDIT_WIDENS},
    {"negative_shift", {.what = "shift exponent -9 is negative"}, 0},
    {"overrun", {.what = "index 9 out of bounds for type 'int [9]'"}, EDIT_ENLARGES},
    {"underrun", {.what = "index -9 out of bounds for type 'int [5]'"}, 0},
    {"heap", {.what = "heap-buffer-overflow"}, EDIT_ENLARGES},
    {"recursion", {.what = "stack-overflow"}, 0},
};

TABLE(a_sanitizers_report_calls_for_its_edits, OBJECTIONS)
{
    Cause cause = objection_cause(&row->objection);

    assert_int_equal(cause.remedies, row->remedies);
    EXPECT_NOT_IN(cause.kind, " 9");
}
