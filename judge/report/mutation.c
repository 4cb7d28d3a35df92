#include "report/mutation.h"

#include "base/clock.h"
#include "report/evidence.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/words.h"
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

static Strings uncaught(const Hardening *hardening)
{
    Strings labels = {0};

    FOR_EACH (target, &hardening->targets)
        if (!target->caught)
            strings_add(&labels, target->label);
    return labels;
}

static void print_dissent(const Hardening *hardening)
{
    enum { SHOWN_LINES = 45 };
    const Evaluation *disputed = &hardening->disputed;

    paint(STYLE_RED, "The accepted solution %s fails this valid input (%s):\n",
          hardening->dissenter->name, evaluation_code(disputed));
    say_block(STYLE_BOLD, "    ", blob_head(&disputed->item.input),
              disputed->item.input.size > 16 * KIB ? SHOWN_LINES / 9 : SHOWN_LINES);
    say("\n");
    say_block(STYLE_PLAIN, "    ", buf_view(&disputed->run.message), SHOWN_LINES);
    if (hardening_doubts_answers(hardening))
        say("\nIt disagrees with the reference %s. Nothing is added until it is known which is "
            "right, or the validators reject this input.\n",
            hardening->roles->problem->programs[ROLE_REFERENCE].sources.items[0]);
    say("\n");
}

static json_t *dissent_json(const Hardening *hardening)
{
    const Evaluation *disputed = &hardening->disputed;

    return json_pack(
        "{sosssosososo}", "file", json_text(hardening->dissenter->name), "verdict",
        evaluation_code(disputed), "reference",
        json_text(hardening->roles->problem->programs[ROLE_REFERENCE].sources.items[0]), "expected",
        json_excerpt(blob_view(&disputed->item.answer)), "output",
        json_excerpt(blob_view(&disputed->run.output)), "message",
        json_bytes(buf_view(&disputed->run.message)));
}

void hardening_print_text(const Hardening *hardening)
{
    const Problem *problem = hardening->roles->problem;
    size_t count = hardening->new_cases.count, mutants_left = 0;
    AUTO(Strings) left = uncaught(hardening);

    FOR_EACH (new_case, &hardening->new_cases) {
        paint(STYLE_BOLD, "%s", new_case->name ? new_case->name : "A case");
        say(" (%s bytes)\n", GROUPED(new_case->certificate.evaluation.item.input.size));
        FOR_EACH (reason, &new_case->reasons)
            say("    %s\n", *reason);
    }
    FOR_EACH (target, &hardening->targets)
        mutants_left += target->is_mutant && !target->caught;
    FOR_EACH (name, &hardening->passing)
        paint(STYLE_YELLOW, "%s still passes %s\n", *name,
              strings_contain(&left, *name) ? "every case that counts"
                                            : "overall, though it fails a case");
    FOR_EACH (note, &hardening->slowed)
        paint(STYLE_YELLOW, "%s\n", *note);
    if (hardening->dissenter)
        print_dissent(hardening);
    say("%s%s: %s %s case%s, after %s %s in %.1f s%s (seed %lld)\n", count ? "\n" : "",
        problem->name, hardening->options->dry_run ? "would add" : "added", GROUPED(count),
        PLURAL(count), GROUPED(hardening->evidence.tally.tried),
        noun_for(hardening->evidence.tally.tried, problem->noun),
        to_seconds(hardening->evidence.time), hardening->interrupted ? ", when interrupted" : "",
        (long long)hardening->options->seed);
    say("  Mutants and wrong solutions that passed: %s, of which %s now caught.",
        GROUPED(hardening->targets.count), GROUPED(hardening->targets.count - left.count));
    if (mutants_left)
        say(" `gauntlet mutate` lists the %s mutant%s left.", GROUPED(mutants_left),
            PLURAL(mutants_left));
    say("\n");
    if (hardening->untried_mutants)
        say("  There was no time to try %s of the mutants. The next run goes on with those.\n",
            GROUPED(hardening->untried_mutants));
    if (left.count && !hardening->dissenter)
        evidence_print(&hardening->evidence, &hardening->oracle);
}

void hardening_print_json(const Hardening *hardening)
{
    json_t *result =
        report_header_json(hardening->roles->problem, &hardening->roles->host->sandbox);
    json_t *added = json_array(), *features = json_array();
    AUTO(Strings) left = uncaught(hardening);

    FOR_EACH (new_case, &hardening->new_cases)
        json_array_append_new(
            added,
            json_pack("{sososIso}", "name", json_text(new_case->name), "input",
                      json_excerpt(blob_view(&new_case->certificate.evaluation.item.input)),
                      "input_bytes", (json_int_t)new_case->certificate.evaluation.item.input.size,
                      "reasons", json_texts(&new_case->reasons)));
    FOR_EACH (peak, &hardening->peaks)
        json_array_append_new(features,
                              json_pack("{sosIsI}", "name", json_text(peak->name), "before",
                                        (json_int_t)peak->stored, "after", (json_int_t)peak->best));
    json_put(result, "seed", json_integer(hardening->options->seed));
    json_put(result, "dry_run", json_boolean(hardening->options->dry_run));
    json_put(result, "interrupted", json_boolean(hardening->interrupted));
    json_put(result, "tried", json_integer(hardening->evidence.tally.tried));
    json_put(result, "seconds", json_seconds(hardening->evidence.time));
    put_count(result, "targets", hardening->targets.count);
    put_count(result, "caught", hardening->targets.count - left.count);
    json_put(result, "uncaught", json_texts(&left));
    json_put(result, "passing", json_texts(&hardening->passing));
    json_put(result, "features", features);
    json_put(result, "added", added);
    json_put(result, "slowed", json_texts(&hardening->slowed));
    json_put(result, "accepted_solution_fails",
             hardening->dissenter ? json_excerpt(blob_view(&hardening->disputed.item.input))
                                  : json_null());
    json_put(result, "disagreement", hardening->dissenter ? dissent_json(hardening) : json_null());
    put_count(result, "untried_mutants", hardening->untried_mutants);
    json_put(result, "evidence", evidence_json(&hardening->evidence, &hardening->oracle));
    json_print(result);
}
