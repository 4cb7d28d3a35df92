#include "cli/own_programs.h"

#include "base/paths.h"
#include "base/shell.h"

#include <strings.h>

/* By its name or title, an extension, or the tool that runs it: cpp, C++, py, pypy3. */
static bool is_called(const Language *language, const char *name)
{
    AUTO(Text) extension = text_format(".%s", name);

    return !strcasecmp(name, language->name) || !strcasecmp(name, language->title) ||
           !strcasecmp(name, language->run.items[0]) ||
           (!language->variant_of && strings_contain(&language->extensions, extension));
}

static bool choose_language(Config *config, const char *name, Error *err)
{
    AUTO(Strings) names = {0};

    FOR_EACH (language, &config->languages) {
        if (!config->own.language && is_called(*language, name))
            config->own.language = *language;
        strings_add(&names, (*language)->name);
    }
    AUTO(Text) all = strings_join(&names, ", ");
    return config->own.language ||
           error_usage(err, "--language takes one of %s, not \"%s\"", all, name);
}

static bool add_standard(Strings *words, const char *standard, Error *err)
{
    AUTO(Text) flag = text_format("-std=%s", standard);

    text_to_lower_case(flag);
    strings_add(words, flag);
    return text_matches(flag, "^-std=((c|gnu)(\\+\\+)?[0-9][0-9a-z]|iso9899:[0-9x]+)$") ||
           error_usage(err, "--std takes a standard such as c++23, gnu++17 or c11, not \"%s\"",
                       standard);
}

static bool add_options(OwnSetup *own, const Options *options, Error *err)
{
    AUTO(Strings) words = {0};

    FOR_EACH (folder, &options->include_folders) {
        if (!own_setup_add_flags(own, STRINGS("-I", *folder), err))
            return false;
        if (!path_is_folder(own->header_folders.items[own->header_folders.count - 1]))
            return error_usage(err, "-I: there is no folder %s", *folder);
    }
    FOR_EACH (flags, &options->flags)
        if (!shell_split(str(*flags), &words, err))
            return error_wrap(err, "--flags");
    FOR_EACH (definition, &options->definitions)
        PUSH(&words, text_format("-D%s", *definition));
    return (!options->standard || add_standard(&words, options->standard, err)) &&
           (own_setup_add_flags(own, &words, err) || error_wrap(err, "--flags"));
}

/* Its folders come after those of the options, and its other flags before, so the options win. */
static bool add_users_file(Config *config, Error *err)
{
    AUTO(Strings) of_options = config->own.flags;

    config->own.flags = (Strings){0};
    if (!config_add_users_file(config, err))
        return false;
    strings_add_all(&config->own.flags, &of_options);
    return true;
}

bool own_programs_set_up(Config *config, const Options *options, Access access, Error *err)
{
    AUTO(Text) workspace = config_find_workspace();

    config->own.access = access;
    return add_options(&config->own, options, err) &&
           (access != ACCESS_OWN || config->folder || workspace || add_users_file(config, err)) &&
           (!options->language || choose_language(config, options->language, err));
}
