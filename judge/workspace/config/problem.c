#include "workspace/config/problem.h"

#include "base/clock.h"
#include "description/generate/default_plan.h"
#include "description/generate/shapes/shapes.h"
#include "description/parse.h"

#include <inttypes.h>

enum { MOST_CASES = 100000, MOST_PASSES = 1000 };

const char *const ROLE_NAMES[ROLE_COUNT] = {"generator", "validator", "reference", "checker",
                                            "editor",    "tracer",    "interactor"};

Convention convention_named(const char *name)
{
    static const char *const names[] = {
        [CONVENTION_ICPC] = "icpc", [CONVENTION_TESTLIB] = "testlib", [CONVENTION_PLAIN] = "plain"};

    for (Convention convention = CONVENTION_ICPC; convention < COUNT(names); convention++)
        if (!strcmp(name, names[convention]))
            return convention;
    return CONVENTION_UNKNOWN;
}

static bool field_program(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"sources", field_words, offsetof(ProgramSpec, sources)},
        {"libraries", field_words, offsetof(ProgramSpec, libraries)},
        {"portable", field_words, offsetof(ProgramSpec, portable)},
        {"args", field_words, offsetof(ProgramSpec, arguments)},
        {"convention", field_text, offsetof(ProgramSpec, convention)},
        {"full_points", field_number, offsetof(ProgramSpec, full_points)},
        {0},
    };
    ProgramSpec *spec = target;

    spec->place = arena_keep(arena, node_place(node));
    if (node->kind != NODE_MAP)
        return field_words(node, &spec->sources, arena, err);
    if (!fields_read(node, fields, spec, arena, err))
        return false;
    if (spec->convention && !convention_named(spec->convention))
        return node_error(node_get(node, "convention"), err, "expected " CONVENTION_LIST);
    return spec->sources.count || node_error(node, err, "a program needs `sources`");
}

static bool field_validators(const Node *node, void *target, Arena *arena, Error *err)
{
    Problem *problem = target;

    if (!node_expect(node, NODE_LIST, err))
        return false;
    problem->more_validators.items = arena_allocate(arena, node->values.count, sizeof(ProgramSpec));
    FOR_EACH (item, &node->values) {
        ProgramSpec *spec = problem_has(problem, ROLE_VALIDATOR)
                                ? &problem->more_validators.items[problem->more_validators.count++]
                                : &problem->programs[ROLE_VALIDATOR];
        if (!field_program(*item, spec, arena, err))
            return false;
    }
    return true;
}

static bool field_interactive(const Node *node, void *target, Arena *arena, Error *err)
{
    bool wanted = false, read = field_flag(node, &wanted, arena, err);
    *(const ProblemKind **)target = &PROBLEM_KINDS[wanted ? KIND_INTERACTIVE : KIND_BATCH];
    return read;
}

static bool field_time_factors(const Node *node, void *target, Arena *arena, Error *err)
{
    bool wanted = true, read = field_flag(node, &wanted, arena, err);

    ((Limits *)target)->same_for_all = !wanted;
    return read;
}

static bool field_samples(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {{"input", field_text, offsetof(Sample, input)},
                                   {"answer", field_text, offsetof(Sample, answer)},
                                   {0}};
    Problem *problem = target;

    if (!node_expect(node, NODE_LIST, err))
        return false;
    problem->samples.items = arena_allocate(arena, node->values.count + 1, sizeof(Sample));
    FOR_EACH (item, &node->values) {
        Sample *sample = &problem->samples.items[problem->samples.count++];
        sample->place = arena_keep(arena, node_place(*item));
        if (!fields_read(*item, fields, sample, arena, err))
            return false;
        if (!sample->input)
            return node_error(*item, err, "a sample needs an `input`");
    }
    return true;
}

static bool field_size(const Node *node, void *target, Arena *arena, Error *err)
{
    Range *range = target;
    Str rest = str(node->text), low = {0};

    (void)arena;
    bool single = !str_contains(rest, "-");
    str_split(&rest, '-', &low);
    return (str_to_int(str_trim(low), &range->low) &&
            str_to_int(str_trim(single ? low : rest), &range->high) && range->low >= 1 &&
            range->low <= range->high && range->high <= 100) ||
           node_error(node, err, "expected a size from 1 to 100, or a range such as 20-100");
}

static bool field_unseeded(const Node *node, void *target, Arena *arena, Error *err)
{
    bool seeded = true, read = field_flag(node, &seeded, arena, err);

    *(bool *)target = !seeded;
    return read;
}

static bool field_case_name(const Node *node, void *target, Arena *arena, Error *err)
{
    PlanEntry *entry = target;

    entry->names_case = true;
    return field_text(node, &entry->name, arena, err) &&
           (text_matches(entry->name,
                         "^[[:alnum:]_][[:alnum:]_.+-]*(/[[:alnum:]_][[:alnum:]_.+-]*)*$") ||
            node_error(
                node, err,
                "a case's name has letters, digits and \"_.+-\", and \"/\" between folders"));
}

static bool read_entry(const Node *node, PlanEntry *entry, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"name", field_text, offsetof(PlanEntry, name)},
        {"family", field_text, offsetof(PlanEntry, family)},
        {"shape", field_text, offsetof(PlanEntry, family)},
        {"where", NULL, 0},
        {"count", field_whole, offsetof(PlanEntry, count)},
        {"size", field_size, offsetof(PlanEntry, size)},
        {"args", field_words, offsetof(PlanEntry, arguments)},
        {"inputs", field_words, offsetof(PlanEntry, inputs)},
        {"generator", field_program, offsetof(PlanEntry, generator)},
        {"seed", field_unseeded, offsetof(PlanEntry, is_unseeded)},
        {"case", field_case_name, 0},
        {"input_file", field_file_name, offsetof(PlanEntry, input_file)},
        {"answer_file", field_file_name, offsetof(PlanEntry, answer_file)},
        {0},
    };

    *entry = (PlanEntry){.count = 1, .size = {100, 100}};
    entry->place = arena_keep(arena, node_place(node));
    if (!fields_read(node, fields, entry, arena, err))
        return false;
    if (node_get(node, "inputs")) {
        if (node->keys.count != 2 || !entry->name)
            return node_error(node, err, "`inputs` goes with a `name` and nothing else");
        entry->count = (int64_t)entry->inputs.count;
    }
    if (node_get(node, "shape") && node_get(node, "family"))
        return node_error(node, err, "give `shape` or `family`, not both");
    if (entry->names_case && (node_get(node, "name") || entry->count != 1))
        return node_error(node, err, "`case` names one case, so it goes with no `name` or `count`");
    if (entry->is_unseeded && entry->count > 1)
        return node_error(node, err,
                          "with `seed: false`, all its cases would be the same; drop `count`");
    if (!entry->name && entry->family)
        entry->name = arena_keep(arena, text_replace(entry->family, "+", "-"));
    if (!entry->name)
        return node_error(node, err, "a test needs a `name` or a `family` or `shape`");
    if (!entry->names_case && (!name_is_plain(entry->name) || !strcmp(entry->name, "sample")))
        return node_error(node, err, "a test's name is not \"sample\", and is " PLAIN_NAME_RULE);
    return true;
}

static bool field_tests(const Node *node, void *target, Arena *arena, Error *err)
{
    Problem *problem = target;
    int64_t total = 0;

    if (!node_expect(node, NODE_LIST, err))
        return false;
    problem->tests.items = arena_allocate(arena, node->values.count + 1, sizeof(PlanEntry));
    FOR_EACH (item, &node->values) {
        PlanEntry entry;
        if (!read_entry(*item, &entry, arena, err))
            return false;
        if (entry.count > MOST_CASES - total)
            return node_error(*item, err, "a problem may plan at most %d cases", MOST_CASES);
        total += entry.count;
        FOR_EACH (earlier, &problem->tests)
            if (!strcmp(earlier->name, entry.name))
                return node_error(*item, err, "the test at %s is called %s too; give one a `name`",
                                  earlier->place, entry.name);
        problem->tests.items[problem->tests.count++] = entry;
    }
    return true;
}

bool field_package_name(const Node *node, void *target, Arena *arena, Error *err)
{
    PackageIdentity *package = target;
    Strings languages = {0}, names = {0};
    bool read = true;

    for (size_t i = 0; read && i < (node->kind == NODE_MAP ? node->keys.count : 1); i++) {
        const Node *name = node->kind == NODE_MAP ? node->values.items[i] : node;
        read = node_expect(name, NODE_TEXT, err);
        strings_add(&languages, name == node ? "" : node->keys.items[i]->text);
        strings_add(&names, read ? name->text : "");
    }
    package->name_languages = strings_keep(arena, languages);
    package->names = strings_keep(arena, names);
    return read;
}

static bool field_mapping(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    *(const Node **)target = node;
    return node_expect(node, NODE_MAP, err);
}

static bool field_package(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {{"name", field_package_name, 0},
                                   {"uuid", field_text, offsetof(PackageIdentity, uuid)},
                                   {"set_aside", field_words, offsetof(PackageIdentity, set_aside)},
                                   {"about", field_mapping, offsetof(PackageIdentity, about)},
                                   {"files", field_text, offsetof(PackageIdentity, files)},
                                   {0}};

    return fields_read(node, fields, target, arena, err);
}

static bool settle_kind(const Node *node, Problem *problem, Error *err)
{
    const Node *interactive = node_get(node, "interactive"), *passes = node_get(node, "passes");

    if (problem_has(problem, ROLE_INTERACTOR) && !interactive)
        problem->kind = &PROBLEM_KINDS[KIND_INTERACTIVE];
    if (interactive && problem_has(problem, ROLE_INTERACTOR) && !problem->kind->converses)
        return node_error(interactive, err, "a problem with an `interactor` is interactive");
    if (interactive && problem->kind->converses &&
        !problem_has(problem, problem_interactor(problem)))
        return node_error(interactive, err,
                          "an interactive problem needs a `checker` or an `interactor` to talk to");
    if (passes && (problem->passes < 2 || problem->passes > MOST_PASSES))
        return node_error(passes, err, "expected from 2 to %d passes", MOST_PASSES);
    if (passes && !problem_has(problem, problem_interactor(problem)))
        return node_error(passes, err,
                          "several passes need a `checker`, which writes the next one's input");
    if (passes && !problem->kind->converses)
        problem->kind = &PROBLEM_KINDS[KIND_MULTI_PASS];
    return true;
}

Problem problem_defaults(const char *name)
{
    return (Problem){.name = name,
                     .noun = "inputs",
                     .kind = &PROBLEM_KINDS[KIND_BATCH],
                     .limits = {1 * SECOND, 256 * MIB, 8 * MIB, false},
                     .role_time_limit = 10 * SECOND,
                     .seed = 1};
}

bool problem_describe(Problem *problem, DescriptionText text, const DescriptionText *more,
                      Arena *arena, Error *err)
{
    const Description *description;

    if (!description_parse(text, more, arena, &description, err))
        return false;
    problem->described = fill_plan_make(description);
    problem->ruled_groups = 0;
    problem->narrowings.count = 0;
    if (problem->tests.items || !problem_draws(problem))
        return true;
    DefaultTests tests = default_plan(problem->described);
    const char *place =
        arena_keep(arena, text_format("%s:%d:%d", text.file, text.start.line, text.start.column));
    problem->has_default_plan = true;
    problem->tests.items = arena_allocate(arena, tests.count, sizeof(PlanEntry));
    FOR_EACH (test, &tests)
        problem->tests.items[problem->tests.count++] =
            (PlanEntry){test->name,
                        test->family,
                        test->count,
                        {test->least_size, test->most_size},
                        .place = place};
    return true;
}

static DescriptionText description_in(const Node *node)
{
    return (DescriptionText){
        node->text, node->file, {(int)node->text_line, (int)node->text_column}};
}

static bool settle_entry(const Node *node, const Node *input, const Problem *problem,
                         PlanEntry *entry, Arena *arena, Error *err)
{
    const Node *where = node_get(node, "where"),
               *shape = node_get(node, node_get(node, "shape") ? "shape" : "family");
    const Description *narrowed;
    Shapes shapes;

    bool has_own = entry->generator.sources.count;

    if (entry->count && !entry->inputs.count && !has_own && !input &&
        !problem_has(problem, ROLE_GENERATOR))
        return node_error(node, err,
                          "this test needs a `generator` or an `input`, and %s has neither",
                          problem->name);
    if (!input || has_own || !problem_draws(problem))
        return !where ||
               node_error(where, err,
                          "`where` tightens the `input`, and this test is made by the `generator`");
    if (entry->is_unseeded)
        return node_error(node_get(node, "seed"), err, "a description needs its seed");
    if (entry->arguments.count)
        return node_error(node_get(node, "args"), err,
                          "a description takes no `args`; tighten its rules with `where`");
    if (where) {
        DescriptionText rules = description_in(where);
        if (!node_expect(where, NODE_TEXT, err) ||
            !description_parse(description_in(input), &rules, arena, &narrowed, err))
            return false;
        entry->described = fill_plan_make(narrowed);
        field_words(where, &entry->arguments, arena, err);
    }
    return shapes_parse(where ? entry->described : problem->described, entry->family, &shapes,
                        err) ||
           error_wrap(err, "%s:%zu:%zu", shape->file, shape->line, shape->column);
}

static bool settle_group(const Node *node, const Node *input, Problem *problem, Group *group,
                         Arena *arena, Error *err)
{
    const Node *where = node_get(node, "where");
    const Description *narrowed;

    if (!where)
        return true;
    if (!input)
        return node_error(where, err,
                          "`where` tightens the `input`, and %s has none; `gauntlet describe` "
                          "prints one to start from",
                          problem->name);
    if (!node_expect(where, NODE_TEXT, err))
        return false;
    DescriptionText *rules = arena_allocate(arena, 1, sizeof *rules);
    *rules = description_in(where);
    if (!description_parse(description_in(input), rules, arena, &narrowed, err))
        return false;
    group->where = rules;
    group->described = fill_plan_make(narrowed);
    problem->ruled_groups |= 1ULL << (group - problem->groups.items);
    return true;
}

bool problem_narrow(const Problem *problem, uint64_t groups, const char *more, Arena *arena,
                    const FillPlan **narrowed, Error *err)
{
    const Description *whole = problem->described->description, *description;
    const Group *first = &problem->groups.items[__builtin_ctzll(groups)];
    AUTO(Strings) rules = {0};
    AUTO(Strings) names = {0};
    Error contradiction;

    FOR_EACH (group, &problem->groups) {
        if (!(groups >> (group - problem->groups.items) & 1))
            continue;
        strings_add(&rules, group->where->text);
        strings_add(&names, group->name);
    }
    if (more && !strings_contain(&rules, more))
        strings_add(&rules, more);
    *narrowed = first->described;
    if (rules.count == 1)
        return true;
    AUTO(Text) all = strings_join(&rules, "\n");
    AUTO(Text) listed = strings_join(&names, " and ");
    if (description_parse((DescriptionText){whole->text, whole->file, whole->start},
                          &(DescriptionText){all, whole->file, first->where->start}, arena,
                          &description, &contradiction)) {
        *narrowed = fill_plan_make(description);
        return true;
    }
    /* Its place is in the joined text, which no file has. */
    const char *why = contradiction.message + strlen(whole->file);
    return error_usage(err, "the rules of the group%s %s cannot be kept together%s: %s",
                       names.count > 1 ? "s" : "", listed, more ? " with the line's" : "",
                       text_starts_with(contradiction.message, whole->file)
                           ? why + strspn(why, ":" DIGITS) + 1
                           : contradiction.message);
}

const FillPlan *problem_narrowing(const Problem *problem, const Strings *arguments, uint64_t groups)
{
    FOR_EACH (known, &problem->narrowings)
        if (known->groups == groups && strings_equal(&known->arguments, arguments))
            return known->described;
    return NULL;
}

/* A default plan is nobody's wish, so it gives up a shape for which a group leaves no room. */
static bool narrow_entry(Problem *problem, PlanEntry *entry, Arena *arena, Error *err)
{
    const char *own = entry->described ? entry->arguments.items[0] : NULL;
    Shapes shapes;

    for (int64_t i = 0; i < entry->count; i++) {
        AUTO(Text) name = entry_case_name(entry, i);
        uint64_t groups = problem_case_settings(problem, name).ruled_groups;
        const FillPlan *narrowed = problem_narrowing(problem, &entry->arguments, groups);
        if (!groups)
            continue;
        if (!narrowed) {
            if (!problem_narrow(problem, groups, own, arena, &narrowed, err))
                return error_wrap(err, "%s: %s", entry->place, name);
            ARENA_PUSH(arena, &problem->narrowings,
                       (NarrowedLine){entry->arguments, groups, narrowed});
        }
        if (shapes_parse(narrowed, entry->family, &shapes, err))
            continue;
        if (!problem->has_default_plan)
            return error_wrap(err, "%s: %s, within the rules of the group %s", entry->place, name,
                              problem->groups.items[__builtin_ctzll(groups)].name);
        entry->family = NULL;
    }
    return true;
}

static bool settle_input(const Node *node, Problem *problem, Arena *arena, Error *err)
{
    const Node *input = node_get(node, "input"), *tests = node_get(node, "tests"),
               *groups = node_get(node, "groups");

    if (input && (!node_expect(input, NODE_TEXT, err) ||
                  !problem_describe(problem, description_in(input), NULL, arena, err)))
        return false;
    for (size_t i = 0; tests && i < tests->values.count; i++)
        if (!settle_entry(tests->values.items[i], input, problem, &problem->tests.items[i], arena,
                          err))
            return false;
    for (size_t i = 0; i < problem->groups.count; i++)
        if (!settle_group(groups->values.items[i], input, problem, &problem->groups.items[i], arena,
                          err))
            return false;
    FOR_EACH (entry, &problem->tests)
        if (problem->ruled_groups && problem_draws(problem) && entry_varies(entry) &&
            !entry->generator.sources.count && !narrow_entry(problem, entry, arena, err))
            return false;
    return true;
}

bool problem_read(const Node *node, Problem *problem, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"statement", field_text, offsetof(Problem, statement)},
        {"author", field_text, offsetof(Problem, author)},
        {"source", field_text, offsetof(Problem, source)},
        {"license", field_text, offsetof(Problem, license)},
        {"noun", field_text, offsetof(Problem, noun)},
        {"input", NULL, 0},
        {"time_limit", field_duration, offsetof(Problem, limits.time)},
        {"memory_limit", field_bytes, offsetof(Problem, limits.memory)},
        {"output_limit", field_bytes, offsetof(Problem, limits.output)},
        {"role_time_limit", field_duration, offsetof(Problem, role_time_limit)},
        {"compare", field_comparison, offsetof(Problem, comparison)},
        {"checker_needed", field_text, offsetof(Problem, checker_needed)},
        {"languages", field_words, offsetof(Problem, rules.languages)},
        {"file", field_words, offsetof(Problem, rules.files)},
        {"build", field_build, offsetof(Problem, rules)},
        {"forbid", field_forbid, offsetof(Problem, rules.forbidden)},
        {"leaks", field_leaks, offsetof(Problem, rules.fails_leaks)},
        {"status", field_status, offsetof(Problem, rules.status)},
        {"input_file", field_file_name, offsetof(Problem, rules.input_file)},
        {"output_file", field_file_name, offsetof(Problem, rules.output_file)},
        {"generator", field_program, offsetof(Problem, programs[ROLE_GENERATOR])},
        {"validator", field_program, offsetof(Problem, programs[ROLE_VALIDATOR])},
        {"reference", field_program, offsetof(Problem, programs[ROLE_REFERENCE])},
        {"checker", field_program, offsetof(Problem, programs[ROLE_CHECKER])},
        {"editor", field_program, offsetof(Problem, programs[ROLE_EDITOR])},
        {"tracer", field_program, offsetof(Problem, programs[ROLE_TRACER])},
        {"interactor", field_program, offsetof(Problem, programs[ROLE_INTERACTOR])},
        {"validators", field_validators, 0},
        {"interactive", field_interactive, offsetof(Problem, kind)},
        {"passes", field_whole, offsetof(Problem, passes)},
        {"package", field_package, offsetof(Problem, package)},
        {"prefer", field_words, offsetof(Problem, rules.preferred)},
        {"time_factors", field_time_factors, offsetof(Problem, limits)},
        {"groups", field_groups, offsetof(Problem, groups)},
        {"graders", field_graders, offsetof(Problem, graders)},
        {"overrides", field_overrides, offsetof(Problem, overrides)},
        {"expect", field_expectations, offsetof(Problem, expectations)},
        {"no_output", field_words, offsetof(Problem, no_output)},
        {"hints", field_hints, offsetof(Problem, hints)},
        {"seed", field_whole, offsetof(Problem, seed)},
        {"samples", field_samples, 0},
        {"tests", field_tests, 0},
        {"maximize", field_words, offsetof(Problem, maximize)},
        {0},
    };

    if (!fields_read(node, fields, problem, arena, err))
        return false;
    if (node_get(node, "validator") && node_get(node, "validators"))
        return node_error(node_get(node, "validators"), err,
                          "give `validator` or `validators`, not both");

    if (node_get(node, "compare") && problem_has(problem, ROLE_CHECKER))
        return node_error(node_get(node, "compare"), err, "give `compare` or `checker`, not both");
    if (problem_has(problem, ROLE_CHECKER) || problem_has(problem, ROLE_INTERACTOR))
        problem->checker_needed = NULL;
    if (problem->groups.count && graders_give_scores(&problem->graders))
        return node_error(node_get(node, "graders"), err,
                          "the `groups` give the points, so no grader may have a score or a range");
    FOR_EACH (rule, &problem->expectations)
        FOR_EACH (name, &rule->groups)
            if (!groups_find(&problem->groups, *name))
                return node_error(node_get(node, "expect"), err, "there is no group %s", *name);
    return settle_kind(node, problem, err) && settle_input(node, problem, arena, err);
}

bool problem_generates(const Problem *problem)
{
    FOR_EACH (entry, &problem->tests)
        if (entry->generator.sources.count && entry_varies(entry))
            return true;
    return problem->described || problem_has(problem, ROLE_GENERATOR);
}

const ProgramSpec *problem_program(const Problem *problem, Role role, size_t number)
{
    if (!number)
        return problem_has(problem, role) ? &problem->programs[role] : NULL;
    return role == ROLE_VALIDATOR && number <= problem->more_validators.count
               ? &problem->more_validators.items[number - 1]
               : NULL;
}

CaseSettings problem_case_settings(const Problem *problem, const char *case_name)
{
    CaseSettings settings = {0};

    FOR_EACH (override, &problem->overrides) {
        if (name_matches(&override->cases, case_name)) {
            settings = override->settings;
            break;
        }
    }
    for (size_t i = 0; problem->ruled_groups && i < problem->groups.count; i++)
        if (problem->groups.items[i].where &&
            name_matches(&problem->groups.items[i].cases, case_name))
            settings.ruled_groups |= 1ULL << i;
    return settings;
}

char *entry_case_name(const PlanEntry *entry, int64_t index)
{
    return entry->names_case ? text_copy(entry->name)
                             : text_format("%s-%03" PRId64, entry->name, index + 1);
}

const Comparison *problem_comparison(const Problem *problem, const CaseSettings *settings)
{
    return settings->compares ? &settings->comparison : &problem->comparison;
}
