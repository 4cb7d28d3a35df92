#include "cli/problem_options.h"

#include "base/blob.h"
#include "base/paths.h"
#include "base/shell.h"
#include "workspace/config/values.h"

static void recast(Problem *problem, Role role, const char *const *path)
{
    if (*path)
        problem->programs[role] = (ProgramSpec){.sources = {(char **)path, 1, 0}};
}

static bool is_built_program(const char *path)
{
    AUTO(Blob) contents = {0};
    Error unreadable;

    return path_is_file(path) && blob_load(&contents, path, &unreadable) &&
           str_is(str_head(blob_head(&contents), 4), "\177ELF");
}

/* How many of the words only say how to run the next, as in `python3 -u gen.py`. */
static size_t count_interpreter_words(const Strings *words)
{
    size_t count = 1;

    if (!text_matches(path_name(words->items[0]), "^(py|(python|pypy)[0-9.]*|node(js)?|java)$"))
        return 0;
    while (count < words->count && words->items[count][0] == '-')
        count++;
    return count < words->count ? count : 0;
}

static bool apply_generator(Problem *problem, const char *const *command, Arena *arena, Error *err)
{
    Strings split = {0};

    recast(problem, ROLE_GENERATOR, command);
    if (!*command)
        return true;
    ProgramSpec *spec = &problem->programs[ROLE_GENERATOR];
    if (!path_exists(*command)) {
        bool is_split = shell_split(str(*command), &split, err);
        Strings words = strings_keep(arena, split);
        if (!is_split)
            return error_wrap(err, "--gen");
        if (!words.count)
            return error_usage(err, "--gen needs a value");
        size_t first = count_interpreter_words(&words);
        spec->sources = (Strings){words.items + first, 1, 0};
        spec->arguments = (Strings){words.items + first + 1, words.count - first - 1, 0};
    }
    FOR_EACH (word, &spec->arguments)
        if (text_matches(*word, "^([|<>;]|&&|>>|>[[:alnum:]_./]+|\\$[[:alnum:]_{(].*)$"))
            return error_usage(err,
                               "--gen is not run by a shell, so it cannot have \"%s\"; the "
                               "generator prints the input, and {seed} stands for its seed",
                               *word);
    return !is_built_program(spec->sources.items[0]) ||
           error_usage(err, "--gen: %s is a built program; name its source, such as %s.cpp",
                       spec->sources.items[0], spec->sources.items[0]);
}

static bool apply_comparison(Problem *problem, const Options *options, Arena *arena, Error *err)
{
    Comparison *comparison = &problem->comparison;

    if (options->comparisons.count) {
        if (options->checker)
            return error_usage(err, "give --compare or --checker, not both");
        if (!comparison_from_words(&options->comparisons, comparison, arena, err))
            return error_wrap(err, "--compare");
        if (options->tolerance && (comparison->exact || comparison->any || comparison->floats))
            return error_usage(err, "--tolerance contradicts --compare %s",
                               comparison->exact ? "exact"
                               : comparison->any ? "any"
                                                 : "with a tolerance of its own");
        if (problem_has(problem, ROLE_CHECKER) && problem->kind != &PROBLEM_KINDS[KIND_BATCH] &&
            !problem_has(problem, ROLE_INTERACTOR))
            return error_usage(err, "--compare: %s is %s, so only its checker can judge it",
                               problem->name, problem->kind->name);
        problem->programs[ROLE_CHECKER] = (ProgramSpec){0};
    }
    if (!options->tolerance)
        return true;
    if (!parse_decimal(str(options->tolerance), &comparison->absolute) || comparison->absolute < 0)
        return error_usage(err, "--tolerance takes a number such as 1e-6, not \"%s\"",
                           options->tolerance);
    comparison->relative = comparison->absolute;
    comparison->floats = true;
    comparison->exact = false;
    return true;
}

static void apply_interactor(Problem *problem, const Options *options)
{
    if (!options->interactor)
        return;
    if (problem->kind->converses && problem_interactor(problem) == ROLE_CHECKER)
        problem->programs[ROLE_CHECKER] = (ProgramSpec){0};
    recast(problem, ROLE_INTERACTOR, &options->interactor);
    problem->kind = &PROBLEM_KINDS[KIND_INTERACTIVE];
    problem->doubts_log =
        !problem->rules.problem_place && !options->comparisons.count && !options->tolerance;
}

static bool apply_convention(Problem *problem, const Options *options, Error *err)
{
    const char *const given[ROLE_COUNT] = {[ROLE_VALIDATOR] = options->validator,
                                           [ROLE_CHECKER] = options->checker,
                                           [ROLE_INTERACTOR] = options->interactor};

    if (options->convention && !convention_named(options->convention))
        return error_usage(err, "--convention takes " CONVENTION_LIST ", not \"%s\"",
                           options->convention);
    if (options->convention && !options->validator && !options->checker && !options->interactor)
        return error_usage(err, "--convention goes with --checker, --validator or --interactor");
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (given[role]) {
            problem->programs[role].convention = options->convention;
            problem->programs[role].is_on_trial = true;
        }
    return true;
}

static bool apply_file(const char **rule, const char *option, const char *name, Error *err)
{
    if (!name)
        return true;
    *rule = text_starts_with(name, "./") ? name + 2 : name;
    return name_is_plain(*rule) ||
           error_usage(err, "%s takes the name that the programs open, which is " PLAIN_NAME_RULE,
                       option);
}

static bool apply_files(Problem *problem, const Options *options, Error *err)
{
    ProgramRules *rules = &problem->rules;

    if (!options->input_file && !options->output_file)
        return true;
    if (problem->kind->converses)
        return error_usage(err, "an interactive program uses the standard streams, so it takes no "
                                "--input-file or --output-file");
    return apply_file(&rules->input_file, "--input-file", options->input_file, err) &&
           apply_file(&rules->output_file, "--output-file", options->output_file, err);
}

bool problem_apply_options(Problem *problem, const Options *options, Arena *arena, Error *err)
{
    problem->limits.time = options->time_limit ? options->time_limit : problem->limits.time;
    problem->limits.memory = options->memory_limit ? options->memory_limit : problem->limits.memory;
    problem->limits.output = options->output_limit ? options->output_limit : problem->limits.output;
    problem->cases = options->cases ? options->cases : problem->cases;
    if (options->generator ||
        options_describe_input(options)) /* The plan is for another generator. */
        memset(&problem->tests, 0, sizeof problem->tests);
    if (options_describe_input(options)) {
        problem->programs[ROLE_GENERATOR] = problem->programs[ROLE_EDITOR] = (ProgramSpec){0};
    }
    problem->rules.reference_may_print = options->reference || options->output_file;
    apply_interactor(problem, options);
    recast(problem, ROLE_REFERENCE, &options->reference);
    recast(problem, ROLE_VALIDATOR, &options->validator);
    recast(problem, ROLE_CHECKER, &options->checker);
    if (options->checker || options->interactor || options->comparisons.count)
        problem->checker_needed = NULL;
    return apply_generator(problem, &options->generator, arena, err) &&
           apply_convention(problem, options, err) && apply_files(problem, options, err) &&
           apply_comparison(problem, options, arena, err);
}
