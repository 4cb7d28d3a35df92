#include "report/hardening.h"

#include "base/clock.h"
#include "report/evidence.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/words.h"
#include "search/mutation/harden_choose.h"

enum { SHOWN_LINES = 45 };

typedef struct {
    size_t count, mutants_left;
    Strings uncaught;
    /* Each group that a solution or a mutant passes counts once. */
    size_t in_groups, caught_in_groups;
} TargetCounts;

static void target_counts_free(TargetCounts *counts)
{
    strings_free(&counts->uncaught);
}
DEFINE_AUTO(TargetCounts, target_counts_free)

/* One that passes only some groups may well be right for those, so it is not called uncaught. */
static TargetCounts count_targets(const Hardening *hardening)
{
    TargetCounts counts = {0};

    FOR_EACH (suspect, &hardening->suspects) {
        uint64_t lost = suspect_loses(hardening, suspect);
        bool is_mutant = suspect->kind == SUSPECT_MUTANT;
        if (suspect->kind == SUSPECT_SUBMISSION || !suspect->held)
            continue;
        counts.in_groups += (size_t)__builtin_popcountll(suspect->held & ~hardening->stakes.whole);
        counts.caught_in_groups += (size_t)__builtin_popcountll(lost & ~hardening->stakes.whole);
        if (is_mutant ? suspect->board || suspect->held != hardening->stakes.all
                      : !suspect->claims.forbidden && !hardening->stakes.whole)
            continue;
        counts.count++;
        counts.mutants_left += is_mutant && !lost;
        if (!lost)
            strings_add(&counts.uncaught, suspect->label);
    }
    return counts;
}

/* Those that would count the case. */
static Strings groups_of(const NewCase *new_case)
{
    const Prospect *prospect = &new_case->find->place->prospect;
    Strings names = {0};

    for (size_t i = 0; i < prospect->scheme.groups.count; i++)
        if (prospect->scheme.members[prospect->positions[prospect->stored]] >> i & 1)
            strings_add(&names, prospect->scheme.groups.items[i].name);
    return names;
}

static void print_input(const Evaluation *input, Str message)
{
    say_block(STYLE_BOLD, "    ", blob_head(&input->item.input),
              input->item.input.size > 16 * KIB ? SHOWN_LINES / 9 : SHOWN_LINES);
    say("\n");
    say_block(STYLE_PLAIN, "    ", message, SHOWN_LINES);
}

static void print_dissent(const Hardening *hardening)
{
    const Evaluation *disputed = &hardening->disputed;

    paint(STYLE_RED, "The accepted solution %s fails this valid input (%s):\n",
          hardening->dissenter->name, evaluation_code(disputed));
    print_input(disputed, buf_view(&disputed->run.message));
    if (FAULT_VERDICTS & VERDICT_BIT(evaluation_verdict(disputed)))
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

static void print_findings(const Hardening *hardening)
{
    FOR_EACH (breach, &hardening->breaches) {
        AUTO(Text) groups = strings_join(&breach->groups, ", ");
        paint(STYLE_RED,
              "%s must have the points%s%s by its rules, but fails this input, which is valid "
              "there (%s):\n",
              breach->suspect->label, *groups ? " of " : "", groups,
              evaluation_code(&breach->input));
        print_input(&breach->input, buf_view(&breach->input.run.message));
        say("\nNo case that it fails is added there. Mend it, its rules or the group's "
            "limits.\n\n");
    }
    if (hardening->dissenter)
        print_dissent(hardening);
    if (!hardening->unsolved.standing)
        return;
    paint(STYLE_RED, "The reference fails this valid input:\n");
    print_input(&hardening->unsolved, buf_view(&hardening->unsolved.said));
    say("\nNothing is added until it is mended, or the validators reject this input.\n\n");
}

static void print_cases(const Hardening *hardening)
{
    FOR_EACH (new_case, &hardening->new_cases) {
        AUTO(Strings) groups = groups_of(new_case);
        AUTO(Text) joined = strings_join(&groups, ", ");
        paint(STYLE_BOLD, "%s", new_case->name);
        say(" (%s bytes%s%s)\n", GROUPED(new_case->find->input.item.input.size),
            *joined ? ", in " : "", joined);
        FOR_EACH (reason, &new_case->reasons)
            say("    %s\n", *reason);
    }
}

static void print_points(const HardenRun *run)
{
    if (run->points.count)
        paint(STYLE_BOLD, "%sPoints, before and after:\n",
              run->hardening.new_cases.count ? "\n" : "");
    FOR_EACH (change, &run->points) {
        AUTO(Text) lost = strings_join(&change->lost, ", ");
        paint(change->before == change->after ? STYLE_DIM : STYLE_PLAIN, "  %5g -> %-5g %s%s%s\n",
              change->before, change->after, change->suspect->label, *lost ? ", which fails " : "",
              lost);
    }
    FOR_EACH (home, &run->hardening.group_homes)
        if (home->obstacle)
            paint(STYLE_YELLOW, "The group %s was not aimed at: %s\n", home->name, home->obstacle);
}

static void print_marks(const HardenRun *run)
{
    const Against *against = &run->against;

    if (against->changes.count)
        paint(STYLE_BOLD, "\nMarks that %s:\n",
              run->hardening.options->dry_run ? "would change" : "change at the next `grade`");
    FOR_EACH (change, &against->changes) {
        AUTO(Text) cases = strings_join(&change->cases, ", ");
        say("  %5g -> %-5g ", change->before, change->after);
        paint(verdict_style(change->verdict_after), "%-3s", verdict_code(change->verdict_after));
        say(" %s", submission_title(change->who));
        paint(STYLE_DIM, "  %s%s\n", *cases ? "fails " : "passes the new cases", cases);
    }
    FOR_EACH (consensus, &against->consensuses) {
        paint(STYLE_YELLOW,
              "\n%s different programs agree with each other against the reference on %s. Check "
              "the reference, and that the assignment allows this input:\n",
              GROUPED(consensus->programs), consensus->new_case->name);
        print_input(&consensus->example, buf_view(&consensus->example.run.message));
    }
}

static void print_class_counts(const Against *against)
{
    say("  Programs submitted: %s. Different ones that build: %s. Passed the cases or a group's: "
        "%s. Now caught: %s.\n",
        GROUPED(against->all.count), GROUPED(against->distinct.count), GROUPED(against->passing),
        GROUPED(against->caught));
    say("  Marks that change: %s of %s.\n", GROUPED(against->changes.count),
        GROUPED(against->students));
    if (against->untried)
        say("  There was no time to search %s of them; give a longer --time.\n",
            GROUPED(against->untried));
}

/* Those that no ordinary build has shown to pass or to be caught. */
static size_t count_untried_mutants(const Hardening *hardening)
{
    size_t count = hardening->mutating.untried;

    FOR_EACH (suspect, &hardening->suspects)
        count += suspect->board && suspect->held &&
                 (suspect->held == hardening->stakes.all || suspect->open != suspect->held);
    return count;
}

void hardening_print_text(const HardenRun *run)
{
    const Hardening *hardening = &run->hardening;
    const Problem *problem = hardening->roles->problem;
    size_t count = hardening->new_cases.count, untried = count_untried_mutants(hardening);
    AUTO(TargetCounts) targets = count_targets(hardening);

    print_cases(hardening);
    print_points(run);
    print_marks(run);
    FOR_EACH (name, &run->passing)
        paint(STYLE_YELLOW, "%s still %s\n", *name,
              problem_is_scored(problem) && !hardening->stakes.whole
                  ? "gets more than its rules allow"
              : strings_contain(&targets.uncaught, *name)
                  ? "passes every case that counts"
                  : "passes overall, though it fails a case");
    FOR_EACH (note, &hardening->slowed)
        paint(STYLE_YELLOW, "%s\n", *note);
    print_findings(hardening);
    say("%s%s: %s %s case%s, after %s %s in %.1f s%s (seed %lld)\n",
        count || run->points.count ? "\n" : "", problem->name,
        hardening->options->dry_run ? "would add" : "added", GROUPED(count), PLURAL(count),
        GROUPED(hardening->evidence.tally.tried),
        noun_for(hardening->evidence.tally.tried, problem->noun),
        to_seconds(hardening->evidence.time), hardening->interrupted ? ", when interrupted" : "",
        (long long)hardening->options->seed);
    if (hardening->options->against)
        print_class_counts(&run->against);
    if (targets.count || !hardening->options->against) {
        say("  Mutants and wrong solutions that passed: %s, of which %s now caught.",
            GROUPED(targets.count), GROUPED(targets.count - targets.uncaught.count));
        if (targets.mutants_left)
            say(" `gauntlet mutate` lists the %s mutant%s left.", GROUPED(targets.mutants_left),
                PLURAL(targets.mutants_left));
        say("\n");
    }
    if (targets.in_groups)
        say("  Groups that a solution or a mutant passed: %s, of which %s now lost.\n",
            GROUPED(targets.in_groups), GROUPED(targets.caught_in_groups));
    if (untried)
        say("  There was no time to try %s of the mutants in full. A longer --time gets further.\n",
            GROUPED(untried));
    if ((targets.uncaught.count || run->against.passing > run->against.caught) &&
        !hardening->dissenter && !hardening->unsolved.standing)
        evidence_print(&hardening->evidence, &hardening->oracle);
}

static void put_count(json_t *object, const char *key, size_t count)
{
    json_put(object, key, json_integer((json_int_t)count));
}

static json_t *failure_json(const Evaluation *input, json_t *object)
{
    json_put(object, "input", json_excerpt(blob_view(&input->item.input)));
    json_put(object, "expected", json_excerpt(blob_view(&input->item.answer)));
    json_put(object, "output", json_excerpt(blob_view(&input->run.output)));
    return object;
}

static json_t *against_json(const Against *against)
{
    json_t *object = json_object(), *marks = json_array(), *doubts = json_array();

    FOR_EACH (change, &against->changes) {
        const Student *student = &change->who->student;
        json_array_append_new(
            marks,
            json_pack("{sososfsfssssso}", "path", json_text(change->who->path), "student",
                      student->id ? json_pack("{soso}", "name", json_text(student->name), "id",
                                              json_text(student->id))
                                  : json_null(),
                      "before", change->before, "after", change->after, "verdict_before",
                      verdict_code(change->verdict_before), "verdict_after",
                      verdict_code(change->verdict_after), "cases", json_texts(&change->cases)));
    }
    FOR_EACH (consensus, &against->consensuses)
        json_array_append_new(
            doubts, failure_json(&consensus->example,
                                 json_pack("{sosI}", "case", json_text(consensus->new_case->name),
                                           "programs", (json_int_t)consensus->programs)));
    put_count(object, "students", against->students);
    put_count(object, "programs", against->all.count);
    put_count(object, "distinct", against->distinct.count);
    put_count(object, "passed", against->passing);
    put_count(object, "caught", against->caught);
    put_count(object, "untried", against->untried);
    json_put(object, "marks", marks);
    json_put(object, "agree_against_reference", doubts);
    return object;
}

static void put_groups(const HardenRun *run, json_t *result)
{
    json_t *points = json_array(), *breaches = json_array(), *unfilled = json_array();

    FOR_EACH (change, &run->points)
        json_array_append_new(points,
                              json_pack("{sosfsfso}", "file", json_text(change->suspect->label),
                                        "before", change->before, "after", change->after, "lost",
                                        json_texts(&change->lost)));
    FOR_EACH (breach, &run->hardening.breaches)
        json_array_append_new(
            breaches, failure_json(&breach->input,
                                   json_pack("{sososs}", "file", json_text(breach->suspect->label),
                                             "groups", json_texts(&breach->groups), "verdict",
                                             evaluation_code(&breach->input))));
    FOR_EACH (home, &run->hardening.group_homes)
        if (home->obstacle)
            json_array_append_new(unfilled, json_pack("{soso}", "group", json_text(home->name),
                                                      "reason", json_text(home->obstacle)));
    json_put(result, "points", points);
    json_put(result, "fails_due_points", breaches);
    json_put(result, "groups_left_out", unfilled);
}

static json_t *case_json(const NewCase *new_case)
{
    const Blob *input = &new_case->find->input.item.input;
    AUTO(Strings) groups = groups_of(new_case);

    return json_pack("{sososIsoso}", "name", json_text(new_case->name), "input",
                     json_excerpt(blob_view(input)), "input_bytes", (json_int_t)input->size,
                     "groups", json_texts(&groups), "reasons", json_texts(&new_case->reasons));
}

void hardening_print_json(const HardenRun *run)
{
    const Hardening *hardening = &run->hardening;
    json_t *result =
        report_header_json(hardening->roles->problem, &hardening->roles->host->sandbox);
    json_t *added = json_array(), *features = json_array();
    AUTO(TargetCounts) targets = count_targets(hardening);

    FOR_EACH (new_case, &hardening->new_cases)
        json_array_append_new(added, case_json(new_case));
    FOR_EACH (peak, &hardening->peaks)
        json_array_append_new(features,
                              json_pack("{sosIsI}", "name", json_text(peak->name), "before",
                                        (json_int_t)peak->stored, "after", (json_int_t)peak->best));
    json_put(result, "seed", json_integer(hardening->options->seed));
    json_put(result, "dry_run", json_boolean(hardening->options->dry_run));
    json_put(result, "interrupted", json_boolean(hardening->interrupted));
    json_put(result, "tried", json_integer(hardening->evidence.tally.tried));
    json_put(result, "seconds", json_seconds(hardening->evidence.time));
    put_count(result, "targets", targets.count);
    put_count(result, "caught", targets.count - targets.uncaught.count);
    json_put(result, "uncaught", json_texts(&targets.uncaught));
    json_put(result, "passing", json_texts(&run->passing));
    json_put(result, "features", features);
    json_put(result, "added", added);
    json_put(result, "slowed", json_texts(&hardening->slowed));
    json_put(result, "accepted_solution_fails",
             hardening->dissenter ? json_excerpt(blob_view(&hardening->disputed.item.input))
                                  : json_null());
    json_put(result, "disagreement", hardening->dissenter ? dissent_json(hardening) : json_null());
    json_put(result, "reference_fails",
             hardening->unsolved.standing
                 ? json_pack("{soso}", "input",
                             json_excerpt(blob_view(&hardening->unsolved.item.input)), "message",
                             json_bytes(buf_view(&hardening->unsolved.said)))
                 : json_null());
    put_groups(run, result);
    json_put(result, "against",
             hardening->options->against ? against_json(&run->against) : json_null());
    put_count(result, "untried_mutants", count_untried_mutants(hardening));
    json_put(result, "evidence", evidence_json(&hardening->evidence, &hardening->oracle));
    json_print(result);
}
