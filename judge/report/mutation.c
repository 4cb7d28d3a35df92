#include "report/mutation.h"

#include "base/clock.h"
#include "report/json.h"
#include "report/terminal.h"
#include "workspace/config/values.h"

static size_t caught(const MutationTest *test)
{
    return test->counts[MUTANT_CAUGHT] + test->counts[MUTANT_TIMED_OUT];
}

static size_t graded(const MutationTest *test)
{
    return caught(test) + test->counts[MUTANT_SURVIVED];
}

/* Rounded down, so that 100 means all. */
static double score(const MutationTest *test)
{
    size_t thousandths = graded(test) ? 1000 * caught(test) / graded(test) : 0;
    return (double)thousandths / 10;
}

static char *mutated_file(const MutationTest *test)
{
    const char *path = test->original.items[0].submission.path;
    return test->source.given_name
               ? text_copy(path)
               : path_join(path, test->source.files.items[test->mutants.file].name);
}

static void print_survivors(const MutationTest *test, SurvivorKind kind, const char *file)
{
    static const char *const headings[] = {"Wrong, as a short search shows",
                                           "The sanitizers object", "Not told from the original"};
    bool is_first = true;

    for (size_t i = 0; i < test->mutants.edits.count; i++) {
        const Triage *triage = &test->results[i].triage;
        if (test->results[i].status != MUTANT_SURVIVED || triage->kind != kind)
            continue;
        AUTO(MutantView) view = mutant_view(&test->mutants, i);
        if (is_first)
            paint(STYLE_BOLD, "%s:\n", headings[kind]);
        is_first = false;
        paint(STYLE_DIM, "%s:%zu: ", file, view.line);
        say("%s", view.lead);
        paint(STYLE_RED, "[-%s-]", view.removed);
        if (*view.added)
            paint(STYLE_GREEN, "{+%s+}", view.added);
        say("%s\n", view.trail);
        say_block(STYLE_DIM, "    ", str(triage->evidence), 0);
        say_block(STYLE_PLAIN, "        ", str(triage->input), 8);
    }
}

void mutation_test_print_text(const MutationTest *test)
{
    AUTO(Text) file = mutated_file(test);
    AUTO(Text) limit = format_duration(test->limits.time);
    AUTO(Text) time = format_duration(test->time);

    for (SurvivorKind kind = 0; kind < SURVIVOR_KINDS; kind++)
        print_survivors(test, kind, path_name(file));
    say("%s%s: ", test->counts[MUTANT_SURVIVED] ? "\n" : "", file);
    paint(STYLE_BOLD, "%s of %s mutants caught (%.1f%%)", GROUPED(caught(test)),
          GROUPED(graded(test)), score(test));
    say(" by %s case%s in %s\n", GROUPED(test->case_count), PLURAL(test->case_count), time);
    say("  %s survived%s\n", GROUPED(test->counts[MUTANT_SURVIVED]),
        test->counts[MUTANT_SURVIVED] ? ", listed above. Some may be right programs; `gauntlet "
                                        "harden` looks for cases that catch the rest"
                                      : "");
    say("  %s of the caught ran past %s\n", GROUPED(test->counts[MUTANT_TIMED_OUT]), limit);
    say("  Not counted: %s that did not compile, and %s that compiled to the same code as "
        "another\n",
        GROUPED(test->counts[MUTANT_NO_COMPILE]), GROUPED(test->counts[MUTANT_SAME_CODE]));
}

static void put_count(json_t *object, const char *key, size_t count)
{
    json_put(object, key, json_integer((json_int_t)count));
}

void mutation_test_print_json(const Roles *roles, const MutationTest *test)
{
    json_t *result = report_header_json(roles->problem, &roles->host->sandbox),
           *survivors = json_array();
    AUTO(Text) file = mutated_file(test);

    static const char *const groups[] = {"wrong", "undefined", "unknown"};

    for (size_t turn = 0; turn < SURVIVOR_KINDS * test->mutants.edits.count; turn++) {
        size_t i = turn % test->mutants.edits.count;
        const Triage *triage = &test->results[i].triage;
        if (test->results[i].status != MUTANT_SURVIVED ||
            triage->kind != turn / test->mutants.edits.count)
            continue;
        AUTO(MutantView) view = mutant_view(&test->mutants, i);
        AUTO(Text) diff =
            text_format("%s[-%s-]{+%s+}%s", view.lead, view.removed, view.added, view.trail);
        json_array_append_new(survivors,
                              json_pack("{sIsssosososssoso}", "line", (json_int_t)view.line, "kind",
                                        view.kind, "from", json_text(view.removed), "to",
                                        json_text(view.added), "diff", json_text(diff), "group",
                                        groups[triage->kind], "evidence",
                                        json_text(*triage->evidence ? triage->evidence : NULL),
                                        "input", json_text(*triage->input ? triage->input : NULL)));
    }
    json_put(result, "path", json_text(file));
    put_count(result, "cases", test->case_count);
    put_count(result, "mutants", graded(test));
    put_count(result, "caught", caught(test));
    put_count(result, "timed_out", test->counts[MUTANT_TIMED_OUT]);
    put_count(result, "survived", test->counts[MUTANT_SURVIVED]);
    put_count(result, "not_compiled", test->counts[MUTANT_NO_COMPILE]);
    put_count(result, "same_code", test->counts[MUTANT_SAME_CODE]);
    json_put(result, "score", json_real(score(test)));
    json_put(result, "seconds", json_seconds(test->time));
    json_put(result, "survivors", survivors);
    json_print(result);
}
