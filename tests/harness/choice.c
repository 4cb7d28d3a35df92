#include "harness/choice.h"

#include <fnmatch.h>

static bool mark_slow(const Tests *tests, const char *suite, Str list, bool *is_slow, Error *err)
{
    int number = 1;

    for (Str line, name; str_split(&list, '\n', &line); number++) {
        bool is_exception = str_take_prefix(&line, "!"), has_match = false;
        if (!str_token(&line, &name) || !str_is(name, suite))
            continue;
        AUTO(Text) pattern = str_copy(str_trim(line));
        for (size_t i = 0; i < tests->count; i++) {
            if (fnmatch(pattern, tests->items[i].name, 0) != 0)
                continue;
            is_slow[i] = !is_exception;
            has_match = true;
        }
        if (!has_match)
            return error_judge(err, SLOW_LIST ":%d: %s has no test \"%s\"", number, suite, pattern);
    }
    return true;
}

bool tests_choose(Tests *tests, const char *suite, Str list, const char *half, Error *err)
{
    bool wants_slow = !strcmp(half, "slow");
    size_t kept = 0;

    if (!wants_slow && strcmp(half, "quick") != 0)
        return error_judge(err, "TESTS is \"%s\", and must be quick or slow", half);
    bool *is_slow = allocate(tests->count, sizeof *is_slow);
    bool marked = mark_slow(tests, suite, list, is_slow, err);
    for (size_t i = 0; i < tests->count; i++) {
        if (is_slow[i] == wants_slow)
            tests->items[kept++] = tests->items[i];
        else
            free((char *)tests->items[i].name);
    }
    tests->count = kept;
    free(is_slow);
    return marked;
}
