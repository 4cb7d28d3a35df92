#include "report/verification.h"

#include "report/table.h"
#include "report/words.h"
#include "workspace/config/values.h"

/* Graders may pick another failure than the first. */
static Verdict shown_verdict(const Verification *result, size_t index)
{
    const SubmissionResult *graded = &result->solutions.items[index].result;
    Verdict overall = result->scheme.graders.count && graded->verdict != VERDICT_CE
                          ? scheme_overall_verdict(&result->scheme, graded->outcomes)
                          : VERDICT_AC;

    return overall == VERDICT_AC ? graded->verdict : overall;
}

static void print_solutions(const Problem *problem, const Verification *result)
{
    AUTO(Table) table = {0};
    bool has_skipped = false;

    table_head(&table, "llrrl", "Must get|Gets|Caught by|Time|Solution");
    for (size_t i = 0; i < result->solutions.count; i++) {
        const Assessment *solution = &result->solutions.items[i];
        const SolutionCheck *check = &result->checks[i];
        Outcome peak = result_peak(&solution->result);
        AUTO(Text) time = format_duration(peak.cpu);
        bool skipped =
            solution->result.outcomes[result->cases.cases.count - 1].verdict == VERDICT_SK;
        table_add(&table, STYLE_PLAIN, "%s",
                  check->expected == VERDICT_NONE ? "rule" : verdict_code(check->expected));
        if (check->checked)
            table_add(&table, check->earned ? STYLE_GREEN : STYLE_RED, "%s",
                      verdict_code(shown_verdict(result, i)));
        else
            table_add(&table, STYLE_DIM, "-");
        table_add(&table, STYLE_PLAIN, "%s%s", check->caught_by ? GROUPED(check->caught_by) : "",
                  check->caught_by && skipped ? "+" : "");
        has_skipped |= check->caught_by && skipped;
        table_add(&table, STYLE_PLAIN, "%s%s",
                  solution->result.verdict == VERDICT_TLE ? "over " : "", peak.wall ? time : "");
        table_add(&table, STYLE_PLAIN, "%s",
                  path_below(solution->submission.path, problem->submissions));
    }
    if (result->solutions.count) {
        table_print(&table);
        paint(STYLE_DIM, "%s\n",
              has_skipped
                  ? "  + later cases were skipped after its third time-out; --all runs them\n"
                  : "");
    }
}

/* That of its first failure. */
static Verdict group_verdict(const Scheme *scheme, size_t group, const Outcome *outcomes)
{
    Verdict verdict = VERDICT_AC;

    for (size_t i = 0; i < scheme->cases.count && !verdict_fails(verdict); i++)
        if ((scheme->members[i] >> group & 1) && outcomes[i].verdict != VERDICT_AC)
            verdict = outcomes[i].verdict;
    return verdict;
}

static void print_groups(const Problem *problem, const Verification *result)
{
    const Scheme *scheme = &result->scheme;
    char alignment[MOST_GROUPS + 3] = "";
    AUTO(Table) table = {.alignment = alignment};
    bool has_rules = false;

    if (!problem_is_scored(problem) || !result->solutions.count)
        return;
    memset(alignment, 'l', scheme->groups.count + 2);
    alignment[scheme->groups.count] = 'r';
    FOR_EACH (group, &scheme->groups)
        table_add(&table, STYLE_DIM, "%s", group->name);
    table_add(&table, STYLE_DIM, "Score");
    table_add(&table, STYLE_DIM, "Solution");
    for (size_t i = 0; i < result->solutions.count; i++) {
        const Assessment *solution = &result->solutions.items[i];
        const Outcome *outcomes = solution->result.outcomes;
        const SolutionCheck *check = &result->checks[i];
        if (!check->checked || solution->result.verdict == VERDICT_CE)
            continue;
        for (size_t group = 0; group < scheme->groups.count; group++) {
            const char *verdict = verdict_code(group_verdict(scheme, group, outcomes));
            double points = scheme_group_points(scheme, group, outcomes);
            if (check->broken_groups >> group & 1)
                table_add(&table, STYLE_RED, "%s %.4g !", verdict, points);
            else if (check->ruled_groups >> group & 1)
                table_add(&table, STYLE_GREEN, "%s %.4g =", verdict, points);
            else
                table_add(&table, STYLE_PLAIN, "%s %.4g", verdict, points);
        }
        table_add(&table, STYLE_PLAIN, "%g", scheme_score(scheme, outcomes));
        table_add(&table, STYLE_PLAIN, "%s",
                  path_below(solution->submission.path, problem->submissions));
        has_rules |= check->ruled_groups != 0;
    }
    table_print(&table);
    paint(STYLE_DIM, "%s\n",
          has_rules ? "  = as its rule for that group expects, ! against that rule\n" : "");
}

static char *describe_limits(const Feature *feature)
{
    bool has_low = feature->low > INT64_MIN, has_high = feature->high < INT64_MAX;

    if (has_low && has_high)
        return text_format("%s to %s", GROUPED(feature->low), GROUPED(feature->high));
    if (has_low)
        return text_format("%s or more", GROUPED(feature->low));
    return has_high ? text_format("up to %s", GROUPED(feature->high)) : text_copy("");
}

static void print_spreads(const Verification *result)
{
    AUTO(Table) table = {0};

    table_head(&table, "lrrrl", "Feature|Least|Median|Most|Limits");
    FOR_EACH (spread, &result->spreads) {
        const Feature *feature = &spread->feature;
        AUTO(Text) limits = describe_limits(feature);
        table_add(&table, STYLE_PLAIN, "%s", feature->name);
        table_add(&table, STYLE_PLAIN, "%s", GROUPED(spread->least));
        table_add(&table, STYLE_PLAIN, "%s", GROUPED(spread->median));
        table_add(&table, STYLE_PLAIN, "%s", GROUPED(spread->most));
        table_add(&table, STYLE_DIM, "%s", limits);
    }
    if (result->spreads.count) {
        table_print(&table);
        say("\n");
    }
}

static Strings cover_names(const Verification *result)
{
    Strings names = {0};

    FOR_EACH (index, &result->cover)
        strings_add(&names, result->cases.cases.items[*index].name);
    strings_sort(&names);
    return names;
}

static void print_margin(const Problem *problem, const Margin *margin)
{
    AUTO(Text) accepted = format_duration(margin->accepted_time);
    AUTO(Text) slow = format_duration(margin->slow_time);
    AUTO(Text) suggested = format_duration(margin->suggested);

    if (margin->slowest_accepted)
        say("  Slowest accepted: %s%s (%s)\n", margin->accepted_was_stopped ? "over " : "",
            accepted, path_below(margin->slowest_accepted->submission.path, problem->submissions));
    if (margin->fastest_slow)
        say("  Fastest too slow: %s%s (%s)\n", margin->slow_was_stopped ? "over " : "", slow,
            path_below(margin->fastest_slow->submission.path, problem->submissions));
    if (margin->slowest_accepted)
        say("  Suggested limit:  %s\n", margin->suggested ? suggested
                                        : margin->accepted_was_stopped
                                            ? "none, until that one finishes"
                                            : "none; the two are too close");
}

static void print_list(Style style, const char *label, const Strings *list)
{
    FOR_EACH (text, list) {
        Str rest = str(*text), first = {0};
        str_split(&rest, '\n', &first);
        paint(style, "  %s", label);
        say("%.*s\n", STR_ARGS(first));
        say_block(STYLE_PLAIN, "      ", rest, 12);
    }
}

void verification_print(const Problem *problem, const Sandbox *sandbox, const Verification *result)
{
    AUTO(Strings) cover = cover_names(result);
    AUTO(Text) names = strings_join(&cover, ", ");

    AUTO(Strings) layers = sandbox_layers(sandbox);
    say_heading(problem->name, problem->limits.time, problem->limits.memory, &layers,
                result->cases.cases.count);
    print_solutions(problem, result);
    print_groups(problem, result);
    print_spreads(result);
    if (cover.count)
        say("  %s %zu case%s, catches every wrong solution: %s\n",
            result->cover_is_least ? "The smallest subset," : "A small subset,", cover.count,
            PLURAL(cover.count), names);
    print_margin(problem, &result->margin);
    print_list(STYLE_DIM, "checked: ", &result->grounds);
    print_list(STYLE_YELLOW, "duplicate: ", &result->duplicates);
    print_list(STYLE_YELLOW, "warning: ", &result->warnings);
    print_list(STYLE_YELLOW, "not checked: ", &result->unchecked);
    print_list(STYLE_RED, "flaw: ", &result->flaws);
}

static void put_scores(json_t *object, const Scheme *scheme, const Outcome *outcomes,
                       const SolutionCheck *check)
{
    json_t *groups = json_array();

    for (size_t group = 0; group < scheme->groups.count; group++)
        json_array_append_new(
            groups, json_pack("{sosssosb}", "name", json_text(scheme->groups.items[group].name),
                              "verdict", verdict_code(group_verdict(scheme, group, outcomes)),
                              "points", json_amount(scheme_group_points(scheme, group, outcomes)),
                              "ok", !(check->broken_groups >> group & 1)));
    json_put(object, "score", json_amount(scheme_score(scheme, outcomes)));
    json_put(object, "groups", groups);
}

static json_t *solutions_json(const Verification *result)
{
    json_t *list = json_array();

    for (size_t i = 0; i < result->solutions.count; i++) {
        const Assessment *solution = &result->solutions.items[i];
        const SolutionCheck *check = &result->checks[i];
        json_array_append_new(
            list, json_pack("{sososssbsbsIso}", "path", json_text(solution->submission.path),
                            "expected", json_text(verdict_code(check->expected)), "verdict",
                            verdict_code(solution->result.verdict), "checked", check->checked, "ok",
                            check->earned, "caught_by", (json_int_t)check->caught_by, "cpu_ms",
                            json_milliseconds(result_peak(&solution->result).cpu)));
        put_scores(json_array_get(list, i), &result->scheme, solution->result.outcomes, check);
    }
    return list;
}

static json_t *spreads_json(const Verification *result)
{
    json_t *list = json_array();

    FOR_EACH (spread, &result->spreads) {
        json_t *object = json_pack("{sosIsIsI}", "name", json_text(spread->feature.name), "least",
                                   (json_int_t)spread->least, "median", (json_int_t)spread->median,
                                   "most", (json_int_t)spread->most);
        if (spread->feature.low > INT64_MIN || spread->feature.high < INT64_MAX)
            json_put(object, "limits",
                     json_pack("[oo]",
                               spread->feature.low > INT64_MIN ? json_integer(spread->feature.low)
                                                               : json_null(),
                               spread->feature.high < INT64_MAX ? json_integer(spread->feature.high)
                                                                : json_null()));
        json_array_append_new(list, object);
    }
    return list;
}

json_t *verification_json(const Problem *problem, const Verification *result)
{
    const Margin *margin = &result->margin;
    AUTO(Strings) cover = cover_names(result);
    json_t *object = json_object();

    json_put(object, "problem", json_text(problem->name));
    json_put(object, "cases", json_integer((json_int_t)result->cases.cases.count));
    json_put(object, "warnings", json_texts(&result->warnings));
    json_put(object, "duplicates", json_texts(&result->duplicates));
    json_put(object, "submissions", solutions_json(result));
    json_put(object, "features", spreads_json(result));
    json_put(object, "subset", json_texts(&cover));
    json_put(object, "subset_is_smallest", json_boolean(result->cover_is_least));
    json_put(object, "slowest_accepted_ms",
             margin->slowest_accepted ? json_milliseconds(margin->accepted_time) : json_null());
    json_put(object, "accepted_was_stopped", json_boolean(margin->accepted_was_stopped));
    json_put(object, "fastest_too_slow_ms",
             margin->fastest_slow ? json_milliseconds(margin->slow_time) : json_null());
    json_put(object, "too_slow_was_stopped", json_boolean(margin->slow_was_stopped));
    json_put(object, "suggested_limit_ms",
             margin->suggested ? json_milliseconds(margin->suggested) : json_null());
    return object;
}
