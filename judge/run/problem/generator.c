#include "run/problem/generator.h"

#include "description/generate/generate.h"
#include "description/write.h"
#include "run/problem/request.h"
#include "run/problem/server.h"
#include "run/problem/validator.h"

#include <inttypes.h>

void recipe_follow(Recipe *recipe, const PlanEntry *line)
{
    recipe->family = line->family;
    recipe->arguments = line->arguments;
    recipe->line = line;
}

const ProgramSpec *recipe_generator(const Problem *problem, const Recipe *recipe)
{
    if (recipe->line && recipe->line->generator.sources.count)
        return &recipe->line->generator;
    return problem_program(problem, ROLE_GENERATOR, 0);
}

bool recipe_is_drawn(const Problem *problem, const Recipe *recipe)
{
    return problem->described && !recipe_generator(problem, recipe);
}

static bool is_unseeded(const Recipe *recipe)
{
    return recipe->line && recipe->line->is_unseeded;
}

char *recipe_describe(const Recipe *recipe)
{
    Buf text = {0};

    if (recipe->family)
        buf_printf(&text, "family %s, ", recipe->family);
    if (is_unseeded(recipe))
        buf_append(&text, str("no seed"));
    else
        buf_printf(&text, "seed %" PRId64 ", size %" PRId64, recipe->seed, recipe->size);
    FOR_EACH (argument, &recipe->arguments)
        buf_printf(&text, "%s%s", argument == recipe->arguments.items ? ", args " : " ", *argument);
    return buf_take(&text);
}

char *generator_name(const Problem *problem, const Recipe *recipe)
{
    const ProgramSpec *spec = recipe_generator(problem, recipe);

    return spec ? text_format("the generator %s", spec->sources.items[0])
                : text_copy("the description");
}

bool roles_families(Roles *roles, Strings *families, Error *err)
{
    AUTO(Blob) lines = {0};
    RoleProgram *generator;

    if (!problem_has(roles->problem, ROLE_GENERATOR))
        return true;
    if (!roles_program(roles, ROLE_GENERATOR, 0, &generator, err) ||
        (generator->source.kit &&
         !roles_request(roles, ROLE_GENERATOR, STRINGS("families"), NULL, &lines, err)))
        return false;
    strings_add_pieces(families, blob_head(&lines), '\n');
    return true;
}

/* FAMILY ARGS... SEED, unless the arguments say where those go. */
static Strings plain_arguments(const ProgramSpec *spec, const Recipe *recipe)
{
    AUTO(Text) seed = text_format("%" PRId64, recipe->seed);
    AUTO(Text) size = text_format("%" PRId64, recipe->size);
    AUTO(Strings) patterns = {0};
    Strings arguments = {0};

    strings_add_all(&patterns, &spec->arguments);
    strings_add_all(&patterns, &recipe->arguments);
    if (is_unseeded(recipe)) {
        strings_add_all(&arguments, &patterns);
        return arguments;
    }
    AUTO(Text) all = strings_join(&patterns, " ");
    if (recipe->family && !strstr(all, "{family}"))
        strings_add(&arguments, recipe->family);
    FOR_EACH (pattern, &patterns) {
        AUTO(Text) seeded = text_replace(*pattern, "{seed}", seed);
        AUTO(Text) sized = text_replace(seeded, "{size}", size);
        PUSH(&arguments, text_replace(sized, "{family}", recipe->family ? recipe->family : ""));
    }
    if (!strstr(all, "{seed}"))
        strings_add(&arguments, seed);
    return arguments;
}

static Strings kit_words(const ProgramSpec *spec, const Recipe *recipe)
{
    Strings words = {0};

    strings_add(&words, "generate");
    strings_add(&words, recipe->family);
    PUSH(&words, text_format("%" PRId64, recipe->seed));
    PUSH(&words, text_format("%" PRId64, recipe->size));
    strings_add_all(&words, &spec->arguments);
    strings_add_all(&words, &recipe->arguments);
    return words;
}

/* Standard output is the input, unless it writes the line's `input_file`. */
static bool run_for_files(RoleProgram *generator, const Strings *words, const PlanEntry *line,
                          Blob *input, Error *err)
{
    Runner *runner = &generator->runner;

    case_files_free(&runner->left);
    if (!runner_run_untidy(runner, words, &(Blob){0}, err))
        return false;
    if (line->input_file)
        case_files_take(&runner->left, runner->box.scratch, line->input_file);
    blob_copy(input, runner->left.count ? &runner->left.items[0].contents : &runner->output);
    if (line->answer_file)
        case_files_take(&runner->left, runner->box.scratch, line->answer_file);
    runner_tidy(runner);
    return run_exited_with(&runner->facts, 0) || role_program_failure(generator, err);
}

static bool generate(RoleProgram *generator, const Recipe *recipe, Blob *input, Error *err)
{
    AUTO(Strings) words = {0};

    if (!generator->source.kit) {
        words = plain_arguments(generator->spec, recipe);
        if (recipe->line && (recipe->line->input_file || recipe->line->answer_file))
            return run_for_files(generator, &words, recipe->line, input, err);
        return role_program_run_for_output(generator, &words, &(Blob){0}, input, err);
    }
    if (is_unseeded(recipe))
        return error_usage(err, "a generator that is built on the kit needs its seed");
    if (!recipe->family)
        return error_usage(err, "a generator that is built on the kit needs a `family`");
    words = kit_words(generator->spec, recipe);
    return role_program_serve(generator, (Request){.words = &words}, input, NULL, err);
}

const FillPlan *recipe_fill_plan(const Problem *problem, const Recipe *recipe)
{
    const FillPlan *narrowed =
        problem_narrowing(problem, &recipe->arguments, recipe->settings.ruled_groups);

    if (narrowed)
        return narrowed;
    FOR_EACH (entry, &problem->tests)
        if (entry->described && strings_equal(&entry->arguments, &recipe->arguments))
            return entry->described;
    return problem->described;
}

bool recipe_draw(const Problem *problem, const Recipe *recipe, int attempt, Instance *instance,
                 Blob *input, Error *err)
{
    /* A shape may never keep a promise that only a validator knows, so it is given up. */
    enum { WITH_SHAPE = 8 };
    const Draw wanted = {attempt < WITH_SHAPE ? recipe->family : NULL,
                         recipe->seed + ((int64_t)attempt << 32), (int)recipe->size};
    AUTO(Buf) text = {0};

    if (!description_generate(recipe_fill_plan(problem, recipe), wanted, instance, NULL, err))
        return false;
    blob_take(input, &text); /* To write into its memory. */
    instance_write(instance, &text);
    blob_take(input, &text);
    return true;
}

/* After a few draws that the validators reject, the size is given up. */
static bool draw(Roles *roles, const Recipe *recipe, Blob *input, Error *err)
{
    enum { AT_SIZE = 24, MOST_DRAWS = 400 };
    AUTO(Case) item = {.settings = recipe->settings};
    AUTO(Validation) validation = {0};
    AUTO(Instance) instance = {0};
    Recipe smaller = *recipe;

    for (int i = 0; i < MOST_DRAWS && !validation.valid; i++) {
        if (i >= AT_SIZE)
            smaller.size =
                MAX((int)recipe->size - 2 * (i - AT_SIZE),
                    1 + i % size_for_reach(recipe_fill_plan(roles->problem, recipe), 12));
        if (!recipe_draw(roles->problem, &smaller, i, &instance, &item.input, err) ||
            !roles_ask_validators(roles, &item, false, &validation, err))
            return false;
    }
    blob_swap(input, &item.input);
    return validation.valid ||
           error_usage(err,
                       "the validators reject %d inputs of the description in a row, the last "
                       "with: %s\nAdd rules to the `input`, or name a `generator`",
                       MOST_DRAWS, buf_text(&validation.said));
}

/* Generators are apt to end a line with a space, which no description allows. */
static bool tidy_generated(Roles *roles, const Recipe *recipe, Blob *input, Error *err)
{
    Case item = {*input, .settings = recipe->settings};
    bool tidied = !roles->problem->described || roles_tidy(roles, &item, err);

    *input = item.input;
    return tidied;
}

bool roles_generate(Roles *roles, const Recipe *recipe, Blob *input, Error *err)
{
    const ProgramSpec *spec = recipe_generator(roles->problem, recipe);
    RoleProgram *generator;

    if (recipe_is_drawn(roles->problem, recipe))
        return draw(roles, recipe, input, err);
    if (!(spec ? roles_program_of(roles, ROLE_GENERATOR, spec, &generator, err)
               : roles_program(roles, ROLE_GENERATOR, 0, &generator, err)))
        return false;
    if (generate(generator, recipe, input, err))
        return tidy_generated(roles, recipe, input, err);
    AUTO(Text) made = recipe_describe(recipe);
    return error_wrap(err, "the generator %s failed on %s", generator->spec->sources.items[0],
                      made);
}

/* NULL unless the role's program is built on the kit, and has been asked before. */
static RoleProgram *running_server(Roles *roles, Role role)
{
    const RoleProgram *prepared = roles_prepared(roles, role);
    RoleProgram *server;
    Error later;

    return prepared && prepared->channel && roles_program(roles, role, 0, &server, &later) &&
                   server->channel
               ? server
               : NULL;
}

static bool solve_ahead(RoleProgram *reference, Str inputs)
{
    AUTO(Blob) input = {0};
    bool has_room = true;

    batch_start(reference);
    for (Str text; has_room && batch_next_reply(&inputs, &text);) {
        blob_set(&input, text);
        has_room = batch_add(reference, (Request){STRINGS("solve"), .texts = {&input}});
    }
    return batch_send(reference);
}

bool roles_work_ahead(Roles *roles, const Recipe *recipes, size_t count)
{
    RoleProgram *generator = running_server(roles, ROLE_GENERATOR);
    RoleProgram *reference = running_server(roles, ROLE_REFERENCE);

    if (!generator)
        return false;
    batch_start(generator);
    for (const Recipe *recipe = recipes; recipe < recipes + count; recipe++) {
        if (recipe_generator(roles->problem, recipe) != generator->spec || !recipe->family)
            continue;
        AUTO(Strings) words = kit_words(generator->spec, recipe);
        batch_add(generator, (Request){.words = &words});
    }
    return batch_send(generator) && (!reference || reference == generator ||
                                     solve_ahead(reference, buf_view(&generator->batch.replies)));
}

const Blob *roles_generated_answer(const Roles *roles, const Recipe *recipe)
{
    const ProgramSpec *spec = recipe_generator(roles->problem, recipe);
    const CaseFile *file = NULL;

    FOR_EACH (binding, &roles->bindings)
        if (binding->spec == spec && recipe->line->answer_file)
            file = case_files_find(&binding->instance->runner.left, recipe->line->answer_file);
    return file ? &file->contents : NULL;
}
