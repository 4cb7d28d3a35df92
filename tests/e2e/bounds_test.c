/* The statement's bounds against the validators. It calls this one step of `verify --search`, which
 * ends by itself and so needs no deadline. */
#include "harness/harness.h"
#include "search/audit/bounds.h"

/* It is given the most numbers, their least and greatest value, and whether they may repeat. Later
 * arguments count, so a group's first one replaces the most. */
static const char VALIDATOR[] =
    "#include <stdio.h>\n#include <stdlib.h>\n"
    "int main(int count, char **w) { int n, a, seen[2000] = {0};\n"
    "  int most = atoi(w[count > 5 ? 5 : 1]);\n"
    "  if (scanf(\"%d\", &n) != 1 || n < 1 || n > most) return 43;\n"
    "  while (n--) if (scanf(\"%d\", &a) != 1 || a < atoi(w[2]) || a > atoi(w[3]) ||\n"
    "                  (seen[a]++ && !atoi(w[4]))) return 43;\n"
    "  return scanf(\" %*c\") == EOF ? 42 : 43; }\n";

static const char FRENCH[] =
    "\\problemname{Phares}\nLe gardien compte les phares de la côte, chaque soir et sans faute.\n"
    "\\begin{Input}\nUne ligne avec un entier $N$ ($1 \\leq N \\leq 40$), le nombre de phares.\n"
    "Une ligne avec $N$ entiers $h_i$ ($1 \\leq h_i \\leq 10^2$), leurs hauteurs dans un ordre "
    "quelconque. Toutes les hauteurs sont distinctes.\n\\end{Input}\n"
    "\\begin{Output}\nLe nombre de phares.\n\\end{Output}\n"
    "\\section*{Sous-tâches}\n\\begin{tabular}{lll}\n1 & 30 & $N \\le 5$ \\\\\n"
    "2 & 70 & Aucune autre contrainte. \\\\\n\\end{tabular}\n";

static const char ENGLISH[] =
    "# Towers\n\n## Input\n\nThe first line contains an integer $N$ ($1 \\le N \\le 40$). The "
    "second "
    "line contains $N$ distinct integers $h_1, \\ldots, h_N$, each between $1$ and $100$.\n\n"
    "## Output\n\nPrint the number of towers.\n";

#define SOUND "40, 1, 100, 0"

/* Its values count down from 100, and end with 1. */
static void put_case(const char *name, int count)
{
    const char *input = format("%d\n", count);

    for (int i = 1; i < count; i++)
        input = format("%s%d ", input, 101 - i);
    put(format("cases/towers/%s.in", name), format("%s1\n", input));
    put(format("cases/towers/%s.ans", name), format("%d\n", count));
}

/* `small` is the argument of the first group's validator, or NULL. */
static void make_problem(const char *statement, const char *arguments, const char *small)
{
    put("config.yaml",
        format("format: 1\nproblems:\n  towers:\n    statement: statement.txt\n"
               "    validator: {sources: [validator.c], args: [%s], convention: icpc}\n"
               "    groups:\n    - {name: small, points: 30, cases: [small/*]}\n"
               "    - {name: large, points: 70, cases: [large/*]}\n%s",
               arguments,
               small ? format("    overrides:\n    - {cases: [small/*], validator_args: [%s]}\n",
                              small)
                     : ""));
    put("statement.txt", statement);
    put("validator.c", VALIDATOR);
    put_case("sample/1", 3);
    put_case("small/1", 1);
    put_case("small/2", 2);
    put_case("small/3", 5);
    put_case("large/1", 20);
    put_case("large/2", 40);
}

/* `is_promised` gets whether the statement allows a height of 101; it may be NULL. */
static void search(Verification *result, bool *is_promised)
{
    static const Observer silent;
    AUTO(Config) config = {0};
    const Problem *problem;
    Error err;

    EXPECT_OK(config_load(&config, ".", &err) && config_problem(&config, "towers", &problem, &err));
    AUTO(Host) host = {.config = &config, .observer = &silent, .jobs = 1};
    EXPECT_OK(host_open(&host, true, &(Strings){0}, &err));
    AUTO(Roles) roles = {.host = &host, .problem = problem};
    AUTO(Promises) promises = {0};
    EXPECT_OK(bounds_search(&roles, 1, budget_of(0), &promises, result, &err));
    EXPECT(!promises_broken_by(&promises, str("1\n100\n")), "a valid input breaks a promise");
    if (is_promised)
        *is_promised = !promises_broken_by(&promises, str("1\n101\n"));
}

static const char *joined(const Strings *lines)
{
    return arena_keep(test_arena(), strings_join(lines, "\n"));
}

TEST(sound_validator_holds_every_bound)
{
    AUTO(Verification) result = {0};
    bool is_promised;

    make_problem(FRENCH, SOUND, "5");
    search(&result, &is_promised);
    assert_false(is_promised);
    assert_int_equal(result.holes.count, 0);
    EXPECT_IN(joined(&result.grounds), "6 broken one at a time");
    assert_string_equal(joined(&result.unchecked), "");
}

static const struct {
    const char *name, *statement, *arguments, *small, *quote;
} FAULTS[] = {
    {"a size", FRENCH, "400, 1, 100, 0", "5", "N <= 40, of"},
    {"a least value", FRENCH, "40, 0, 100, 0", "5", "1 <= h_i, of"},
    {"repeats", FRENCH, "40, 1, 100, 1", "5", "sont distinctes"},
    {"a group's argument", FRENCH, SOUND, "6", "N <= 5"},
    {"a bound in English words", ENGLISH, "40, 1, 101, 0", NULL, "between 1 and 100"},
};

static int replay(const Hole *hole)
{
    const char *words[8] = {0};

    put_bytes("found.in", blob_view(&hole->input));
    for (size_t i = 0; i < hole->replay.count; i++)
        words[i] = strcmp(hole->replay.items[i], "-") ? hole->replay.items[i] : "found.in";
    return await(start_gauntlet((Launch){0}, words)).status;
}

TABLE(lax_validator_is_found_and_replayed, FAULTS)
{
    AUTO(Verification) result = {0};

    make_problem(row->statement, row->arguments, row->small);
    search(&result, NULL);
    assert_int_equal(result.holes.count, 1);
    assert_int_equal(result.holes.items[0].kind, HOLE_LAX_VALIDATOR);
    EXPECT_IN(result.holes.items[0].summary, row->quote);
    assert_int_equal(replay(result.holes.items), 0);
    make_problem(row->statement, SOUND, "5");
    assert_int_equal(replay(result.holes.items), 1);
}

TEST(stored_case_that_breaks_its_row_is_in_the_wrong_group)
{
    AUTO(Verification) result = {0};

    make_problem(FRENCH, SOUND, NULL);
    put_case("small/4", 6);
    search(&result, NULL);
    assert_int_equal(result.holes.count, 1);
    assert_int_equal(result.holes.items[0].kind, HOLE_WRONG_GROUP);
    assert_int_equal(replay(result.holes.items), 1);
    assert_string_equal(result.holes.items[0].subject, "small/4");
}

TEST(stored_case_past_a_bound_is_reported_unless_it_is_a_sample)
{
    AUTO(Verification) of_sample = {0};
    AUTO(Verification) of_secret = {0};

    make_problem(FRENCH, "50, 1, 100, 0", NULL);
    put_case("sample/2", 41);
    search(&of_sample, NULL);
    assert_int_equal(of_sample.holes.count, 0);
    EXPECT_IN(joined(&of_sample.unchecked), "only samples break this");
    put_case("large/3", 42);
    search(&of_secret, NULL);
    assert_int_equal(of_secret.holes.count, 1);
    assert_string_equal(of_secret.holes.items[0].subject, "large/3");
}

TEST(named_file_and_constant_are_put_in)
{
    AUTO(Verification) result = {0};

    make_problem(FRENCH, "41, 1, 100, 0", NULL);
    edit("statement.txt", "\\leq 40", "\\leq \\most");
    edit("statement.txt", "Le gardien", "\\input{limits}\nLe gardien");
    put("limits.tex", "\\newcommand{\\most}{\\constant{most}}\n");
    edit("config.yaml",
         "    groups:", "    package: {about: {constants: {most: 40}}}\n    groups:");
    search(&result, NULL);
    assert_int_equal(result.holes.count, 1);
    EXPECT_IN(result.holes.items[0].summary, "N <= 40");
}

TEST(quoted_letters_are_an_alphabet)
{
    AUTO(Verification) result = {0};

    put("config.yaml", "format: 1\nproblems:\n  towers:\n    statement: s.tex\n    input: |\n"
                       "      s\n      where\n      s in [!-~]\n      1 <= len(s) <= 6\n");
    put("s.tex", "\\problemname{Muur}\n\\section*{Invoer}\nEen regel met een woord $s$ "
                 "($1 \\le |s| \\le 6$). Elk teken daarvan staat voor een steen: \\texttt{x} voor "
                 "een hele steen, \\texttt{o} voor een gat dat nog gevuld moet worden.\n"
                 "\\section*{Uitvoer}\nHet aantal gaten.\n");
    for (int i = 1; i <= 6; i++) {
        put(format("cases/towers/%d.in", i), format("%.*s\n", i, "xoxxoo"));
        put(format("cases/towers/%d.ans", i), "0\n");
    }
    search(&result, NULL);
    assert_int_equal(result.holes.count, 1);
    EXPECT_IN(blob_head(&result.holes.items[0].input).data, "?");
}

TEST(statement_of_another_problem_gives_no_finding)
{
    AUTO(Verification) result = {0};

    make_problem(FRENCH, SOUND, NULL);
    edit("statement.txt", "1 \\leq N \\leq 40", "2 \\leq N \\leq 9");
    edit("statement.txt", "1 \\leq h_i \\leq 10^2", "0 \\leq h_i \\leq 7");
    search(&result, NULL);
    assert_int_equal(result.holes.count, 0);
    EXPECT_IN(joined(&result.unchecked), "may have been misread");
}
