#include "harness/harness.h"

#include "base/clock.h"
#include "workspace/config/config.h"
#include "workspace/config/values.h"

static const struct {
    const char *name;
    bool (*parse)(Str, int64_t *);
    int64_t value; /* 0 if it is refused. */
} AMOUNTS[] = {
    {"1s", parse_duration, SECOND},
    {"500ms", parse_duration, SECOND / 2},
    {"1.5s", parse_duration, 1500000},
    {"2", parse_duration, 2 * SECOND},
    {"1m", parse_duration, 60 * SECOND},
    {"0s", parse_duration, 0},
    {"-1", parse_duration, 0},
    {"1e99", parse_duration, 0},
    {"nan", parse_duration, 0},
    {"1 fortnight", parse_duration, 0},
    {"256MiB", parse_bytes, 256 * MIB},
    {"256M", parse_bytes, 256 * MIB},
    {"256MB", parse_bytes, 256 * MIB},
    {"1GiB", parse_bytes, 1024 * MIB},
    {"256", parse_bytes, 256 * MIB},
    {"64 kib", parse_bytes, 64 * KIB},
    {"0x10", parse_bytes, 0},
    {"MiB", parse_bytes, 0},
};

TABLE(amount, AMOUNTS)
{
    int64_t value = 0;

    assert_int_equal(row->parse(str(row->name), &value), row->value != 0);
    assert_int_equal(value, row->value);
}

#define SUM "problems:\n  sum:\n"

static const struct {
    const char *name, *text;
} SPELLINGS[] = {
    {"plain", SUM "    time_limit: 2s\n"},
    {"CRLF and a byte order mark", "\xEF\xBB\xBFproblems:\r\n  sum:\r\n    time_limit: 2s\r\n"},
    {"trailing spaces and blank lines", "problems:  \n  sum: \n    time_limit: 2s  \n\n  \n"},
    {"no last newline", SUM "    time_limit: 2s"},
    {"a format", "format: 1\n" SUM "    time_limit: 2s\n"},
    {"a merge",
     "problems:\n  a: &a {time_limit: 2s, memory_limit: 1}\n  sum: {<<: *a, memory_limit: 256}\n"},
};

TABLE(config_is_read, SPELLINGS)
{
    AUTO(Config) config = {0};
    const Problem *problem;
    Error err;

    EXPECT_OK(config_parse(&config, str(row->text), ".", &err) &&
              config_problem(&config, "sum", &problem, &err));
    assert_int_equal(problem->limits.time, 2 * SECOND);
    assert_int_equal(problem->limits.memory, 256 * MIB);
}

static const struct {
    const char *name, *text, *message;
} MISTAKES[] = {
    {"unknown key", SUM "    time_limt: 1s\n",
     "config.yaml:3:5: unknown key \"time_limt\"; the nearest known one is \"time_limit\""},
    {"bad time", SUM "    time_limit: soon\n", "config.yaml:3:17: expected a time"},
    {"Perl's digits", SUM "    compare: {ignore: ['\\d+ ms']}\n", "is not POSIX's kind"},
    {"a lazy repetition", SUM "    compare: {ignore: ['<.*?>']}\n", "is not POSIX's kind"},
    {"no value", SUM "    memory_limit:\n", "config.yaml:3:18: expected a size"},
    {"a list for a mapping", "problems: [a]\n", "config.yaml:1:11: expected a mapping"},
    {"a tab", "problems:\n\tsum:\n", "config.yaml:2:1: a tab cannot indent"},
    {"a no-break space", SUM "    seed: 1\n    time_limit:\xC2\xA0: 1s: 2\n", "no-break space"},
    {"an open quote", "problems: \"a\n", "config.yaml:2:1: found unexpected end of stream"},
    {"a bad byte", SUM "    statement: \xFF\n", "config.yaml:3:16: "},
    {"a key twice", SUM "    seed: 1\n    seed: 2\n",
     "config.yaml:4:5: the key \"seed\" is given twice"},
    {"a name that is a path", "problems:\n  ../x:\n", "config.yaml:2:3: a problem's name is"},
    {"a newer format", "new_key: 1\nformat: 2\n",
     "config.yaml:2:9: this gauntlet reads format 1, not 2"},
    {"two documents", "problems:\n---\nproblems:\n", "config.yaml:2:1: a second document"},
    {"an alias to itself", "problems: &a {b: *a}\n", "config.yaml:1:18: no finished value"},
    {"a test without a generator", SUM "    tests: [{family: a}]\n",
     "config.yaml:3:13: this test needs a `generator`"},
    {"two tests of one name", SUM "    tests: [{family: a}, {family: a}]\n",
     "config.yaml:3:26: the test at config.yaml:3:13"},
    {"a size out of range", SUM "    tests: [{family: a, size: 5-101}]\n",
     "config.yaml:3:31: expected a size from 1 to 100"},
    {"too many cases", SUM "    tests: [{family: a, count: 9999999999}]\n", "at most 100000 cases"},
    {"a language without commands", "languages:\n  perl: {extensions: [.pl]}\n",
     "config.yaml:2:9: the language perl needs"},
    {"a command in one string", "languages:\n  c: {run: ./program -x}\n",
     "config.yaml:2:12: a command is a list"},
};

static const char *refusal(Str text)
{
    AUTO(Config) config = {0};
    Error err;

    assert_false(config_parse(&config, text, ".", &err));
    assert_int_equal(err.kind, ERROR_USAGE);
    return format("%s", err.message);
}

TABLE(mistake_is_placed, MISTAKES)
{
    EXPECT_IN(refusal(str(row->text)), row->message);
}

TEST(deep_nesting_is_refused)
{
    AUTO(Buf) text = {0};

    while (text.length < 500000)
        buf_push(&text, '[');
    EXPECT_IN(refusal(buf_view(&text)),
              "config.yaml:1:33: this is nested past the limit of 32 levels");
}

TEST(alias_expansion_is_limited)
{
    AUTO(Buf) text = {0};

    buf_printf(&text, "a0: &a0 [x, x]\n");
    for (int i = 1; i < 60; i++)
        buf_printf(&text, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    EXPECT_IN(refusal(buf_view(&text)), "passes the limit of 200000 values");
}

TEST(large_file_is_refused)
{
    AUTO(Config) config = {0};
    Error err;

    put("config.yaml", format("#%*s", (int)MIB, ""));
    assert_false(config_load(&config, ".", &err));
    assert_string_equal(err.message, "config.yaml is larger than the limit of 1024 KiB");
}

TEST(changed_language_keeps_its_other_keys)
{
    AUTO(Config) config = {0};
    Error err;

    EXPECT_OK(config_parse(
        &config, str("languages: {csharp: {time_factor: 5}, c: {compile: [tcc]}}"), ".", &err));
    const Language *csharp = language_of(&config.languages, "A.CS", false),
                   *c = language_of(&config.languages, "a.c", false);
    assert_true(csharp->time_factor == 5 && csharp->otherwise->time_factor == 5);
    assert_string_equal(csharp->otherwise->run.items[0], "dotnet");
    assert_string_equal(c->run.items[0], "{folder}/program");
    assert_null(c->otherwise);
}
