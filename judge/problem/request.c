#include "problem/roles.h"

#include <inttypes.h>
#include <sys/wait.h>

enum { ICPC_YES = 42 };

char *recipe_describe(const Recipe *recipe)
{
    Buf text = {0};

    if (recipe->family)
        buf_printf(&text, "family %s, ", recipe->family);
    buf_printf(&text, "seed %" PRId64 ", size %" PRId64, recipe->seed, recipe->size);
    FOR_EACH (argument, &recipe->arguments)
        buf_printf(&text, "%s%s", argument == recipe->arguments.items ? ", args " : " ", *argument);
    return buf_take(&text);
}

/* For a program that is not built on the kit and must exit with 0. */
static bool run_for_output(Actor *actor, const Strings *arguments, const Blob *input, Blob *output,
                           Error *err)
{
    if (!actor_run(actor, arguments, input, err))
        return false;
    blob_swap(output, &actor->runner.output);
    return run_exited_with(&actor->runner.facts, 0) || actor_failure(actor, err);
}

/* A role that turns an input into a text. */
static bool transform(Roles *roles, Role role, const char *request, const Blob *input, Blob *output,
                      Error *err)
{
    const Strings words = {(char *[]){(char *)request}, 1, 0};
    Actor *actor;

    if (!roles_actor(roles, role, &actor, err))
        return false;
    return (actor->source.kit
                ? actor_serve(actor, (Request){&words, {input}}, output, NULL, err)
                : run_for_output(actor, &actor->spec->arguments, input, output, err)) ||
           roles_blame(roles, role, err);
}

bool roles_solve(Roles *roles, const Blob *input, Blob *answer, Error *err)
{
    blob_set(answer, str(""));
    if (!roles_need_reference(roles))
        return true;
    return transform(roles, ROLE_REFERENCE, "solve", input, answer, err);
}

bool roles_trace(Roles *roles, const Blob *input, Blob *trace, Error *err)
{
    return !problem_has(roles->problem, ROLE_TRACER) ||
           transform(roles, ROLE_TRACER, "trace", input, trace, err);
}

static void split_into(Strings *list, Str text, char separator)
{
    for (Str piece; str_split(&text, separator, &piece);)
        if (piece.length)
            PUSH(list, str_copy(piece));
}

bool roles_families(Roles *roles, Strings *families, Error *err)
{
    AUTO(Blob) lines = {0};
    Actor *actor;

    if (!roles_actor(roles, ROLE_GENERATOR, &actor, err) ||
        (actor->source.kit && !transform(roles, ROLE_GENERATOR, "families", NULL, &lines, err)))
        return false;
    split_into(families, blob_head(&lines), '\n');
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

static bool generate(Actor *actor, const Recipe *recipe, Blob *input, Error *err)
{
    AUTO(Strings) words = {0};

    if (!actor->source.kit) {
        words = plain_arguments(actor->spec, recipe);
        return run_for_output(actor, &words, &(Blob){0}, input, err);
    }
    if (!recipe->family)
        return error_usage(err, "a generator that is built on the kit needs a `family`");
    strings_add(&words, "generate");
    strings_add(&words, recipe->family);
    PUSH(&words, text_format("%" PRId64, recipe->seed));
    PUSH(&words, text_format("%" PRId64, recipe->size));
    strings_add_all(&words, &actor->spec->arguments);
    strings_add_all(&words, &recipe->arguments);
    return actor_serve(actor, (Request){&words, {NULL}}, input, NULL, err);
}

bool roles_generate(Roles *roles, const Recipe *recipe, Blob *input, Error *err)
{
    Actor *actor;

    if (!roles_actor(roles, ROLE_GENERATOR, &actor, err))
        return false;
    if (generate(actor, recipe, input, err))
        return true;
    AUTO(Text) made = recipe_describe(recipe);
    return error_wrap(err, "the generator %s failed on %s", actor->spec->sources.items[0], made);
}

static bool run_validator(Actor *actor, const Override *override, const Blob *input, bool *valid,
                          Buf *said, Error *err)
{
    const RunFacts *facts = &actor->runner.facts;
    bool testlib = actor_is_testlib(actor);
    AUTO(Strings) arguments = {0};

    strings_add_all(&arguments, &actor->spec->arguments);
    if (override)
        strings_add_all(&arguments, &override->validator_arguments);
    if (!actor_run(actor, &arguments, input, err))
        return false;
    int status = WEXITSTATUS(facts->status);
    if (!testlib && status == 0)
        return error_judge(
            err, "it exited with 0, but must exit with 42 for a valid input and 43 "
                 "for an invalid one; `convention: testlib` in config.yaml makes 0 mean valid");
    *valid = status == (testlib ? 0 : ICPC_YES);
    Str log = str_trim(run_log(facts)), printed = str_trim(blob_head(&actor->runner.output));
    AUTO(Text) text = str_copy(str_head(*valid || !log.length ? printed : log, 4 * KIB));
    AUTO(Text) worded = program_reword(&actor->program, text);
    buf_set(said, str(worded));
    if (!*valid && !said->length)
        buf_printf(said, "the validator rejects it (exit status %d)", status);
    return true;
}

static bool validate(Roles *roles, const Blob *input, bool measure, bool *valid, Buf *said,
                     Error *err)
{
    const Strings words = {(char *[]){measure ? "measure" : "validate"}, 1, 0};
    AUTO(Blob) reply = {0};
    bool refused = false;
    Actor *actor;

    *valid = true;
    buf_resize(said, 0);
    if (!problem_has(roles->problem, ROLE_VALIDATOR))
        return true;
    if (!roles_actor(roles, ROLE_VALIDATOR, &actor, err))
        return false;
    if (!actor->source.kit)
        return run_validator(actor, roles->override, input, valid, said, err) ||
               roles_blame(roles, ROLE_VALIDATOR, err);
    if (!actor_serve(actor, (Request){&words, {input}}, &reply, &refused, err))
        return roles_blame(roles, ROLE_VALIDATOR, err);
    *valid = !refused;
    buf_set(said, blob_head(&reply));
    return true;
}

bool roles_validate(Roles *roles, const Blob *input, bool measure, bool *valid, Buf *said,
                    Error *err)
{
    AUTO(Buf) more = {0};

    if (!validate(roles, input, measure, valid, said, err))
        return false;
    if (!*valid || !roles_further(roles))
        return true;
    if (!roles_validate(roles->further, input, measure, valid, &more, err))
        return false;
    buf_resize(said, *valid ? said->length : 0);
    buf_printf(said, "%s%s", said->length ? "\n" : "", buf_text(&more));
    return true;
}

bool roles_edit(Roles *roles, EditKind kind, const Blob *input, int64_t start, int64_t count,
                Strings *edited, Error *err)
{
    static const char *const requests[] = {"simplify", "mirror", "vary"};
    AUTO(Strings) words = {0};
    AUTO(Blob) reply = {0};
    AUTO(Buf) all = {0};
    Actor *actor;

    if (!roles_actor(roles, ROLE_EDITOR, &actor, err))
        return false;
    if (!actor->source.kit)
        strings_add_all(&words, &actor->spec->arguments);
    strings_add(&words, requests[kind]);
    PUSH(&words, text_format("%" PRId64, start));
    PUSH(&words, text_format("%" PRId64, count));
    if (!(actor->source.kit ? actor_serve(actor, (Request){&words, {input}}, &reply, NULL, err)
                            : run_for_output(actor, &words, input, &reply, err)))
        return roles_blame(roles, ROLE_EDITOR, err);
    if (!blob_read_all(&reply, &all, err))
        return false;
    split_into(edited, buf_view(&all), '\0');
    return true;
}
