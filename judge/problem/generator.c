#include "problem/generator.h"

#include "problem/request.h"
#include "problem/server.h"

#include <inttypes.h>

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

bool roles_families(Roles *roles, Strings *families, Error *err)
{
    AUTO(Blob) lines = {0};
    RoleProgram *generator;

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

static bool generate(RoleProgram *generator, const Recipe *recipe, Blob *input, Error *err)
{
    AUTO(Strings) words = {0};

    if (!generator->source.kit) {
        words = plain_arguments(generator->spec, recipe);
        return role_program_run_for_output(generator, &words, &(Blob){0}, input, err);
    }
    if (!recipe->family)
        return error_usage(err, "a generator that is built on the kit needs a `family`");
    strings_add(&words, "generate");
    strings_add(&words, recipe->family);
    PUSH(&words, text_format("%" PRId64, recipe->seed));
    PUSH(&words, text_format("%" PRId64, recipe->size));
    strings_add_all(&words, &generator->spec->arguments);
    strings_add_all(&words, &recipe->arguments);
    return role_program_serve(generator, (Request){.words = &words}, input, NULL, err);
}

bool roles_generate(Roles *roles, const Recipe *recipe, Blob *input, Error *err)
{
    RoleProgram *generator;

    if (!roles_program(roles, ROLE_GENERATOR, 0, &generator, err))
        return false;
    if (generate(generator, recipe, input, err))
        return true;
    AUTO(Text) made = recipe_describe(recipe);
    return error_wrap(err, "the generator %s failed on %s", generator->spec->sources.items[0],
                      made);
}
